"""A Book as Python: one piece of code for each callable, which leaves its function in `entry`."""

import ast
from collections.abc import Sequence
from graphlib import TopologicalSorter
from types import CodeType
from typing import Any, NamedTuple

from ...compiler.book import Book, Callable, Code, callables, place_of
from ...compiler.logic import inventory
from ...grammar.diagnostics import Diagnostic, RulewrightError
from ..linking import Generated
from ..signals import GENERATED_FILE
from .expressions import Expressions
from .procedures import generate_procedure
from .quote import Body, Py
from .terms import generate_action, generate_table, generate_term
from .unit import Probes, Unit

_GENERATORS: dict[str, Any] = {
    "term": generate_term,
    "action": generate_action,
    "table": generate_table,
    "procedure": generate_procedure,
}


class _Made(NamedTuple):
    code: CodeType
    cost: int
    facts: dict[str, int]
    whole: Callable  # held, so that nothing else gets its id


class Generator:
    def __init__(
        self,
        book: Book,
        tracing: bool,
        probes: Probes | None = None,
        switched: bool = False,
        generated: Generated | None = None,
    ) -> None:
        self.unit, self.callables = Unit(book, tracing, probes, switched), callables(book)
        self.done: dict[str, CodeType] = {}
        self.generated = {} if generated is None else generated

    def codes(self, wanted: str) -> dict[str, CodeType]:
        """Of one callable, and of all that it can reach."""
        reached, calls = [wanted], dict[str, list[str]]()
        for name in reached:
            if name not in calls:
                calls[name] = inventory(self.callables[name]).callees
                reached += calls[name]
        # A term's callees come first, so that it knows what they cost.
        pure = {
            name: [each for each in called if self.callables[each]["form"] != "procedure"]
            for name, called in calls.items()
            if name not in self.done
        }
        for name in TopologicalSorter(pure).static_order():
            if name not in self.done:
                self.done[name] = self.shared(name, pure[name])
        return {name: self.done[name] for name in calls}

    def shared(self, name: str, called: list[str]) -> CodeType:
        """Another edition's code, if that has the very same callable."""
        unit, whole = self.unit, self.callables[name]
        key = id(whole), unit.tracing, unit.switched, unit.board_terms.memory(name), *map(unit.costs.get, called)
        if key not in self.generated or not self.generated[key].facts.items() <= unit.facts.every.items():
            self.generated[key] = _Made(self.generate(name), unit.costs.get(name, 1), unit.facts.used, whole)
        made: _Made = self.generated[key]
        unit.costs[name] = made.cost
        return made.code

    def generate(self, name: str) -> CodeType:
        unit = self.unit
        unit.begin(unit.entries[name])
        try:
            _GENERATORS[self.callables[name]["form"]](unit, name, self.callables[name])
            return self.finish(unit.entries[name], GENERATED_FILE)
        except (SyntaxError, RecursionError) as error:  # Python nests at most twenty loops
            origin = unit.book["origins"][(getattr(error, "lineno", None) or unit.origin + 1) - 1]
            place = place_of(origin)
            message = "This is nested too deeply. Move a part of it to a term of its own."
            raise RulewrightError(Diagnostic("too-deep", message, place, rule=origin["rule"])) from None

    def formulas(self, names: Sequence[str], formulas: Sequence[Code]) -> CodeType:
        """Free-standing expressions over the locals `names`. Their `entry` is a tuple of functions."""
        unit, entries = self.unit, list[Py]()
        unit.begin("formulas")
        for formula in formulas:
            expressions, name, body = Expressions(unit), unit.fresh("formula"), Body()
            parameters = [expressions.write(each) for each in names]
            value = expressions.value(formula, body)
            unit.body += unit.function(name, parameters, body + unit.statements("return VALUE", VALUE=value))
            entries.append(name)
        return self.finish(unit.tuple_of(entries), "<example>")

    def finish(self, entry: Py, file: str) -> CodeType:
        return compile(
            ast.Module(self.unit.body + self.unit.statements("entry = ENTRY", ENTRY=entry), []), file, "exec"
        )
