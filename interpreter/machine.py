"""Runs a procedure until it asks for something. A state is a call stack, `run.within` and `run.facts`."""

from typing import Any

from ..grammar import limits
from .events import Block, Call, Request, Return
from .run import Run
from .signals import Fault

Stack = tuple[tuple[Block, tuple[Any, ...]], ...]


def start(run: Run, procedure: str, arguments: tuple[Any, ...]) -> tuple[Stack, Request | Return]:
    run.within = (procedure,)
    return _advance(run, (), run.entries[procedure], arguments)


def resume(run: Run, stack: Stack, answer: Any) -> tuple[Stack, Request | Return]:
    block, locals = stack[-1]
    return _advance(run, stack[:-1], block, (*locals, answer))


def _advance(run: Run, callers: Stack, block: Block, locals: tuple[Any, ...]) -> tuple[Stack, Request | Return]:
    while True:
        block, locals, event = block(run, *locals)
        if event is None:
            continue
        if type(event) is Call:
            if len(callers) >= limits.CALL_DEPTH:
                message = f"Procedures call each other more than {limits.CALL_DEPTH} deep."
                raise Fault("too-deep", message, run.program.signatures[event.procedure]["origin"])
            callers, run.within = (*callers, (block, locals)), (*run.within, event.procedure)
            block, locals = event.entry, event.arguments
        elif type(event) is not Return:
            return (*callers, (block, locals)), event
        elif callers:
            block, locals = callers[-1]
            callers, run.within, locals = callers[:-1], run.within[:-1], (*locals, event.value)
        else:
            return (), event
