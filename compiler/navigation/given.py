"""The types within an example's `given`."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ...grammar import nodes as n
from ...grammar.data import Document, Path, parse_data
from ...grammar.diagnostics import Place, RulewrightError
from ...grammar.example_data import as_yaml
from ...grammar.walking import words_in
from ..book import Slot
from ..symbols import Symbols
from ..types import COLLECTIONS, Type, bare, required
from ..values.spelling import fold

SITUATION: Type = ("situation",)


class Entry(NamedTuple):
    place: Place  # of the key, or of a list's item
    holder: Type
    key: str | int
    value: Any
    type: Type | None  # None if the holder has no such key


class Given:
    def __init__(self, example: n.Example, symbols: Symbols) -> None:
        self.example, self.symbols = example, symbols
        words = dict.fromkeys(words_in(example))
        self.asked = [symbols.signatures[word] for word in words if word in symbols.signatures]

    def slots(self, type: Type) -> list[Slot]:
        if type == SITUATION:
            return [*(slot for each in self.asked for slot in each.parameters), *self.symbols.facts.values()]
        return self.symbols.kinds[type[1]]["fields"] if type[0] == "record" else []

    def entries(self) -> Iterator[Entry]:
        for line in self.example.body:
            if isinstance(line, n.Data) and line.keyword == "given":
                try:
                    document = parse_data(as_yaml(line), line.place.file, line.start.line)
                except RulewrightError:
                    continue
                yield from self._within(document, document.data, SITUATION, ())

    def _within(self, document: Document, data: Any, holder: Type, path: Path) -> Iterator[Entry]:
        for key, value in data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ():
            type = self._part(holder, key)
            if place := document.places.get((*path, key)):  # what an alias repeats has no place of its own
                yield Entry(place, holder, key, value, type)
                yield from self._within(document, value, type, (*path, key)) if type else ()

    def _part(self, holder: Type, key: str | int) -> Type | None:
        if holder[0] == "map" or (holder[0] in COLLECTIONS and isinstance(key, int)):
            return required(holder[-1])
        named = (slot["type"] for slot in self.slots(holder) if fold(slot["name"]) == fold(str(key)))
        return next((required(bare(type)) for type in named), None)
