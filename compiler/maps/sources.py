"""From a map's name, or one that is written into a situation, to its Drawing."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from ...grammar.diagnostics import Diagnostic, RulewrightError, listing, nearest
from ..book import Kinds, MapKinds
from ..folder import File, map_name
from ..values.reader import SPELLING_KEY
from ..values.spelling import fold
from .board import Heading
from .drawing import Drawing, Line, is_hexside
from .files import KEYS, Locate, Written, checked, read_map
from .grid import Grid


class MapSources:
    def __init__(
        self,
        files: dict[str, list[File]],
        kinds: Kinds,
        declared: MapKinds,
        place: Callable[[Diagnostic, int], Diagnostic],
    ) -> None:
        """`place` puts a problem at one of the book's origins."""
        self.files, self.kinds, self.declared, self.place = files, kinds, declared, place
        self._written: dict[str, Written] = {}

    def drawing(self, source: str, locate: Locate = lambda problem, _: problem) -> Drawing:
        stack = self._stack(source, locate)
        grid = Grid()
        for written in [*self._house(), *stack]:
            grid = written.grid(grid)
        name = "" if source.startswith("{") else map_name(source)
        title = next((each.data["title"] for each in reversed(stack) if "title" in each.data), name)
        invented, partial = _flag(stack, "invented"), _flag(stack, "partial")
        drawing = Drawing(Heading(name, title, invented, partial), grid, self.kinds, self.declared)
        lines: list[Line] = []
        for depth, written in enumerate(stack, 1):
            sketch = not partial and _flag(stack[:depth], "partial")
            lines += (line._replace(sketch=sketch) for line in written.lines(grid, drawing.problems))
        drawing.draw([*lines, *([] if invented else self._amendments(grid))])
        return drawing

    def at_heading(self, name: str, problem: Diagnostic, *path: str) -> Diagnostic:
        """Places a problem of a whole map at a key of its file."""
        return self._file(name, lambda problem, _: problem).locate(problem, path)

    def layout(self, source: str) -> dict[str, Any]:
        """The keys `grid` and `sheets` that are in force for a map."""
        layout: dict[str, Any] = {}
        for written in [*self._house(), *self._stack(source, lambda problem, _: problem)]:
            layout = {"grid": layout.get("grid", {}) | written.data["grid"]} if "grid" in written.data else layout
            layout |= {"sheets": written.data["sheets"]} if "sheets" in written.data else {}
        return layout

    def _house(self) -> list[Written]:
        """A map that does not describe its grid has that of the book's default map."""
        default, origin = self.declared["default"], self.declared["origin"]
        return self._stack(default, lambda problem, _: self.place(problem, origin)) if default else []

    def _stack(self, source: str, locate: Locate) -> list[Written]:
        """Its bases, then the map itself."""
        stack = [
            checked(self._spelt_out(json.loads(source)), locate)
            if source.startswith("{")
            else self._file(source, locate)
        ]
        while "base" in stack[0].data:
            base = self._file(stack[0].data["base"], stack[0].locate, "base")
            if any(base is each for each in stack):
                raise RulewrightError(
                    stack[0].locate(Diagnostic("bad-map", "A map cannot be its own base."), ("base",))
                )
            stack.insert(0, base)
        return stack

    def _spelt_out(self, data: dict[str, Any]) -> dict[str, Any]:
        """`needs` names a gap as `map.C3.terrain`, and setting that path amends the map in use."""
        loose = {key: data.pop(key) for key in list(data) if fold(key) not in KEYS}
        if base := loose.pop(SPELLING_KEY, None) or (loose and "base" not in data and self.declared["default"]):
            data["base"] = base
        for key, item in loose.items():
            part = "hexsides" if re.search("[-/>]", key) else "hexes"
            data[part] = (data.get(part) or {}) | {key: item} if isinstance(data.get(part) or {}, dict) else data[part]
        return data

    def _file(self, written: str, locate: Locate, *path: str) -> Written:
        name = map_name(written)
        if name not in self.files:
            known = f"Use {listing(self.files)}, or give" if self.files else "Give"
            message = f"There is no map `{written}`. {known} a map's file with --with."
            problem = Diagnostic("unknown-map", message, suggestion=nearest(name, self.files))
            raise RulewrightError(locate(problem, path))
        if name not in self._written:
            self._written[name] = read_map(self.files[name])
        return self._written[name]

    def _amendments(self, grid: Grid) -> Iterator[Line]:
        def at(origin: int) -> Locate:
            return lambda problem, _: self.place(problem, origin)

        kinds = (
            self.kinds[name]["fields"] if name else [] for name in (self.declared["hexside"], self.declared["hex"])
        )
        border = set.difference(*({fold(field["name"]) for field in fields} for fields in kinds))
        for each in self.declared["amendments"]:
            is_side = is_hexside(each["key"], grid) or (each["data"].keys() <= border and bool(each["data"]))
            part = "hexsides" if is_side else "hexes"
            yield Line(part, each["key"], each["data"], at(each["origin"]), each["origin"])


def _flag(stack: list[Written], key: str) -> bool:
    return next((flag for each in reversed(stack) if (flag := each.flag(key)) is not None), False)
