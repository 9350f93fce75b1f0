"""Puts an owner's loaded cells in place of ours. They win over everything but errata."""

from collections.abc import Iterator

from ...grammar.diagnostics import Diagnostic, listing
from ..book import Book, Cell, author, place_of
from ..folder import File
from .cells import cell_name, cells_of, is_erratum, respelt, unofficial_layer
from .store import LoadedTable, read_store


def lay_over(book: Book, file: File) -> list[Diagnostic]:
    """Changes the Book's tables, and gives warnings. A table that a variant has replaced is another table."""
    return [
        warning
        for name, loaded in read_store(file).items()
        if name in book["tables"] and unofficial_layer(book, book["tables"][name]["origin"]) == loaded["layer"]
        for warning in _lay_over_table(book, name, loaded)
    ]


def _lay_over_table(book: Book, name: str, loaded: LoadedTable) -> Iterator[Diagnostic]:
    table = book["tables"][name]
    ours, misfits = cells_of(table), []
    for each in loaded["cells"]:
        headings = tuple(each["headings"])
        cell, (value, problem) = ours.get(headings), respelt(each["value"], table["type"], book)
        if cell is None or problem:
            misfits.append(cell_name(name, headings))
        elif not is_erratum(book, cell):
            if unofficial_layer(book, cell["origin"]) not in (None, loaded["layer"]) and cell["value"] != value:
                message = (
                    f"Your loaded {cell_name(name, headings)} wins over what {author(book, cell['origin'])} fills in. "
                    "To play that, `replace` the table's rule, or set RULEWRIGHT_DATA=off."
                )
                yield _at(Diagnostic("hidden-fill", message, severity="warning"), book, cell["origin"])
            cell.update(Cell(value=value, source="loaded", basis=each["file"], origin=table["origin"]))
    if misfits:
        message = (
            f"This edition's table does not take your loaded {listing(misfits, 'and', 6)}, so they are left out. "
            f"If the table has changed, run `tables {name} --unload` and load it again."
        )
        yield _at(Diagnostic("stale-loaded-cell", message, severity="warning"), book, table["origin"])


def _at(warning: Diagnostic, book: Book, origin: int) -> Diagnostic:
    at = book["origins"][origin]
    return warning._replace(place=place_of(at), rule=at["rule"], layer=at["layer"])
