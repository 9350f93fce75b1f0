"""One map, ready for rules to read. A hex is its printed name, and what the map lacks raises Needs."""

from collections.abc import Callable
from functools import cached_property
from heapq import heappop, heappush
from operator import is_not
from typing import Any, Generic, NamedTuple, TypeVar

from ..book import Kinds
from ..identity import by_identity
from ..types import COLLECTIONS, Type, holds_hex
from ..values.model import Absent, Ambiguous, Map, Needs, as_bag, as_map, as_set, known
from ..values.spelling import fold, tidy
from .grid import Grid, Spot, around, steps_between, within

Record = tuple[Any, ...]
Side = tuple[str, str]

UNJOINED = 1_000_000  # the lines between sheets that are not joined

_T = TypeVar("_T")


class Lazy(dict[str, _T], Generic[_T]):
    """Looking up is the hot path of every search, and a dict's is the quickest."""

    def __init__(self, make: Callable[[str], _T]) -> None:
        self.make = make

    def __missing__(self, hex: str) -> _T:
        self[hex] = made = self.make(known(hex))
        return made


class Heading(NamedTuple):
    name: str
    title: str
    invented: bool = False
    partial: bool = False  # then it has gaps, and a field that it does not give is unknown


class Board:
    def __init__(self, heading: Heading, grid: Grid, plain_side: Record) -> None:
        self.heading, self.grid, self.plain_side = heading, grid, plain_side
        self.grounds: Lazy[Record] = Lazy(_lacking)
        self.sides: dict[Side, Record] = {}
        self.spots: dict[str, Spot] = {}
        self.boxes: set[str] = set()
        self.place_names: dict[str, list[str]] = {}
        self.aliases: dict[str, str] = {}  # folded place names, and the numbers of hexes that two sheets share
        self.link_lengths: dict[str, dict[str, int]] = {}
        self.amended: dict[tuple[str | Side, int], int] = {}  # the origin of each field that a layer has set
        self.amended_hexes: set[str] = set()  # with such a field, or beside such a hexside
        self.derived: dict[tuple[Any, ...], tuple[Any, frozenset[int]]] = {}  # what rules have made of this map alone
        self.neighbours: Lazy[tuple[str, ...]] = Lazy(self._neighbours)
        self.links: Lazy[Map] = Lazy(self._links)
        self.named: Lazy[str] = Lazy(self._named)
        self._from_box = Lazy(self._linked)

    @cached_property
    def listed(self) -> tuple[str, ...]:
        return tuple(sorted(self.grounds))

    @property
    def names(self) -> list[str]:
        return [name for names in self.place_names.values() for name in names]

    @cached_property
    def line_ends(self) -> dict[int, tuple[int, int]]:
        ends: dict[int, tuple[int, int]] = {}
        for line, along in self.spots.values():
            low, high = ends.get(line, (along, along))
            ends[line] = min(low, along), max(high, along)
        return ends

    @cached_property
    def holes(self) -> dict[Spot, str]:
        """The hexes that are left out between others of their line."""
        taken = set(self.spots.values())
        spots = ((line, along) for line, (low, high) in self.line_ends.items() for along in range(low, high, 2))
        return {spot: name for spot in spots if spot not in taken and (name := next(self.grid.names_at(spot), ""))}

    @cached_property
    def _hole_names(self) -> frozenset[str]:
        return frozenset(self.holes.values())

    @cached_property
    def _at(self) -> dict[Spot, str]:
        return {spot: hex for hex, spot in self.spots.items()} | ({} if self.heading.partial else self.holes)

    def hexes(self) -> tuple[str, ...]:
        if self.heading.partial:
            raise Needs("map")
        return self.listed

    def hexside(self, one: str, other: str) -> Record:
        if (side := self.sides.get((one, other))) is not None:
            return side
        self.grounds[one], self.grounds[other]
        if self.heading.partial:
            raise Needs(f"map.{one}-{other}")
        return self.plain_side

    def label(self, hex: str) -> str:
        return self.place_names.get(known(hex), [hex])[0]

    def adjacent(self, one: str, other: str) -> bool:
        if one in self.spots and other in self.spots:
            return other in self.neighbours[one]
        return one not in self.boxes and other not in self.boxes and self.distance(one, other) == 1

    def distance(self, one: str, other: str) -> int:
        """To a box, by its nearest link."""
        if one == other:
            return 0
        if one in self.boxes or other in self.boxes:
            return self._through_links(*((one, other) if one in self.boxes else (other, one)))
        steps = steps_between(self._spot(one), self._spot(other))
        if steps > UNJOINED // 2:
            raise Needs("map")
        return steps

    def hexes_within(self, hex: str, radius: int) -> tuple[str, ...]:
        if hex in self.boxes:
            return (hex,) * (radius >= 0)
        centre = self._spot(hex)
        if radius < 0:
            return ()
        if 3 * radius * radius <= len(self._at):
            return tuple(sorted(name for spot in within(centre, radius) if (name := self._hex_at(spot))))
        if self.heading.partial and radius > 1:
            raise Needs("map")
        return tuple(sorted(name for spot, name in self._at.items() if steps_between(centre, spot) <= radius))

    def placed(self, value: Any, type: Type, kinds: Kinds) -> Any:
        """The value with each hex in it under the name that this map knows it by."""
        return with_hexes(value, type, kinds, self.named.__getitem__)

    def _named(self, text: str) -> str:
        """One that the map lacks keeps its name, and is asked for if a rule reads it."""
        if found := self.aliases.get(fold(text)):
            return found
        if not (parsed := self.grid.parse(tidy(text))) or not parsed[2]:
            return tidy(text)
        names = [self.grid.name(*parsed[:2], sheet) for sheet in parsed[2]]
        names = list(dict.fromkeys(self.aliases.get(fold(name), name) for name in names))
        meant = [name for name in names if name in self.grounds] or names
        if len(meant) > 1:
            raise Ambiguous(*meant)
        return meant[0]

    def _spot(self, hex: str) -> Spot:
        if spot := self.spots.get(known(hex)):
            return spot
        parsed = self.grid.parse(hex) if self.heading.partial or hex in self._hole_names else None
        if not parsed or len(parsed[2]) != 1:
            raise Needs(f"map.{hex}")
        return self.grid.spot(*parsed[:2], parsed[2][0])

    def _hex_at(self, spot: Spot) -> str | None:
        return self._at.get(spot) or (next(self.grid.names_at(spot), None) if self.heading.partial else None)

    def _neighbours(self, hex: str) -> tuple[str, ...]:
        spots = [] if hex in self.boxes else around(self._spot(hex))
        return tuple(sorted(filter(None, map(self._hex_at, spots))))

    def _links(self, hex: str) -> Map:
        return as_map(self.link_lengths.get(hex, {}).items())

    def _linked(self, box: str) -> tuple[dict[str, int], list[str]]:
        """How far it is to each place by way of boxes alone, and which of those are on the grid."""
        lengths, waiting = dict[str, int](), [(0, box)]
        while waiting:
            length, place = heappop(waiting)
            if place not in lengths:
                lengths[place] = length
                for other, more in self.links[place].items() if place in self.boxes else ():
                    heappush(waiting, (length + more, other))
        return lengths, [place for place in lengths if place not in self.boxes]

    def _through_links(self, box: str, goal: str) -> int:
        lengths, entries = self._from_box[box]
        if goal in self.boxes and goal in lengths:
            return lengths[goal]
        if not entries or (goal in self.boxes and not self.links[goal]):
            raise Needs(f"map.{goal if entries else box}.links")
        if goal in self.boxes:
            return min(lengths[entry] + self._through_links(goal, entry) for entry in entries)
        return min(lengths[entry] + self.distance(entry, goal) for entry in entries)


def with_hexes(value: Any, type: Type, kinds: Kinds, change: Callable[[str], str]) -> Any:
    """The very same value, if no hex in it changes."""
    if value.__class__ is Absent or not value:
        return value
    if type[0] == "hex":
        return value if (hex := change(value)) == value else hex
    if type[0] == "record":
        for index, field_type in _hex_fields(kinds)[type[1]]:
            if (item := with_hexes(value[index], field_type, kinds, change)) is not value[index]:
                value = (*value[:index], item, *value[index + 1 :])
        return value
    if type[0] == "optional":
        return with_hexes(value, type[1], kinds, change)
    if type[0] == "map":
        keys = with_hexes(old_keys := tuple(value), ("list", type[1]), kinds, change)
        items = with_hexes(old_items := tuple(value.values()), ("list", type[2]), kinds, change)
        return value if keys is old_keys and items is old_items else as_map(zip(keys, items, strict=True))
    if type[0] in COLLECTIONS and holds_hex(type, kinds):
        items = [with_hexes(each, type[1], kinds, change) for each in value]
        if any(map(is_not, items, value)):
            return tuple(items) if type[0] == "list" else as_set(items) if type[0] == "set" else as_bag(items)
    return value


@by_identity
def _hex_fields(kinds: Kinds) -> dict[str, list[tuple[int, Type]]]:
    return {
        name: [(index, field["type"]) for index, field in enumerate(kind["fields"]) if holds_hex(field["type"], kinds)]
        for name, kind in kinds.items()
    }


def _lacking(hex: str) -> Record:
    raise Needs(f"map.{hex}")
