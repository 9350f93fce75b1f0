"""The situations that some editions can all read, as plain data with every field written out.

A map is a list of {key, value} here, so that it grows and shrinks like any other collection.
"""

import json
from collections.abc import Iterator, Sequence
from fractions import Fraction
from random import Random
from typing import Any

from ...compiler.book import Kind, Kinds, Slot
from ...compiler.types import COLLECTIONS, Type
from ...compiler.values.model import Absent
from ...compiler.values.reader import Path, Reader
from ...compiler.values.spelling import enum_word, usual_words

_DEEPEST = 5  # below this, collections are empty and optional values none, so that recursive kinds end
_USUAL = (0, 1, 1, 2, 2, 3, 4, 5, 6, 8, 10, 12, 20)
_WORDS = ("a", "b", "c")


class Space:
    def __init__(self, editions: Sequence[Kinds]) -> None:
        self.reading: Kinds = {name: kind for each in reversed(editions) for name, kind in each.items()}
        self.kinds = {name: _common_kind([each[name] for each in editions if name in each]) for name in self.reading}
        # A search keeps to the map of the situation that it starts from. Hexes that look alike are listed together.
        self.map: Any = {}
        self.hexes: list[Sequence[str]] = [_WORDS]
        self._defaults: dict[int, tuple[Slot, Any]] = {}

    def words(self, enum: str) -> list[str]:
        return usual_words(self.kinds[enum])

    def default(self, slot: Slot) -> Any:
        if id(slot) not in self._defaults:
            value = Reader(self.reading).read(slot["default"], slot["type"])
            self._defaults[id(slot)] = slot, self.plain(value, slot["type"], self.reading, Random(0))
        return self._defaults[id(slot)][1]

    def record(self, slots: Sequence[Slot], random: Random, variety: float, depth: int = 0) -> dict[str, Any]:
        """`variety` is the chance of departing from a default. A default that the editions dispute may be left out."""
        return {
            slot["name"]: self.default(slot)
            if "default" in slot and random.random() >= variety
            else self.fresh(slot["type"], random, variety, depth + 1)
            for slot in slots
            if "disputed" not in slot or random.random() < 0.3
        }

    def fresh(self, type: Type, random: Random, variety: float = 0, depth: int = 0) -> Any:
        match type:
            case ("optional", item):
                return None if depth > _DEEPEST or random.random() < 0.3 else self.fresh(item, random, variety, depth)
            case ("bool",):
                return random.random() < 0.5
            case ("board",):
                return self.map
            case ("hex",):
                return random.choice(random.choice(self.hexes))
            case ("text",):
                return random.choice(_WORDS)
            case ("record", name):
                return self.record(self.kinds[name]["fields"], random, variety, depth)
            case ("list" | "set" | "bag" | "map", *_):
                size = 0 if depth > _DEEPEST else random.choice((1, 1, 2, 3) if variety else (1,))
                return [self.item(type, random, variety, depth + 1) for _ in range(size)]
        if words := self.options(type):
            return random.choice(words)
        low, high = type[2:] if type[0] == "bounded" else (None, None)
        if low is not None and high is not None:
            return random.randint(int(low), int(high))
        size = random.choice(_USUAL) if random.random() >= variety / 2 else random.randint(-20, 2000)
        return int(low) + abs(size) if low is not None else size if high is None else min(size, int(high))

    def item(self, type: Type, random: Random, variety: float = 0, depth: int = 0) -> Any:
        if type[0] == "map":
            return self.record(pair_slots(type), random, variety, depth)
        return self.fresh(type[1], random, variety, depth)

    def options(self, type: Type) -> list[str]:
        """The words of an enum, within its bounds."""
        match type:
            case ("enum", name):
                return self.words(name)
            case ("bounded", ("enum", name), _, _):
                return [word for word in self.words(name) if Reader(self.reading).read(word, type) is not None]
        return []

    def plain(self, value: Any, type: Type, kinds: Kinds, random: Random) -> Any:
        """A value of an edition with these kinds. What is absent from it is made up."""
        if value.__class__ is Absent:
            return self.fresh(type, random)
        match None if value is None else type:
            case ("optional" | "bounded", inner, *_):
                return self.plain(value, inner, kinds, random)
            case ("bool",):
                return bool(value)
            case ("board",):
                return json.loads(value) if value.startswith("{") else str(value)
            case ("text" | "hex",):
                return str(value)
            case ("int" | "number",):
                return number_data(value)
            case ("enum", name):
                return enum_word(kinds[name], value)
            case ("record", name):
                shared = {field["name"] for field in self.kinds[name]["fields"]}
                return {
                    field["name"]: self.plain(item, field["type"], kinds, random)
                    for field, item in zip(kinds[name]["fields"], value, strict=True)
                    if field["name"] in shared
                }
            case ("map", key_type, item_type):
                return [
                    {
                        "key": self.plain(key, key_type, kinds, random),
                        "value": self.plain(item, item_type, kinds, random),
                    }
                    for key, item in value.items()
                ]
            case (_, item_type):
                return [self.plain(item, item_type, kinds, random) for item in value]
        return None

    def places(self, data: Any, slots: Sequence[Slot], path: Path = ()) -> Iterator[tuple[Path, Slot]]:
        """Every field and item of a record, outermost first."""
        for slot in slots:
            if slot["name"] in data:
                yield from self._within(data[slot["name"]], slot, (*path, slot["name"]))

    def _within(self, data: Any, slot: Slot, path: Path) -> Iterator[tuple[Path, Slot]]:
        yield path, slot
        type = slot["type"][1] if slot["type"][0] == "optional" else slot["type"]
        if data is not None and type[0] == "record":
            yield from self.places(data, self.kinds[type[1]]["fields"], path)
        for index, item in enumerate(data if isinstance(data, list) else ()):
            if type[0] in COLLECTIONS:
                yield from self._within(item, Slot(name="", type=type[1]), (*path, index))
            else:
                yield from self.places(item, pair_slots(type), (*path, index))


def pair_slots(type: Type) -> list[Slot]:
    return [Slot(name="key", type=type[1]), Slot(name="value", type=type[2])]


def number_data(number: int | Fraction) -> int | str:
    return int(number.numerator) + 0 if number.denominator == 1 else f"{number.numerator}/{number.denominator}"


def common_slots(editions: Sequence[Sequence[Slot]]) -> list[Slot]:
    """Those that every edition has. One is `disputed` if their defaults differ."""
    common = []
    for slot in editions[0]:
        alike = [other for slots in editions for other in slots if other["name"] == slot["name"]]
        if len(alike) == len(editions):
            defaults = [each.get("default", ...) for each in alike]
            agreed = all(each == defaults[0] for each in defaults)
            bare: Any = {"name": slot["name"], "type": slot["type"]} | ({} if ... in defaults else {"disputed": True})
            common.append(slot if agreed else bare)
    return common


def _common_kind(kinds: list[Kind]) -> Kind:
    names = set.intersection(*({value["name"] for value in kind["values"]} for kind in kinds))
    values = [value for value in kinds[0]["values"] if value["name"] in names]
    return Kind(values=values, fields=common_slots([kind["fields"] for kind in kinds]), spellings=kinds[0]["spellings"])


def at(data: Any, path: Path) -> Any:
    for key in path:
        data = data[key]
    return data


def put(data: Any, path: Path, value: Any) -> Any:
    """A changed copy, which shares all that it can."""
    if not path:
        return value
    copy = data.copy()
    copy[path[0]] = put(data[path[0]], path[1:], value) if path[1:] else value
    return copy


def dropped(data: Any, path: Path) -> Any:
    holder = at(data, path[:-1]).copy()
    del holder[path[-1]]
    return put(data, path[:-1], holder)
