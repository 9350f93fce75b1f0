"""A game and an edition that is not the one it was played in: noticing it, comparing, and moving the game there."""

from ...grammar.diagnostics import Diagnostic, RulewrightError
from ..program import Program
from ..situation import BadInput
from . import pins
from .engine import Engine
from .history import History, attempt, why_not
from .rulings import consequences
from .scenarios import playable
from .state import Json


def warnings_of(history: History, is_referee: bool) -> list[Json]:
    warnings, first, misfit = [], history.latest.first_changed, history.misfit
    if parts := pins.drift(history.head["edition"], history.engine.program):
        message = f"The {' and '.join(parts)} have changed since the game was pinned."
        if first is None and not misfit:
            message += " Every entry still has its result, and play goes on under the new. `game repin` accepts them."
        warnings.append({"name": "changed-edition", "message": message})
    if (first is not None or misfit) and not is_referee:
        return [
            *warnings,
            {"name": "changed-result", "message": "The log no longer replays as played. Ask the referee."},
        ]
    if first is not None:
        message = f"Entry {first} no longer has the result that it had. See `game replay`, and then `game repin`."
        warnings.append({"name": "changed-result", "message": message})
    if misfit:
        message = f"Entry {misfit.number} no longer stands, so the game is shown as it was before it. {misfit.cause}"
        warnings.append({"name": "stranded-entries", "message": message})
    return warnings


def replayed(history: History, program: Program) -> Json:
    """If the game's own rules have been edited and are no longer in the cache, only its checks tell what it did."""
    head, own = history.head, history.engine
    report = {"entries": len(history.log) - 1, "from": [each["layer"] for each in head["edition"]["layers"]]}
    report |= {"to": program.outline.layers, "book": program.outline.name}
    drift = pins.drift(head["edition"], own.program)
    pinned = pins.remembered(head["edition"]) if {"rules", "maps"} & set(drift) else own.program
    if program is own.program and not (drift and pinned):
        return report | {"difference": _by_checks(history)}
    from .comparison import first_difference

    old = Engine(pinned, own.question, own.strict) if pinned and pinned is not own.program else own
    return report | {"difference": first_difference(old, _engine(history, program), head["situation"], history.log)}


def _by_checks(history: History) -> Json | None:
    fresh = History(history.engine, history.head, history.log)
    number = fresh.mark(len(fresh.log)).first_changed
    if number is not None:
        ((_, outcome),) = fresh.replay(number, number + 1)
        after = {"stands": True} | consequences(fresh.engine.program, fresh.engine.question, outcome)
    elif fresh.misfit:
        number, after = fresh.misfit.number, {"stands": False, "cause": fresh.misfit.cause}
    else:
        return None
    return {"number": number, "entry": fresh.log[number], "before": None, "after": after, "by": [], "rules": []}


def moved(history: History, program: Program, path: str | None) -> tuple[History, Json]:
    """The entries that stand in that edition, with their new results."""
    engine = _engine(history, program)
    later, first, cause = History(engine, history.head | {"edition": pins.pin_of(program, path)}, []), None, None
    for entry in history.log:
        try:
            outcome = attempt(engine, later.latest.state, entry)
        except BadInput as error:
            outcome = error.problems[0][1].text
        if isinstance(outcome, str) or not outcome.after:
            cause = outcome if isinstance(outcome, str) else why_not(engine, outcome)
            break
        check = later.append(outcome).entry["check"]
        if first is None and check != entry.get("check", check):
            first = entry["n"]
    if not later.log:
        raise RulewrightError(Diagnostic("cannot-start", f"The game cannot start in that edition. {cause}"))
    report = {
        "entries": len(later) - 1,
        "first_changed": first,
        "dropped": len(history.log) - len(later),
        "cause": cause,
    }
    return later, report | {"book": program.outline.name, "layers": program.outline.layers}


def _engine(history: History, program: Program) -> Engine:
    return Engine(program, playable(program, history.engine.question), history.engine.strict)
