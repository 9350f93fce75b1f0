"""Tells when conditions certainly cannot hold together. Whatever it does not understand, it takes to be possible."""

import math
from fractions import Fraction
from typing import Any, NamedTuple

from .book import Code, Guard
from .domains import Domains, Scope
from .typed import TRUE
from .types import ANY, BOOL, INT, Type, bare

_MOST_BRANCHES = 2_000
_NEGATED = {"==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}
_MIRRORED = {"==": "==", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}

Claim = tuple[Code, bool]  # a condition, and whether it is to hold


class _Range(NamedTuple):
    """What is still open to one expression. An end is a number and whether it is itself ruled out."""

    is_whole: bool
    low: tuple[Any, bool]
    high: tuple[Any, bool]
    equals: tuple[Any, ...] = ()
    differs: tuple[Any, ...] = ()

    def narrowed(self, operator: str, value: Any) -> "_Range":
        if operator in ("==", "!="):
            equals, differs = ((value,), ()) if operator == "==" else ((), (value,))
            return self._replace(equals=self.equals + equals, differs=self.differs + differs)
        if not isinstance(value, int | Fraction):
            return self
        if operator[0] == ">":
            return self._replace(low=max(self.low, (value, operator == ">")))
        return self._replace(high=min(self.high, (value, operator == "<"), key=lambda end: (end[0], not end[1])))

    def admits(self, value: Any) -> bool:
        (low, above), (high, below) = self.low, self.high
        is_outside = isinstance(value, int | Fraction) and (
            value < low or value > high or (above and value == low) or (below and value == high)
        )
        return not is_outside and value not in self.differs

    def is_empty(self) -> bool:
        low, high = self.low[0], self.high[0]
        if self.equals:
            return any(each != self.equals[0] for each in self.equals) or not self.admits(self.equals[0])
        if self.is_whole and -math.inf < low and high < math.inf and high - low <= len(self.differs) + 2:
            return not any(map(self.admits, range(math.ceil(low), math.floor(high) + 1)))
        return bool(low > high or (low == high and not self.admits(low)))


def is_live(guard: Guard) -> Code:
    """Its condition holds, and none of its exceptions is live."""
    code = guard["when"]
    for each in guard["exceptions"]:
        code = ("and", code, ("not", is_live(each)))
    return code


def is_impossible(domains: Domains, scope: Scope, *conditions: Code) -> bool:
    return not _Solver(domains, scope).is_possible([(each, True) for each in conditions], {})


class _Solver:
    def __init__(self, domains: Domains, scope: Scope) -> None:
        self.domains, self.scope, self.branches = domains, dict(scope), 0

    def is_possible(self, claims: list[Claim], ranges: dict[str, _Range]) -> bool:
        """Takes in the claims that leave no choice, and then tries each side of one that does."""
        claims, ranges, forks = claims[:], dict(ranges), list[Claim]()
        while claims:
            code, wanted = claims.pop()
            match self.simplified(code):
                case ("const", bool(value), _):
                    if value != wanted:
                        return False
                case ("not", operand):
                    claims.append((operand, not wanted))
                case ("and" | "or" as word, left, right):
                    if (word == "and") == wanted:
                        claims += [(left, wanted), (right, wanted)]
                    else:
                        forks.append(((word, left, right), wanted))
                case atom:
                    if (wanted and not self.has_item(atom, ranges)) or not self.narrow(
                        ranges, *self.bound(atom, wanted)
                    ):
                        return False
        self.branches += 1
        if not forks or self.branches > _MOST_BRANCHES or len(forks) > 100:
            return True
        (_, *sides), wanted = forks.pop()
        return any(self.is_possible([*forks, (side, wanted)], ranges) for side in sides)

    def simplified(self, code: Code) -> Code:
        match code:
            case ("compare", "==" | "!=" as operator, ("const", _, _) as left, ("const", _, _) as right):
                return ("const", (self.domains.value(left) == self.domains.value(right)) == (operator == "=="), BOOL)
            case ("compare", "in", item, ("builtin", "span", [low, high])) if self.is_whole(item):
                return ("and", ("compare", ">=", item, low), ("compare", "<=", item, high))
            case ("compare", "in", item, ("list", [first, *others])) if len(others) < 50:
                equal = ("compare", "==", item, first)
                return ("or", equal, ("compare", "in", item, ("list", others))) if others else self.simplified(equal)
        return code

    def is_whole(self, code: Code) -> bool:
        return bare(self.domains.type_of(code, self.scope)) == INT

    def has_item(self, atom: Code, ranges: dict[str, _Range]) -> bool:
        """`any` needs an item that meets its condition."""
        if atom[:2] != ("fold", "any"):
            return True
        inner = _Solver(self.domains, self.scope)
        inner.scope |= {each[1]: self.domains.item_of(each[2], self.scope) for each in atom[3] if each[0] == "for"}
        return inner.is_possible([(atom[2], True), *((each[1], True) for each in atom[3] if each[0] == "if")], ranges)

    def bound(self, atom: Code, wanted: bool) -> tuple[str, Type, str, Any]:
        """An expression, its type, and how it must compare with a constant."""
        if atom[0] != "compare" or atom[1] == "in":
            is_collection = atom[0] in ("call", "builtin", "local")  # an action's bans are tested for being empty
            return repr(atom), ANY if is_collection else BOOL, "!=" if wanted else "==", False
        _, operator, left, right = atom
        operator = operator if wanted else _NEGATED[operator]
        if left[0] == "const" or (right[0] != "const" and repr(left) > repr(right)):
            operator, left, right = _MIRRORED[operator], right, left
        if left[0] == "const":
            return repr(atom), self.exactly(self.domains.value(left)), operator, self.domains.value(right)
        if right[0] != "const":
            return repr([left, right]), ("bounded", INT, 0, 0) if left == right else ANY, operator, 0
        return repr(left), self.domains.type_of(left, self.scope), operator, self.domains.value(right)

    def exactly(self, value: Any) -> Type:
        return ("bounded", INT, value, value) if value.__class__ is int else ANY

    def narrow(self, ranges: dict[str, _Range], subject: str, type: Type, operator: str, value: Any) -> bool:
        if subject not in ranges:
            low, high = self.domains.bounds(type)
            ends = (-math.inf if low is None else low, False), (math.inf if high is None else high, False)
            ranges[subject] = _Range(bare(type)[0] in ("int", "enum", "bool"), *ends)
        ranges[subject] = ranges[subject].narrowed(operator, value)
        return not ranges[subject].is_empty()


def all_of(conditions: list[Code]) -> Code:
    return ("and", conditions[0], all_of(conditions[1:])) if conditions[1:] else conditions[0] if conditions else TRUE
