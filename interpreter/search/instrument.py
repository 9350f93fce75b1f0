"""Rewrites a Book's code so that each condition reports what it compared. The ordinary generator then runs it."""

import ast
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from ...compiler.book import Code, Guard
from ...compiler.logic import CallGraph, fingerprint, is_code, is_statement
from ...compiler.typed import TRUE, builtin
from ...compiler.types import INT, NUMBER
from ..generate.procedures import generate_procedure
from ..generate.quote import Identifier
from ..generate.terms import generate_action, generate_table, generate_term
from ..generate.unit import Unit
from ..library import namespace
from ..signals import GENERATED_FILE


class Site(NamedTuple):
    """A place where two values are compared. `operator` is `holds` where one is tested for truth."""

    operator: str
    origin: int
    within: str
    shape: str  # the same in another edition, if the condition is


class Watch(NamedTuple):
    """What a search wants to see of an edition, beyond its conditions."""

    origins: frozenset[int]  # these statements can be switched off, and report the value that they act on
    lures: Mapping[str, list[tuple[int, Code]]]  # by callable: conditions worth meeting, each with an origin
    fallbacks: Mapping[str, Code]  # by term: what stands in for its default when that is switched off


class Build:
    """The instrumented functions of one edition, each generated when a question first needs it."""

    def __init__(self, graph: CallGraph, watch: Watch, hooks: Mapping[str, Callable[..., Any]]) -> None:
        self.graph, self.watch = graph, watch
        self.unit = Unit(graph.book, tracing=False)
        self.unit.is_plain = False
        self.names = namespace() | dict(hooks)
        self.entries: dict[str, Callable[..., Any]] = {}
        self.sites: list[Site] = []
        self.shapes: set[str] = set()
        self.within, self.origin = "", 0

    def prepare(self, question: str) -> None:
        if names := [name for name in self.graph.reached(question) if name not in self.entries]:
            for name in names:
                self.generate(name, self.graph.callables[name])
            exec(compile(ast.Module(self.unit.body, []), GENERATED_FILE, "exec"), self.names)
            self.unit.body = []
            self.entries |= {name: self.names[self.unit.entries[name]] for name in names}

    def generate(self, name: str, whole: Any) -> None:
        self.within, self.origin = name, whole["origin"]
        lures = [self.at(origin, self.test, lure) for origin, lure in self.watch.lures.get(name, [])]
        match whole["form"]:
            case "table":
                entries, helper = self.unit.entries, self.helper(name, "cells")
                own, entries[name] = entries[name], entries[helper]  # it looks its cells up by its name
                generate_table(self.unit, name, whole)
                entries[name] = own
                arguments = _arguments(whole)
                found = builtin("derived", ("call", helper, arguments), *arguments)
                self.wrapper(name, whole, _after(lures, found))
            case "term":
                self.term(name, whole, lures)
            case "action":
                generate_action(self.unit, name, whole | {"forbids": self.code(whole["forbids"])})
            case _:
                generate_procedure(self.unit, name, whole | {key: self.code(whole[key]) for key in ("body", "after")})

    def helper(self, name: str, role: str) -> str:
        self.unit.entries[f"{name} {role}"] = Identifier(f"{self.unit.entries[name]}_{role}")
        return f"{name} {role}"

    def wrapper(self, name: str, whole: Any, default: Code, **limits: Any) -> None:
        bare: Any = {"default": default, "defines": [], "adds": [], "least": [], "most": []}
        generate_term(self.unit, name, whole | bare | limits)

    def term(self, name: str, term: Any, lures: list[Code]) -> None:
        """A watched limit is compared with the value that it bounds, which a helper term computes."""
        default = self.code(term["default"])
        if default and name in self.watch.fallbacks:
            default = ("if", self.is_on(term["origin"]), default, self.watch.fallbacks[name])
        inner = {"default": default, "defines": self.code(term["defines"]), "adds": self.code(term["adds"])}
        limits = {side: self.code(term[side]) for side in ("least", "most")}
        watched = [each for side in limits.values() for each in side if each["origin"] in self.watch.origins]
        if not watched and not lures:
            generate_term(self.unit, name, term | inner | limits)
            return
        generate_term(self.unit, self.helper(name, "unlimited"), term | inner | {"least": [], "most": []})
        unlimited = ("call", f"{name} unlimited", _arguments(term))
        for limit in watched:
            self.origin = limit["origin"]
            limit["value"] = _after([self.observed("<", unlimited, limit["value"], unlimited)], limit["value"])
        self.wrapper(name, term, _after(lures, unlimited), **limits)

    def at(self, origin: int, rewrite: Callable[[Any], Any], code: Any) -> Any:
        outer, self.origin = self.origin, origin
        rewritten = rewrite(code)
        self.origin = outer
        return rewritten

    def code(self, part: Any) -> Any:
        if isinstance(part, dict) and "exceptions" in part:
            return self.at(part["origin"], self.guard, part)
        if isinstance(part, dict):
            return {key: self.code(each) for key, each in part.items()}
        if is_code(part):
            return (
                self.at(part[1], self.statement, part) if is_statement(part) and _has_origin(part) else self.value(part)
            )
        return part.__class__(map(self.code, part)) if isinstance(part, list | tuple) else part

    def guard(self, guard: Guard) -> Any:
        rewritten = {key: self.test(guard["when"]) if key == "when" else self.code(each) for key, each in guard.items()}
        if guard["origin"] in self.watch.origins:
            rewritten["when"] = ("and", self.is_on(guard["origin"]), rewritten["when"])
        return rewritten

    def is_on(self, origin: int) -> Code:
        return builtin("is_on", ("const", origin, INT))

    def statement(self, code: Code) -> Code:
        tag, origin, *rest = code
        if tag in ("if", "require"):
            return (tag, origin, self.test(rest[0]), *map(self.code, rest[1:]))
        return (tag, origin, *map(self.code, rest))

    def value(self, code: Code) -> Code:
        match code:
            case ("const", _, type):
                return builtin("derived", code) if type == NUMBER else code
            case ("compare", "in", item, ("builtin", "span", [low, high])):
                return self.value(("and", ("compare", ">=", item, low), ("compare", "<=", item, high)))
            case ("compare", operator, left, right):
                return self.observed(operator, self.value(left), self.value(right), code)
            case ("and" | "or" | "not" as tag, *operands) if all(map(is_code, operands)):
                return (tag, *map(self.test, operands))
            case ("if", condition, *branches) if is_code(condition):
                return ("if", self.test(condition), *map(self.code, branches))
            case ("extreme", name, [left, right]):
                return self.observed(name, self.value(left), self.value(right), code)
            case ("fold", "any" | "all" as name, element, loops):
                return ("fold", name, self.test(element), self.code(loops))
            case ("for", str(local), source):
                return ("for", local, builtin("visited", self.value(source)))
            case ("builtin", name, [first, *others]) if name not in ("with_field", "present", "floor", "ceil", "abs"):
                return builtin(name, builtin("visited", self.value(first)), *map(self.visit, others))
        return tuple(map(self.code, code))

    def visit(self, code: Code) -> Code:
        return code if code[0] == "const" else builtin("visited", self.value(code))

    def test(self, code: Code) -> Code:
        if code[0] in ("compare", "and", "or", "not", "const", "within"):
            return self.value(code)
        return self.observed("holds", self.value(code), TRUE, code)

    def observed(self, operator: str, left: Code, right: Code, written: Code) -> Code:
        self.sites.append(Site(operator, self.origin, self.within, f"{self.within} {fingerprint(written)}"))
        self.shapes.add(self.sites[-1].shape)
        return builtin("observe", builtin("enter", ("const", len(self.sites) - 1, INT)), left, right)


def _has_origin(code: Code) -> bool:
    """A type or a binding may start with the same word as a statement."""
    return len(code) > 1 and isinstance(code[1], int)


def _arguments(whole: Any) -> list[Code]:
    return [("local", each["name"]) for each in whole["parameters"]]


def _after(lures: list[Code], value: Code) -> Code:
    return ("where", [("lure#", each) for each in lures], value) if lures else value
