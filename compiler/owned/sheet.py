"""CSV as spreadsheets save it, and as they can safely open it."""

import csv
import io
import re
from typing import NamedTuple

from ...grammar import limits
from ...grammar.diagnostics import Diagnostic, Place, RulewrightError
from ...grammar.files import decode, read_bytes
from ...grammar.words import is_divider
from ..values.spelling import tidy

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# Where a formula could start, also for a spreadsheet that splits at semicolons or tabs.
_FORMULA = re.compile(r"(^|[;\t])(?=[\s\"]*[-=+@'\uff0b\uff0d\uff1d\uff20])")
_GUARD = re.compile(r"(^|[;\t])'")


class Field(NamedTuple):
    text: str
    line: int
    column: int  # counted in cells


Sheet = list[list[Field]]


def is_remarks(heading: str) -> bool:
    """Whether a column is for people only."""
    return bool(re.fullmatch(r"(notes?|comments?|remarks?)?", heading, re.IGNORECASE))


def read_sheet(path: str) -> Sheet:
    return parse_sheet(read_bytes(path, limits.SHEET_SIZE), path)


def parse_sheet(content: bytes, path: str) -> Sheet:
    """A rectangle without its empty rows and columns."""
    if content.startswith(_WORKBOOKS):
        message = "This is a workbook. In the spreadsheet, save the table's sheet as CSV."
        raise RulewrightError(Diagnostic("not-text", message, Place(path)))
    text = re.sub(r'\A"?sep=.?"?(?=\n)', "", decode(content, path, keep_tabs=True))
    try:
        rows = max((_rows(text, delimiter) for delimiter in "\t;,|"), key=_fullness)
    except csv.Error as error:
        raise RulewrightError(Diagnostic("bad-csv", f"This is not CSV: {error}.", Place(path))) from None
    used = sorted({field.column for row in rows for field in row if field.text})
    if len(used) * len(rows) > limits.SHEET_SIZE:
        raise RulewrightError(Diagnostic("too-large", f"A table has at most {limits.SHEET_SIZE:,} cells.", Place(path)))
    return [[row[at - 1] if at <= len(row) else Field("", row[0].line, at) for at in used] for row in rows]


def _rows(text: str, delimiter: str) -> Sheet:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    rows = [[Field(_unguarded(cell), reader.line_num, at) for at, cell in enumerate(row, 1)] for row in reader]
    return [row for row in rows if not is_divider(field.text for field in row if field.text)]


def _fullness(rows: Sheet) -> int:
    """The right delimiter splits the most rows."""
    return sum(sum(bool(field.text) for field in row) > 1 for row in rows)


def _unguarded(cell: str) -> str:
    """People keep a cell as text by writing `'1-2` or `="1-2"`."""
    quoted = re.fullmatch(r'="(.*)"', cell.strip())
    return tidy(quoted[1] if quoted else _GUARD.sub(r"\1", cell.strip()))


def sheet_text(rows: list[list[str]]) -> str:
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows([map(_guarded, row) for row in rows])
    return out.getvalue()


def _guarded(cell: str) -> str:
    if re.fullmatch(r"[-+]?[0-9]+", cell):
        return cell.removeprefix("+")
    return _FORMULA.sub(r"\1'", cell)
