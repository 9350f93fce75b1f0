"""Digests of what the parts of an edition mean. Parts with equal digests compile and run alike, in any edition.

A statement's digest covers its gist, who wrote it, and all that is declared of each word in it. No place counts.
"""

from collections.abc import Callable, Iterable
from functools import cached_property
from hashlib import blake2b
from typing import Any

from ..grammar import nodes as n
from .book import Slot
from .checks.references import Catalogue
from .edition import Owner
from .logic import closure
from .symbols import Symbols
from .types import Type
from .values.spelling import fold

Statements = Iterable[tuple[Owner, n.Node]]


def digest_of(*data: Any) -> str:
    return blake2b(ascii(data).encode(), digest_size=16).hexdigest()


class _Lazy(dict[Any, str]):
    def __init__(self, make: Callable[[Any], str]) -> None:
        self.make = make

    def __missing__(self, key: Any) -> str:
        self[key] = made = self.make(key)
        return made


class Digests:
    def __init__(self, symbols: Symbols) -> None:
        self.symbols, self.edition = symbols, symbols.edition
        self.callables: dict[str, str] = {}  # of all the statements on each, as the compiler gathers them
        self._catalogue = Catalogue(self.edition, symbols.report)
        self._amended = {id for each in self.edition.repealed for id in self.edition.lineage(each)}
        self._words, self._owners = _Lazy(self._word), _Lazy(self._owner)
        self._kinds, self._types = _Lazy(lambda name: digest_of(symbols.kinds[name])), _Lazy(self._type)
        self._reaches = _Lazy(self._reach)

    def statements(self, statements: Statements) -> str:
        sources, parts = self.edition.sources.by_path, []
        for owner, node in statements:
            gist = sources[node.place.file].gist(node)
            parts += [gist.digest, self._owners[owner], *map(self._words.__getitem__, gist.words)]
        return blake2b("\n".join(parts).encode(errors="replace"), digest_size=16).hexdigest()

    def example(self, owner: Owner, node: n.Example) -> str:
        """Also covers what it could ask to have revealed. The facts that it gives are not among its words."""
        words, reveals = self.edition.sources.by_path[node.place.file].gist(node).words, self.symbols.secrets.reveals
        revealed = [(word, self._types[type]) for word in words for type in reveals.get(word, ())]
        return digest_of(self.statements([(owner, node)]), revealed if "revealed" in words else ())

    def given(self, keys: Iterable[str]) -> list[str | None]:
        """Of the facts that a situation's keys name."""
        return [self._facts.get(fold(key)) for key in keys]

    def maps(self) -> str:
        """Of all that the rules say about maps. It does not cover the maps' own files."""
        declared: Any = self.symbols.map
        settings = {key: declared[key] for key in declared if key not in ("origin", "amendments")}
        return digest_of(settings, self._words["map"], declared["checked_by"] and self.reach(declared["checked_by"]))

    def reach(self, name: str) -> str:
        """Of a callable and all that it can run."""
        return self._reaches[name]

    def reached(self, names: Iterable[str]) -> set[str]:
        return closure(names, self._callees)

    def _reach(self, name: str) -> str:
        return digest_of(name, "".join(sorted(map(self.callables.__getitem__, self.reached([name])))))

    @cached_property
    def _callees(self) -> dict[str | None, set[str]]:
        found: dict[str | None, set[str]] = {}
        for caller, callee, _ in self.symbols.calls:
            found.setdefault(caller, set()).add(callee)
        return found

    @cached_property
    def _facts(self) -> dict[str, str]:
        return {fold(name): self._words[name] for name in self.symbols.facts}

    @cached_property
    def _map_words(self) -> dict[str, list[Any]]:
        """What a word could mean for the map: a field of a hex is read without naming its kind."""
        if not (declared := self.symbols.map):
            return {}
        kinds = [name for name in (declared["hex"], declared["hexside"]) if name]
        fields = [fold(field["name"]) for name in kinds for field in self.symbols.kinds[name]["fields"]]
        words = {word: [self._types["record", name] for name in kinds] for word in ("map", "hexside", *fields)}
        for each in declared["amendments"]:
            author = self.symbols.report.origins[each["origin"]]["rule"]
            for word in ("map", *each["data"]):
                words.setdefault(word, []).append(digest_of(each["key"], each["data"], author))
        return words

    def _owner(self, owner: Owner) -> str:
        edition = self.edition
        date = edition.dates[Owner(None, owner.ruling, owner.layer)]
        return ascii((*owner, *edition.lineage(owner.rule), date, edition.bases[owner.layer]))

    def _word(self, word: str) -> str:
        """Whatever the word could stand for, since telling which would take compiling."""
        symbols, types, meaning = self.symbols, self._types, ""
        if signature := symbols.signatures.get(word):
            meaning += f"{signature.form}({' '.join(map(self._slot, signature.parameters))}){types[signature.type]}"
        if word in symbols.facts:
            fact = symbols.facts[word]
            meaning += f" fact {fact} {types[fact['type']]}"
        if word in symbols.kinds:
            meaning += f" kind {types['record', word]}"
        for name in symbols.enums_with.get(word, ()):
            meaning += f" value {types['enum', name]}"
        if word in symbols.expiring:
            meaning += f" period {[self._slot(symbols.facts[name]) for name in symbols.expiring[word]]}"
        if symbols.map and fold(word) in self._map_words:
            meaning += f" map {self._map_words[fold(word)]}"
        if word and self._catalogue.knows(id := self.edition.resolve(word)):
            piece, ruling = self.edition.pieces.get(id), self.edition.rulings.get(id)
            meaning += (
                f" rule {id, piece and [piece.owner.layer], ruling and ruling.superseded_by, id in self._amended}"
            )
        return meaning

    def _slot(self, slot: Slot) -> str:
        return f"{slot['name']}:{self._types[slot['type']]}={slot.get('default', ...)!r}"

    def _type(self, type: Type) -> str:
        """With every kind that a value of it can hold."""
        kinds, waiting = dict[str, str](), [type]
        while waiting:
            shape, *parts = waiting.pop()
            if shape not in ("enum", "record"):
                waiting += [part for part in parts if isinstance(part, tuple)]
            elif parts[0] not in kinds:
                kinds[parts[0]] = self._kinds[parts[0]]
                waiting += [field["type"] for field in self.symbols.kinds[parts[0]]["fields"]]
        return digest_of(type, kinds)
