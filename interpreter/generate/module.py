"""A whole Book as one Python module. Its `entries` maps the name of each callable to its function."""

import ast
from collections.abc import Iterator, Sequence
from graphlib import TopologicalSorter
from types import CodeType
from typing import Any

from ...compiler.book import Book, Code
from ...grammar.diagnostics import Diagnostic, Place, RulewrightError
from ..signals import GENERATED_FILE
from .expressions import Expressions
from .procedures import generate_procedure
from .quote import Body
from .terms import generate_action, generate_table, generate_term
from .unit import Probes, Unit


def generate(book: Book, tracing: bool, probes: Probes | None = None, switched: bool = False) -> CodeType:
    unit = Unit(book, tracing, probes, switched)
    pure = {**book["terms"], **book["actions"]}
    try:
        for name, table in book["tables"].items():
            generate_table(unit, name, table)
        # Callees come first, so that each caller knows what they cost.
        for name in TopologicalSorter({name: _callees(each) for name, each in pure.items()}).static_order():
            if name in book["terms"]:
                generate_term(unit, name, book["terms"][name])
            elif name in book["actions"]:
                generate_action(unit, name, book["actions"][name])
        for name, procedure in book["procedures"].items():
            generate_procedure(unit, name, procedure)
        entries = [unit.tuple_of([name, entry]) for name, entry in unit.entries.items()]
        unit.body += unit.statements("entries = dict((PAIRS,))", PAIRS=entries)
        return compile(ast.Module(unit.body, []), GENERATED_FILE, "exec")
    except (SyntaxError, RecursionError) as error:  # Python nests at most twenty loops
        origin = book["origins"][(getattr(error, "lineno", None) or unit.origin + 1) - 1]
        place = Place(origin["file"], origin["line"], origin["column"])
        message = "This is nested too deeply. Move a part of it to a term of its own."
        raise RulewrightError(Diagnostic("too-deep", message, place, rule=origin["rule"])) from None


def generate_formulas(book: Book, names: Sequence[str], formulas: Sequence[Code]) -> CodeType:
    """Free-standing expressions over the locals `names`, as `entries` by position. They call the Book's module."""
    unit = Unit(book, tracing=False)
    entries = []
    for position, formula in enumerate(formulas):
        expressions, name, body = Expressions(unit), unit.fresh("formula"), Body()
        parameters = [expressions.write(each) for each in names]
        value = expressions.value(formula, body)
        unit.body += unit.function(name, parameters, body + unit.statements("return VALUE", VALUE=value))
        entries.append(unit.tuple_of([position, name]))
    unit.body += unit.statements("entries = dict((PAIRS,))", PAIRS=entries)
    return compile(ast.Module(unit.body, []), "<example>", "exec")


def _callees(part: Any) -> Iterator[str]:
    if isinstance(part, tuple) and part[:1] == ("call",):
        yield part[1]
    if isinstance(part, dict | list | tuple):
        for each in part.values() if isinstance(part, dict) else part:
            yield from _callees(each)
