"""Values that remember which parts of the situation they came from. Generated code takes them for ordinary ones."""

import math
import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from ...compiler.book import Kinds, Slot
from ...compiler.types import Type
from ...compiler.values.model import Absent, Map, as_bag, as_map, as_set
from ...compiler.values.reader import Path, Reader, path_text
from ...compiler.values.spelling import enum_words, fold

_MOST_SOURCES = 12


class Source(NamedTuple):
    path: Path
    type: Type


class Whole(int):
    """Also an enum's position, or a bool."""

    sources: tuple[Source, ...]


class Ratio(Fraction):
    sources: tuple[Source, ...]


class Text(str):
    sources: tuple[Source, ...]


class Items(tuple[Any, ...]):
    """A record or a collection."""

    sources: tuple[Source, ...]


class Entries(Map):
    sources: tuple[Source, ...]


_TAINTED: dict[type, Any] = {int: Whole, bool: Whole, Fraction: Ratio, str: Text, tuple: Items, Map: Entries}


def sources_of(value: Any) -> tuple[Source, ...]:
    return getattr(value, "sources", ())


def tainted(value: Any, sources: tuple[Source, ...]) -> Any:
    if not (kind := _TAINTED.get(value.__class__)):
        return value
    value = kind(value)
    value.sources = sources
    return value


def untainted(number: Any) -> Any:
    if number.__class__ is Whole:
        return int.__int__(number)
    return Fraction(number.numerator, number.denominator) if number.__class__ is Ratio else number


def lifted(function: Callable[..., Any]) -> Callable[..., Any]:
    """The same arithmetic, with a result that comes from wherever its operands did."""

    def apply(*operands: Any) -> Any:
        sources: tuple[Source, ...] = ()
        for operand in operands:
            if not isinstance(operand, int | Fraction):
                return operand.need() if operand.__class__ is Absent else NotImplemented
            sources += sources_of(operand)
        return tainted(function(*map(untainted, operands)), sources[-_MOST_SOURCES:])

    return apply


def _swapped(function: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    return lambda right, left: function(left, right)


for _number in (Whole, Ratio):
    for _name in ("add", "sub", "mul", "floordiv", "mod"):
        setattr(_number, f"__{_name}__", lifted(getattr(operator, _name)))
        setattr(_number, f"__r{_name}__", lifted(_swapped(getattr(operator, _name))))
    for _function in (operator.neg, abs, math.floor, math.ceil):
        setattr(_number, f"__{_function.__name__}__", lifted(_function))


class Tainter:
    """Reads the data of a Space for one edition. It raises LookupError or TypeError if the edition cannot."""

    def __init__(self, kinds: Kinds) -> None:
        self.kinds = kinds
        self.positions = {name: enum_words(kind) for name, kind in kinds.items()}
        self.last: dict[Path, tuple[Any, Type, Any]] = {}  # one try differs little from the one before

    def read(self, data: Any, type: Type, path: Path) -> Any:
        last = self.last.get(path)
        if last and last[0] is data and last[1] is type:
            return last[2]
        value = tainted(self.value(data, type, path), (Source(path, type[1] if type[0] == "optional" else type),))
        self.last[path] = data, type, value
        return value

    def value(self, data: Any, type: Type, path: Path) -> Any:
        match type:
            case ("optional", item):
                return None if data is None else self.value(data, item, path)
            case ("bounded", inner, _, _):
                return self.value(data, inner, path)
            case ("enum", name):
                return self.positions[name][fold(data)]
            case ("record", name):
                return self.slots(data, self.kinds[name]["fields"], path)
            case ("map", key, item):
                return as_map(
                    (
                        self.read(pair["key"], key, (*path, at, "key")),
                        self.read(pair["value"], item, (*path, at, "value")),
                    )
                    for at, pair in enumerate(data)
                )
            case (shape, item):
                items = tuple(self.read(each, item, (*path, index)) for index, each in enumerate(data))
                return items if shape == "list" else as_set(items) if shape == "set" else as_bag(items)
        if type == ("number",) and isinstance(data, str):
            return Fraction(data)
        if type == ("board",):
            return Reader(self.kinds).read(data, type)
        if not isinstance(data, str if type in (("text",), ("hex",)) else int):
            raise TypeError
        return data

    def slots(self, data: Any, slots: Sequence[Slot], path: Path) -> tuple[Any, ...]:
        return tuple([self.slot(data, slot, (*path, slot["name"])) for slot in slots])

    def slot(self, data: Any, slot: Slot, path: Path) -> Any:
        if slot["name"] in data:
            return self.read(data[slot["name"]], slot["type"], path)
        return Reader(self.kinds).read(slot["default"], slot["type"]) if "default" in slot else Absent(path_text(path))
