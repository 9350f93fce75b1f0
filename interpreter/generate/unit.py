"""What all the generated functions of one build share."""

import ast
from fractions import Fraction
from itertools import count
from typing import Any

from ...compiler.book import Book, callables
from ...compiler.conditions import Conjunct
from ...compiler.types import Type
from ...compiler.values.model import Absent, Map
from ...compiler.values.reader import Reader
from ...compiler.values.spelling import fold
from .board_terms import BoardTerms
from .quote import Body, Hole, Identifier, Py, Quoter

Probes = dict[int, list[Conjunct]]  # by the identity of a condition's code


class FactIndexes:
    """Notes which it was asked for: code suits another edition only if those facts stand where they do here."""

    def __init__(self, book: Book) -> None:
        self.every = {fact["name"]: index for index, fact in enumerate(book["facts"])}
        self.used: dict[str, int] = {}

    def __getitem__(self, name: str) -> int:
        return self.used.setdefault(name, self.every[name])


class Unit(Quoter):
    def __init__(self, book: Book, tracing: bool, probes: Probes | None = None, switched: bool = False) -> None:
        """`probes` are conditions to take apart when they fail. If `switched`, each statement asks `is_on`."""
        super().__init__()
        self.book, self.tracing = book, tracing
        self.probes, self.switched = probes or {}, switched
        self.is_plain = not (tracing or switched)  # only then may values outlast a run
        self.body: Body = []
        self.entries = {name: Identifier(f"entry_{name.encode().hex()}") for name in callables(book)}
        self.facts = FactIndexes(book)
        self.costs: dict[str, int] = {}  # the steps that a call takes without paying for them itself
        self.board_terms = BoardTerms(book)
        self.amended = _amended_fields(book)
        self._serials, self._owner = count(), ""

    def begin(self, owner: str) -> None:
        """Names then depend on their owner alone, so code from different runs can share one namespace."""
        self.body, self._serials, self._owner = [], count(), f"_of_{owner}"
        self.facts.used = {}

    def fresh(self, stem: str) -> Identifier:
        return Identifier(f"{stem}{next(self._serials)}{self._owner}")

    def traced(self, template: str, **holes: Hole) -> Body:
        """Statements for the tracing build alone."""
        return self.statements(template, **holes) if self.tracing else []

    def constant(self, data: Any, type: Type) -> Py:
        literal = self.literal(Reader(self.book["kinds"]).read(data, type))
        if not isinstance(literal, ast.AST):
            return literal
        name = self.fresh("constant")
        self.body += self.statements("NAME = LITERAL", NAME=name, LITERAL=literal)
        return name

    def literal(self, value: Any) -> Py:
        match value:
            case Fraction():
                return self.expression("Fraction(TOP, BOTTOM)", TOP=value.numerator, BOTTOM=value.denominator)
            case Map():
                return self.expression("Map(PAIRS)", PAIRS=self.literal(tuple(value.items())))
            case Absent():
                return self.expression("Absent(PATH)", PATH=value.path)
            case tuple():
                return self.tuple_of([self.literal(item) for item in value])
        plain: Py = value
        return plain

    def tuple_of(self, items: list[Py]) -> Py:
        if any(isinstance(item, ast.AST | Identifier) for item in items):
            return self.expression("(ITEMS,)", ITEMS=items)
        return tuple(items)


def _amended_fields(book: Book) -> set[tuple[str, int]]:
    """Those of a hex and of a hexside that a layer has set somewhere on the map."""
    if not (declared := book["map"]):
        return set()
    columns = {column for each in declared["amendments"] for column in each["data"]}
    return {
        (part, index)
        for part, kind in (("ground", declared["hex"]), ("hexside", declared["hexside"]))
        for index, field in enumerate(book["kinds"][kind]["fields"] if kind else ())
        if fold(field["name"]) in columns
    }
