"""The book that the desk serves. Its files are read for every job, so a saved change counts at once."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field

from ...compiler import cache
from ...compiler.folder import File, Folder, read_folder
from ...grammar.diagnostics import RulewrightError
from ...interpreter.legend import LEGEND
from ...interpreter.program import Program
from ...interpreter.rulebook import layer_names
from .queries import Query

HOUSE_RULE = "scratch-pad.rules"
_MOST_PROGRAMS = 4


@dataclass
class Shelf:
    path: str
    extras: Sequence[str]
    layers: list[str] | None  # for a query that names none
    games: str = "."  # the folder of saved games
    _programs: dict[str, Program] = field(default_factory=dict)

    def folder(self, house_rule: str | None = None) -> Folder:
        folder = read_folder(self.path, self.extras)
        if not house_rule:
            return folder
        return folder._replace(extras=[*folder.extras, File(HOUSE_RULE, house_rule.encode(errors="replace"))])

    def selection(self, query: Query) -> list[str] | None:
        return self.layers if query.layers is None else layer_names(query.layers)

    def program(self, query: Query) -> Program:
        folder, layers = self.folder(query.house_rule), self.selection(query)
        key = folder.digest(repr(layers))
        self._programs[key] = program = self._programs.pop(key, None) or Program(folder, layers)
        if len(self._programs) > _MOST_PROGRAMS:
            del self._programs[next(iter(self._programs))]
        return program

    def revision(self) -> str:
        """Changes whenever a file of the book does."""
        try:
            folder = self.folder()
            paths = [*folder.situations().values(), *filter(os.path.isfile, [os.path.join(folder.path, LEGEND)])]
            return folder.digest(*(f"{path} {os.stat(path).st_mtime_ns}" for path in paths))
        except (RulewrightError, OSError) as error:  # an editor may be halfway through saving
            return cache.digest(str(error))
