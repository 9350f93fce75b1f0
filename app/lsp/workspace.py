"""Which book a file belongs to, read from the disk with the editor's unsaved text on top."""

import os
from collections.abc import Mapping
from pathlib import Path

from ...compiler import cache
from ...compiler.folder import MANIFEST, File, Folder, read_folder
from ...compiler.sources import Source, parse_file
from ...compiler.symbols import Symbols
from ...grammar.diagnostics import Place, RulewrightError
from ...grammar.files import decode
from ...grammar.parser import parse
from ...interpreter.editions import Editions, Layers
from .open_book import OpenBook, Stage, Steps

Buffers = Mapping[str, str]  # the text of each open file, by path


class Workspace:
    def __init__(self, home: Folder, layers: Layers) -> None:
        """`home` and `layers` are what the command line selects. A file in no book is one more layer of that."""
        self.home, self.layers = home, layers
        self.symbols: dict[str, Symbols] = {}  # as each open file was last checked
        self._books: dict[tuple[str, ...], tuple[Folder, OpenBook]] = {}
        self._parsed: dict[str, tuple[bytes, Source]] = {}

    def book(self, path: str, buffers: Buffers) -> OpenBook:
        folder = self._folder(path, buffers)
        key = (folder.path, *(file.path for file in folder.extras))
        if key not in self._books or self._books[key][0] != folder:
            editions = Editions(folder, lambda file: self._parse(file, file.path in buffers))
            self._books = {other: book for other, book in self._books.items() if _is_open(book[0], buffers)}
            self._books[key] = folder, OpenBook(editions, self.layers if folder.path == self.home.path else None)
        return self._books[key][1]

    def problems(self, stage: Stage, buffers: Buffers) -> Steps:
        for path in set(self.symbols) - set(buffers):
            del self.symbols[path]
        for path in filter(is_rules, buffers):
            try:
                book = self.book(path, buffers)
                yield from stage(book, path)
                if stage is OpenBook.edition_problems:
                    self.symbols[path] = book.compiled(path).symbols
            except RulewrightError as error:
                yield [each._replace(place=each.place or Place(path)) for each in error.diagnostics]

    def _folder(self, path: str, buffers: Buffers) -> Folder:
        root = next((str(each) for each in Path(path).parents if os.path.isfile(each / MANIFEST)), self.home.path)
        folder = read_folder(root, [file.path for file in self.home.extras if root == self.home.path])

        def edited(files: list[File], added: list[str]) -> list[File]:
            contents = dict(files)
            return [
                File(each, buffers[each].encode("utf-8", "replace") if each in buffers else contents[each])
                for each in dict.fromkeys([*contents, *added])
            ]

        rules, layers = (
            [each for each in buffers if is_rules(each) and Path(each).is_relative_to(os.path.join(root, name))]
            for name in ("rules", "layers")
        )
        return folder._replace(
            manifest=edited([folder.manifest], [])[0],
            rules=edited(folder.rules, rules),
            layers=edited(folder.layers, layers),
            extras=edited(folder.extras, [path] * (path not in [*rules, *layers])),
        )

    def _parse(self, file: File, is_open: bool) -> Source:
        """The cache on disk is spared a tree for every keystroke."""
        if file.path not in self._parsed or self._parsed[file.path][0] != file.content:
            text = decode(file.content, file.path)
            fresh = Source(file.path, text, parse(text, file.path, cache.parser_tables())) if is_open else None
            self._parsed[file.path] = file.content, fresh or parse_file(file)
        return self._parsed[file.path][1]


def _is_open(folder: Folder, buffers: Buffers) -> bool:
    return any(file.path in buffers for file in folder.extras or [*folder.rules, *folder.layers])


def is_rules(path: str) -> bool:
    """A buffer that was never saved has no ending."""
    return os.path.splitext(path)[1].lower() in (".rules", "")
