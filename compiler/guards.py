"""Which statement gives way to which: `except` and `overrides`."""

from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from ..grammar import nodes as n
from ..grammar.diagnostics import listing
from .book import Guard
from .edition import Owner
from .expressions import Expressions
from .sources import natural
from .symbols import Symbols
from .typed import TRUE, Scope, parameter_scope


class Contender(NamedTuple):
    owner: Owner
    node: n.Node
    outranks: n.Words


class Guards:
    """The exceptions aimed at one term, action or procedure."""

    def __init__(self, symbols: Symbols, name: str, exceptions: list[tuple[Owner, n.Except]]) -> None:
        self.symbols, self.report, self.name, self.exceptions = symbols, symbols.report, name, exceptions
        self.checker = Expressions(symbols, name)
        self.matched: set[n.Word] = set()

    def guard(
        self, owner: Owner, node: n.Node, when: n.Expression | None, scope: Scope, chain: tuple[n.Node, ...] = ()
    ) -> Guard:
        """An exception is checked in the scope of each statement that it covers. Leaves the report at `owner`."""
        exceptions = []
        for other_owner, other in self.exceptions:
            words = [word for word in other.rules if self.covers(word, owner)]
            if not words or (isinstance(node, n.Except) and other_owner == owner):
                continue
            self.matched.update(words)
            if other in chain or len(chain) > 10:
                self.report.owner = other_owner
                message = f"{other_owner.rule} and {owner.rule} except each other, directly or not."
                self.report.add("cycle", message, other.place, related=[node.place])
            else:
                exceptions.append(self.guard(other_owner, other, other.when, scope, (*chain, other)))
        self.report.owner = owner
        guard = Guard(
            origin=self.report.origin(node.place), when=self.checker.condition(when, scope), exceptions=exceptions
        )
        if when and guard["when"] is not TRUE:
            self.symbols.conditions[id(guard["when"])] = when, scope
        return guard

    def covers(self, word: n.Word, owner: Owner) -> bool:
        edition = self.symbols.edition
        return edition.is_under(owner, edition.resolve(word.text))

    def report_idle(self) -> None:
        signature = self.symbols.signatures[self.name]
        for self.report.owner, exception in self.exceptions:
            for word in exception.rules:
                if word not in self.matched:
                    self.report_miss(word, f"has no statement on `{self.name}` to except")
            if signature.form == "term" and self.matched.isdisjoint(exception.rules):
                self.checker.condition(exception.when, parameter_scope(signature.parameters))

    def report_miss(self, word: n.Word, problem: str) -> None:
        """A rule that another layer has removed or rewritten leaves nothing to aim at, and that is no mistake."""
        edition = self.symbols.edition
        id = edition.resolve(word.text)
        piece = edition.pieces.get(id)
        amended = piece and piece.owner.layer not in (None, self.report.owner.layer)
        ruling = edition.rulings.get(id)
        if (
            (piece or (ruling and not ruling.superseded_by))
            and not amended
            and not any(id in edition.lineage(each) for each in edition.repealed)
        ):
            self.report.unknown("wrong-target", f"{id} {problem}.", self.name, word.place, [])

    def ranked(self, contenders: Sequence[Contender], default: Owner | None = None) -> list[tuple[int, list[int]]]:
        """Each contender's index, with all those that it outranks, and before them. Ties go by rule id, never by
        file order."""
        beats: dict[int, set[int]] = {}
        for index, (self.report.owner, _, outranks) in enumerate(contenders):
            beats[index] = set()
            for word in outranks:
                named = {
                    other for other, each in enumerate(contenders) if other != index and self.covers(word, each.owner)
                }
                if not named and not (default and self.covers(word, default)):
                    self.report_miss(word, f"has no such statement on `{self.name}`")
                beats[index] |= named
        try:
            for index in TopologicalSorter(beats).static_order():
                beats[index] = beats[index].union(*(beats[other] for other in beats[index]))
        except CycleError as error:
            cycle = [contenders[index] for index in error.args[1][1:]]
            self.report.owner = cycle[0].owner
            message = f"{listing(sorted(str(each.owner.rule) for each in cycle), 'and')} each claim to outrank another."
            self.report.add("cycle", message, cycle[0].node.place, related=[each.node.place for each in cycle[1:]])
            beats = {index: set() for index in beats}
        order = sorted(beats, key=lambda index: (-len(beats[index]), by_rule(contenders[index])))
        return [(index, sorted(beats[index])) for index in order]


def by_rule(statement: tuple[Owner, n.Node, *tuple[object, ...]]) -> tuple[bool, list[tuple[int, str]], int]:
    """An order that does not depend on which file a statement is in."""
    owner, node, *_ = statement
    return bool(owner.layer), natural(owner.rule or ""), node.place.line
