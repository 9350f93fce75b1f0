"""Collects the diagnostics of one compilation, and the origins of its statements."""

from collections.abc import Iterable
from itertools import takewhile

from ..grammar.diagnostics import Diagnostic, Place, Severity, excerpt, nearest
from ..grammar.layout import passage
from .book import Origin, place_of
from .edition import Owner
from .sources import Sources


class Origins:
    def __init__(self) -> None:
        self.listed: list[Origin] = []
        self.indexes: dict[tuple[str | int | None, ...], int] = {}

    def index(self, owner: Owner, place: Place) -> int:
        index = self.indexes.setdefault(owner + place, len(self.listed))
        if index == len(self.listed):
            (rule, ruling, layer), (file, line, column) = owner, place
            self.listed.append(
                {"rule": rule, "ruling": ruling, "layer": layer, "file": file, "line": line, "column": column}
            )
        return index


class Report:
    def __init__(self, sources: Sources, origins: Origins | None = None) -> None:
        self.sources = sources
        self.owner = Owner()  # of the statement being compiled
        self.found: dict[Diagnostic, None] = {}
        self.lost_words: set[str] = set()
        self.said = 0  # how often something was added, new or not
        self._origins = origins or Origins()
        self.origins = self._origins.listed

    def add(
        self,
        name: str,
        message: str,
        place: Place,
        *,
        suggestion: str | None = None,
        related: Iterable[Place] = (),
        severity: Severity = "error",
    ) -> None:
        self.said += 1
        source = self.sources.by_path.get(place.file)
        if source and place.line in source.syntax.damaged_lines:
            return  # most likely a consequence of the syntax error there
        text = excerpt(source.text, place.line) if source else None
        rule, layer = self.owner.rule, self.owner.layer
        self.found[Diagnostic(name, message, place, severity, rule, layer, None, suggestion, text, (*related,))] = None

    def unknown(self, name: str, message: str, word: str, place: Place, valid: Iterable[str]) -> None:
        """A word that names nothing, unless its declaration was lost to a syntax error."""
        if word not in self.lost_words:
            self.add(name, message, place, suggestion=nearest(word, valid))

    def origin(self, place: Place) -> int:
        return self._origins.index(self.owner, place)

    def at(self, origin: int) -> Place:
        """Turns to the statement at `origin`, and gives its place."""
        found = self.origins[origin]
        self.owner = Owner(found["rule"], found["ruling"], found["layer"])
        return place_of(found)

    def wording(self, place: Place) -> str:
        """The rest of the line from a place, with the deeper lines that continue it."""
        lines = self.sources.by_path[place.file].lines
        first, *others = (lines[index] for index in passage(lines, place.line - 1))
        continued = takewhile(lambda line: not line.lstrip().startswith("require "), others)
        return " ".join(line.partition(" #")[0].strip() for line in [first[place.column - 1 :], *continued])

    def diagnostics(self) -> list[Diagnostic]:
        return sorted(self.found, key=lambda each: (each.place or Place(""), each.message))

    @property
    def failed(self) -> bool:
        return any(each.severity == "error" for each in self.found)
