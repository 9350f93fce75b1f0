"""The types of the binary operators."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..grammar import nodes as n
from .growth import compared
from .typed import Scope, Typed, builtin
from .types import ANY, BOOL, COLLECTIONS, HEX, INT, NUMBER, Type, describe, holds_hex, join, required

if TYPE_CHECKING:
    from .expressions import Expressions


def binary(checker: Expressions, node: n.Binary, scope: Scope, hint: Type) -> Typed:
    match node.operator:
        case "and" | "or":
            left, right = (checker.check(side, BOOL, scope) for side in (node.left, node.right))
            return Typed((node.operator, left, right), BOOL)
        case "..":
            left, right = (checker.check(side, INT, scope) for side in (node.left, node.right))
            return Typed(builtin("span", left, right), ("set", INT))
        case "in":
            return _membership(checker, node, scope)
        case "==" | "!=" | "<" | "<=" | ">" | ">=":
            return comparison(checker, node, scope)[0]
    return _arithmetic(checker, node, scope, hint)


def comparison(checker: Expressions, node: n.Binary, scope: Scope) -> tuple[Typed, Typed]:
    """The comparison, and its left side."""
    (left, right), type = checker.alike([node.left, node.right], scope)
    if node.operator in ("==", "!="):
        code = ("compare", node.operator, compared(left, right, type, checker.symbols.kinds), right)
        return Typed(code, BOOL), Typed(left, type)
    if type[0] == "optional":
        left, right, type = builtin("present", left), builtin("present", right), type[1]
    if type[0] in COLLECTIONS and node.operator in ("<=", ">="):
        part, whole = (left, right) if node.operator == "<=" else (right, left)
        return Typed(("not", builtin("without", part, whole)), BOOL), Typed(left, type)
    checker.require_order(type, node.place)
    return Typed(("compare", node.operator, left, right), BOOL), Typed(left, type)


def _membership(checker: Expressions, node: n.Binary, scope: Scope) -> Typed:
    if checker.leaning(node.left, scope) > checker.leaning(node.right, scope):
        items = checker.items(node.right, scope)
        item = checker.infer(node.left, scope, items.type[1])
    else:
        item = checker.infer(node.left, scope)
        items = checker.items(node.right, scope, item.type)
    if not join(item.type, items.type[1]):
        message = f"This is {describe(item.type)}, which cannot be in a {describe(items.type)}."
        checker.fail("type-mismatch", message, node.left.place)
    # A board's sets are large, and its searches test them at every step.
    if items.code[:2] == ("builtin", "keys") and holds_hex(items.type, checker.symbols.kinds):
        return Typed(builtin("has_key", items.code[2][0], item.code), BOOL)
    if items.type in (("set", HEX), ("bag", HEX)) and item.type == HEX:
        return Typed(builtin("has_hex", items.code, item.code), BOOL)
    return Typed(("compare", "in", item.code, items.code), BOOL)


def _arithmetic(checker: Expressions, node: n.Binary, scope: Scope, hint: Type) -> Typed:
    operator = node.operator
    left = checker.present(node.left, scope, hint if required(hint)[0] in (*COLLECTIONS, "map") else ANY)
    if left.type[0] in COLLECTIONS and operator == "*":
        repeated = builtin("repeated", left.code, checker.check(node.right, INT, scope))
        return Typed(repeated, ("list", left.type[1]))
    if left.type[0] in COLLECTIONS and operator in "+-":
        right = checker.items(node.right, scope, left.type[1])
        type = (left.type[0], join(left.type[1], right.type[1]) or left.type[1])
        other = checker.convert(right, ("list", type[1]), node.right.place)
        if operator == "-":
            return Typed(builtin("without", left.code, other), type)
        joined = builtin("joined", left.code, other)
        return Typed(joined if type[0] == "list" else builtin(f"as_{type[0]}", joined), type)
    if left.type[0] == "map" and operator == "+":
        right = checker.present(node.right, scope, left.type)
        type = join(left.type, right.type) or left.type
        return Typed(builtin("merged", left.code, checker.convert(right, type, node.right.place)), type)
    if left.type == ANY:
        checker.infer(node.right, scope)
        return checker.untyped(node.left.place)
    wanted = INT if operator == "mod" else NUMBER
    right = checker.present(node.right, scope)
    codes = checker.convert(left, wanted, node.left.place), checker.convert(right, wanted, node.right.place)
    if right.type not in (INT, NUMBER) or left.type not in (INT, NUMBER):
        return checker.untyped(node.right.place)
    exact = operator != "/" and left.type == right.type == INT
    return Typed(("arithmetic", operator, *codes), INT if exact else NUMBER)
