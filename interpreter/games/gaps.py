"""Input that was left out, and filling it in once the referee gives it."""

from collections.abc import Iterator
from typing import Any

from ...compiler.book import Kinds
from ...compiler.types import COLLECTIONS, Type, bare, required
from ...compiler.values.model import Absent, Map, as_bag, as_map, has_absent
from ...compiler.values.reader import Reader
from ..library import with_entry, with_field
from ..program import Program
from .state import State


def parts_of(value: Any, type: Type, kinds: Kinds) -> Iterator[tuple[Any, Type]]:
    """The value and all that it holds, each with its type."""
    yield value, type
    if not isinstance(value, tuple | Map):
        return
    plain = required(type)
    if isinstance(value, Map):
        for key, item in value.items():
            yield from parts_of(key, plain[1], kinds)
            yield from parts_of(item, plain[2], kinds)
    elif plain[0] == "record":
        for item, field in zip(value, kinds[plain[1]]["fields"], strict=True):
            yield from parts_of(item, field["type"], kinds)
    elif plain[0] in COLLECTIONS:
        for item in value:
            yield from parts_of(item, plain[1], kinds)


def gaps_in(value: Any, type: Type, kinds: Kinds) -> dict[str, Type]:
    parts = parts_of(value, type, kinds) if has_absent(value) else ()
    return {part.path: own for part, own in parts if part.__class__ is Absent}


def type_needed(program: Program, state: State, need: str) -> Type | None:
    """None for what nobody can give, such as a field that a rule's own constant leaves out."""
    if need.startswith("cell:"):
        table = program.outline.tables.get(need.removeprefix("cell:").partition("[")[0])
        return table["type"] if table else None
    if need in state.gaps:
        return state.gaps[need]
    entry = _keyed_entry(program, need)
    return program.facts[entry[0]]["type"][2] if entry else None


def _keyed_entry(program: Program, need: str) -> tuple[int, Any] | None:
    name, _, word = need.partition(".")
    for index, fact in enumerate(program.facts):
        if fact["keyed"] and fact["name"] == name:
            reader = Reader(program.kinds)
            key = reader.read(word, fact["type"][1])
            return None if reader.problems else (index, key)
    return None


def given(program: Program, state: State, need: str, value: Any, type: Type) -> State:
    """The state as if the value had been there all along: rules may have copied the gap to other facts and locals."""
    if need.startswith("cell:"):
        return state._replace(cells=state.cells | {need.removeprefix("cell:"): value})
    filler = _Filler(program.kinds, need, value)
    facts = tuple(filler.fill(each, fact["type"]) for each, fact in zip(state.facts, program.facts, strict=True))
    if (entry := _keyed_entry(program, need)) and entry[1] not in facts[entry[0]]:
        facts = with_field(facts, entry[0], with_entry(facts[entry[0]], entry[1], value))
    pause, held = state.pause, state.held
    if pause:
        request = pause.request._replace(
            **{
                key: filler.fill(getattr(pause.request, key))
                for key in ("among", "pool")
                if hasattr(pause.request, key)
            }
        )
        pause = pause._replace(request=request, prompt=filler.fill(pause.prompt), stack=filler.fill(pause.stack))
    return state._replace(
        arguments=filler.fill(state.arguments),
        facts=facts,
        gaps={**state.gaps, **gaps_in(value, type, program.kinds)},
        pause=pause,
        held=held and held._replace(given=(*held.given, need)),
    )


class _Filler:
    """What it does not change keeps its identity, and what was shared stays so: hooks tell changes by identity."""

    def __init__(self, kinds: Kinds, path: str, value: Any) -> None:
        self.kinds, self.path, self.value = kinds, path, value
        self.done: dict[int, Any] = {}

    def fill(self, whole: Any, type: Type | None = None) -> Any:
        if whole.__class__ is Absent:
            return self.value if whole.path == self.path else whole
        if not isinstance(whole, tuple | Map):
            return whole
        if id(whole) not in self.done:
            self.done[id(whole)] = self.rebuilt(whole, required(bare(type)) if type else (None, None, None))
        return self.done[id(whole)]

    def rebuilt(self, whole: tuple[Any, ...] | Map, type: Type) -> Any:
        if isinstance(whole, Map):
            pairs = [(self.fill(key, type[1]), self.fill(item, type[2])) for key, item in whole.items()]
            is_same = all(new[0] is old[0] and new[1] is old[1] for new, old in zip(pairs, whole.items(), strict=True))
            return whole if is_same else as_map(pairs)
        types = (
            [each["type"] for each in self.kinds[type[1]]["fields"]] if type[0] == "record" else [type[1]] * len(whole)
        )
        items = tuple(map(self.fill, whole, types))
        if all(new is old for new, old in zip(items, whole, strict=True)):
            return whole
        return as_bag(items) if type[0] in ("set", "bag") else items
