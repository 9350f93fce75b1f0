"""What the compiler gathers about secrets: who can hold one, what is revealed, and which procedures deal in them."""

from collections.abc import Iterable

from .book import Kinds
from .logic import closure
from .types import Type, bare
from .values.spelling import enum_word


class Secrets:
    def __init__(self) -> None:
        self.sides: set[str] = set()
        self.reveals: dict[str, list[Type]] = {}  # the type at each place that reveals the name
        self.procedures: set[str] = set()  # that hold such a statement themselves

    def add_sides(self, type: Type, kinds: Kinds) -> None:
        if bare(type)[0] == "enum":
            kind = kinds[bare(type)[1]]
            self.sides.update(enum_word(kind, index) for index in range(len(kind["values"])))

    def adopt(self, other: "Secrets") -> None:
        self.sides |= other.sides
        self.procedures |= other.procedures
        for name, types in other.reveals.items():
            self.reveals.setdefault(name, []).extend(types)

    def secretive(self, calls: Iterable[tuple[str | None, str]]) -> list[str]:
        """Also every procedure that calls one of them."""
        callers: dict[str, list[str]] = {}
        for caller, callee in calls:
            callers.setdefault(callee, []).extend([caller] if caller else [])
        return sorted(closure(self.procedures, callers))
