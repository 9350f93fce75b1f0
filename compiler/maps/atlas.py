"""The maps of one edition: shipped, kept by an owner, given on the command line, or written into a situation."""

import pickle
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

from ...grammar import limits
from ...grammar.diagnostics import Diagnostic, RulewrightError
from .. import cache
from ..book import Kinds, MapKinds
from ..folder import File, map_name
from .board import Board

if TYPE_CHECKING:
    from .files import Locate
    from .sources import MapSources

_MOST_KEPT = 50


class Atlas:
    """A map goes by its `source`, the value of the fact `map`: a name, or the JSON of one that a situation holds."""

    def __init__(
        self, files: Sequence[File], kinds: Kinds, declared: MapKinds, place: Callable[[Diagnostic, int], Diagnostic]
    ) -> None:
        self.kinds, self.declared, self.place = kinds, declared, place
        self.files: dict[str, list[File]] = {}
        for file in files:  # a later folder's map hides an earlier one's of that name
            others, stem = self.files.get(map_name(file.path), []), file.path.rpartition(".")[0]
            self.files[map_name(file.path)] = [*(each for each in others if each.path.rpartition(".")[0] == stem), file]
        self._boards: dict[str, Board] = {}

    @cached_property
    def sources(self) -> "MapSources":
        from .sources import MapSources  # a map that is in the cache needs neither YAML nor jsonschema

        return MapSources(self.files, self.kinds, self.declared, self.place)

    def board(self, source: str, locate: "Locate" = lambda problem, _: problem) -> Board:
        """Raises RulewrightError for a map with mistakes. `locate` places those in the source itself."""
        if (board := self._boards.get(source)) is None:
            draw = partial(self._draw, source, locate)
            hexes = sum(len(each.grounds) for each in self._boards.values())
            if len(self._boards) >= _MOST_KEPT or hexes > limits.MAP_HEXES:
                self._boards.clear()
            board = self._boards[source] = (
                draw() if source.startswith("{") else cache.kept(self._key(source), draw, pickle)
            )
        return board

    def _draw(self, source: str, locate: "Locate") -> Board:
        drawing = self.sources.drawing(source, locate)
        if drawing.problems:
            raise RulewrightError(*dict.fromkeys(drawing.problems))
        return drawing.board

    def _key(self, name: str) -> str:
        files = (part for each in self.files.values() for file in each for part in file)
        return cache.digest("map", name, repr((self.kinds, self.declared)), *files)
