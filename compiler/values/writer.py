"""Typed values to plain data that the reader takes back."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import repeat
from typing import Any

from ..book import Kind, Kinds
from ..types import Type, bare, required
from .model import Absent, Needs, known
from .reader import Reader
from .spelling import fields_in, own_key, spell, usual_words

_PLAIN = ("int", "bool", "text", "hex")
_WORDS = (str, int, bool)


class Spelt(dict[str, Any]):
    """A record's short spelling, then the fields that it leaves unsaid."""


class Writer:
    def __init__(self, kinds: Kinds) -> None:
        self.kinds = kinds
        self.defaults: dict[str, dict[str, Any]] = {}
        self._words: dict[str, list[str]] = {}
        self._spellings: dict[tuple[Any, ...], str | None] = {}
        self._columns: dict[str, list[tuple[str, Callable[[Any], Any] | None]]] = {}
        self._unspoken: dict[str, list[Any]] = {}

    def write(self, value: Any, type: Type) -> Any:
        """A record's absent fields are left out; any other absent value raises Needs."""
        if known(value) is None or type[0] in _PLAIN:
            return value
        match type:
            case ("record", name):
                return self.record(value, name)
            case ("enum", name):
                return self.words(name)[value]
            case ("optional" | "bounded", inner, *_):
                return self.write(value, inner)
            case ("number",):
                return str(value)
            case ("board",):
                import json

                return json.loads(value) if value.startswith("{") else value
            case ("map", key_type, value_type):
                pairs = [(self.write(key, key_type), self.write(item, value_type)) for key, item in value.items()]
                if all(isinstance(key, str | int) for key, _ in pairs):
                    return {word(key): item for key, item in pairs}
                return [{"key": key, "value": item} for key, item in pairs]
            case (_, item_type):
                return [self.write(item, item_type) for item in value]
        return value

    def words(self, enum: str) -> list[str]:
        if enum not in self._words:
            self._words[enum] = usual_words(self.kinds[enum])
        return self._words[enum]

    def write_if_known(self, value: Any, type: Type) -> Any:
        try:
            return self.write(value, type)
        except Needs:
            return None

    def record(self, value: tuple[Any, ...], name: str) -> Any:
        kind = self.kinds[name]
        if kind["spellings"]:
            # A board's counters have many fields, nearly all of them the very defaults, which need not be written.
            fields = self.fields(value, name, self.unspoken(name))
            unusual = self.unusual(name, kind, fields)
            if spelling := self.best_spelling(name, kind, fields, unusual):
                spelt = fields_in(spelling)
                text = spell(spelling, {field: _spoken(fields[field]) for field in spelt})
                if not (rest := {field: fields[field] for field in unusual if field not in spelt}):
                    return text
                if own_key(name) not in (every := self.fields(value, name)):
                    return Spelt({own_key(name): text, **rest})
                return every
        return self.fields(value, name)

    def fields(self, value: tuple[Any, ...], name: str, omitted: Iterable[Any] = repeat(...)) -> dict[str, Any]:
        if name not in self._columns:
            self._columns[name] = [(each["name"], self.writing(each["type"])) for each in self.kinds[name]["fields"]]
        return {
            field: write(item) if write and item is not None else item
            for (field, write), item, omit in zip(self._columns[name], value, omitted, strict=False)
            if item is not omit and item.__class__ is not Absent
        }

    def writing(self, type: Type) -> Callable[[Any], Any] | None:
        """The shortest way to write a value that is given. None if it is plain data already."""
        shape, *parts = bare(required(type))
        if shape in _PLAIN:
            return None
        return self.words(parts[0]).__getitem__ if shape == "enum" else partial(self.write, type=type)

    def unspoken(self, name: str) -> list[Any]:
        """The default of each field that is in no spelling."""
        if name not in self._unspoken:
            kind = self.kinds[name]
            spelt = {field for spelling in kind["spellings"] for field in fields_in(spelling)}
            defaults = Reader(self.kinds).slots({}, kind["fields"], ())
            self._unspoken[name] = [
                ... if field["name"] in spelt else each for field, each in zip(kind["fields"], defaults, strict=True)
            ]
        return self._unspoken[name]

    def best_spelling(self, name: str, kind: Kind, fields: dict[str, Any], unusual: list[str]) -> str | None:
        """The one that leaves the least unsaid, and then the shortest."""
        unspeakable = [
            field for field, data in fields.items() if data.__class__ not in _WORDS and type(_only(data)) not in _WORDS
        ]
        if (key := (name, *fields, "", *unspeakable, "", *unusual)) not in self._spellings:
            usable = [each for each in kind["spellings"] if set(fields_in(each)) <= fields.keys() - unspeakable]
            self._spellings[key] = min(
                usable, key=lambda each: (len(set(unusual) - set(fields_in(each))), len(fields_in(each))), default=None
            )
        return self._spellings[key]

    def unusual(self, name: str, kind: Kind, fields: dict[str, Any]) -> list[str]:
        if name not in self.defaults:
            self.defaults[name] = {}  # a default may hold a record of its own kind
            self.defaults[name] = {
                field["name"]: self.write(Reader(self.kinds).read(field["default"], field["type"]), field["type"])
                for field in kind["fields"]
                if "default" in field
            }
        defaults = self.defaults[name]
        return [field for field, data in fields.items() if data != defaults.get(field, ...)]

    def usual_fields(self, value: tuple[Any, ...], name: str) -> set[str]:
        """Those that hold their defaults."""
        kind = self.kinds[name]
        fields = {
            field["name"]: self.write(item, field["type"]) for field, item in zip(kind["fields"], value, strict=True)
        }
        return fields.keys() - self.unusual(name, kind, fields)

    def without_defaults(self, data: Any, type: Type) -> Any:
        """Written data, less the fields that say nothing."""
        match type, data:
            case ("optional", inner), _:
                return self.without_defaults(data, inner)
            case ("record", name), dict() if not isinstance(data, Spelt):
                types = {field["name"]: field["type"] for field in self.kinds[name]["fields"]}
                return {
                    key: self.without_defaults(data[key], types[key])
                    for key in self.unusual(name, self.kinds[name], data)
                }
            case ("map", _, inner), dict():
                return {key: self.without_defaults(item, inner) for key, item in data.items()}
            case (_, inner), list() if type[0] != "enum":
                return [self.without_defaults(item, inner) for item in data]
        return data


def _only(data: Any) -> Any:
    """In a spelling, one item stands for a collection that holds only it."""
    return data[0] if isinstance(data, list) and len(data) == 1 else data


def _spoken(data: Any) -> str:
    return data if data.__class__ is str else word(_only(data))


def word(data: str | int) -> str:
    return str(data).lower() if isinstance(data, bool) else str(data)
