"""A thing that a book names, and a place that names it."""

from typing import NamedTuple

from ...grammar import nodes as n
from ...grammar.diagnostics import Place
from ..types import Type

BINDERS = (n.Let, n.Roll, n.Draw, n.Choose, n.ForEach)  # the statements that declare a local


class Symbol(NamedTuple):
    space: str  # rule, value (a fact or anything callable), function, kind, member, period, step or local
    name: str
    within: str | Place | None = None  # a member's kind, a step's procedure, or where a local is declared


class Mention(NamedTuple):
    symbol: Symbol
    place: Place
    length: int
    declares: bool = False
    type: Type | None = None  # of a local

    def covers(self, place: Place) -> bool:
        """A cursor just after a word is still on it."""
        return place.line == self.place.line and 0 <= place.column - self.place.column <= self.length
