"""Reads a table's grid by its declared types, applies every `fill`, and finds gaps and overlaps."""

import re
from itertools import combinations

from ..grammar import nodes as n
from ..grammar.diagnostics import Place, listing
from ..grammar.words import is_divider
from .book import Callable, Cell, Heading, Table
from .edition import Owner
from .layers import report_clash
from .symbols import Signature, Symbols
from .types import ANY, INT, Type, bare
from .values.reader import Reader
from .values.spelling import fold, tidy, usual_words

Range = tuple[int | None, int | None]

_INT = r"([-+]?[0-9]{1,18})"
_FAR = 10**19


def compile_table(head: Callable, signature: Signature, fills: list[tuple[Owner, n.Fill]], symbols: Symbols) -> Table:
    assert isinstance(signature.node, n.Table)
    axes = [parameter["type"] for parameter in signature.parameters]
    symbols.report.owner = signature.owner
    if len(axes) not in (1, 2) or any(bare(axis)[0] not in ("int", "enum", "bool") for axis in axes):
        if ANY not in axes:
            message = "A table takes one or two parameters, each an int, an enum or a bool."
            symbols.report.add("bad-table", message, signature.node.place)
        return Table(**head, rows=[], columns=[], cells=[])
    builder = _Builder(signature, symbols, axes)
    builder.add(signature.node.grid, filling=False)
    for symbols.report.owner, fill in fills:
        builder.add(fill.grid, filling=True)
    return builder.finish(head)


class _Builder:
    def __init__(self, signature: Signature, symbols: Symbols, axes: list[Type]) -> None:
        self.signature, self.symbols, self.report, self.axes = signature, symbols, symbols.report, axes
        self.name = signature.node.name.text
        self.headings: list[list[tuple[Heading, Place]]] = [[], []]
        self.cells: dict[tuple[int, int], tuple[Cell, Owner, Place]] = {}
        self.sound = True

    def add(self, grid: n.Grid, filling: bool) -> None:
        top, *rows = [row for row in grid.rows if not is_divider(cell.text for cell in row)] or [()]
        two_axes = len(self.axes) == 2
        columns = [self.heading(1, word, filling) for word in top[1:]] if two_axes else [0]
        if not rows or len(top) < 2 or not (two_axes or len(top) == 2 or self.field_names(top)):
            self.complain(
                "bad-table", "A table needs a row of headings, and under it rows that start with theirs.", grid.place
            )
            return
        for row in rows:
            if len(row) != len(top):
                self.complain(
                    "table-gap",
                    f"This row has too {'few' if len(row) < len(top) else 'many'} cells. "
                    "Write `?` for one that is unknown.",
                    row[0].place,
                )
                continue
            index = self.heading(0, row[0], filling)
            groups = [(word,) for word in row[1:]] if two_axes else [row[1:]]
            for column, words in zip(columns, groups, strict=True):
                if index is not None and column is not None and (not filling or any(word.text for word in words)):
                    self.put(
                        (index, column),
                        self.cell(words, None if two_axes else self.field_names(top), grid),
                        words[0].place,
                    )

    def field_names(self, top: n.Words) -> list[str] | None:
        """With one parameter, the columns may be the fields of the result."""
        type = self.signature.type
        fields = {field["name"] for field in self.symbols.kinds[type[1]]["fields"]} if type[0] == "record" else set()
        names = [fold(word.text) for word in top[1:]]
        return names if fields and (len(names) > 1 or names[0] in fields) else None

    def put(self, at: tuple[int, int], cell: Cell, place: Place) -> None:
        owner = self.report.owner
        if at in self.cells:
            old, old_owner, old_place = self.cells[at]
            refilled = old_owner != self.signature.owner and old["value"] != cell["value"]
            if refilled and not self.symbols.edition.supplants(owner, old_owner):
                report_clash(self.report, f"a cell of `{self.name}`", owner, old_owner, place, old_place)
        self.cells[at] = cell, owner, place

    def cell(self, words: n.Words, fields: list[str] | None, grid: n.Grid) -> Cell:
        place = words[0].place
        cell = Cell(value=None, source="printed", basis=None, origin=self.report.origin(grid.place))
        texts = []
        for word in words:
            text = word.text
            if attested := re.fullmatch(r"(.+?) +by +(\S+)", text):
                text, cell["source"], cell["basis"] = attested[1], "attested", attested[2]
                self.symbols.citations.append((self.report.owner, n.Word(word.place, attested[2])))
            texts.append(text.removeprefix("~").strip())
        if any(word.text.startswith("~") for word in words):
            cell["source"], cell["basis"] = "reconstructed", grid.reconstructed_from
            if not grid.reconstructed_from:
                self.complain(
                    "bad-table", 'A table with `~` cells ends with a line `reconstructed from "…"`.', grid.place
                )
        if "?" in texts:
            cell["source"], cell["basis"] = "unknown", None
        elif not any(texts):
            self.complain("table-gap", "This cell is empty. Write `?` if it is unknown.", place)
        else:
            data = {name: text for name, text in zip(fields, texts, strict=True) if text} if fields else texts[0]
            cell["value"] = self.symbols.written(data, self.signature.type, place)
        return cell

    def heading(self, axis: int, word: n.Word, filling: bool) -> int | None:
        ranges = self.ranges(word, self.axes[axis])
        if ranges is None:
            self.sound = False
            return None
        known = self.headings[axis]
        for index, (heading, _) in enumerate(known):
            if filling and heading["ranges"] == ranges:
                return index
        known.append((Heading(label=tidy(word.text), ranges=ranges), word.place))
        return len(known) - 1

    def ranges(self, word: n.Word, type: Type) -> list[Range] | None:
        ranges: list[Range] = []
        for part in tidy(word.text).split(","):
            if bare(type) != INT:
                position = self.position(self.symbols.written(part.strip(), type, word.place), bare(type))
                if position is None:
                    return None
                ranges.append((position, position))
            elif found := int_range(part.strip()):
                ranges.append(found)
            else:
                self.complain(
                    "bad-table", f"`{word.text}` is not a number or a range such as `2-3`, `4+` or `..0`.", word.place
                )
                return None
        return ranges

    def position(self, data: object, type: Type) -> int | None:
        return None if data is None else int(Reader(self.symbols.kinds).read(data, type))

    def finish(self, head: Callable) -> Table:
        self.report.owner = self.signature.owner
        rows, columns = ([heading for heading, _ in axis] for axis in self.headings)
        for axis, type in enumerate(self.axes):
            self.find_overlaps(self.headings[axis])
            if self.sound:
                self.find_gaps(self.headings[axis], type, ("row", "column")[axis])
        grid = [[self.cells.get((row, column)) for column in range(len(columns) or 1)] for row in range(len(rows))]
        empty = [(row, column) for row, line in enumerate(grid) for column, cell in enumerate(line) if not cell]
        if empty and self.sound:
            cells = listing(
                [f"{self.name}[{rows[row]['label']},{columns[column]['label']}]" for row, column in empty], "and"
            )
            self.complain("table-gap", f"Nothing fills {cells}.", self.signature.node.place)
        return Table(**head, rows=rows, columns=columns, cells=[[cell[0] for cell in line if cell] for line in grid])

    def find_overlaps(self, headings: list[tuple[Heading, Place]]) -> None:
        for (one, first), (other, second) in combinations(headings, 2):
            if any(a <= d and c <= b for a, b in closed(one["ranges"]) for c, d in closed(other["ranges"])):
                self.sound = False
                message = f"`{other['label']}` overlaps `{one['label']}` in `{self.name}`."
                self.report.add("table-overlap", message, second, related=[first])

    def find_gaps(self, headings: list[tuple[Heading, Place]], type: Type, noun: str) -> None:
        """An int is covered between its declared bounds, or else between the first heading and the last."""
        covered = sorted(each for heading, _ in headings for each in closed(heading["ranges"]))
        inner = bare(type)
        words = usual_words(self.symbols.kinds[inner[1]]) if inner[0] == "enum" else ["false", "true"]
        span = [covered[0][0], covered[-1][1]] if inner == INT else [0, len(words) - 1]
        for end, bound in enumerate(type[2:] if type[0] == "bounded" else ()):
            position = self.position(bound, inner)
            span[end] = span[end] if position is None else position
        gaps, expected = [], span[0]
        for low, high in [*covered, (span[1] + 1, _FAR)]:
            last = min(low - 1, span[1])
            if expected <= last:
                gaps += (
                    [f"{expected}" + f"..{last}" * (last > expected)] if inner == INT else words[expected : last + 1]
                )
            expected = max(expected, high + 1)
        if gaps:
            self.report.add("table-gap", f"`{self.name}` has no {noun} for {listing(gaps)}.", headings[0][1])

    def complain(self, name: str, message: str, place: Place) -> None:
        self.sound = False
        self.report.add(name, message, place)


def int_range(text: str) -> Range | None:
    if match := re.fullmatch(rf"{_INT}(?: ?(?:-|\.\.|to) ?{_INT})?", text):
        low, high = int(match[1]), int(match[2] or match[1])
        return (low, high) if low <= high else None
    if match := re.fullmatch(rf"{_INT} ?(?:\+|\.\.|or more)", text):
        return int(match[1]), None
    if match := re.fullmatch(rf"\.\. ?{_INT}|{_INT} or less", text):
        return None, int(match[1] or match[2])
    return None


def closed(ranges: list[Range]) -> list[tuple[int, int]]:
    return [(-_FAR if low is None else low, _FAR if high is None else high) for low, high in ranges]
