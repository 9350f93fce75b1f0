"""Digests of what the parts of an edition mean. Parts with equal digests compile and run alike, in any edition.

A statement's digest covers its gist, who wrote it, and all that is declared of each word in it. No place counts.
"""

from collections.abc import Callable, Iterable
from functools import cached_property
from hashlib import blake2b
from typing import Any, NamedTuple

from ..grammar import nodes as n
from .book import Slot
from .checks.references import Catalogue
from .edition import Owner
from .guards import by_rule
from .logic import closure
from .symbols import Signature, Symbols
from .types import Type, names_in
from .values.spelling import fold

Statement = tuple[Owner, n.Node, *tuple[Any, ...]]  # a patch comes with the point that it is aimed at


def digest_of(*data: Any) -> str:
    return blake2b(ascii(data).encode(), digest_size=16).hexdigest()


class _Grounds(NamedTuple):
    statements: list[Statement]
    mentions: list[str | Owner]
    digest: str


class _Lazy(dict[Any, str]):
    def __init__(self, make: Callable[[Any], str]) -> None:
        self.make = make

    def __missing__(self, key: Any) -> str:
        self[key] = made = self.make(key)
        return made


class Digests:
    def __init__(self, symbols: Symbols, earlier: "Digests | None" = None) -> None:
        """`earlier` goes with the Symbols that lent to these. It lends the digests that no difference can reach."""
        self.symbols, self.edition, self._earlier = symbols, symbols.edition, earlier
        self.callables: dict[str, str] = {}  # of all the statements on each, as the compiler gathers them
        self._grounds: dict[str, _Grounds] = {}
        self._catalogue = Catalogue(self.edition, symbols.report)
        self._amended = {id for each in self.edition.repealed for id in self.edition.lineage(each)}
        self._words, self._owners = _Lazy(self._word), _Lazy(self._owner)
        self._kinds, self._types = _Lazy(lambda name: digest_of(symbols.kinds[name])), _Lazy(self._type)
        self._signatures, self._reaches = _Lazy(self._signature), _Lazy(self._reach)
        self._changed = self._borrow(earlier) if earlier else set()

    def callable(self, name: str, statements: list[Statement]) -> str:
        """Its declaration comes first."""
        grounds = self._earlier._grounds.get(name) if self._earlier else None
        if not (grounds and grounds.statements == statements and self._changed.isdisjoint(grounds.mentions)):
            grounds = self._ground(statements)
        self._grounds[name], self.callables[name] = grounds, grounds.digest
        return grounds.digest

    def _borrow(self, earlier: "Digests") -> set[str | Owner]:
        """Gives the words and the authors that stand for something else than they did there."""
        altered = self.symbols.altered
        self._signatures |= earlier._signatures
        self._kinds |= {name: each for name, each in earlier._kinds.items() if name not in altered}
        self._types |= {
            type: each for type, each in earlier._types.items() if not altered or altered.isdisjoint(names_in(type))
        }
        names = {name for name, _ in self.symbols.signatures.items() ^ earlier.symbols.signatures.items()}
        names |= self._unsettled(altered) | earlier._unsettled(altered)
        on_map = {} if self._map_words == earlier._map_words else self._map_words | earlier._map_words
        doubtful = [
            word
            for word in earlier._words
            if word in names or word[:-1] in names or (on_map and fold(word) in on_map)  # 1.2A goes with 1.2
        ]
        self._words |= earlier._words
        self._words |= {word: self._word(word) for word in doubtful}
        words = [word for word in doubtful if self._words[word] != earlier._words[word]]
        owners = [each for each in earlier._owners if each.layer and (None, *each[1:]) in self.edition.dates]
        return {*words, *(each for each in owners if self._owners[each] != earlier._owners[each])}

    def _unsettled(self, altered: set[str]) -> set[str]:
        """All the words, but for those of callables and the map, that could mean something else in another edition."""
        symbols, edition = self.symbols, self.edition
        values = [value["name"] for name in altered & symbols.kinds.keys() for value in symbols.kinds[name]["values"]]
        ids = [*edition.layered, *edition.rulings, *self._amended, *edition.sources.manifest.aliases]
        return {*altered, *values, *symbols.facts, *symbols.expiring, *ids}

    def _ground(self, statements: list[Statement]) -> _Grounds:
        files, parts, words = self.edition.sources.by_path, [], list[str]()
        head, *others = statements
        for owner, node, *_ in [head, *(others if isinstance(head[1], n.Table) else sorted(others, key=by_rule))]:
            gist = files[node.place.file].gist(node)
            parts += [gist.digest, self._owners[owner]]
            words += gist.words
        text = "\n".join([*parts, *map(self._words.__getitem__, words)])
        digest = blake2b(text.encode(errors="replace"), digest_size=16).hexdigest()
        return _Grounds(statements, words + [each[0] for each in statements if each[0].layer], digest)

    def example(self, owner: Owner, node: n.Example) -> str:
        """Also covers what it could ask to have revealed. The facts that it gives are not among its words."""
        words, reveals = self.edition.sources.by_path[node.place.file].gist(node).words, self.symbols.secrets.reveals
        revealed = [(word, self._types[type]) for word in words for type in reveals.get(word, ())]
        return digest_of(self._ground([(owner, node)]).digest, revealed if "revealed" in words else ())

    def meanings(self, words: Iterable[str]) -> list[str]:
        return [self._words[word] for word in words]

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
        """Whatever the word could stand for, since telling which would take compiling. `_unsettled` follows this."""
        symbols, types, meaning = self.symbols, self._types, ""
        if signature := symbols.signatures.get(word):
            meaning += self._signatures[signature]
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

    def _signature(self, signature: Signature) -> str:
        return f"{signature.form}({' '.join(map(self._slot, signature.parameters))}){self._types[signature.type]}"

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
