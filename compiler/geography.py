"""The types of what rules can ask of a map: a hex's fields, geometry, and searches for routes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..grammar import nodes as n
from ..grammar.diagnostics import Place
from .book import Code
from .typed import FAILED, Scope, Typed, builtin
from .types import ANY, BOOL, COLLECTIONS, HEX, INT, TEXT, Type, required

if TYPE_CHECKING:
    from .expressions import Expressions

_HEXES: Type = ("set", HEX)
# Each function's parameters and result. That of `hexside` is the book's own kind.
_SIGNATURES: dict[str, tuple[dict[str, Type], Type]] = {
    "adjacent": ({"hex": HEX, "other": HEX}, BOOL),
    "distance": ({"hex": HEX, "other": HEX}, INT),
    "hexes": ({}, _HEXES),
    "hexes_within": ({"hex": HEX, "distance": INT}, _HEXES),
    "hexside": ({"hex": HEX, "other": HEX}, ANY),
    "links": ({"hex": HEX}, ("map", HEX, INT)),
    "neighbours": ({"hex": HEX}, _HEXES),
}
MAP_FUNCTIONS = {name: f"{name}({', '.join(parameters)})" for name, (parameters, _) in _SIGNATURES.items()}


def call_map_function(checker: Expressions, node: n.Call, scope: Scope) -> Typed:
    name, declared = node.name.text, checker.symbols.map
    parameters, type = _SIGNATURES[name]
    if not declared or (name == "hexside" and not declared["hexside"]):
        return _undeclared(checker, node.place)
    if len(node.arguments) != len(parameters):
        return checker.fail("wrong-arguments", f"Write this as {MAP_FUNCTIONS[name]}.", node.place)
    arguments = [checker.check(*pair, scope) for pair in zip(node.arguments, parameters.values(), strict=True)]
    return Typed(_board(name, *arguments), ("record", declared["hexside"]) if name == "hexside" else type)


def ground_of(checker: Expressions, hex: Code, place: Place) -> Typed:
    declared = checker.symbols.map
    return Typed(_board("ground", hex), ("record", declared["hex"])) if declared else _undeclared(checker, place)


def label(checker: Expressions, node: n.Expression, scope: Scope) -> Typed:
    """A hex by its place's name if it has one, or a number in digits."""
    value = checker.present(node, scope, HEX)
    if value.type != HEX:
        return Typed(builtin("digits", checker.convert(value, INT, node.place)), TEXT)
    return Typed(_board("label", value.code), TEXT) if checker.symbols.map else _undeclared(checker, node.place)


def search(checker: Expressions, node: n.Search, scope: Scope, hint: Type) -> Typed:
    """`reach` gives the least cost of each place, and `route` the places on a cheapest way to its goal."""
    wanted = required(hint)
    starts = checker.items(node.starts.source, scope, wanted[1] if wanted[0] in (*COLLECTIONS, "map") else ANY)
    place = starts.type[1]
    here, there = checker.fresh(node.starts.name.text), checker.fresh(node.steps.name.text)
    leaving = scope | {node.starts.name.text: Typed(("local", here), place)}
    arriving = {node.steps.name.text: Typed(("local", there), place)}
    steps = checker.convert(checker.items(node.steps.source, leaving, place), ("list", place), node.steps.place)
    if (node.goal is None) != (node.keyword == "reach"):
        message = "A `route` ends with `until CONDITION`, and a `reach` does not."
        return checker.fail("wrong-arguments", message, node.place)
    code = (
        "search",
        (here, starts.code),
        (there, steps),
        checker.condition(node.condition, leaving | arriving),
        node.cost and checker.check(node.cost, INT, leaving | arriving),
        node.most and checker.check(node.most, INT, scope),
        node.goal and checker.check(node.goal, BOOL, scope | arriving),
    )
    return Typed(code, ("list", place) if node.goal else ("map", place, INT))


def _board(name: str, *arguments: Code) -> Code:
    """It mentions the fact, so that whatever asks which facts a rule reads learns of the map."""
    return ("board", name, ("fact", "map"), list(arguments))


def _undeclared(checker: Expressions, place: Place) -> Typed:
    if "map" not in checker.report.lost_words:
        checker.fail("no-map", "This needs a `map` declaration, with the kinds of its hexes and hexsides.", place)
    return FAILED
