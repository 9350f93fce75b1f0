"""One edition, ready to run. It comes from the cache if it can, and then neither the compiler nor the Book loads."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from ..compiler import cache
from ..compiler.book import Book, place_of
from ..compiler.folder import Folder
from ..compiler.values.reader import Reader
from ..compiler.values.situation import fact_slot
from ..compiler.values.writer import Writer
from ..grammar.diagnostics import Diagnostic, excerpt
from ..grammar.files import decode
from .linking import Codes, Entries, Generated
from .outline import Label, outline_of, packed, unpacked
from .tables import Table

if TYPE_CHECKING:
    from ..compiler.compile import Compiled
    from ..compiler.maps.atlas import Atlas
    from .generate.module import Generator
    from .situation import SituationReader

_MOST_REMEMBERED = 10_000


class Program:
    def __init__(
        self,
        folder: Folder,
        layers: Sequence[str] | None,
        compiled: "Compiled | None" = None,
        generated: Generated | None = None,
    ) -> None:
        self.folder, self.selection, self._generated = folder, layers, generated
        if compiled:
            self.compiled = compiled.sound()
        self._key = None if compiled else folder.digest(repr(None if layers is None else list(layers)))
        self._generators: dict[bool, Generator] = {}
        self.entries = Entries(partial(self._codes, False))
        self.tracing_entries = Entries(partial(self._codes, True))
        self.outline = outline = (
            outline_of(self.book) if compiled else unpacked(self.cached("outline", lambda: packed(self.book)))
        )
        self.kinds, self.facts, self.signatures = outline.kinds, outline.facts, outline.signatures
        self.writer = Writer(self.kinds)
        reader = Reader(self.kinds)
        self.default_facts = reader.slots({}, [fact_slot(fact) for fact in self.facts], ())
        self.entry_defaults = {
            index: reader.read(fact["default"], fact["type"][2])
            for index, fact in enumerate(self.facts)
            if fact["keyed"] and "default" in fact
        }
        self.map_index = 0 if outline.map else None  # of the fact, which is declared first
        self.readers: dict[str, SituationReader] = {}
        self.attempts: dict[object, Any] = {}  # of the examples that have run here
        self._tables: dict[str, Table] = {}
        self._ranks = {id: rank for rank, id in enumerate(outline.labels)}
        self._fired: dict[frozenset[int], list[str]] = {}

    @cached_property
    def identity(self) -> str:
        """A digest of the sources, the layers and the engine."""
        return self.folder.digest(repr(self.outline.layers))

    @cached_property
    def compiled(self) -> "Compiled":
        from ..compiler.compile import compile_book
        from ..compiler.sources import Sources

        return compile_book(Sources(self.folder), self.selection).sound()

    @cached_property
    def book(self) -> Book:
        whole: Book = self.cached("book", lambda: self.compiled.book)
        return whole

    @cached_property
    def atlas(self) -> "Atlas":
        from ..compiler.maps.atlas import Atlas

        def place(problem: Diagnostic, origin: int) -> Diagnostic:
            return self.diagnostic(problem.name, problem.message, origin)._replace(suggestion=problem.suggestion)

        assert self.outline.map
        return Atlas(self.folder.maps, self.kinds, self.outline.map, place)

    def generator(self, tracing: bool) -> "Generator":
        from .generate.module import Generator

        if tracing not in self._generators:
            self._generators[tracing] = Generator(self.book, tracing, generated=self._generated)
        return self._generators[tracing]

    def _codes(self, tracing: bool, name: str) -> Codes:
        codes: Codes = self.cached(f"code {tracing} {name}", lambda: self.generator(tracing).codes(name))
        return codes

    def cached(self, part: str, make: Callable[[], Any]) -> Any:
        """An edition that comes already compiled is one of many in a long job, and is not kept."""
        return make() if self._key is None else cache.kept(cache.digest(self._key, part), make)

    def table(self, name: str) -> Table:
        if name not in self._tables:
            self._tables[name] = Table(name, self.outline.tables[name], self.kinds)
        return self._tables[name]

    def ids(self, origins: Iterable[int]) -> list[str]:
        """The rules that hold these statements, once each and in book order."""
        return self.in_order(self.outline.origins[origin]["rule"] for origin in origins)

    def fired(self, origins: Iterable[int]) -> list[str]:
        """Also the rulings that put them there, and the rule of each part, since parts have no printed number."""
        key = frozenset(origins)
        if (ids := self._fired.get(key)) is None:
            places = [self.outline.origins[origin] for origin in key]
            ids = self.in_order(id for each in places for id in (*self.with_wholes(each["rule"]), each["ruling"]))
            if len(self._fired) < _MOST_REMEMBERED:
                self._fired[key] = ids
        return ids[:]

    def with_wholes(self, id: str | None) -> list[str]:
        return [id, *self.with_wholes(self.outline.wholes.get(id))] if id else []

    def in_order(self, ids: Iterable[str | None]) -> list[str]:
        return sorted({id for id in ids if id}, key=lambda id: (self._ranks.get(id, len(self._ranks)), id))

    def label(self, id: str | None) -> Label:
        return Label(*self.outline.labels.get(id or "", (None, None, [], [], [])))

    def citation(self, origin: int) -> dict[str, Any]:
        place = self.outline.origins[origin]
        label = self.label(place["rule"])
        more = {"says": label.says, "ruling": place["ruling"], "layer": place["layer"], "also": label.also[:]}
        more |= {"assumes": label.assumes[:], "missing": label.missing[:]}
        return {"rule": place["rule"], "title": label.title} | {key: value for key, value in more.items() if value}

    def diagnostic(self, name: str, message: str, origin: int | None) -> Diagnostic:
        if origin is None:
            return Diagnostic(name, message)
        place, folder = self.outline.origins[origin], self.folder
        files = [file for file in [*folder.rules, *folder.layers, *folder.extras] if file.path == place["file"]]
        return Diagnostic(
            name,
            f"Rule {place['rule']}: {message}" if place["rule"] else message,
            place_of(place),
            rule=place["rule"],
            layer=place["layer"],
            excerpt=excerpt(decode(files[0].content, files[0].path), place["line"]) if files else None,
        )
