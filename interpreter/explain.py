"""A trace as plain data: rule numbers, titles, written values and arithmetic."""

from typing import Any

from ..compiler.types import NOTHING, Type
from ..compiler.values.model import Absent, Needs, weight
from ..grammar import limits
from .program import Program
from .tracer import Node, Tracer

Json = dict[str, Any]

_LIGHT = 20  # the parts of a value that is written however many came before it
_CALLS = ("term", "action", "table", "procedure")
_VALUED = ("define", "add", "at least", "at most")
_INFIX = {"+": ("+", 1), "-": ("−", 1), "*": ("×", 2), "/": ("÷", 2), "mod": ("mod", 2)}


def explain(tracer: Tracer, program: Program, root: Node | None = None) -> list[Json]:
    """`root` is a part of the trace, in place of the whole."""
    explainer = _Explainer(program)
    trace = explainer.children(root or tracer.root, tracer.root)
    if tracer.is_cut_short:
        trace.append(_cut("The rest is too long to trace."))
    if explainer.room < 0:
        trace.append(_cut("Some values are too large to trace."))
    return trace


def _cut(text: str) -> Json:
    return {"kind": "cut", "effect": "idle", "text": text, "children": []}


class _Explainer:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.calls: dict[str, int] = {}
        self.depth = 0
        self.room = limits.TRACE_PARTS

    def children(self, node: Node, call: Node) -> list[Json]:
        """A statement that did nothing and asked nothing is left out."""
        if self.depth >= limits.TRACE_DEPTH and node.children:
            return [_cut("The rest is too deep to trace.")]
        self.depth += 1
        described = [self.describe(child, call) for child in node.children if child.effect != "idle" or child.children]
        self.depth -= 1
        kept = [each for each in described if each["effect"] != "idle" or each["children"]]
        return [part for each in kept for part in (each["children"] if each["kind"] == "openly" else [each])]

    def describe(self, node: Node, call: Node) -> Json:
        """`call` is the nearest call around the node."""
        described: Json = {"kind": node.kind, "effect": node.effect, **self.program.citation(node.origin)}
        described |= {key: value for key, value in [("name", node.name), *node.details.items()] if value}
        if node.audience is not None:
            described["known_to"] = node.audience
        if node.type and node.type != NOTHING:
            described |= self.written("value", node.value, node.type)
        if isinstance(node.working, tuple) and (working := _working(node.working)[0]) != str(node.value):
            described["working"] = working
        if node.kind in _CALLS:
            return self.call(node, call, described)
        if node.effect in ("applied", "overridden"):
            described |= self.statement(node, call)
        excepting = [child.origin for child in node.children if (child.kind, child.effect) == ("except", "applied")]
        if by := node.by or excepting:
            described["by"] = self.program.ids(by)
        return described | {"children": self.children(node, call)}

    def call(self, node: Node, caller: Node, described: Json) -> Json:
        """Arguments that the caller passed straight on are left out. A repeated call points to the first."""
        signature = self.program.signatures[str(node.name)]
        arguments: Json = {}
        for parameter, argument in zip(signature["parameters"], node.arguments, strict=False):
            passed_on = isinstance(argument, tuple) and any(argument is each for each in caller.arguments)
            if caller.kind != "root" and not passed_on:
                arguments |= self.written(parameter["name"], argument, parameter["type"])
        described |= {"arguments": arguments} if arguments else {}
        described |= {"principal": True} if self.program.outline.principals.get(described["rule"]) == node.name else {}
        if node.by and (cell := self.program.citation(node.by[0]))["rule"] != described["rule"]:
            described["filled_by"] = cell["rule"]
        if node.default and any(child.kind in _VALUED and child.effect != "idle" for child in node.children):
            described |= self.written("base", node.default[0], signature["type"])
        if node.kind != "procedure" and node.children and node.type and self.fits((node.arguments, node.value), 10):
            key = repr((node.name, node.arguments, node.value, [(each.origin, each.effect) for each in node.children]))
            if key in self.calls:
                return described | {"call": self.calls[key], "repeated": True, "children": []}
            described["call"] = self.calls[key] = len(self.calls) + 1
        return described | {"children": self.children(node, node)}

    def statement(self, node: Node, call: Node) -> Json:
        if node.kind in _VALUED:
            return self.written("value", node.value, self.program.signatures[str(call.name)]["type"])
        if node.kind == "forbid" and node.value:
            return self.written("offender", *node.value)
        if node.kind == "replace":
            return {"kind": node.value[0], "name": node.value[1]}
        return {"text": node.value} if node.kind == "move" else {}

    def fits(self, value: Any, discount: int = 1) -> bool:
        """Whether there is room left for a value. `discount` is for a use that is so much quicker than writing it."""
        most = max(self.room * discount, _LIGHT)
        parts = weight(value, most, limits.SYNTAX_DEPTH + 2) if isinstance(value, tuple | dict) else 0
        self.room -= parts // discount
        return parts <= most

    def written(self, key: str, value: Any, type: Type) -> Json:
        try:
            return {key: self.program.writer.write(value, type)} if self.fits(value) else {}
        except Needs:
            return {}


def _working(working: Any) -> tuple[str, int]:
    """The text, and how tightly it binds."""
    match working:
        case ("+",):
            return "0", 3
        case ("+", only):
            return _working(only)
        case ("floor" | "ceil" as rounding, dividend, divisor):
            return f"{_working(('/', dividend, divisor))[0]} rounded {'down' if rounding == 'floor' else 'up'}", 0
        case ("min" | "max" as name, *operands):
            return f"{name}({', '.join(_working(operand)[0] for operand in operands)})", 3
        case (operator, *operands):
            sign, strength = _INFIX[operator]
            texts = [
                f"({text})" if own < strength + (index > 0 and operator not in "+*") else text
                for index, (text, own) in enumerate(map(_working, operands))
            ]
            return f" {sign} ".join(texts), strength
    if type(working) is Absent:
        return "?", 3
    return str(working), 3 if working >= 0 and working.denominator == 1 else 1
