"""Readers made from the kinds, for tidy data. On anything else they give up, and the full Reader takes over."""

from collections.abc import Callable
from typing import Any

from ..compiler.book import Kinds, Slot
from ..compiler.types import Type
from ..compiler.values.model import as_bag, as_set, has_absent
from ..compiler.values.reader import Path, Reader
from ..compiler.values.spelling import own_key

Read = Callable[[Any], Any]

UNTIDY = (LookupError, TypeError, RecursionError)
_MOST_REMEMBERED = 10_000
_MOST_ITEMS = 1_000
_LARGE = 10**18


class _Words(dict[str, Any]):
    """What each word reads as, from the first time that it is seen."""

    def __init__(self, read: Read) -> None:
        self.read = read

    def __missing__(self, word: Any) -> Any:
        value = self.read(word)
        if word.__class__ is str and len(self) < _MOST_REMEMBERED:  # 1 and True are one key
            self[word] = value
        return value


def quick_reader(kinds: Kinds, type: Type, path: Path | None) -> Read:
    """`path` is None inside a collection. Nothing there may be absent, since its path would need the position."""

    def fully(data: Any) -> Any:
        reader = Reader(kinds)
        value = reader.read(data, type, path or ())
        if reader.problems or (path is None and has_absent(value)):
            raise LookupError
        return value

    words = _Words(fully)
    match type:
        case ("int",) | ("bounded", ("int",), _, _):
            low, high = (None, None) if len(type) == 1 else type[2:]
            least, most = -_LARGE if low is None else int(low), _LARGE if high is None else int(high)
            return lambda data: data if data.__class__ is int and least <= data <= most else words[data]
        case ("bool",):
            return lambda data: data if data.__class__ is bool else words[data]
        case ("record", name):
            return _record(kinds, name, path, words)
        case ("list" | "set" | "bag" as shape, item):
            return _collection(quick_reader(kinds, item, None), {"set": as_set, "bag": as_bag}.get(shape, tuple))
        case ("enum", _) | ("text" | "hex",):
            return words.__getitem__
    return lambda data: words[data] if data.__class__ is str else fully(data)


def _collection(read: Read, gather: Read) -> Read:
    def collection(data: Any) -> Any:
        if data.__class__ is not list or len(data) > _MOST_ITEMS:
            raise LookupError
        return gather(map(read, data)) if data else ()

    return collection


def _record(kinds: Kinds, name: str, path: Path | None, words: _Words) -> Read:
    slots = kinds[name]["fields"]
    fields = _Words(lambda key: _field(kinds, slots, key, path))  # on demand, since a kind may hold itself
    blank = Reader(kinds).slots({}, slots, path or ())
    required = [index for index, value in enumerate(blank) if path is None and has_absent(value)]
    own = own_key(name) if kinds[name]["spellings"] and all(each["name"] != own_key(name) for each in slots) else None

    def record(data: Any) -> Any:
        if data.__class__ is str:
            return words[data]
        if data.__class__ is not dict:
            raise LookupError
        if own and own in data:
            data = data.copy()
            values = [*words[data.pop(own)]]
        else:
            values = [*blank]
        for key, item in data.items():
            index, read = fields[key]
            values[index] = read(item)
        for index in required:
            if values[index] is blank[index]:
                raise LookupError
        return tuple(values)

    return record


def _field(kinds: Kinds, slots: list[Slot], key: str, path: Path | None) -> tuple[int, Read]:
    index = {slot["name"]: index for index, slot in enumerate(slots)}[key]
    return index, quick_reader(kinds, slots[index]["type"], None if path is None else (*path, key))
