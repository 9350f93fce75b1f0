"""Situations from files, by path or by the name that the book ships them under."""

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..compiler.confinement import confined
from ..compiler.folder import Folder
from ..grammar.diagnostics import Diagnostic, Place, RulewrightError, listing, nearest
from ..grammar.files import read_lines, read_text

if TYPE_CHECKING:
    from ..grammar.data import Document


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


def read_situation(path: str) -> "Document":
    from ..grammar.data import parse_data  # a situation given as a dict does not pay for YAML

    return parse_data(read_text(path), path)


def read_batch(path: str) -> "Iterator[Document | RulewrightError]":
    """One situation a line. Blank lines and comments are passed over, and a bad line gives its error."""
    from ..grammar.data import parse_data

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
