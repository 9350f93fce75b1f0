"""Values are immutable and hashable, so that equal game states merge.

An enum value is its position. A record is the tuple of its fields. A list is a tuple, and so are sets and bags,
which are kept sorted. An optional value may be None.
"""

from collections.abc import Iterable
from itertools import chain
from typing import Any, NoReturn


class Needs(Exception):
    """Evaluation reached input that was not given. `args` names it."""


class Ambiguous(Exception):
    """A hex's number that two sheets of the map have. `args` are the hexes that it could mean."""

    def __str__(self) -> str:
        return f"Two sheets have this hex. Say which: {' or '.join(self.args)}."


class Absent:
    """Stands for input that was not given, and raises Needs when it is used.

    Passing it on or storing it is no use, so the user is asked only for what matters, and generated code reads a
    field without a check.
    """

    __slots__ = ("path",)

    def __init__(self, path: str) -> None:
        self.path = path

    def need(self, *_: object) -> NoReturn:
        raise Needs(self.path)

    def __hash__(self) -> int:
        return hash(self.path)

    __bool__ = __index__ = __len__ = __iter__ = __contains__ = __getitem__ = need
    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = need
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __mod__ = __rmod__ = need
    __floordiv__ = __rfloordiv__ = __neg__ = __abs__ = __floor__ = __ceil__ = need


def known(value: Any) -> Any:
    """For the uses that Absent cannot notice: identity tests and hash lookups."""
    return value.need() if value.__class__ is Absent else value


def has_absent(value: Any) -> bool:
    if isinstance(value, tuple | dict):
        return any(map(has_absent, value.items() if isinstance(value, dict) else value))
    return type(value) is Absent


def weight(value: Any, most: int, deepest: int) -> int:
    """Its items and fields at every depth, a shared part each time that it appears. Past either bound, `most + 1`."""
    level, total = [value], 0
    for _ in range(deepest + 1):
        holders = [each for each in level if each.__class__ in _HOLDERS]
        total += sum(map(len, holders))
        if not holders or total > most:
            return min(total, most + 1)
        level = [*chain.from_iterable(holders + [each.values() for each in holders if each.__class__ is Map])]
    return most + 1


class Map(dict[Any, Any]):
    """Never changed once made. Keys are in sorted order."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self.items()))


_HOLDERS = frozenset([tuple, Map])


def as_bag(items: Iterable[Any]) -> tuple[Any, ...]:
    items = tuple(items)
    try:
        return tuple(sorted(items))
    except (TypeError, Needs):
        return tuple(sorted(items, key=rank))


def as_set(items: Iterable[Any]) -> tuple[Any, ...]:
    distinct = dict.fromkeys(items)  # keeps their order, and sorting what is nearly sorted is quick
    if Absent in map(type, distinct):
        raise Needs(min(each.path for each in distinct if each.__class__ is Absent))
    return as_bag(distinct)


def as_map(pairs: dict[Any, Any] | Iterable[tuple[Any, Any]]) -> Map:
    unsorted = dict(pairs)
    keys = as_set(unsorted)
    return Map(zip(keys, map(unsorted.__getitem__, keys), strict=True))


def rank(value: Any) -> tuple[Any, ...]:
    """Extends Python's order to the values that it cannot compare."""
    if value is None:
        return (0,)
    if value.__class__ is Absent:
        return (1, value.path)
    if isinstance(value, tuple | Map):
        return (2, *map(rank, value.items() if isinstance(value, Map) else value))
    return (3, value)
