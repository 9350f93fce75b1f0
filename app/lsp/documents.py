"""The editor's view of files: URIs, and positions in its own units and in text that has not been tidied."""

import os
import re
from bisect import bisect_right
from collections.abc import Callable
from contextlib import suppress

from lsprotocol import types
from pygls import uris
from pygls.workspace import Workspace

from ...grammar.diagnostics import Place, RulewrightError
from ...grammar.files import decode, read_bytes

_WORD = re.compile(r'\w+(?:\.\d\w*)*|"[^"]*"|\S|')


def path_of(uri: str) -> str:
    path = uris.to_fs_path(uri) if uri.startswith("file:") else None
    return os.path.abspath(path or os.path.join(os.sep, re.sub(r"\W+", "_", uri)))


class Documents:
    """The open files at one moment."""

    def __init__(self, workspace: Workspace) -> None:
        self.units: Callable[[str], int] = workspace.position_codec.client_num_units
        self.open = {path_of(document.uri): document for document in workspace.text_documents.values()}
        self.buffers = {path: document.source for path, document in self.open.items()}
        self.versions = {path: document.version for path, document in self.open.items()}
        self._lines: dict[str, list[str]] = {}

    def uri(self, path: str) -> str:
        return self.open[path].uri if path in self.open else uris.from_fs_path(path) or path

    def lines(self, path: str) -> list[str]:
        if path not in self._lines:
            self._lines[path] = re.split(r"\r\n?|\n", self.buffers[path] if path in self.buffers else _saved(path))
        return self._lines[path]

    def place(self, path: str, position: types.Position) -> Place:
        number = min(position.line + 1, len(self.lines(path)))
        line = self.lines(path)[number - 1]
        length = bisect_right(range(len(line) + 1), position.character, key=lambda end: self.units(line[:end])) - 1
        return Place(path, number, len(_tidied(line[:length])) + 1)

    def range(self, place: Place, length: int | None = None) -> types.Range:
        """By default, of the word at that place."""
        index, start = max(place.line - 1, 0), max(place.column - 1, 0)
        line = "".join(self.lines(place.file)[index : index + 1])
        if length is None:
            length = len(_WORD.findall(_tidied(line)[start:])[0])
        return types.Range(*(types.Position(index, self._character(line, end)) for end in (start, start + length)))

    def location(self, place: Place, length: int | None = None) -> types.Location:
        return types.Location(self.uri(place.file), self.range(place, length))

    def whole(self, path: str) -> types.Range:
        lines = self.lines(path)
        return types.Range(types.Position(0, 0), types.Position(len(lines) - 1, self.units(lines[-1])))

    def _character(self, line: str, column: int) -> int:
        if _tidied(line) != line:
            column = bisect_right(range(len(line) + 1), column, key=lambda end: len(_tidied(line[:end]))) - 1
        return self.units(line[:column])


def _tidied(line: str) -> str:
    """As the compiler sees it: tabs are expanded, accents composed and invisible marks dropped."""
    return decode(line.replace("\0", " ").encode("utf-8", "replace"), "")


def _saved(path: str) -> str:
    with suppress(RulewrightError):
        content = read_bytes(path)
        try:
            return content.decode("utf-8-sig")
        except UnicodeDecodeError:
            return decode(content, path)
    return ""
