"""The ways in which a comparison can come out, and how far a run was from each."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from ...compiler.values.model import Needs
from .probe import Reading
from .taint import untainted

_MOST_MEMBERS = 12
_EQUALITIES = ("==", "!=", "holds", "in")


class Gap(NamedTuple):
    """How far a left side lies above a right. Values that are not numbers lie 1 apart, or 0."""

    key: int
    left: Any
    right: Any
    size: Any  # a number
    is_ordered: bool

    @property
    def outcome(self) -> int:
        """Less, equal or greater as -1, 0 or 1. Where order is beside the point, 1 stands for unequal."""
        return int((self.size > 0) - (self.size < 0) if self.is_ordered else self.size != 0)

    def distance(self, wanted: int) -> Any:
        return abs(self.size - wanted) or 1


def gaps_of(reading: Reading) -> Iterator[Gap]:
    """A test for membership is also a test for each member."""
    key, site, left, right = reading[:4]
    if site.operator == "holds":
        yield Gap(key, left, True, reading.truth - 1, False)
    elif site.operator == "in":
        yield Gap(key, left, right, reading.truth - 1, False)
        for position, member in zip(range(_MOST_MEMBERS), right, strict=False):
            yield Gap(hash((key, position)), left, member, _difference(left, member, False), False)
    else:
        is_ordered = site.operator not in _EQUALITIES
        yield Gap(key, left, right, _difference(left, right, is_ordered), is_ordered)


def _difference(left: Any, right: Any, is_ordered: bool) -> Any:
    if isinstance(left, int) and isinstance(right, int):
        return int.__sub__(left, right)
    if isinstance(left, int | Fraction) and isinstance(right, int | Fraction):
        return untainted(left) - untainted(right)
    try:
        return 0 if left == right else -1 if is_ordered and left < right else 1
    except Needs:
        return 1
