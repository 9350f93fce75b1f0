"""Naming a table's cells, and telling who wrote each."""

from typing import Any

from ..book import Book, Cell, Table
from ..types import Type
from ..values.reader import Reader
from ..values.writer import Writer

Headings = tuple[str, ...]  # the labels of a cell's row, and of its column if there are any

SOURCES = ("printed", "attested", "reconstructed", "unknown", "loaded")
VOUCHED = ("printed", "attested")


def cells_of(table: Table) -> dict[Headings, Cell]:
    columns: list[Headings] = [(each["label"],) for each in table["columns"]] or [()]
    return {
        (row["label"], *column): cell
        for row, line in zip(table["rows"], table["cells"], strict=False)
        for column, cell in zip(columns, line, strict=False)
    }


def cell_name(table: str, headings: Headings) -> str:
    return f"{table}[{','.join(headings)}]"


def unofficial_layer(book: Book, origin: int) -> str | None:
    """The layer that wrote it, if that is a variant or a house rule."""
    name = book["origins"][origin]["layer"]
    return next((name for layer in book["layers"] if layer["name"] == name and layer["kind"] != "errata"), None)


def is_erratum(book: Book, cell: Cell) -> bool:
    is_official = book["origins"][cell["origin"]]["layer"] and not unofficial_layer(book, cell["origin"])
    return bool(is_official) and cell["source"] in VOUCHED


def respelt(data: Any, type: Type, book: Book) -> tuple[Any, str | None]:
    """The value in its usual spelling, or why it is none."""
    reader = Reader(book["kinds"])
    value = reader.read(data, type)
    return (None, reader.problems[0][1].text) if reader.problems else (Writer(book["kinds"]).write(value, type), None)
