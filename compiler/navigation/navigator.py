"""From a place in a file to what it names, and back."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property

from ...grammar import nodes as n
from ...grammar.diagnostics import Place
from ...grammar.layout import passage
from ..compile import Compiled
from ..sources import Source
from ..typed import Inferred
from ..values.spelling import fold
from .declarations import Declarations, Description
from .mentions import Mention, Symbol
from .name_mentions import NameFinder
from .rule_mentions import rule_mentions


class Navigator:
    def __init__(self, edition: Compiled, others: Callable[[], Iterable[Compiled]]) -> None:
        """The other editions explain the statements that this one has replaced or lacks, and are compiled only then."""
        self.symbols, self.main, self._compile_others = edition.symbols, Declarations(edition), others
        self.sources = self.symbols.edition.sources.by_path

    @cached_property
    def _others(self) -> list[Declarations]:
        return [Declarations(each) for each in self._compile_others()]

    def editions(self) -> Iterator[Declarations]:
        yield self.main
        yield from self._others

    def inferred(self, node: n.Node) -> Inferred | None:
        return next(filter(None, (each.inferred.get(node) for each in self.editions())), None)

    def at(self, place: Place) -> list[Mention]:
        """More than one only where a statement that is not in force leaves a name ambiguous."""
        if not (source := self.sources.get(place.file)):
            return []
        found = [each for each in rule_mentions(source, self.symbols) if each.covers(place)]
        if found:
            return [min(found, key=lambda each: each.length)]
        around = [node for node in _statements(source.syntax.nodes) if node.place.line <= place.line][-1:]
        names = list(self._names(source, around))
        types = {each.symbol: each.type for each in names if each.type}
        found = [each._replace(type=each.type or types.get(each.symbol)) for each in names if each.covers(place)]
        return [each for each in found if each.place == max(other.place for other in found)]

    def describe(self, mention: Mention) -> Description | None:
        return next(filter(None, (edition.describe(mention) for edition in self.editions())), None)

    def definition(self, symbol: Symbol) -> Mention | None:
        """A rule as it is in force: its replacement, if it has one, or the statement that repeals it."""
        if symbol.space == "rule":
            edition, id = self.symbols.edition, symbol.name
            ruling = edition.rulings.get(id)
            if piece := edition.pieces.get(id) or (ruling and ruling.piece) or edition.repealed.get(id):
                heading = rule_mentions(self.sources[piece.place.file], self.symbols)
                return next((each for each in heading if each.place.line == piece.place.line), None)
            return next((each for each in self.references(symbol) if each.declares), None)
        if isinstance(symbol.within, Place):
            return Mention(symbol, symbol.within, len(symbol.name), True)
        words = (each.declared[symbol].word for each in self.editions() if symbol in each.declared)
        return next((Mention(symbol, word.place, len(word.text), True) for word in words), None)

    def references(self, symbol: Symbol) -> Iterator[Mention]:
        """In every file of the book, whichever layers are selected."""
        declaration = self.main.declared.get(symbol)
        node = declaration and declaration.node
        words = [fold(word) for word in [symbol.name, *(node.spellings if isinstance(node, n.EnumValue) else ())]]
        for source in self.sources.values():
            if symbol.space == "rule":
                found = rule_mentions(source, self.symbols)
            else:
                found = self._names(
                    source, [each for each in _statements(source.syntax.nodes) if _has(source, each, words)]
                )
            yield from sorted({each for each in found if each.symbol == symbol}, key=lambda each: each.place)

    def _names(self, source: Source, statements: list[n.Node]) -> Iterator[Mention]:
        for statement in statements:
            yield from NameFinder(source, self.symbols, self.inferred).visit(statement, {})


def _statements(nodes: Sequence[n.Node]) -> Iterator[n.Node]:
    for node in nodes:
        if isinstance(node, n.Rule | n.Ruling | n.Replace):
            yield from _statements(node.body)
        else:
            yield node


def _has(source: Source, statement: n.Node, words: list[str]) -> bool:
    """A quick test that spares most statements from being resolved."""
    span = passage(source.lines, statement.place.line - 1)
    text = " ".join(source.lines[span.start : span.stop]).lower()
    return any(all(part in text for part in word.split("_")) for word in words)
