"""Runs a procedure until it gives a Request, or its Return. A state is a call stack, `run.within` and `run.facts`."""

from typing import Any

from ..grammar import limits
from .events import Block, Call, Return
from .run import Run
from .signals import Fault

Stack = tuple[tuple[Block, tuple[Any, ...]], ...]


def start(run: Run, procedure: str, arguments: tuple[Any, ...]) -> tuple[Stack, Any]:
    run.within = (procedure,)
    return advance(run, (), run.entries[procedure], arguments)


def enter(run: Run, call: Call) -> tuple[Stack, Any]:
    """Starts a call at which the run has paused, on a stack of its own."""
    run.within = (*run.within, call.procedure)
    return advance(run, (), call.entry, call.arguments)


def resume(run: Run, stack: Stack, answer: Any) -> tuple[Stack, Any]:
    block, locals = stack[-1]
    return advance(run, stack[:-1], block, (*locals, answer))


def advance(run: Run, callers: Stack, block: Block, locals: tuple[Any, ...]) -> tuple[Stack, Any]:
    while True:
        block, locals, event = block(run, *locals)
        if event is None:
            continue
        if type(event) is Call and (event.procedure in run.within or not run.pauses_at_calls):
            if len(run.within) > limits.CALL_DEPTH:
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
