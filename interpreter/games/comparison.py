"""Replays a log in two editions, as far as the first entry on which they differ."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...compiler.changes import changes_between
from ...compiler.suspects import Suspect, Suspects
from ...grammar.diagnostics import Diagnostic, RulewrightError
from ..situation import BadInput
from ..tracer import Node
from .engine import Engine, Outcome
from .history import attempt, why_not
from .rulings import consequences
from .state import Entry, Json, State

_MOST_TRACED = 30  # entries, in looking back for the cause


class _Played(NamedTuple):
    number: int
    outcomes: tuple[Outcome | str, Outcome | str]


def first_difference(old: Engine, new: Engine, situation: Json, log: Sequence[Entry]) -> Json | None:
    """The old edition reads the cells that the log records, and the new one its own."""
    states = [old.opening(situation)]
    try:
        states.append(new.opening(situation))
    except BadInput as error:
        cause = {"stands": False, "cause": error.problems[0][1].text}
        return {"number": 0, "entry": log[0], "before": {"stands": True}, "after": cause, "by": [], "rules": []}
    suspects = list(Suspects(*(books := (old.program.book, new.program.book)), changes_between(*books)))
    suspicious: deque[_Played] = deque(maxlen=_MOST_TRACED)
    for number, entries in _moves(log):
        before = _play(old, states[0], entries)
        after = _play(new, states[1], [{key: each[key] for key in each if key != "cells"} for each in entries])
        played = _Played(number, (before, after))
        results = [_result(*each) for each in zip((old, new), states, played.outcomes, strict=True)]
        if _cells(played) or _involved(suspects, [_fired(each) for each in played.outcomes], with_declarations=False):
            suspicious.append(played)
        if results[0] != results[1] and (results[0]["stands"] or results[1]["stands"]):
            head = {"number": number, "entry": entries[0], "before": results[0], "after": results[1]}
            return head | _causes((old, new), suspects, played, suspicious)
        if not results[0]["stands"]:
            message = f"Entry {number} stands in neither edition. {results[0]['cause']}"
            raise RulewrightError(Diagnostic("stranded-entries", message))
        states = [each.after for each in played.outcomes if isinstance(each, Outcome) and each.after]
    return None


def _moves(log: Sequence[Entry]) -> Iterator[tuple[int, list[Entry]]]:
    """Each entry with the referee's answers that follow it, since one edition may need what the other knows."""
    starts = [number for number, entry in enumerate(log) if entry["kind"] != "give" or not number]
    for start, end in zip(starts, [*starts[1:], len(log)], strict=True):
        yield start, list(log[start:end])


def _play(engine: Engine, state: State, entries: list[Entry]) -> Outcome | str:
    """The outcome of the run that settled the move, with the state after all the entries."""
    outcome = attempt(engine, state, entries[0])
    for entry in entries[1:]:
        if isinstance(outcome, str) or not outcome.after:
            break
        following = attempt(engine, outcome.after, entry)
        if outcome.after.held:
            outcome = following
        elif isinstance(following, Outcome) and following.after:
            outcome = outcome._replace(after=following.after)
    return outcome


def _result(engine: Engine, state: State, outcome: Outcome | str) -> Json:
    if isinstance(outcome, str) or not outcome.after:
        return {"stands": False, "cause": outcome if isinstance(outcome, str) else why_not(engine, outcome)}
    return {"stands": True} | consequences(engine.program, engine.question, outcome._replace(before=state))


def _fired(outcome: Outcome | str) -> set[int]:
    if isinstance(outcome, str):
        return set()
    return outcome.run.fired | {node.origin for node in outcome.run.carried}


def _cells(played: _Played) -> list[str]:
    """Those that the book does not print, and that the two editions read differently."""
    old, new = (each.cells() if isinstance(each, Outcome) else {} for each in played.outcomes)
    return [name for name in old | new if old.get(name) != new.get(name)]


def _involved(suspects: list[Suspect], fired: list[set[int]], with_declarations: bool) -> list[Suspect]:
    return [
        each
        for each in suspects
        if (with_declarations and each.is_declaration) or any(map(set.intersection, each.origins, fired))
    ]


def _causes(engines: tuple[Engine, Engine], suspects: list[Suspect], last: _Played, earlier: deque[_Played]) -> Json:
    """A local may carry a difference for some entries before it shows, so the search goes back from the last."""
    old, new = (
        set(engine.program.fired(each.run.fired)) if isinstance(each, Outcome) else set()
        for engine, each in zip(engines, last.outcomes, strict=True)
    )
    rules = {"rules": [*engines[0].program.in_order(old - new), *engines[1].program.in_order(new - old)]}
    framing: list[Suspect] = []
    for played in reversed(earlier):
        origins, cells = _decisive(engines, played)
        blamed = _involved(suspects, origins, with_declarations=False)
        framing = framing or _involved(suspects, [_fired(each) for each in played.outcomes], with_declarations=False)
        if blamed or cells:
            return {"by": _named(blamed), "cells": cells, "since": played.number} | rules
    return {"by": _named(framing or _involved(suspects, [set(), set()], with_declarations=True))} | rules


def _named(suspects: list[Suspect]) -> list[Json]:
    return [{"by": each.by, "rule": each.rule} for each in suspects]


def _decisive(engines: tuple[Engine, Engine], played: _Played) -> tuple[list[set[int]], list[str]]:
    """The statements and cells that took effect, apart from those within a call that gave the same in both."""
    roots = [
        engine.apply(each.before, each.entry, traced=True).run.trace.root if isinstance(each, Outcome) else None
        for engine, each in zip(engines, played.outcomes, strict=True)
    ]
    calls = [
        {_call(engine, node) for node in root.descendants()} - {None} if root else set()
        for engine, root in zip(engines, roots, strict=True)
    ]
    origins, cells = [set[int](), set[int]()], [set[object](), set[object]()]
    for side, root in enumerate(roots):
        waiting = list(root.children) if root else []
        for node in waiting:
            if _call(engines[side], node) not in calls[1 - side]:
                if node.effect != "idle":
                    origins[side].update([node.origin, *(node.by if node.kind == "table" else ())])
                cells[side].add(node.details.get("cell"))
                waiting += node.children
    return origins, [name for name in _cells(played) if name in cells[0] & cells[1]]


def _call(engine: Engine, node: Node) -> str | None:
    if node.kind not in ("term", "action", "table") or not node.type:
        return None
    writer, parameters = engine.program.writer, engine.program.signatures[str(node.name)]["parameters"]
    typed = [*zip(node.arguments, (each["type"] for each in parameters), strict=False), (node.value, node.type)]
    return repr([node.name, *(writer.without_defaults(writer.write_if_known(*each), each[1]) for each in typed)])
