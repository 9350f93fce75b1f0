"""What a roll or a draw can give, and in how many ways."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import islice
from math import comb
from typing import Any

from ..grammar import limits
from .events import Draw, Roll
from .signals import Fault


def too_many_states(origin: int) -> Fault:
    message = "There are too many states for exact odds: estimate them with --samples 2000."
    return Fault("too-many-states", message, origin)


def chances(event: Roll | Draw) -> Iterator[tuple[Any, int]]:
    if isinstance(event, Draw):
        return _draws(event)
    if event.dice * event.sides > limits.ODDS_FACES:
        raise too_many_states(event.origin)
    return enumerate(_ways(event.dice, event.sides), event.dice)


@cache
def _ways(dice: int, sides: int) -> list[int]:
    """To roll each total, from the lowest."""
    if not dice:
        return [1]
    fewer = _ways(dice - 1, sides)
    return [sum(fewer[max(total - sides + 1, 0) : total + 1]) for total in range(len(fewer) + sides - 1)]


def _draws(event: Draw) -> Iterator[tuple[tuple[Any, ...], int]]:
    """Hands that all lead to one state would meet no other limit."""
    hands = _hands(list(Counter(event.pool).items()), event.size)
    yield from islice(hands, limits.ODDS_STEPS // max(event.size, 1))
    if next(hands, None):
        raise too_many_states(event.origin)


def _hands(pool: list[tuple[Any, int]], size: int) -> Iterator[tuple[tuple[Any, ...], int]]:
    """Each bag that can be drawn, with the number of ways to draw it."""
    if size == 0:
        yield (), 1
        return
    left = sum(count for _, count in pool)
    for index, (item, count) in enumerate(pool):
        left -= count
        for taken in range(max(size - left, 1), min(count, size) + 1):
            for rest, ways in _hands(pool[index + 1 :], size - taken):
                yield (item,) * taken + rest, comb(count, taken) * ways
