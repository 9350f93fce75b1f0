"""What the compiler gathers about secrets: who can hold one, what is revealed, and which procedures deal in them."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ..grammar import nodes as n
from .book import Kinds
from .logic import closure
from .types import NOTHING, Type, bare, describe
from .values.spelling import usual_words

if TYPE_CHECKING:
    from .symbols import Symbols


class Secrets:
    def __init__(self) -> None:
        self.sides: set[str] = set()
        self.reveals: dict[str, list[Type]] = {}  # the type at each place that reveals the name
        self.procedures: set[str] = set()  # that hold such a statement themselves

    def add_sides(self, type: Type, kinds: Kinds) -> None:
        if bare(type)[0] == "enum":
            self.sides.update(usual_words(kinds[bare(type)[1]]))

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


def declare_views(symbols: "Symbols") -> None:
    """The terms that facts are `seen through` and that kinds are `played by`, once the callables are known."""
    report = symbols.report
    for report.owner, node in symbols.edition.statements(n.Fact):
        if (word := node.seen_through) and (fact := symbols.facts.get(node.name.text)):
            if not (types := _taken_and_given(symbols, word)):
                continue
            if node.secret_to:
                report.add("wrong-target", "A fact is secret, or is seen through a term, but not both.", word.place)
            elif types[0][0] != "enum" or types[1] != bare(fact["type"]):
                message = f"`{word.text}` must take a side, and give {describe(bare(fact['type']))}."
                report.add("wrong-target", message, word.place)
            else:
                fact["seen_through"] = word.text
                symbols.secrets.add_sides(types[0], symbols.kinds)
    for report.owner, kind in symbols.edition.statements(n.Kind):
        if (word := kind.played_by) and (types := _taken_and_given(symbols, word)):
            if types[0] != ("enum", kind.name.text) or types[1][0] != "enum":
                message = f"`{word.text}` must take one of the values of {kind.name.text}, and give a side."
                report.add("wrong-target", message, word.place)
            else:
                symbols.kinds[kind.name.text]["played_by"] = word.text


def _taken_and_given(symbols: "Symbols", word: n.Word) -> tuple[Type, Type] | None:
    if not (term := symbols.target(word, "term")):
        return None
    return bare(term.parameters[0]["type"]) if len(term.parameters) == 1 else NOTHING, bare(term.type)
