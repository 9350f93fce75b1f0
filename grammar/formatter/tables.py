"""The rows of a table, with their columns lined up."""

import re
from itertools import zip_longest
from unicodedata import combining, east_asian_width

from ..words import is_divider
from .code import STEP
from .statements import Statement

_ROW_END = re.compile(r"\|\s*(#[^|]*)?$")


def table_lines(rows: list[Statement]) -> dict[int, str]:
    split = [_split(row.lines[0].tokens[0]) for row in rows]
    shortest = [[_divider(cell, 0) for cell in cells] if is_divider(cells) else cells for cells, _ in split]
    widths = [max(map(_width, column)) for column in zip_longest(*shortest, fillvalue="")]
    placed = {}
    for row, (cells, comment) in zip(rows, split, strict=True):
        fill = _divider if is_divider(cells) else _padded
        text = "".join(f"| {fill(cell, width)} " for cell, width in zip(cells, widths, strict=False))
        placed[row.lines[0].index] = f"{' ' * STEP * row.depth}{text}|  {comment}".rstrip()
    return placed


def _split(row: str) -> tuple[list[str], str]:
    end = _ROW_END.search(row)
    cells = row[: end.start()] if end else row
    return [cell.strip() for cell in cells.split("|")[1:]], (end and end[1]) or ""


def _divider(cell: str, width: int) -> str:
    return re.sub("-+", "-" * max(3, width - cell.count(":")), cell)


def _padded(cell: str, width: int) -> str:
    return cell + " " * (width - _width(cell))


def _width(text: str) -> int:
    return sum(0 if combining(each) else 1 + (east_asian_width(each) in "WF") for each in text)
