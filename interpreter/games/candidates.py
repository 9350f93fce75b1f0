"""Random values for a choice, made from its type, its options, its default and what is on the table."""

from fractions import Fraction
from random import Random
from typing import Any

from ...compiler.types import COLLECTIONS, Type, bare, required
from ...compiler.values.model import Absent, Map, as_bag, as_map, as_set
from ...compiler.values.reader import Reader
from ..events import Choice
from ..placing import board_of
from .pieces import Pieces, Pool

_HEX: Type = ("hex",)
_DEEPEST = 5
_SIZES = (0, 1, 1, 1, 1, 2, 2, 3, 4)


class Candidates:
    """An order usually concerns one piece, such as a counter and its hex, so each candidate leans on one."""

    def __init__(self, table: Pieces, facts: tuple[Any, ...], random: Random) -> None:
        self.table, self.kinds, self.random = table, table.program.kinds, random
        self.pieces = table.pieces(facts)
        self.anchor: Pool = {}
        self.board = board_of(table.program, facts) if table.program.outline.map else None
        self._holders: dict[Type, list[list[Pool]]] = {}

    def holders(self, type: Type) -> list[list[Pool]]:
        if type not in self._holders:
            groups = ([pool for pool in pools if type in pool] for pools in self.pieces)
            self._holders[type] = [pools for pools in groups if pools]
        return self._holders[type]

    def for_choice(self, choice: Choice, default: Any) -> Any:
        random, plain = self.random, required(choice.type)
        self.anchor = {}
        if choice.among is not None and plain[0] in COLLECTIONS:
            size = (
                len(default) if isinstance(default, tuple) and random.random() < 0.4 else self.size(len(choice.among))
            )
            return _gathered(plain[0], random.sample(choice.among, min(size, len(choice.among))))
        if choice.among is not None:
            return random.choice(choice.among) if choice.among else None
        if choice.low is not None or choice.high is not None:
            return self.number(choice.low, choice.high)
        if default.__class__ is not Absent and default and random.random() < 0.5:
            return self.near(default, plain)
        return self.value(plain)

    def near(self, value: Any, type: Type) -> Any:
        self.anchor = self.table.pool([(value, required(type))])
        return self.varied(value, type, 0)

    def size(self, most: int) -> int:
        return self.random.choice((self.random.choice(_SIZES), self.random.randint(0, most), most))

    def value(self, type: Type, depth: int = 0) -> Any:
        random = self.random
        if depth and (faces := self.faces(type)) is not None and random.random() < 0.8:
            return faces
        match type:
            case ("optional", item):
                return None if depth > _DEEPEST or random.random() < 0.2 else self.value(item, depth)
            case ("bounded", inner, *ends):
                low, high = (None if end is None else Reader(self.kinds).read(end, inner) for end in ends)
                last = len(self.kinds[inner[1]]["values"]) - 1 if inner[0] == "enum" else None
                return self.number(low if last is None else low or 0, last if high is None else high)
            case ("bool",):
                return random.random() < 0.5
            case ("int",):
                return self.found(type) if random.random() < 0.2 and self.holders(type) else self.number(None, None)
            case ("number",):
                return Fraction(random.randint(0, 12), random.choice((1, 1, 2)))
            case ("hex",):
                return self.hex()
            case ("board",):
                return self.found(type) if self.holders(type) else Absent("map")
            case ("list", ("hex",)):
                return self.walk(random.choice(_SIZES) or 1)[random.random() < 0.5 :]
            case ("list" | "set" | "bag" as shape, ("record", _) as item) if (
                self.holders(item) and random.random() < 0.7
            ):
                return _gathered(shape, self.stack(item))
            case ("list" | "set" | "bag" as shape, item):
                size = 0 if depth > _DEEPEST else random.choice(_SIZES)
                return _gathered(shape, [self.value(item, depth + 1) for _ in range(size)])
            case ("map", key, item):
                size = 0 if depth > _DEEPEST else random.choice(_SIZES)
                return as_map((self.value(key, depth + 1), self.value(item, depth + 1)) for _ in range(size))
        if (type in self.anchor or self.holders(type)) and random.random() < (0.4 if type[0] == "enum" else 0.85):
            return self.found(type)
        if type[0] == "enum":
            return random.randrange(len(self.kinds[type[1]]["values"]))
        return self.record(type, depth) if type[0] == "record" else random.choice(("a", "b", "c"))

    def found(self, type: Type) -> Any:
        """A piece that says much, such as a counter, is a likelier subject than a bare hex."""
        if type in self.anchor and (self.random.random() < 0.5 or not self.holders(type)):
            return self.random.choice(self.anchor[type])
        groups = self.holders(type)
        (pools,) = self.random.choices(groups, [len(each) ** 0.25 * len(each[0]) ** 2 for each in groups])
        piece = self.random.choice(pools)
        if not self.anchor and type[0] != "enum":
            self.anchor = piece
        return self.random.choice(piece[type])

    def faces(self, type: Type) -> Any:
        """A record, or a few alike, that says part of what the piece says: a unit without its hex. Or else None."""
        item = type[1] if type[0] in COLLECTIONS else type
        fields = self.kinds[item[1]]["fields"] if item[0] == "record" and item not in self.anchor else []
        wanted = [bare(each["type"]) for each in fields if "default" not in each]
        if not wanted or _HEX in wanted or not all(each in self.anchor for each in wanted):
            return None
        blank = Reader(self.kinds).slots({}, fields, ())
        face = tuple(
            usual if "default" in each else self.random.choice(self.anchor[bare(each["type"])])
            for each, usual in zip(fields, blank, strict=True)
        )
        return face if item is type else _gathered(type[0], [face] * (self.random.choice(_SIZES) or 1))

    def stack(self, type: Type) -> list[Any]:
        """A piece, and perhaps others in its hex."""
        first, place = self.found(type), self.anchor.get(_HEX)
        pools = [pool for pools in self.holders(type) for pool in pools if pool is not self.anchor]
        others = [pool[type][0] for pool in pools if pool.get(_HEX) == place]
        return [first, *self.random.sample(others, min(self.random.choice(_SIZES), len(others)))]

    def hex(self) -> Any:
        """Near the piece, under some other, or anywhere."""
        way = self.random.random()
        if self.board and self.board.listed and (way < 0.1 or not self.holders(_HEX)):
            return self.random.choice(self.board.listed)
        if not self.holders(_HEX):
            return Absent("hex")
        if not self.anchor and way < 0.7:
            return self.found(_HEX)
        return self.walk(self.random.choice((0, 1, 1, 1, 2, 3)))[-1] if way < 0.7 else self.found(_HEX)

    def walk(self, steps: int) -> tuple[Any, ...]:
        places = self.anchor.get(_HEX) or [self.found(_HEX) if self.holders(_HEX) else self.hex()]
        path = [self.random.choice(places)]
        while self.board and len(path) <= steps:
            onward = [
                each for each in (*self.board.neighbours[path[-1]], *self.board.links[path[-1]]) if each not in path
            ]
            if not onward:
                break
            path.append(self.random.choice(onward))
        return tuple(path)

    def record(self, type: Type, depth: int) -> tuple[Any, ...]:
        """Fields that have a default are often alternatives, so few of them are given."""
        fields = self.kinds[type[1]]["fields"]
        spare = [each["name"] for each in fields if "default" in each]
        most = min(self.random.choice((0, 0, 0, 0, 1, 1, 1, 1, 2, 3)), len(spare))
        given = self.random.sample(spare, 0 if depth > _DEEPEST else max(most, len(spare) == len(fields)))
        if depth > 2 * _DEEPEST:
            return Reader(self.kinds).slots({}, fields, ())
        values = {each["name"]: self.value(each["type"], depth + 1) for each in fields if "default" not in each}
        for each in fields:
            plain = required(each["type"])
            has_subject = any(isinstance(value, tuple) and value for value in values.values())
            is_natural = not depth and each.get("default") == [] and not has_subject and self.random.random() < 0.7
            if is_natural and (own := self.own_items(bare(plain))):
                values[each["name"]] = own
            elif "default" in each:
                usual = Reader(self.kinds).read(each["default"], each["type"])
                values[each["name"]] = self.value(plain, depth + 1) if each["name"] in given else usual
        return tuple(values[each["name"]] for each in fields)

    def own_items(self, type: Type) -> Any:
        """The piece itself, for a collection that could hold it. An order is apt to name what it concerns."""
        if type[0] not in COLLECTIONS or type[1][0] != "record":
            return None
        return _gathered(type[0], self.anchor[type[1]][:1]) if type[1] in self.anchor else self.faces(type)

    def varied(self, value: Any, type: Type, depth: int) -> Any:
        """One small change to a value that is probably legal."""
        random, plain = self.random, required(type)
        if value.__class__ is Absent or not value:
            return self.value(type, depth)
        if isinstance(value, Map):
            pairs = list(value.items())
            key, item = pairs.pop(random.randrange(len(pairs)))
            return as_map(pairs if random.random() < 0.3 else [*pairs, (key, self.varied(item, plain[2], depth + 1))])
        if plain[0] in COLLECTIONS:
            items, place, way = list(value), random.randrange(len(value)), random.random()
            if way < 0.35:
                del items[place]
            elif way < 0.6:
                random.shuffle(items)
                items = items if plain[0] == "list" else items[:place]
            elif way < 0.75:
                items.append(self.value(plain[1], depth + 1))
            else:
                items[place] = self.varied(items[place], plain[1], depth + 1)
            return _gathered(plain[0], items)
        if plain[0] == "record":
            place = random.randrange(len(value))
            item = self.varied(value[place], self.kinds[plain[1]]["fields"][place]["type"], depth + 1)
            return (*value[:place], item, *value[place + 1 :])
        return value + random.choice((-1, 1)) if plain == ("int",) else self.value(type, depth)

    def number(self, low: int | None, high: int | None) -> int:
        """Small ones are the likeliest to be legal, and the ends to find a fault."""
        least = low if low is not None else 0 if high is None else min(0, high)
        most = least + 20 if high is None else max(high, least)
        small = self.random.randint(least, min(most, least + 3))
        return self.random.choice(
            (small, small, self.random.randint(least, most), self.random.randint(least, most), most)
        )


def _gathered(shape: str, items: list[Any]) -> tuple[Any, ...]:
    return as_set(items) if shape == "set" else as_bag(items) if shape == "bag" else tuple(items)
