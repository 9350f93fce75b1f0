"""Where a game stands: whose move it is, what they may do, and the facts. A side gets only what it may know."""

from collections.abc import Iterator
from typing import Any

from ...compiler.book import Kinds
from ...compiler.types import COLLECTIONS, Type, bare, describe, required
from ...compiler.values.model import Absent, Needs, as_map
from ...compiler.values.phrases import flow_text
from ...compiler.values.slots import hint_for
from ..inputs import Inputs
from ..program import Program
from ..secrecy import own_facts
from ..viewer import Viewer
from .engine import Engine
from .state import Json, Pause, State

_MOST_KINDS = 12
_MOST_FIELDS = 8
_FEW_KEYS = 4  # are shown together, if one of them is notable


def standing(engine: Engine, state: State, side: str | None) -> Json:
    program = engine.program
    if state.ending:
        is_told = side is None or engine.is_open or not state.ending.told.isdisjoint([None, side])
        value = program.writer.write_if_known(state.ending.value, program.signatures[engine.question]["type"])
        ending = {"value": value} if is_told else {"withheld": True}
        return {"status": "over", "prompt": None, "where": []} | ending
    prompt = _referees_prompt(engine, state, side) if state.held else _players_prompt(engine, state, side)
    is_hidden = prompt["name"] == "secret" and prompt.get("waiting")
    where = _where(program, state.pause) if state.pause and not is_hidden else []
    return {"status": "needs" if state.held else "waiting", "prompt": prompt, "where": where}


def _referees_prompt(engine: Engine, state: State, side: str | None) -> Json:
    assert state.held
    if side is not None:
        return {"kind": "give", "name": "secret", "rule": None, "waiting": True}
    need, type, program = state.held.need, state.held.type, engine.program
    table = program.signatures[need[5:].partition("[")[0]] if need.startswith("cell:") else None
    rule = program.citation(table["origin"])["rule"] if table else None
    several = required(bare(type))[0] in COLLECTIONS
    prompt = {"kind": "give", "name": need, "rule": rule, "type": describe(type), "several": several}
    return prompt | _how_to_write(type, program.kinds)


def _players_prompt(engine: Engine, state: State, side: str | None) -> Json:
    inputs = Inputs(engine.run_at(state), {}, None, False)
    inputs.pending = request = state.request
    prompt = inputs.request()
    assert request and prompt
    # Where the book cannot say who plays a role, such as the defender, either side may answer for it.
    sides = engine.program.outline.sides
    is_role = side in sides and prompt.get("by") not in sides and not prompt.get("secretly")
    if side in sides and prompt["kind"] == "choice" and "by" not in prompt:  # so it is the referee's
        return {key: prompt[key] for key in ("kind", "name", "rule")} | {"waiting": True}
    if side is not None and prompt.get("by", side) != side and not is_role:
        if prompt["secretly"]:  # which secret is due may itself depend on another
            return {"kind": "choice", "name": "secret", "rule": None, "by": prompt["by"], "waiting": True}
        shown = ("kind", "name", "rule", "by", *(("count", "sides") if prompt["kind"] == "roll" else ()))
        return {key: prompt[key] for key in shown} | {"waiting": True}
    if type := getattr(request, "type", None):
        prompt |= _how_to_write(type, engine.program.kinds)
    return prompt


def _where(program: Program, pause: Pause) -> list[Json]:
    """The procedures and steps that are under way, outermost first."""
    return [
        {
            "kind": frame.kind,
            "name": frame.name,
            "title": frame.details.get("text"),
            "rule": program.outline.origins[frame.origin]["rule"],
        }
        for frame in pause.frames
        if frame.kind in ("procedure", "step")
    ]


def _how_to_write(type: Type, kinds: Kinds) -> Json:
    return {"form": _form(type, kinds), "spelling": spelling(type, kinds)}


def _form(type: Type, kinds: Kinds) -> str:
    """One line, about the outermost record alone."""
    name = next((each for each in _kinds_in(type) if kinds[each]["fields"]), None)
    if name is None:
        return hint_for(type, kinds)
    fields, spellings = [each["name"] for each in kinds[name]["fields"]], kinds[name]["spellings"]
    listed = ", ".join(fields[:_MOST_FIELDS]) + ", …" * bool(fields[_MOST_FIELDS:])
    lead = f"`{spellings[0]}`, or " if spellings else ""
    return ("" if required(bare(type))[0] == "record" else f"each {name} as ") + f"{lead}a map of {listed}"


def spelling(type: Type, kinds: Kinds) -> list[str]:
    """How to write a value: a line for the whole, and one for each kind that it can hold."""
    lines, names = [hint_for(type, kinds)], list(_kinds_in(type))
    for name in names:
        fields = kinds[name]["fields"]
        names += [each for field in fields for each in _kinds_in(field["type"]) if each not in names]
        if not fields:
            lines.append(f"{name}: {hint_for(('enum', name), kinds)}")
            continue
        slots = [
            f"{each['name']}: {describe(each['type'])}"
            + (f" = {'none' if each['default'] is None else flow_text(each['default'])}" if "default" in each else "")
            for each in fields
        ]
        written = "".join(f"`{each}` or " for each in kinds[name]["spellings"])
        lines.append(f"{name}: {written}{{{', '.join(slots)}}}")
    return list(dict.fromkeys(lines))[: _MOST_KINDS + 1]


def _kinds_in(type: Type) -> Iterator[str]:
    if type[0] in ("enum", "record"):
        yield type[1]
    for part in type[1:]:
        if isinstance(part, tuple):
            yield from _kinds_in(part)


class Facts:
    """Writes facts out, and remembers each until it changes."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self._last: dict[int, tuple[Any, Any]] = {}
        self._usual = [self._write(index, value) for index, value in enumerate(program.default_facts)]

    def written(self, state: State, side: str | None) -> Json:
        """Those that are given. A fact that is keyed by an enum holds the default of each key that is not set."""
        found, facts = {}, state.facts if side is None else Viewer(self.program, side).facts(state.facts)
        for index, (fact, value) in enumerate(zip(self.program.facts, facts, strict=True)):
            if self._last.get(index, (self,))[0] is not value:
                self._last[index] = value, self._write(index, value)
            if self._last[index][1] is not ...:
                found[fact["name"]] = self._last[index][1]
        return found if side is None else own_facts(self.program, found, side)

    def notable(self, state: State, side: str | None) -> Json:
        """Those that do not hold their defaults, and of each only the keys and fields that do not."""
        written, found = self.written(state, side), {}
        for fact, usual in zip(self.program.facts, self._usual, strict=True):
            value = written.get(fact["name"], usual)
            if fact["keyed"] and isinstance(value, dict):
                unusual = {key: item for key, item in value.items() if item != usual.get(key, ...)}
                value, usual = value if unusual and len(value) <= _FEW_KEYS else unusual, {}
            if value != usual:
                found[fact["name"]] = self.program.writer.without_defaults(value, bare(fact["type"]))
        return found

    def _write(self, index: int, value: Any) -> Any:
        program, type = self.program, self.program.facts[index]["type"]
        if value.__class__ is Absent:
            return ...
        if index in program.entry_defaults and type[1][0] == "enum":
            keys = range(len(program.kinds[type[1][1]]["values"]))
            value = as_map([*((key, program.entry_defaults[index]) for key in keys), *value.items()])
        try:
            return program.writer.write(value, type)
        except Needs:
            return ...
