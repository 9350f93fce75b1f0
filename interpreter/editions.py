"""Several editions of one rulebook, each compiled once, for the work that compares or tests them."""

from collections.abc import Callable, Sequence
from functools import cached_property

from ..compiler.compile import Compiled, compile_book
from ..compiler.folder import File, Folder
from ..compiler.selection import bases, select
from ..compiler.sources import Source, Sources
from .program import Program

Layers = Sequence[str] | None


class Editions:
    def __init__(self, folder: Folder, parsed: Callable[[File], Source] | None = None) -> None:
        self.folder, self.sources = folder, Sources(folder, parsed)
        self._parsed = parsed
        self._compiled: dict[tuple[str, ...], Compiled] = {}
        self._programs: dict[tuple[str, ...], Program] = {}

    @cached_property
    def own(self) -> "Editions":
        """Without the tables that an owner has loaded. The book's examples are about its own cells."""
        return Editions(self.folder._replace(tables=None), self._parsed) if self.folder.tables else self

    def selected(self, layers: Layers) -> tuple[str, ...]:
        """The layers that a user means: the defaults for None, and those from outside the book on top."""
        return tuple(each.written for each in select(self.sources, layers))

    def with_bases(self, layer: str) -> tuple[str, ...]:
        return (*reversed([name for name in bases(self.sources.layers[layer], self.sources) if name != layer]), layer)

    def compiled(self, layers: Sequence[str]) -> Compiled:
        """Of exactly these layers."""
        key = tuple(layers)
        if key not in self._compiled:
            self._compiled[key] = compile_book(self.sources, key, with_extras=False)
        return self._compiled[key]

    def program(self, layers: Sequence[str]) -> Program:
        key = tuple(layers)
        if key not in self._programs:
            self._programs[key] = Program(self.folder, key, self.compiled(key))
        return self._programs[key]
