"""Plain data to typed values. Forgiving about form, and it reports every problem with its path."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from ...grammar import limits
from ...grammar.diagnostics import Diagnostic, listing, nearest
from ..book import Kinds, Slot
from ..types import COLLECTIONS, Type, describe
from .model import Absent, as_bag, as_map, as_set
from .spelling import enum_words, fold, own_key, split, tidy, usual_words

Path = tuple[str | int, ...]

SPELLING_KEY = "="  # holds a record's spelling beside its other fields, for a caller that does not know its kind

_BOOLS = dict.fromkeys(["true", "yes", "y", "on"], True) | dict.fromkeys(["false", "no", "n", "off"], False)
_NUMBER = re.compile(r"[-+]?[0-9]+((\.[0-9]+)?([eE][-+]?[0-9]{1,2})?|/0*[1-9][0-9]*)")
_REPEATED = re.compile(r"([0-9]{1,9}) ?[x×] (.+)", re.IGNORECASE)


def path_text(path: Path) -> str:
    return "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in path).lstrip(".")


def shown(data: object) -> str:
    if isinstance(data, Mapping | list | tuple):
        return "A map" if isinstance(data, Mapping) else "A list"
    if isinstance(data, int) and data.bit_length() > 200:
        return "This number"
    return "An empty value" if data is None or data == "" else f"`{str(data)[:60]}`"


def bounds_text(low: object, high: object) -> str:
    return f"at least {low}" if high is None else f"at most {high}" if low is None else f"from {low} to {high}"


class Reader:
    def __init__(self, kinds: Kinds) -> None:
        self.kinds = kinds
        self.problems: list[tuple[Path, Diagnostic]] = []
        self.room = limits.DATA_VALUES

    def read(self, data: Any, type: Type, path: Path = ()) -> Any:
        """The value, or None with an entry in `problems`."""
        self.room -= 1
        if self.room < 0 or len(path) > limits.DATA_DEPTH:
            return None if self.problems else self.reject(path, "The data is too large or too deep.", "too-large")
        match type:
            case ("optional", item):
                is_none = data is None or (isinstance(data, str) and fold(data) == "none")
                return None if is_none and not self.has_none_value(item, data) else self.read(data, item, path)
            case ("bounded", inner, low, high):
                return self.bounded(data, inner, low, high, path)
            case ("int" | "number" as name,):
                return self.number(data, name == "int", path)
            case ("bool",):
                if isinstance(data, bool | str) and fold(str(data)) in _BOOLS:
                    return _BOOLS[fold(str(data))]
                return self.reject(path, f"{shown(data)} is neither true nor false.")
            case ("text",):
                return data if isinstance(data, str) else self.reject(path, f"{shown(data)} is not text.")
            case ("hex",):
                is_word = isinstance(data, str | int) and not isinstance(data, bool) and 0 < len(str(data)) < 200
                return tidy(str(data)) if is_word else self.reject(path, f"{shown(data)} is not the name of a hex.")
            case ("board",):
                return self.board(data, path)
            case ("enum", name):
                return self.enum(data, name, path)
            case ("record", name):
                return self.record(data, name, path)
            case ("map", key, value):
                return self.map(data, key, value, path)
            case ("list" | "set" | "bag", _):
                return self.collection(data, type, path)
        return None  # a type that the compiler has already reported as unknown

    def board(self, data: Any, path: Path) -> Any:
        """A map's name, or the JSON of one that is written out. The Atlas reads it when it is wanted."""
        try:
            if isinstance(data, Mapping):
                import json

                return json.dumps(data)
        except (TypeError, ValueError, RecursionError):
            pass
        is_name = isinstance(data, str) and not data.startswith("{")
        return data if is_name else self.reject(path, f"{shown(data)} is neither a map's name nor a map written out.")

    def has_none_value(self, type: Type, data: Any) -> bool:
        return data is not None and type[0] == "enum" and "none" in enum_words(self.kinds[type[1]])

    def number(self, data: Any, whole: bool, path: Path) -> Any:
        if data.__class__ is str and data.isascii() and data.isdigit() and len(data) < 10:
            return int(data)
        if data.__class__ is int and data.bit_length() < 32:
            return data
        if isinstance(data, int | Fraction) and abs(data) >= 10**limits.NUMBER_DIGITS:
            return self.reject(path, f"A number has at most {limits.NUMBER_DIGITS} digits.", "too-large")
        text = tidy(str(data)) if isinstance(data, str | int | float | Fraction) else ""
        if len(text) > limits.NUMBER_DIGITS:
            return self.reject(path, f"A number has at most {limits.NUMBER_DIGITS} digits.", "too-large")
        if _NUMBER.fullmatch(text):
            value = Fraction(text)
            if value.denominator == 1:
                return value.numerator
            if not whole:
                return value
        return self.reject(path, f"{shown(data)} is not a {'whole number' if whole else 'number'}.")

    def bounded(self, data: Any, inner: Type, low: Any, high: Any, path: Path) -> Any:
        value = self.read(data, inner, path)
        least, most = (None if bound is None else self.read(bound, inner, path) for bound in (low, high))
        if value is not None and ((least is not None and value < least) or (most is not None and value > most)):
            message = f"{shown(data)} is out of range: it must be {bounds_text(low, high)}."
            return self.reject(path, message, "out-of-range")
        return value

    def enum(self, data: Any, name: str, path: Path) -> Any:
        kind = self.kinds[name]
        word = str(data) if isinstance(data, str) or (type(data) is int and data.bit_length() < 64) else ""
        if (index := enum_words(kind).get(fold(word))) is not None:
            return index
        words = usual_words(kind)
        message = f"{shown(data)} is not a value of {name}: use {listing(words)}."
        return self.reject(path, message, suggestion=nearest(word, words))

    def record(self, data: Any, name: str, path: Path) -> Any:
        kind = self.kinds[name]
        if isinstance(data, str | int) and kind["spellings"]:
            fields = split(str(data), kind, self.kinds)
            if fields is None:
                return self.reject(path, f"{shown(data)} is not written as {listing(kind['spellings'])}.")
            several = [each["name"] for each in kind["fields"] if each["type"][0] in COLLECTIONS]
            return self.slots(
                {key: [text] if key in several else text for key, text in fields.items()}, kind["fields"], path
            )
        if not isinstance(data, Mapping):
            names = listing([field["name"] for field in kind["fields"]], "and")
            return self.reject(path, f"{shown(data)} cannot be a {name}, which is a map of {names}.")
        if not kind["spellings"]:
            return self.slots(data, kind["fields"], path)
        own = [own_key(name)] if all(field["name"] != own_key(name) for field in kind["fields"]) else []
        key = next((key for key in data if fold(str(key)) in (*own, SPELLING_KEY)), None)
        base = None if key is None else self.read(data[key], ("record", name), (*path, key))
        rest = {other: value for other, value in data.items() if other != key}
        return self.slots(rest, kind["fields"], path, base, also=own)

    def slots(
        self, data: Mapping[Any, Any], slots: Sequence[Slot], path: Path, base: Any = None, also: Sequence[str] = ()
    ) -> tuple[Any, ...]:
        """One value a slot: given, taken from `base`, the default, or Absent. `also` are keys read elsewhere."""
        names = {fold(slot["name"]): slot["name"] for slot in slots}
        keys: dict[str, Any] = {}
        for key in data:
            name = names.get(fold(str(key)))
            if name in keys:
                self.reject((*path, str(key)), f"`{name}` is given twice.", "duplicate-key")
            elif name:
                keys[name] = key
            elif fold(str(key)) not in also:
                valid = [*names.values(), *also]
                guess = nearest(str(key), valid)
                hint = "" if guess or not valid else f" The keys are {listing(valid, 'and')}."
                self.reject((*path, str(key)), f"There is no such key.{hint}", "unknown-key", guess)
        values = []
        for index, slot in enumerate(slots):
            key = keys.get(slot["name"])
            if key is not None and (data[key] is not None or slot["type"][0] == "optional"):
                values.append(self.read(data[key], slot["type"], (*path, key)))
            elif base is not None:
                values.append(base[index])
            elif "default" in slot:
                values.append(self.read(slot["default"], slot["type"], (*path, slot["name"])))
            else:
                values.append(Absent(path_text((*path, slot["name"]))))
        return tuple(values)

    def map(self, data: Any, key_type: Type, value_type: Type, path: Path) -> Any:
        """A map, or a list of {key, value} for keys that no word can spell."""
        pairs: list[tuple[Any, Any, Path]]
        if isinstance(data, Mapping):
            pairs = [(key, value, (*path, str(key))) for key, value in data.items()]
        elif isinstance(data, list) and all(isinstance(pair, dict) and set(pair) == {"key", "value"} for pair in data):
            pairs = [(pair["key"], pair["value"], (*path, index)) for index, pair in enumerate(data)]
        else:
            return self.reject(path, f"{shown(data)} cannot be a {describe(('map', key_type, value_type))}.")
        read: dict[Any, Any] = {}
        for key_data, value, where in pairs:
            if (key := self.read(key_data, key_type, where)) is not None and key in read:
                self.reject(where, f"{shown(key_data)} is given twice.", "duplicate-key")
            read[key] = self.read(value, value_type, where)
        return as_map(read.items())

    def collection(self, data: Any, type: Type, path: Path) -> Any:
        shape, item_type = type
        if not isinstance(data, list | tuple):
            return self.reject(path, f"{shown(data)} cannot be a {describe(type)}: write the items as [one, other].")
        items: list[Any] = []
        for index, item in enumerate(data):
            repeated = isinstance(item, str) and item_type != ("text",) and _REPEATED.fullmatch(tidy(item))
            times, item = (int(repeated[1]), repeated[2]) if repeated else (1, item)
            self.room -= max(times - 1, 0)
            if self.room < 0 or len(items) + times > limits.COLLECTION_ITEMS:
                return self.reject(path, f"A {shape} holds at most {limits.COLLECTION_ITEMS:,} items.", "too-large")
            items += [self.read(item, item_type, (*path, index))] * times
        return tuple(items) if shape == "list" else as_set(items) if shape == "set" else as_bag(items)

    def reject(self, path: Path, message: str, name: str = "bad-value", suggestion: str | None = None) -> Any:
        self.problems.append((path, Diagnostic(name, message, path=path_text(path) or None, suggestion=suggestion)))
        return None
