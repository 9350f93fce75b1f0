"""Situations from files, by path or by the name that the book ships them under."""

import os
from collections.abc import Iterator
from typing import Any

from ..compiler import cache
from ..compiler.confinement import confined
from ..compiler.folder import Folder
from ..grammar.data import Document, Path, parse_data
from ..grammar.diagnostics import Diagnostic, Place, RulewrightError, listing, nearest
from ..grammar.files import read_lines, read_text


def find_situation(folder: Folder, name: str | os.PathLike[str]) -> str:
    path, shipped = os.fspath(name), folder.situations()
    if os.path.exists(path) and not os.path.isdir(path):
        return path
    if found := {_plain(key): file for key, file in shipped.items()}.get(_plain(path)):
        return found
    if linked := folder.situations(outside=True).get(path):
        return confined(linked)
    known = f" The book ships {listing(shipped, 'and')}." if shipped else ""
    message = f"There is no situation file `{path}`.{known}"
    raise RulewrightError(Diagnostic("unknown-situation", message, suggestion=nearest(path, shipped)))


def read_situation(path: str) -> Document:
    """A file that has been read before does not pay for YAML again."""
    text = read_text(path)

    def parsed() -> tuple[Any, dict[Path, tuple[int, int]]]:
        document = parse_data(text, path)
        return document.data, {at: place[1:] for at, place in document.places.items() if place}

    data, places = cache.kept(cache.digest("situation", text), parsed)
    return Document(data, text, {at: Place(path, *place) for at, place in places.items()})


def read_batch(path: str) -> Iterator[Document | RulewrightError]:
    """One situation a line. Blank lines and comments are passed over, and a bad line gives its error."""
    for number, line in enumerate(read_lines(path), 1):
        if isinstance(line, RulewrightError):
            yield RulewrightError(*(each._replace(place=Place(path, number)) for each in line.diagnostics))
        elif line.strip()[:1] not in ("", "#"):
            try:
                yield parse_data(line, path, first_line=number)
            except RulewrightError as error:
                yield RulewrightError(
                    *(each._replace(place=each.place or Place(path, number)) for each in error.diagnostics)
                )


def _plain(name: str) -> str:
    return name.lower().replace("-", "_").replace(" ", "_")
