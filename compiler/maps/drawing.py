"""Builds a Board from the lines of a map, of the maps under it, and of the layers that amend it."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from ...grammar import limits
from ...grammar.diagnostics import Diagnostic, RulewrightError, nearest
from ..book import Kind, Kinds, MapKinds, Slot
from ..types import COLLECTIONS, INT, bare
from ..values.model import Absent, Ambiguous
from ..values.reader import Path, Reader
from ..values.spelling import fold, tidy
from .board import Board, Heading, Record, Side
from .grid import Grid, Spot, around

Given = dict[int, Any]  # by the field's position

_TOO_MANY_HEXES = f"A map has at most {limits.MAP_HEXES:,} hexes."
_SIDE = re.compile(r"(.+?) ?([-/>]) ?(.+)")


class Line(NamedTuple):
    """What a map says of a hex, a range of hexes, a hexside or a box."""

    part: str  # hexes, hexsides or boxes
    key: str
    data: Any
    locate: Callable[[Diagnostic, Path], Diagnostic]  # by a path within `data`
    origin: int | None = None  # of a layer's amendment
    sketch: bool = False  # of a partial map, under one that is whole

    @property
    def is_optional(self) -> bool:
        """Whether it is passed over where the map lacks its place."""
        return self.sketch or self.origin is not None

    @property
    def names(self) -> list[str]:
        names = _entry(self.data, "name")
        names = names.split("/") if isinstance(names, str) else names if isinstance(names, list) else ()
        return [tidy(str(name)) for name in names]


class Drawing:
    """Later lines win, field by field."""

    def __init__(self, heading: Heading, grid: Grid, kinds: Kinds, declared: MapKinds) -> None:
        self.kinds, self.ground, self.border = kinds, declared["hex"], declared["hexside"]
        self.problems: list[Diagnostic] = []
        self.board = Board(heading, grid, self.defaults(self.border))
        self.grounds: dict[str, Given] = {}
        self.sides: dict[Side, Given] = {}
        self.lines: dict[str | Side, Line] = {}  # the last of the map's own that spoke of each
        self.amendments: dict[str | Side, Line] = {}  # the last of a layer's
        self._at: dict[Spot, str] = {}
        self._numbered: dict[str, Line] = {}  # by a folded name, the line that gives it to a numbered hex
        self._unknown: set[Path] = set()
        self._room = limits.MAP_ENTRIES
        self._read: dict[tuple[str, str], Given] = {}
        # With no defaults, a field that a line leaves out is read as absent.
        self._undefaulted = kinds | {
            name: Kind(
                values=[],
                fields=[Slot(name=each["name"], type=each["type"]) for each in kinds[name]["fields"]],
                spellings=kinds[name]["spellings"],
            )
            for name in filter(None, (self.ground, self.border))
        }

    def draw(self, lines: Iterable[Line]) -> Board:
        ordered = list(lines)
        places = [line for line in ordered if line.part != "hexsides"]
        for line in places:
            if line.names and self.board.grid.parse(tidy(line.key)):
                self._numbered |= dict.fromkeys(map(fold, line.names), line)
        places.sort(key=lambda line: line.is_optional and line.part == "hexes")  # these need the others in place
        links = [(self.add_place(line), line) for line in places]
        self.board.grounds.update(dict.fromkeys(self.grounds, ()))  # so that the rest can look hexes up by name
        for hexes, line in links:
            for hex in hexes if isinstance(line.data, Mapping) else ():
                self.add_links(hex, line)
        for line in ordered:
            if line.part == "hexsides":
                self.add_side(line)
        if ordered:
            self.spend(sum(high - low for low, high in self.board.line_ends.values()) // 2, ordered[-1])
        board, defaults = self.board, self.defaults(self.ground)
        board.grounds.update((hex, self.record(given, defaults, hex)) for hex, given in self.grounds.items())
        board.sides = {side: self.record(given, board.plain_side, "-".join(side)) for side, given in self.sides.items()}
        board.named.clear()
        return board

    def fault(self, line: Line, message: str, *path: str, suggestion: str | None = None) -> None:
        self.problems.append(line.locate(Diagnostic("bad-map", message, suggestion=suggestion), path))

    def spend(self, entries: int, line: Line) -> None:
        """A range costs as much each time that it is given, and for each of its links."""
        self._room -= entries
        if self._room < 0:
            message = f"A map gives at most {limits.MAP_ENTRIES:,} hexes and links, counting repeats and gaps."
            raise RulewrightError(line.locate(Diagnostic("too-large", message), ()))

    def defaults(self, kind: str | None) -> Record:
        return Reader(self.kinds).slots({}, self.kinds[kind]["fields"], ()) if kind else ()

    def record(self, given: Given, defaults: Record, name: str) -> Record:
        fields = self.kinds[str(self.border if defaults is self.board.plain_side else self.ground)]["fields"]
        unknown = self.board.heading.partial
        return tuple(
            given[index]
            if index in given
            else Absent(f"map.{name}.{fields[index]['name']}")
            if unknown or default.__class__ is Absent
            else default
            for index, default in enumerate(defaults)
        )

    def add_place(self, line: Line) -> list[str]:
        hexes, given = list(self.places(line)), self.given(line, self.ground)
        self.spend(len(hexes), line)
        for hex in hexes:
            earlier = self.grounds.get(hex, {})
            self.grounds[hex] = given | earlier if line.sketch else earlier | given
            self.note(hex, given, line)
        if len(self.grounds) > limits.MAP_HEXES:
            raise RulewrightError(line.locate(Diagnostic("bad-map", _TOO_MANY_HEXES), ()))
        for name in line.names:
            for hex in hexes[:2]:  # the second is already a mistake
                self.add_name(name, hex, line)
        return hexes

    def note(self, place: str | Side, given: Given, line: Line) -> None:
        if not line.is_optional or place not in self.lines:
            self.lines[place] = line
        if line.origin is not None:
            self.amendments[place] = line
            self.board.amended |= {(place, index): line.origin for index in given}
            self.board.amended_hexes.add(place if isinstance(place, str) else place[0])

    def add_name(self, name: str, hex: str, line: Line) -> None:
        if self.board.grid.parse(name):
            self.fault(line, f"`{name}` is a hex's number, so it cannot be a place's name.", "name")
        elif (other := self.board.aliases.setdefault(fold(name), hex)) != hex:
            self.fault(line, f"{name} is already the name of {other}. A name belongs to one hex.", "name")
        elif name and name not in self.board.place_names.setdefault(hex, []):
            self.board.place_names[hex].append(name)

    def places(self, line: Line) -> Iterator[str]:
        board, key = self.board, tidy(line.key)
        ends = [board.grid.parse(end.strip()) for end in key.split("..")]
        if known := board.aliases.get(fold(key)):
            yield known
        elif ends == [None] and line.part == "hexes" and (numbering := self.numbering(line)):
            for hex in self.places(numbering):
                self.add_name(key, hex, line)
                yield hex
        elif line.is_optional and line.part == "hexes" and not board.heading.partial:  # it adds nothing to a small map
            yield from self.present(ends)
        elif line.part == "boxes" or (board.heading.partial and ends == [None]):
            board.boxes.update([key] * (line.part == "boxes"))
            self.add_name(key, key, line)
            yield key
        elif len(ends) > 2 or not (ends[0] and ends[-1]):
            example = board.grid.name(2, 5, board.grid.sheets[0]).split()[0]
            message = f"`{key}` is neither a hex such as {example}, a range with `..`, nor the `name` of one."
            self.fault(line, message, suggestion=self.nearest_name(key))
        else:
            yield from self.block(ends[0], ends[-1], line)

    def numbering(self, line: Line) -> Line | None:
        """The line that says where a place lies, which this one knows by name alone."""
        return next(filter(None, (self._numbered.get(fold(name)) for name in (line.key, *line.names))), None)

    def present(self, ends: list[Any]) -> Iterator[str]:
        grid = self.board.grid
        if all(ends):
            rows, numbers = (range(min(pair), max(pair) + 1) for pair in zip(ends[0][:2], ends[-1][:2], strict=True))
            for hex in self.grounds.copy():
                if (at := grid.parse(hex)) and at[0] in rows and at[1] in numbers:
                    yield from [hex] if any(all(each in end[2] for end in ends) for each in at[2]) else []

    def block(self, start: tuple[int, int, Any], end: tuple[int, int, Any], line: Line) -> Iterator[str]:
        """A sheet that is named at either end of a range holds for all of it. Else, one that has the hex is meant."""
        grid = self.board.grid
        lines, numbers = (range(min(pair), max(pair) + 1) for pair in zip(start[:2], end[:2], strict=True))
        if len(lines) * len(numbers) > limits.MAP_HEXES:
            self.fault(line, _TOO_MANY_HEXES)
            return
        for _, number, named in (start, end):
            if not named and (holder := next((each for each in grid.sheets if each.holds(number)), None)):
                self.fault(line, f"That sheet has no number {number}. The sheet `{holder.name}` has.")
                return
        for number in numbers:
            sheets = [each for each in grid.sheets if each.holds(number)]
            sheets = [each for each in sheets if each in start[2] and each in end[2]] or sheets
            sheets = [each for each in sheets if grid.name(start[0], number, each) in self.grounds] or sheets
            if len(sheets) != 1:
                names = " or ".join(f"`{line.key} {each.name}`" for each in sheets)
                self.fault(line, f"Say which sheet: {names}." if sheets else f"No sheet has the number {number}.")
                return
            for row in lines:
                name, spot = grid.name(row, number, sheets[0]), grid.spot(row, number, sheets[0])
                if (hex := self._at.setdefault(spot, name)) != name:
                    self.board.aliases[fold(name)] = hex
                self.board.spots[hex] = spot
                yield hex

    def given(self, line: Line, kind: str | None) -> Given:
        data = line.data
        if isinstance(data, Mapping):
            apart = () if line.part == "hexsides" else ("name", "links")
            data = {key: self.spelt_out(key, item, kind) for key, item in data.items() if fold(str(key)) not in apart}
        if not kind:
            self.fault(line, "This book's rules read no hexsides.")
        if not kind or not data:
            return {}
        if (key := (kind, repr(data))) not in self._read:
            reader = Reader(self._undefaulted)
            values = reader.read(data, ("record", kind))
            if reader.problems:
                # A column that the book does not know is reported for its first row alone.
                fresh = [(path, each) for path, each in reader.problems if path not in self._unknown]
                self._unknown |= {path for path, each in fresh if each.name == "unknown-key"}
                self.problems += [line.locate(problem, path) for path, problem in fresh]
                return {}
            self._read[key] = {index: value for index, value in enumerate(values) if value.__class__ is not Absent}
        return self._read[key]

    def spelt_out(self, key: Any, item: Any, kind: str | None) -> Any:
        """A cell can hold several words, or tick a box with an x."""
        fields = self.kinds[kind]["fields"] if kind else []
        shape = next((bare(each["type"])[0] for each in fields if fold(each["name"]) == fold(str(key))), None)
        if shape in COLLECTIONS and isinstance(item, str):
            return [] if fold(item) == "none" else re.split(r" *[,;/] *", item.strip("[] "))
        if shape == "enum" and isinstance(item, str):
            return item.replace("/", "_")
        return {"x": True, "1": True, "0": False}.get(fold(str(item)), item) if shape == "bool" else item

    def find(self, text: str, line: Line, *path: str) -> str | None:
        try:
            hex = self.board.named[tidy(text)]
        except Ambiguous as doubt:
            self.fault(line, str(doubt), *path)
            return None
        if hex in self.grounds or (self.board.heading.partial and self.board.grid.parse(hex)):
            return hex
        if not line.is_optional:
            self.fault(line, f"The map has no hex `{text}`.", *path, suggestion=self.nearest_name(text))
        return None

    def nearest_name(self, text: str) -> str | None:
        return nearest(text, self.board.names)

    def add_links(self, hex: str, line: Line) -> None:
        links = _entry(line.data, "links") or {}
        if isinstance(links, str):
            links = dict(pair.strip().replace(":", " ").rpartition(" ")[::2] for pair in re.split("[,;]", links))
        for text, length in links.items() if isinstance(links, Mapping) else [("", None)]:
            self.spend(1, line)
            steps = Reader({}).read(length, ("bounded", INT, 0, None))
            if steps is None or not str(text).strip():
                self.fault(line, "Give each link as a place and its distance: `C12: 8, D12: 8`.", "links")
            elif other := self.find(str(text), line, "links"):
                self.board.link_lengths.setdefault(hex, {})[other] = steps
                self.board.link_lengths.setdefault(other, {})[hex] = steps

    def add_side(self, line: Line) -> None:
        if not (match := _SIDE.fullmatch(tidy(line.key))):
            self.fault(line, f"`{line.key}` is no hexside. Join two hexes with `-`, or with `>` for one way only.")
            return
        one, other, given = self.find(match[1], line), self.find(match[3], line), self.given(line, self.border)
        if not one or not other:
            return
        spots = self.board.spots
        if one in spots and other in spots and spots[other] not in around(spots[one]):
            touching = ", ".join(sorted(self._at[spot] for spot in around(spots[one]) if spot in self._at))
            self.fault(line, f"{one} and {other} do not touch. {one} touches {touching or 'no hex'}.")
            return
        for side in [(one, other)] if match[2] == ">" else [(one, other), (other, one)]:
            self.sides[side] = self.sides.get(side, {}) | given
            self.note(side, given, line)


def is_hexside(key: str, grid: Grid) -> bool:
    match = _SIDE.fullmatch(tidy(key))
    return bool(match and (grid.parse(match[1]) or grid.parse(match[3])) and not grid.parse(tidy(key)))


def _entry(data: Any, key: str) -> Any:
    return (
        next((item for own, item in data.items() if fold(str(own)) == key), None) if isinstance(data, Mapping) else None
    )
