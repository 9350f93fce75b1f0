"""The types of the built-in functions. A book's own term of the same name wins, so new ones break no book."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..grammar import nodes as n
from .book import Code
from .geography import MAP_FUNCTIONS, call_map_function, label
from .typed import Scope, Typed, builtin
from .types import ANY, BOOL, HEX, INT, NUMBER, Type, describe, fits

if TYPE_CHECKING:
    from .expressions import Expressions

# How each is called.
FUNCTIONS = {
    "abs": "abs(number)",
    "all": "all(conditions)",
    "any": "any(conditions)",
    "ceil": "ceil(number)",
    "count": "count(items)",
    "distinct": "distinct(items)",
    "drop": "drop(items, count)",
    "first": "first(items)",
    "flatten": "flatten(collections)",
    "floor": "floor(number)",
    "keys": "keys(map)",
    "label": "label(hex) or label(whole number)",
    "last": "last(items)",
    "max": "max(items) or max(one, other, …)",
    "min": "min(items) or min(one, other, …)",
    "reversed": "reversed(items)",
    "stated": "stated(value)",
    "subsets": "subsets(items)",
    "sum": "sum(numbers)",
    "take": "take(items, count)",
    "values": "values(map)",
    **MAP_FUNCTIONS,
}


def call_function(checker: Expressions, node: n.Call, scope: Scope, hint: Type) -> Typed:
    name = node.name.text
    if name in MAP_FUNCTIONS:
        return call_map_function(checker, node, scope)
    match name, node.arguments:
        case "floor" | "ceil", [argument]:
            code = checker.number(argument, scope).code
            is_division = code[:2] == ("arithmetic", "/")
            return Typed(("arithmetic", name, *code[2:]) if is_division else builtin(name, code), INT)
        case "stated", [argument]:
            return Typed(("stated", checker.infer(argument, scope).code), BOOL)
        case "label", [argument]:
            return label(checker, argument, scope)
        case "abs", [argument]:
            code, type = checker.number(argument, scope)
            return Typed(builtin("abs", code), type)
        case "sum" | "any" | "all" | "count", [argument]:
            return _fold(checker, name, argument, scope)
        case "min" | "max", [_, _, *_]:
            codes, type = checker.alike(node.arguments, scope, hint if hint[0] == "enum" else ANY)
            checker.require_order(type, node.place)
            return Typed(("extreme", name, codes), type)
        case "min" | "max" | "first" | "last", [argument]:
            code, (_, item) = checker.items(argument, scope, hint)
            if name in ("min", "max"):
                checker.require_order(item, argument.place)
            return Typed(builtin(name, code), item)
        case "take" | "drop", [argument, count]:
            code, type = checker.items(argument, scope)
            return Typed(builtin(name, code, checker.check(count, INT, scope)), type)
        case "keys" | "distinct", [argument]:
            code, (_, item) = checker.items(argument, scope)
            return Typed(
                code if code[:2] == ("builtin", "keys") and item == HEX else builtin("as_set", code), ("set", item)
            )
        case "reversed", [argument]:
            code, (_, item) = checker.items(argument, scope)
            return Typed(builtin(name, code), ("list", item))
        case "subsets", [argument]:
            code, (_, item) = checker.items(argument, scope)
            return Typed(builtin(name, code), ("list", ("bag", item)))
        case "flatten", [argument]:
            code, (_, inner) = checker.items(argument, scope)
            code = checker.convert(Typed(code, ("list", inner)), ("list", ("list", ANY)), argument.place)
            return Typed(
                builtin(name, code), ("list", inner[1] if fits(inner, ("list", ANY)) and inner != ANY else ANY)
            )
        case "values", [argument]:
            mapping = checker.present(argument, scope)
            code = checker.convert(mapping, ("map", ANY, ANY), argument.place)
            return Typed(builtin(name, code), ("list", mapping.type[2] if mapping.type[0] == "map" else ANY))
    return checker.fail("wrong-arguments", f"Write this as {FUNCTIONS[name]}.", node.place)


def _fold(checker: Expressions, name: str, argument: n.Expression, scope: Scope) -> Typed:
    code, (_, item) = checker.items(argument, scope)
    wanted = {"sum": NUMBER, "count": ANY}.get(name, BOOL)
    if not fits(item, wanted):
        return checker.fail(
            "type-mismatch", f"`{name}` needs items of {describe(wanted)}, not {describe(item)}.", argument.place
        )
    if name == "count" and item == BOOL and isinstance(argument, n.Comprehension):
        message = "`count` counts every item, true or false. Write `count(x for x in … if condition)`."
        return checker.fail("type-mismatch", message, argument.place)
    if code[:2] == ("builtin", "weighed") and code[2][0][0] == "fold":  # whose items are counted, and not kept
        code = code[2][0]
    if code[:2] == ("fold", "list"):
        folded: Code = ("fold", name, *code[2:])
    elif name == "count":
        folded = builtin("count", code)
    else:
        local = checker.fresh("item")
        folded = ("fold", name, ("local", local), [("for", local, code)])
    return Typed(folded, BOOL if wanted == BOOL else NUMBER if name == "sum" and item == NUMBER else INT)
