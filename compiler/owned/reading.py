"""One way to read a sheet as one of our tables: in one orientation, and with one order of day and month."""

import re
from collections import defaultdict
from typing import Any

from ...grammar.diagnostics import Diagnostic, Place, listing
from ..book import Book, Heading
from ..tables import closed, int_range
from ..types import INT, Type, bare
from ..values.reader import Reader
from ..values.spelling import fold
from .cells import Headings, cell_name, respelt
from .dates import is_serial, typed_as
from .export import field_names, value_text
from .sheet import Field, Sheet, is_remarks

_NOT_THEIRS = re.compile(r"|\?|~.*|.+ by \S+")  # empty, or with one of the marks that an export carries
_SPOILT = re.compile(r"#[A-Z/0]+[?!]?|#{3,}|Err:\d+|=.+")
_AS_TEXT = "Format the cells as text, and type it again."

Spans = list[tuple[int, int]]


class Reading:
    def __init__(self, book: Book, name: str, path: str, sheet: Sheet, day_first: bool) -> None:
        self.book, self.name, self.path, self.day_first = book, name, path, day_first
        self.table = book["tables"][name]
        self.axes = [self.table["rows"], self.table["columns"]][: len(self.table["parameters"])]
        self.values: dict[Headings, Any] = {}
        self.fields: dict[Headings, Field] = {}
        self.problems: list[Diagnostic] = []
        self.recoveries: dict[Field, str] = {}
        self.ignored: list[Field] = []  # the first of each title or note
        self.covered: dict[tuple[int, str], list[tuple[Spans, Field]]] = defaultdict(list)
        if len(self.axes) == 2:
            self.read_grid(sheet)
        else:
            self.read_list(sheet)
        self.find_partial_headings()

    @property
    def has_rows(self) -> bool:
        return any(axis == 0 for axis, _ in self.covered)

    def read_grid(self, sheet: Sheet) -> None:
        top = next((index for index, row in enumerate(sheet) if self.is_header(row)), None)
        if top is None:
            wanted = listing([each["label"] for each in self.axes[1]], "and")
            self.complain("bad-csv", f"No row holds the column headings of `{self.name}`: {wanted}.", None)
            return
        self.ignore(*sheet[:top])
        header, *rows = _from_left(sheet[top:], sheet[top + 1 :])
        columns = [[] if is_remarks(field.text) else self.labels(1, field) for field in header[1:]]
        for whole, (first, *rest) in zip(sheet[top + 1 :], rows, strict=True):
            is_repeat = [each.text for each in (first, *rest)] == [each.text for each in header]
            if is_repeat or not any(field.text for field in rest):
                self.ignore(*[whole] * (not self.spans(0, first.text)))
                continue
            labels = self.labels(0, first)
            for field, heading, others in zip(rest, header[1:], columns, strict=True):
                if others:
                    self.put([(row, column) for row in labels for column in others], {"": field})
                elif field.text and not heading.text and not respelt(field.text, self.table["type"], self.book)[1]:
                    self.complain("bad-csv", f"`{field.text}` stands under no heading.", field)

    def is_header(self, row: list[Field]) -> bool:
        texts = [field.text for field in row[1:] if field.text]
        hits = sum(bool(self.spans(1, text) or self.undated_heading(1, text)) for text in texts)
        return hits > 0 and 2 * hits >= len(texts)

    def read_list(self, sheet: Sheet) -> None:
        """The row of headings may be absent, unless it must say which field each column holds."""
        fields, names = field_names(self.book, self.table), [""]
        for whole, (first, *rest) in zip(sheet, _from_left(sheet, sheet), strict=True):
            is_known = self.spans(0, first.text) or self.undated_heading(0, first.text)
            if not is_known and any(fold(each.text) in fields for each in rest):
                names = [fold(each.text) for each in rest]
            elif not any(each.text for each in rest):
                self.ignore(*[whole] * (not is_known))
            elif is_known or self.values or not respelt(rest[0].text, self.table["type"], self.book)[1]:
                given = {name: each for name, each in zip(names, rest, strict=False) if name in fields or names == [""]}
                is_heading = fold(first.text) == self.table["parameters"][0]["name"]
                self.put([] if is_heading else [(label,) for label in self.labels(0, first)], given)
                extra = rest[len(names) :][:1]
                if extra and extra[0].text and not respelt(extra[0].text, self.table["type"], self.book)[1]:
                    self.complain("bad-csv", f"`{self.name}` has one value a row, and this is a second.", extra[0])

    def ignore(self, *rows: list[Field]) -> None:
        self.ignored += [next(field for field in row if field.text) for row in rows]

    def labels(self, axis: int, field: Field) -> list[str]:
        """Of each row or column of ours that the heading touches: theirs may be banded more or less finely."""
        text = field.text
        if typed := self.undated_heading(axis, text):
            text = self.recoveries[field] = typed
        spans = self.spans(axis, text)
        touched = [each["label"] for each in self.axes[axis] if _overlap(spans, closed(each["ranges"]))]
        for label in touched:
            self.covered[axis, label].append((spans, field))
        if not touched:
            valid = listing([each["label"] for each in self.axes[axis]], "and")
            noun = ("row", "column")[axis]
            self.reject(field, f"`{self.name}` has no {noun} `{text}`. Its {noun}s are {valid}.", "unknown-heading")
        return touched

    def spans(self, axis: int, text: str) -> Spans:
        type, spans = bare(self.table["parameters"][axis]["type"]), []
        for part in re.sub(r"^([-+]?\d+)[.,]0+$", r"\1", text).split(","):
            reader = Reader(self.book["kinds"])
            if type == INT:
                found = int_range(part.strip().lower())
            else:
                found = None if (at := reader.read(part.strip(), type)) is None else (int(at), int(at))
            if found is None:
                return []
            spans += closed([found])
        return spans

    def undated_heading(self, axis: int, text: str) -> str | None:
        exact = [closed(each["ranges"]) for each in self.axes[axis]]
        if self.spans(axis, text) in exact:
            return None
        spellings = (each for group in typed_as(text, self.day_first) for each in group)
        return next((each for each in spellings if self.spans(axis, each) in exact), None)

    def find_partial_headings(self) -> None:
        for (axis, label), parts in self.covered.items():
            ours = next(each for each in self.axes[axis] if each["label"] == label)
            if not _covers([span for spans, _ in parts for span in spans], ours):
                field = parts[0][1]
                message = f"`{field.text}` is only a part of the book's `{label}`. Give the rest of it too."
                self.reject(field, message, "unknown-heading")

    def put(self, cells: list[Headings], given: dict[str, Field]) -> None:
        """`given` maps the result's fields to theirs, or the empty name to the whole result."""
        given = {name: field for name, field in given.items() if field.text}
        if not cells or not given or any(_NOT_THEIRS.fullmatch(field.text) for field in given.values()):
            return
        type, field, before = self.table["type"], next(iter(given.values())), len(self.problems)
        if "" in given:
            value = self.value(field, type, cells[0])
        else:
            types = {slot["name"]: slot["type"] for slot in self.book["kinds"][type[1]]["fields"]}
            data = {name: self.value(each, types[name], cells[0]) for name, each in given.items()}
            value = respelt(data, type, self.book)[0]
        for headings in cells if len(self.problems) == before else []:
            if self.values.setdefault(headings, value) != value:
                message = (
                    f"{cell_name(self.name, headings)} is given as both {value_text(self.values[headings])} and "
                    f"{value_text(value)}. If your table is banded otherwise, `replace` its rule in a layer."
                )
                self.complain("bad-csv", message, field)
            self.fields[headings] = field

    def value(self, field: Field, type: Type, headings: Headings) -> Any:
        is_number = bare(type)[0] in ("int", "number")
        text = re.sub(r"^([-+]?\d+),(\d\d?)$", r"\1.\2", field.text) if is_number else field.text
        value, problem = respelt(text, type, self.book)
        if problem and (whole := re.fullmatch(r"([-+]?\d+)[.,]0+", text)):
            value, problem = respelt(whole[1], type, self.book)
        if problem or (is_serial(text) and bare(type) != INT):
            for group in typed_as(text, self.day_first):
                read = [(each, *respelt(each, type, self.book)) for each in group]
                if len(valid := {value_text(item): (each, item) for each, item, fault in read if not fault}) == 1:
                    self.recoveries[field], value = next(iter(valid.values()))
                    return value
                if valid:
                    problem = f"It could be {listing(valid)}."
                    break
        if problem:
            self.reject(field, f"{cell_name(self.name, headings)}: {problem}", "bad-value")
        return value

    def reject(self, field: Field, message: str, name: str) -> None:
        if typed_as(field.text, self.day_first):
            name = "spreadsheet-date"
            message = f"The spreadsheet turned this cell into the date or time `{field.text}`. {_AS_TEXT} {message}"
        elif _SPOILT.fullmatch(field.text):
            message = f"The spreadsheet took this cell for a formula, or had no room to show it. {_AS_TEXT} {message}"
        self.complain(name, message, field)

    def complain(self, name: str, message: str, field: Field | None) -> None:
        place = Place(self.path, field.line, field.column) if field else Place(self.path)
        self.problems.append(Diagnostic(name, message, place))


def _from_left(rows: Sheet, body: Sheet) -> Sheet:
    """Without the margin that only titles and notes stand in."""
    filled = [[at for at, field in enumerate(row) if field.text] for row in body]
    left = min((each[0] for each in filled if len(each) > 1), default=0)
    return [row[left:] for row in rows]


def _overlap(one: Spans, other: Spans) -> bool:
    return any(a <= d and c <= b for a, b in one for c, d in other)


def _covers(spans: Spans, heading: Heading) -> bool:
    """A printed table often leaves it unsaid that its last row goes on for ever."""
    for low, high in heading["ranges"]:
        next_wanted, last = (high or 0) if low is None else low, (low or 0) if high is None else high
        for start, end in sorted(spans):
            next_wanted = max(next_wanted, end + 1) if start <= next_wanted else next_wanted
        if next_wanted <= last:
            return False
    return True
