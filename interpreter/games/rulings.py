"""The ruling on one entry, whole or as one side may know it."""

import json
import re
from functools import cached_property
from hashlib import blake2b
from typing import Any

from ...compiler.values.model import Needs
from ...compiler.values.spelling import fold
from ..answer import Answer
from ..evaluation import loaded_cells, report_stop, run_warnings
from ..events import Draw, Roll, is_secret, kind_of
from ..explain import explain
from ..placing import place_names
from ..program import Program
from ..secrecy import WITHHELD, visible
from ..signals import Ban, Forbidden
from ..situation_edits import path_of
from ..tracer import Node, Tracer
from ..viewer import Viewer
from .changes import net_changes, shown_by, with_rules, writes_of
from .engine import REFEREES, Engine, Outcome
from .runs import is_carried
from .state import Entry, Json, State


class Ruling(Answer):
    """What one entry did. `status` is `answered` if it was accepted. Otherwise it is as for `ask`, and unless the
    entry is `logged`, nothing has changed."""

    def __init__(self, engine: Engine, outcome: Outcome, number: int, side: str | None = None) -> None:
        program = engine.program
        super().__init__(program.outline.name, program.outline.layers, engine.question)
        self._engine, self._outcome, self._program, self.side = engine, outcome, program, side
        self._viewer = None if side is None else Viewer(program, side, wary=True)
        self.logged = outcome.after is not None
        self.number = number if self.logged and side is None else None  # it would count another side's secrets
        self.entry: Entry = {key: value for key, value in outcome.entry.items() if key not in ("n", "check", "cells")}
        self.fired = program.fired(outcome.run.fired)
        self.warnings, self.loaded_cells = run_warnings(outcome.run), loaded_cells(outcome.run)
        self._explain = self._trace
        if outcome.stop:
            report_stop(program, self._with_causes(outcome.stop), self)
            self.needs = [re.sub(r"#\d+", "", need) for need in self.needs]
            self.reasons = list({repr(each): each for each in self.reasons}.values())
        if side is not None:
            self._restrict(side)

    @cached_property
    def changes(self) -> list[Json]:
        """The net change at each path, with the `rules` that made it."""
        return with_rules(self._net_changes, self.writes)

    @cached_property
    def writes(self) -> list[Json]:
        """Each change in turn, with its `rule`: None for the referee's."""
        writes = self._seen(writes_of(self._program, self._outcome))
        if not self._viewer:
            return writes
        veiled = {self._program.facts[index]["name"] for index in self._viewer.veiled}
        parts = (shown_by(each, self._net_changes) if each["fact"] in veiled else [each] for each in writes)
        return [each | {"under": []} for part in parts for each in part]

    @cached_property
    def revealed(self) -> list[Json]:
        return revelations(self._program, self._outcome, self.side)

    @cached_property
    def places(self) -> dict[str, str]:
        """The names of hexes on the map in use."""
        return place_names(self._program, self._outcome.before.facts)

    def to_json(self, trace: bool = False) -> Json:
        keys = ("status", "logged", "number", "entry", "fired", "changes", "revealed", "warnings", *["trace"] * trace)
        return {key: getattr(self, key) for key in keys} | self._details()

    def summary(self) -> Json:
        return {"entry": self.entry, **({"status": self.status} if self.status == "answered" else super().summary())}

    @cached_property
    def _net_changes(self) -> list[Json]:
        return self._seen(net_changes(self._program, self._outcome, self._viewer))

    @cached_property
    def _traced(self) -> Outcome:
        return self._engine.apply(self._outcome.before, self._outcome.entry, traced=True)

    @cached_property
    def _tracer(self) -> Tracer:
        """A side sees terms only where play is open, so elsewhere the entry need not run again."""
        own = self._outcome.run.trace
        is_shown = self.side is None or self._engine.is_open
        is_shown = is_shown or any(node.kind == "openly" for node in own.root.descendants())
        return self._traced.run.trace if is_shown else own

    @cached_property
    def _root(self) -> Node:
        """Of the trace. What the referee has yet to settle is not told to a side."""
        root, blank = self._tracer.root, Node("root", 0, "applied")
        if not self._viewer:
            return root
        is_done = has_run(self._outcome) or self._engine.is_open
        return (visible(root, self._viewer, self._engine.is_open) or [blank])[0] if is_done else blank

    def _with_causes(self, stop: BaseException) -> BaseException:
        """A `require` that fails by an action deep within a term also fails by that action's bans."""
        if not isinstance(stop, Forbidden) or len(stop.bans) > 1:
            return stop
        *_, cause, last = [None, None, *self._traced.run.trace.path[-1].children]
        while last and last.kind == "require" and cause and cause.value is False:
            if cause.kind == "action":
                bans = [each for each in cause.children if (each.kind, each.effect) == ("forbid", "applied")]
                return Forbidden([*stop.bans, *(Ban(each.origin, each.value) for each in bans)], stop.choice)
            cause = next((each for each in reversed(cause.children) if each.effect != "idle"), None)
        return stop

    def _trace(self) -> list[Json]:
        tracer = self._tracer
        if self.side is not None:
            tracer.size = 0  # that the trace was cut short would itself tell something
        return explain(tracer, self._program, self._root)

    def _seen(self, changes: list[Json]) -> list[Json]:
        return [each for each in changes if not self._viewer or self._viewer.may_see(each["fact"], each.get("key"))]

    def _restrict(self, side: str) -> None:
        if self._engine.is_open:
            return
        program, outcome = self._program, self._outcome
        seen = list(self._root.descendants())
        cells = {node.details.get("cell") for node in seen}
        self.fired = program.fired(node.origin for node in seen if node.effect == "applied" and not is_carried(node))
        self.warnings = [each for each in self.warnings if each.get("cell", ...) in cells]
        self.loaded_cells = {name: file for name, file in self.loaded_cells.items() if name in cells}
        self.entry = self._entry_for(side)
        if outcome.stop and not self._tells_stop(side):
            self.withheld, self.refused_choice, self.over = True, None, None
            self.forbidden_by = self.reasons = self.between = self.needs = ()
            self.diagnostics = [WITHHELD for _ in self.diagnostics]
        elif not self.refused_choice:
            self.reasons = [{key: each[key] for key in each if key != "offender"} for each in self.reasons]

    def _entry_for(self, side: str) -> Entry:
        entry, request = self.entry, self._outcome.before.request
        if entry["kind"] in REFEREES:
            paths = [*entry["value"], *entry.get("remove", ())] if entry["kind"] == "override" else []
            return entry if paths and all(map(self._is_in_view, paths)) else {"kind": entry["kind"], "secret": True}
        if request and is_secret(request) and entry.get("by") != side:
            return {"kind": "choice", "by": entry["by"], "secret": True}
        return entry

    def _is_in_view(self, path: str) -> bool:
        """Of an override, whose value may repeat what it leaves unchanged."""
        viewer, (name, *keys) = self._viewer, map(str, path_of(path.strip()))
        assert viewer
        fact = next(each for each in self._program.facts if fold(each["name"]) == fold(name))
        key = viewer.side if keys and fold(keys[0]) == fold(viewer.side) else None
        return "seen_through" not in fact and viewer.may_see(fact["name"], key)

    def _tells_stop(self, side: str) -> bool:
        """A side learns why its own choice fails, unless another's secret may be the cause."""
        stop, request = self._outcome.stop, self._outcome.before.pause and self._outcome.before.pause.request
        if not request or (request.by and self._engine.run_at(self._outcome.before).side(*request.by[:2]) != side):
            return False
        if isinstance(stop, Needs):
            return str(stop.args[0]).startswith(f"{request.name}#")
        is_innocent = kind_of(request) == "choice" and self._viewer and self._viewer.knows(self._traced.run.trace.root)
        return isinstance(stop, Forbidden) and bool(stop.choice is not None or is_innocent)

    @property
    def is_noticed(self) -> bool:
        """Whether the side can tell that the entry was made."""
        return not self.entry.get("secret") or bool(self.changes or self.fired or self.reasons or not self.logged)


def has_run(outcome: Outcome) -> bool:
    return bool(outcome.after and not outcome.after.held and not outcome.stop)


def revelations(program: Program, outcome: Outcome, side: str | None = None) -> list[Json]:
    return [
        {
            "name": node.name,
            "value": program.writer.without_defaults(program.writer.write_if_known(node.value, node.type), node.type),
            "rule": program.outline.origins[node.origin]["rule"],
            **({"to": node.audience} if node.audience else {}),
        }
        for node in (outcome.run.trace.root.descendants() if has_run(outcome) else ())
        if node.kind == "reveal" and node.type and (side is None or node.audience in (None, side))
    ]


def consequences(program: Program, question: str, outcome: Outcome) -> Json:
    """What a player would notice of an entry that stands, in terms that any edition shares."""
    assert outcome.after
    revealed = [{key: each[key] for key in each if key != "rule"} for each in revelations(program, outcome)]
    return {
        "changes": sorted(net_changes(program, outcome), key=lambda each: str(each["path"])),
        "revealed": revealed,
        "next": _next(program, question, outcome, outcome.after),
    }


def _next(program: Program, question: str, outcome: Outcome, state: State) -> Json:
    if state.ending:
        type = program.signatures[question]["type"]
        value = program.writer.without_defaults(program.writer.write_if_known(state.ending.value, type), type)
        return {"kind": "end", "value": value}
    if not (request := state.request):
        return {"kind": "give", "name": state.held and state.held.need}
    described: dict[str, Any] = {"kind": kind_of(request), "name": request.name}
    described |= {"by": outcome.run.side(*request.by[:2])} if request.by else {}
    described |= {"count": request.dice, "sides": request.sides} if isinstance(request, Roll) else {}
    return described | ({"count": request.size} if isinstance(request, Draw) else {})


def check_of(program: Program, question: str, outcome: Outcome) -> str:
    """Logged with each entry, so that a replay notices a result that is no longer the same."""
    text = json.dumps(consequences(program, question, outcome), sort_keys=True)
    return blake2b(text.encode(), digest_size=4).hexdigest()
