"""A map as it is written: YAML, a spreadsheet's CSV, or both under one name."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from ...grammar.data import parse_data
from ...grammar.diagnostics import Diagnostic, Place, RulewrightError, excerpt, listing, nearest
from ...grammar.files import decode
from ..folder import File
from ..owned.sheet import Field, is_remarks, parse_sheet
from ..validation import problems_with
from ..values.reader import Path, Reader, path_text
from ..values.spelling import fold
from .board import UNJOINED
from .drawing import Line, is_hexside
from .grid import Grid, Sheet

Locate = Callable[[Diagnostic, Path], Diagnostic]

PARTS = ("hexes", "boxes", "hexsides")
KEYS = ("format", "title", "base", "invented", "partial", "grid", "sheets", *PARTS)

_SHIFTS = {"right": "forward", "down": "forward", "left": "back", "up": "back"}


class Written(NamedTuple):
    """One map, apart from its base."""

    data: dict[str, Any]
    locate: Locate
    table: File | None = None

    def flag(self, key: str) -> bool | None:
        return None if key not in self.data else bool(Reader({}).read(self.data[key], ("bool",)))

    def grid(self, inherited: Grid) -> Grid:
        given = {key: fold(word) for key, word in self.data.get("grid", {}).items()}
        given |= {"shift": _SHIFTS[given["shift"]]} if "shift" in given else {}
        grid = inherited._replace(**given, sheets=(Sheet(""),)) if given else inherited
        if "sheets" in self.data:
            grid = grid._replace(sheets=())
            for name, sheet in self.data["sheets"].items():
                grid = grid._replace(sheets=(*grid.sheets, self._sheet(grid, name, sheet or {})))
        return grid

    def _sheet(self, earlier: Grid, name: str, data: Mapping[str, Any]) -> Sheet:
        ends = data["numbers"].split("..") if "numbers" in data else None
        sheet = Sheet(fold(name).replace("_", " "), ends and int(ends[0]), ends and int(ends[1]))
        if "join" not in data:
            return sheet._replace(origin=(UNJOINED * len(earlier.sheets), 0))
        # The spot may lie just past the edge of either sheet.
        own = earlier._replace(sheets=(Sheet(sheet.name),)).parse(data["join"]["hex"])
        other = earlier._replace(sheets=tuple(Sheet(each.name) for each in earlier.sheets)).parse(data["join"]["at"])
        if not own or not other or len(other[2]) != 1:
            message = "A join names a hex of this sheet, and where it lies on a sheet above: {hex: A1, at: A25 west}."
            raise RulewrightError(self.locate(Diagnostic("bad-map", message), ("sheets", name, "join")))
        there = earlier.spot(*other[:2], next(each for each in earlier.sheets if each.name == other[2][0].name))
        here = earlier.spot(*own[:2], sheet)
        return sheet._replace(origin=(there[0] - here[0], there[1] - here[1]))

    def lines(self, grid: Grid, problems: list[Diagnostic]) -> Iterator[Line]:
        """The spreadsheet first, so that the YAML can correct it. A row that is no line is added to `problems`."""
        if self.table:
            yield from _rows(self.table, grid, problems)
        for part in PARTS:
            for key, data in self.data.get(part, {}).items():
                yield Line(part, str(key), data, self._within(part, key))

    def _within(self, *outer: str) -> Locate:
        return lambda problem, path: self.locate(problem._replace(path=path_text((*outer, *path))), (*outer, *path))


def read_map(files: list[File]) -> Written:
    """From the one or two files of one name."""
    table = next((file for file in files if file.path.lower().endswith((".csv", ".tsv"))), None)
    text = next((file for file in files if file is not table), None)
    if not text:
        return Written({}, lambda problem, _: problem._replace(place=Place(files[0].path)), table)
    document = parse_data(decode(text.content, text.path), text.path)

    def locate(problem: Diagnostic, path: Path) -> Diagnostic:
        located = document.locate(problem, path)
        return located._replace(place=located.place or Place(text.path))

    if isinstance(document.data, dict) and "format" not in map(fold, document.data):
        raise RulewrightError(locate(Diagnostic("bad-map", "A map file starts with `format: 1`."), ()))
    return checked(document.data, locate)._replace(table=table)


def checked(data: Any, locate: Locate) -> Written:
    if isinstance(data, Mapping):
        data = {fold(str(key)): value for key, value in data.items() if value is not None}
    if problems := list(problems_with(data, "map", "bad-map")):
        raise RulewrightError(*(locate(each._replace(path=path_text(path) or None), path) for path, each in problems))
    return Written(data, locate)


def _rows(file: File, grid: Grid, problems: list[Diagnostic]) -> Iterator[Line]:
    """A row may repeat the heading, or hold only notes. A blank cell says nothing."""
    rows, text = parse_sheet(file.content, file.path), decode(file.content, file.path, keep_tabs=True)
    start = next((at for at, row in enumerate(rows) if any(fold(each.text) == "hex" for each in row)), None)
    if start is None:
        guess = nearest("hex", [each.text for row in rows[:1] for each in row])
        message = "A map's first row names its columns, and one of them is `hex`." + f" Is it `{guess}`?" * bool(guess)
        raise RulewrightError(Diagnostic("bad-map", message, Place(file.path, 1, 1)))
    columns = [fold(each.text) for each in rows[start]]
    if twice := {each for each in columns if each and columns.count(each) > 1}:
        place = Place(file.path, rows[start][0].line, 1)
        raise RulewrightError(Diagnostic("duplicate-key", f"Two columns are headed {listing(sorted(twice))}.", place))
    remarks = {column for column in columns if column and is_remarks(column)}
    seen: dict[str, int] = {}
    for row in rows[start + 1 :]:
        cells = {column: cell for column, cell in zip(columns, row, strict=True) if cell.text and column not in remarks}
        locate = _in_row(file.path, text, row[0].line, cells)
        if "hex" not in cells or fold(cells["hex"].text) == "hex":
            if cells and "hex" not in cells:
                problems.append(locate(Diagnostic("bad-map", "This row names no hex."), ()))
            continue
        key, sheet = cells["hex"].text, f" {cells['sheet'].text}" if "sheet" in cells else ""
        part = "hexsides" if is_hexside(key, grid) else "boxes" if "links" in cells and not grid.parse(key) else "hexes"
        key = re.sub(r" ?(?=[-/>])|$", sheet, key) if part == "hexsides" else key + sheet * (part == "hexes")
        if seen.setdefault(fold(key), row[0].line) != row[0].line:
            message = f"{key} already has a row, on line {seen[fold(key)]}."
            problems.append(locate(Diagnostic("duplicate-key", message), ()))
            continue
        yield Line(part, key, {name: each.text for name, each in cells.items() if name not in ("hex", "sheet")}, locate)


def _in_row(path: str, text: str, line: int, cells: Mapping[str, Field]) -> Locate:
    def locate(problem: Diagnostic, within: Path) -> Diagnostic:
        cell = cells.get(str(within[0]) if within else "hex")
        column = max(1, text.split("\n")[line - 1].find(cell.text) + 1) if cell else 1
        return problem._replace(place=Place(path, line, column), excerpt=excerpt(text, line))

    return locate
