"""Reads an owner's CSV file as one of the book's tables, and says how it differs from ours."""

import os
from typing import Any

from ...grammar.diagnostics import Diagnostic, Place, RulewrightError
from ..book import Book, author
from ..values.spelling import fold
from .cells import VOUCHED, cell_name, cells_of, is_erratum, unofficial_layer
from .reading import Reading
from .sheet import Field, Sheet, read_sheet
from .store import LoadedCell, LoadedTable

Json = dict[str, Any]

DATE_ORDERS = ("month-first", "day-first")


def read_table(book: Book, name: str, path: str, dates: str | None = None) -> Reading:
    """The sheet may lie on its side. Which way round its dates go is worked out, unless `dates` says."""
    sheet = read_sheet(path)
    if not sheet:
        raise RulewrightError(Diagnostic("bad-csv", "The file is empty.", Place(path)))
    untitled = [row for row in sheet if sum(bool(field.text) for field in row) > 1]
    turned: Sheet = [list(line) for line in zip(*untitled, strict=True) if any(field.text for field in line)]
    names = [parameter["name"] for parameter in book["tables"][name]["parameters"]]
    corner = next((_first_name(field) for row in untitled[:1] for field in row if field.text), None)
    sheets = [turned, sheet] if [corner] == names[1:] else [_headings_first(sheet, untitled[:1], names[0]), turned]
    orders = [dates] if dates else DATE_ORDERS
    attempts = [[Reading(book, name, path, each, order == "day-first") for order in orders] for each in sheets]
    for readings in attempts:
        if sound := [each for each in readings if each.has_rows and not each.problems]:
            return _likeliest(sound)
    closest = max((each for readings in attempts for each in readings), key=_promise)
    message = f"The file holds no row of `{name}`. `tables {name}` shows how the table is laid out."
    problems = sorted(dict.fromkeys(closest.problems), key=lambda each: each.place or Place(path))
    raise RulewrightError(*(problems or [Diagnostic("bad-csv", message, Place(path))]))


def _first_name(field: Field) -> str:
    """An export's corner names the rows and then the columns."""
    return fold(field.text.partition("\\")[0])


def _headings_first(sheet: Sheet, top: Sheet, name: str) -> Sheet:
    """The column that is headed with the parameter's name holds the rows' headings, wherever it stands."""
    at = next((at for row in top for at, field in enumerate(row) if _first_name(field) == name), 0)
    is_inside = any(field.text for row in top for field in row[:at])
    return [[row[at], *row[:at], *row[at + 1 :]] for row in sheet] if is_inside else sheet


def _promise(reading: Reading) -> tuple[int, int]:
    return len(reading.values), len(reading.covered)


def _likeliest(readings: list[Reading]) -> Reading:
    """`2-Jan` was typed as 1-2 in New York and as 2-1 in London. The cells that we know may tell which."""
    best, *others = sorted(readings, key=_contradictions)
    if not others or best.values == others[0].values or 2 * _contradictions(best) < _contradictions(others[0]):
        return best
    field = next(field for field, typed in best.recoveries.items() if others[0].recoveries.get(field) != typed)
    month_first, day_first = (each.recoveries.get(field, field.text) for each in readings)
    message = (
        f"The spreadsheet turned this cell into the date `{field.text}`, and nothing shows which way round it goes. "
        f"Add `--dates month-first` if you typed {month_first}, or `--dates day-first` if you typed {day_first}."
    )
    raise RulewrightError(Diagnostic("spreadsheet-date", message, Place(best.path, field.line, field.column)))


def _contradictions(reading: Reading) -> int:
    ours = cells_of(reading.table)
    dated = [at for at in reading.values if reading.fields[at] in reading.recoveries] or list(reading.values)
    return sum(ours[at]["source"] in VOUCHED and ours[at]["value"] != reading.values[at] for at in dated)


def report_of(reading: Reading) -> Json:
    book, ours = reading.book, cells_of(reading.table)
    differences = [
        {"cell": cell_name(reading.name, at), "ours": cell["value"], "yours": reading.values[at]}
        | {"source": cell["source"], "by": author(book, cell["origin"]), "applies": not is_erratum(book, cell)}
        for at, cell in ours.items()
        if at in reading.values and (cell["source"] == "unknown" or cell["value"] != reading.values[at])
    ]
    return {
        "table": reading.name,
        "file": reading.path,
        "cells": len(reading.values),
        "differences": differences,
        "not_given": [cell_name(reading.name, at) for at in ours if at not in reading.values],
        "recovered": [{**field._asdict(), "typed": typed} for field, typed in reading.recoveries.items()],
        "ignored": [field._asdict() for field in reading.ignored],
    }


def merged(earlier: LoadedTable | None, reading: Reading) -> LoadedTable:
    """A table may be loaded a part at a time."""
    layer, file = unofficial_layer(reading.book, reading.table["origin"]), os.path.basename(reading.path)
    if earlier and earlier["layer"] != layer:
        message = (
            f"Another edition's `{reading.name}` is loaded. Remove it first with `tables {reading.name} --unload`."
        )
        raise RulewrightError(Diagnostic("usage", message))
    kept = [cell for cell in (earlier["cells"] if earlier else []) if tuple(cell["headings"]) not in reading.values]
    new = [LoadedCell(headings=list(at), value=value, file=file) for at, value in reading.values.items()]
    return LoadedTable(layer=layer, cells=kept + new)
