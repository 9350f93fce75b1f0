"""Makes the entry that answers what a game waits for: as it was given, from the seed, or by default."""

from random import Random
from typing import Any

from ...compiler.types import Type, bare
from ...compiler.values.model import as_bag
from ...grammar.diagnostics import Diagnostic, RulewrightError
from ..events import Choice, Draw, Roll, kind_of
from ..inputs import default_of, read_given
from ..run import STOPS
from .answering import read_answer
from .engine import Engine, Outcome, awaited
from .state import Entry, State


def entry_of(engine: Engine, state: State, value: Any, how: str | None = None) -> Entry:
    """From a typed value, or the faces of a roll."""
    request, entry = state.request, dict[str, Any]()
    if state.held:
        entry = {"kind": "give", "name": state.held.need, "value": written(engine, value, state.held.type)}
    elif request:
        entry = {"kind": kind_of(request), "name": request.name}
        entry |= {"by": engine.run_at(state).side(*request.by[:2])} if request.by else {}
        entry["value"] = value if isinstance(request, Roll) else written(engine, value, request.type)
    return entry | ({"how": how} if how else {})


def written(engine: Engine, value: Any, type: Type) -> Any:
    return engine.program.writer.without_defaults(engine.program.writer.write(value, type), bare(type))


def as_given(engine: Engine, state: State, data: Any) -> Outcome:
    """The log gets the value's usual spelling, and that is what is played, just as a replay will."""
    run = engine.run_at(state)
    if state.held:
        value = read_given(run, (data, (state.held.need,)), state.held.type)
    elif state.request:
        value = read_answer(run, state.request, data)
    else:
        raise RulewrightError(Diagnostic("out-of-turn", awaited(state)))
    return engine.apply(state, entry_of(engine, state, value))


def left_to_itself(engine: Engine, state: State, seed: int) -> Outcome | None:
    """None if there is no default. Dice depend on the seed and on how many rolls and draws came before, so that
    undoing a roll does not give another."""
    request = state.request
    if isinstance(request, Roll | Draw):
        random = Random(f"{seed} {state.chances}")
        if isinstance(request, Roll):
            value: Any = [random.randint(1, request.sides) for _ in range(request.dice)]
        else:
            value = as_bag(random.sample(request.pool, request.size))
        return engine.apply(state, entry_of(engine, state, value, "seed"))
    if not (isinstance(request, Choice) and request.default):
        return None
    run = engine.run_at(state)
    try:
        entry = entry_of(engine, state, default_of(run, request), "default")
    except STOPS as stop:
        return Outcome(entry_of(engine, state, None, "default"), state, state, None, run, stop)
    return engine.apply(state, entry)
