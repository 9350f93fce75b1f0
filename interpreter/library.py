"""All that generated code may call. It gets no other name, not even Python's built-ins."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import chain, pairwise
from itertools import product as cartesian
from typing import Any, NoReturn

from ..compiler.values.model import Absent, Map, Needs, as_bag, as_map, as_set, has_absent, known
from ..grammar import limits
from . import events
from .routes import Frontier
from .signals import Ban, Conflict, Fault, Forbidden

Items = tuple[Any, ...]
Claims = tuple[tuple[int, str, Any], ...]

_HUGE = 10**limits.NUMBER_DIGITS
FEW = 50  # items that `without` finds by comparing


def out_of_steps() -> NoReturn:
    raise Fault("too-many-steps", f"This takes more than {limits.STEPS:,} steps. Does a loop never end?")


def undefined(term: str) -> NoReturn:
    raise Fault("no-value", f"`{term}` has no default, and no `define` applies here.")


def sane(number: Any) -> Any:
    if number.__class__ is int and -_HUGE < number < _HUGE:
        return number
    if number.__class__ is not Absent and max(abs(number.numerator), number.denominator) >= _HUGE:
        raise Fault("too-large", f"A number grows past {limits.NUMBER_DIGITS} digits.")
    return number


def quotient(dividend: Any, divisor: Any) -> Any:
    return sane(Fraction(known(dividend), known(divisor)))


def agreed(found: Sequence[tuple[int, Any]], subject: str) -> Any:
    value = found[0][1]
    if len(found) > 1 and any(other != value for _, other in found[1:]):
        raise Conflict([origin for origin, _ in found], subject)
    return value


def claim(claims: Claims, origin: int, follows: Items, target: str, key: Any) -> Claims:
    """Notes that a hook sets something. A key of None stands for all of it."""
    for other, other_target, other_key in claims:
        if other not in follows and other_target == target and (None in (key, other_key) or key == other_key):
            raise Conflict([other, origin], target)
    return claims if (origin, target, key) in claims else (*claims, (origin, target, key))


def without(items: Items, removed: Items) -> Items:
    """Takes out one item for each that is removed. Few items are compared, since hashing would not notice that
    two of them might differ only in input that is absent."""
    if len(removed) <= FEW:
        left = list(items)
        for item in removed:
            if item in left:
                left.remove(item)
        return tuple(left)
    owed, left = Counter(map(known, removed)), []
    for item in map(known, items):
        owed[item] -= 1
        if owed[item] < 0:
            left.append(item)
    return tuple(left)


def _room(size: int) -> None:
    if size > limits.COLLECTION_ITEMS:
        raise Fault("too-large", f"A collection grows past {limits.COLLECTION_ITEMS:,} items.")


def collected(items: list[Any]) -> Items:
    _room(len(items))
    return tuple(items)


def _present(value: Any) -> Any:
    if value is None:
        raise Fault("no-value", "A value is `none` here. Test it with `!= none` first.")
    return value


def _filled(items: Items) -> Items:
    if not items:
        raise Fault("no-value", "The collection is empty, so it has no such item.")
    return items


def has_key(mapping: Map, key: Any) -> bool:
    """A key that lacks a field may equal one that hashes otherwise, and comparing them asks for that field."""
    if key.__class__ is str:
        return key in mapping
    return known(key) in mapping or (has_absent(key) and key in tuple(mapping))


def _entry(mapping: Map, key: Any) -> Any:
    if not ((key.__class__ in (str, int) and key in mapping) or has_key(mapping, key)):
        raise Fault("no-value", "The map has no such key. Test it with `in` first.")
    return mapping[key]


def _index(items: Items, position: int) -> int:
    if not 1 <= position <= len(items):
        raise Fault("no-value", f"There is no item {position}: there are {len(items)}, counted from 1.")
    return position - 1


def with_field(record: Items, index: int, value: Any) -> Items:
    return (*record[:index], value, *record[index + 1 :])


def with_entry(mapping: Map, key: Any, value: Any) -> Map:
    return _merged(mapping, Map({known(key): value}))


def _merged(one: Map, other: Map) -> Map:
    both = as_map([*known(one).items(), *known(other).items()])
    _room(len(both))
    return both


def _distinct(items: Items) -> Items:
    """Comparing neighbours asks for the absent input that hashing would take for a difference."""
    found = as_set(items)
    if found and found[0].__class__ in (str, int):
        return found
    return found[:1] + tuple(other for one, other in pairwise(found) if one != other)


def _span(low: int, high: int) -> Items:
    _room(high - low + 1)
    return tuple(range(low, high + 1))


def _repeated(items: Items, times: int) -> Items:
    _room(len(items) * times)
    return items * times if items and times > 0 else ()


def _flatten(collections: Items) -> Items:
    _room(sum(map(len, collections)))
    return tuple(chain.from_iterable(collections))


def _subsets(items: Items) -> Items:
    """Equal items are not told apart, so ten like units make eleven subsets. Smaller ones come first."""
    counts = Counter(as_bag(items))
    _room(math.prod(count + 1 for count in counts.values()))
    runs = [[(item,) * taken for taken in range(count, -1, -1)] for item, count in counts.items()]
    _room(math.prod(map(len, runs)) * len(items) // 40)
    return tuple(sorted((sum(parts, ()) for parts in cartesian(*runs)), key=len))


_BUILTINS: dict[str, Callable[..., Any]] = {
    "abs": abs,
    "as_bag": lambda items: as_bag(map(known, items)),
    "as_map": lambda pairs: as_map((known(key), value) for key, value in pairs),
    "as_set": _distinct,
    "ceil": math.ceil,
    "count": len,
    "digits": lambda number: str(sane(known(number))),
    "drop": lambda items, count: items[max(count, 0) :],
    "entry": _entry,
    "first": lambda items: _filled(items)[0],
    "flatten": _flatten,
    "floor": math.floor,
    "has_key": has_key,
    "item": lambda items, position: items[_index(items, position)],
    "joined": lambda one, other: _flatten((one, other)),
    "keys": tuple,
    "last": lambda items: _filled(items)[-1],
    "max": lambda items: max(_filled(items)),
    "merged": _merged,
    "min": lambda items: min(_filled(items)),
    "ordered": lambda pairs: tuple(item for _, item in sorted(pairs, key=lambda pair: pair[0])),
    "present": _present,
    "repeated": _repeated,
    "reversed": lambda items: items[::-1],
    "span": _span,
    "subsets": _subsets,
    "take": lambda items, count: items[: max(count, 0)],
    "values": lambda mapping: tuple(known(mapping).values()),
    "with_entry": with_entry,
    "with_field": with_field,
    "with_item": lambda items, position, value: with_field(items, _index(items, position), value),
}


def namespace() -> dict[str, Any]:
    named: list[Any] = [dict, id, int, len, max, min, str]
    named += [Absent, Ban, Forbidden, Fraction, Frontier, Map, Needs]
    named += [events.Call, events.Choice, events.Return, events.draw, events.roll]
    named += [agreed, claim, collected, out_of_steps, quotient, sane, undefined]
    return {
        "__builtins__": {},
        "simple_types": (str, int),
        **{each.__name__: each for each in named},
        **{f"builtin_{name}": function for name, function in _BUILTINS.items()},
    }
