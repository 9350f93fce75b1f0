"""Play aids: a procedure's flow chart, with the rules that it needs beside it, fitted to one printed page."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ..book import Book, PlayAid
from ..index import Index
from .chart import Chart, Detail
from .drawing import Drawing
from .lettering import wrapped
from .links import file_names
from .outline import Steps

# In points, as aid.css has them: what A4 and Letter both leave for the chart and the notes.
_WIDTH, _HEIGHT, _GUTTER = 538, 650, 10
_SCALES = (1.15, 1.1, 1.05, 1.0, 0.95, 0.9, 0.86, 0.83)  # the last sets the chart in 7-point type
_COLUMNS = ((9, 170), (8, 170), (7, 170), (8, 240), (7, 240))  # the type and width of the notes, best first


class Note(NamedTuple):
    rule: str
    title: str
    text: str
    is_inner: bool
    is_doubtful: bool  # it rests on an `assumes`, so paper must not pass it off as printed


class Sheet(NamedTuple):
    title: str
    rule: str | None
    drawing: Drawing
    notes: list[Note]
    column: tuple[int, int]
    left_out: list[str]  # the rules whose notes found no room


def aids_in(book: Book) -> dict[str, PlayAid]:
    """By procedure. An edition may lack one that the manifest lists."""
    return {aid["procedure"]: aid for aid in book["play_aids"] if aid["procedure"] in book["procedures"]}


def aid_pages(book: Book) -> dict[str, str]:
    return file_names("aid", aids_in(book))


def aid_titles(book: Book) -> dict[str, str]:
    chart = Chart(book, Steps(book), {}, Detail(True)) if book["play_aids"] else None
    return {name: aid["title"] or chart.title_of(name) for name, aid in aids_in(book).items() if chart}


def sheets(index: Index) -> Iterator[tuple[str, Sheet]]:
    book, titles = index.book, aid_titles(index.book)
    for name, aid in aids_in(book).items():
        notes = [note for rule in aid["notes"] for note in _notes(index, book["aliases"].get(rule, rule))]
        column = next((each for each in _COLUMNS if _fitting(notes, *each) == len(notes)), _COLUMNS[-1])
        count = _fitting(notes, *column)
        drawing = _fitted(book, name, titles, _WIDTH - (column[1] + _GUTTER if notes else 0))
        rule = book["origins"][book["procedures"][name]["origin"]]["rule"]
        left_out = [note.rule for note in notes[count:]]
        yield name, Sheet(titles[name], rule, drawing, notes[:count], column, left_out)


def _fitted(book: Book, name: str, titles: Mapping[str, str], width: float) -> Drawing:
    """The fullest chart that is legible: inputs go first, then other sections' helpers, then the deepest and largest.
    If even the barest is too long, the page shrinks it."""
    steps, detail = Steps(book), Detail(True)
    while True:
        chart = Chart(book, steps, titles, detail)
        parts = chart.of(name)
        smallest = Drawing(parts, titles, width / _SCALES[-1])
        if smallest.height <= _HEIGHT / _SCALES[-1]:
            drawings = ((Drawing(parts, titles, width / scale), scale) for scale in _SCALES)
            return next(drawing for drawing, scale in drawings if drawing.height <= _HEIGHT / scale)
        if not detail.inputs and not chart.written_in:
            return smallest
        helpers = sorted(chart.written_in, key=chart.written_in.__getitem__)
        detail = Detail(False, detail.folded | set([] if detail.inputs else helpers[-1:]))


def _notes(index: Index, rule: str) -> Iterator[Note]:
    for id in index.family(rule) if rule in index.pieces else []:
        piece = index.pieces[id]
        if piece["says"] or piece["title"]:
            yield Note(id, piece["title"] or "", " ".join(piece["says"]), id != rule, bool(piece["assumes"]))


def _fitting(notes: list[Note], size: int, width: int) -> int:
    """How many the column holds, with two lines to spare."""
    height = 2 * 1.2 * size
    for count, note in enumerate(notes):
        lines = wrapped(f"{note.rule}{'†' * note.is_doubtful} {note.title}. {note.text}", size * 1.03, width)
        height += size * (1.2 * len(lines) + (0.2 if note.is_inner else 0.7))
        if height > _HEIGHT:
            return count
    return len(notes)
