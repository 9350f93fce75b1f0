"""A table as rows of text. A cell that the printed book lacks keeps its mark, so it is never loaded back as real."""

from typing import Any

from ..book import Book, Cell, Table, author
from ..values.model import Absent
from ..values.phrases import flow_text
from ..values.reader import Reader
from ..values.writer import Writer, word
from .cells import is_erratum


def table_rows(book: Book, name: str) -> list[list[str]]:
    table = book["tables"][name]
    corner = " \\ ".join(parameter["name"] for parameter in table["parameters"])
    is_spread = not table["columns"] and any(isinstance(line[0]["value"], dict) for line in table["cells"])
    fields = field_names(book, table) if is_spread else []
    rows = [[corner, *([column["label"] for column in table["columns"]] or fields or [name])]]
    for row, line in zip(table["rows"], table["cells"], strict=True):
        values = [(cell, value) for cell in line for value in _spread(book, table, cell, fields)]
        rows.append([row["label"], *(_marked(book, table, cell, value) for cell, value in values)])
    return rows


def field_names(book: Book, table: Table) -> list[str]:
    """With one parameter, the columns may be the fields of the result."""
    type = table["type"]
    return [field["name"] for field in book["kinds"][type[1]]["fields"]] if type[0] == "record" else []


def value_text(value: Any) -> str:
    return "none" if value is None else flow_text(value) if isinstance(value, dict | list) else word(value)


def _spread(book: Book, table: Table, cell: Cell, fields: list[str]) -> list[str]:
    if not fields or cell["source"] == "unknown":
        return [value_text(cell["value"])] * (len(fields) or 1)
    record, writer = Reader(book["kinds"]).read(cell["value"], table["type"]), Writer(book["kinds"])
    slots = book["kinds"][table["type"][1]]["fields"]
    return [
        "" if isinstance(item, Absent) else value_text(writer.write(item, slot["type"]))
        for item, slot in zip(record, slots, strict=True)
    ]


def _marked(book: Book, table: Table, cell: Cell, text: str) -> str:
    filler = author(book, cell["origin"])
    match cell["source"]:
        case "unknown":
            return "?"
        case "reconstructed":
            return f"~{text}"
        case "attested":
            return text and f"{text} by {cell['basis']}"
    is_filled = filler != author(book, table["origin"]) or is_erratum(book, cell)
    return f"{text} by {filler}" if text and is_filled else text
