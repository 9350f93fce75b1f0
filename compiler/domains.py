"""What is certain of a value from how it was declared.

Bounds are checked only on input, so they count only for a value that no rule can have made.
"""

from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from typing import Any

from .book import Code
from .logic import CallGraph, inventory
from .types import ANY, COLLECTIONS, INT, Type, bare, required
from .values.reader import Reader

Scope = Mapping[str, Type]
Bounds = tuple[int | Fraction | None, int | Fraction | None]


class Domains:
    def __init__(self, graph: CallGraph) -> None:
        self.graph, self.book = graph, graph.book
        self.facts = {fact["name"]: fact["type"] for fact in self.book["facts"]}

    @cached_property
    def code(self) -> dict[str, list[tuple[str, Code]]]:
        """What can make a value, by its tag, with the callable that holds it."""
        found: dict[str, list[tuple[str, Code]]] = {tag: [] for tag in ("list", "builtin", "set", "call", "do")}
        for name, whole in self.graph.callables.items():
            for each in inventory(whole).tagged(*found):
                found[each[0]].append((name, each))
        return found

    def value(self, constant: Code) -> Any:
        return Reader(self.book["kinds"]).read(constant[1], constant[2])

    def scope(self, name: str) -> dict[str, Type]:
        """Its parameters, and the dice that it rolls and then leaves alone."""
        whole = self.graph.callables[name]
        scope = {
            each["name"]: each["type"] if self.is_passed_on(name, index, ()) else bare(each["type"])
            for index, each in enumerate(whole["parameters"])
        }
        writes = [each for each in inventory(whole).tagged("let", "assign", "roll", "choose", "draw", "do") if each[3:]]
        for write in writes:
            scope.pop(write[2], None)
            if write[0] == "roll" and write[3][0] == "const" and sum(each[2] == write[2] for each in writes) == 1:
                scope[write[2]] = ("bounded", INT, write[3][1], write[3][1] * write[4])
        return scope

    def is_passed_on(self, name: str, index: int, path: tuple[str, ...]) -> bool:
        """Whether a parameter only ever gets input that was checked against its own bounds."""
        type = self.graph.callables[name]["parameters"][index]["type"]
        if type == bare(type):
            return True
        for caller, arguments in self._calls.get(name, ()):
            own = [(("local", each["name"]), each["type"]) for each in self.graph.callables[caller]["parameters"]]
            if caller in path or caller in self.book["procedures"] or (arguments[index], type) not in own:
                return False
            if not self.is_passed_on(caller, own.index((arguments[index], type)), (*path, name)):
                return False
        return True

    def type_of(self, code: Code, scope: Scope) -> Type:
        match code:
            case ("local", name):
                return scope.get(name, ANY)
            case ("fact" | "entry" as tag, name, *_):
                type = self.facts[name][2] if tag == "entry" else self.facts[name]
                return bare(type) if (name,) in self._facts_set else type
            case ("field", record, index) if (whole := required(self.type_of(record, scope)))[0] == "record":
                fields = self.book["kinds"][whole[1]]["fields"]
                type = fields[index]["type"]
                return bare(type) if type != bare(type) and self.is_built(len(fields), index) else type
            case ("builtin", "present", [operand]):
                return required(self.type_of(operand, scope))
            case ("builtin", "count", _) | ("fold", "count", _, _):
                return ("bounded", INT, 0, None)
            case ("call", name, _) if name not in self.book["actions"]:
                return bare(self.graph.callables[name]["type"])
        return ANY

    def item_of(self, source: Code, scope: Scope) -> Type:
        type = self.type_of(source, scope)
        return type[1] if type[0] in COLLECTIONS else ANY

    def is_built(self, size: int, index: int) -> bool:
        """Whether some rule might set this field of a record of this size. Code does not say which kind it builds."""
        return size in self._sizes_built or index in self._fields_set

    @cached_property
    def _calls(self) -> dict[str, list[tuple[str, list[Code]]]]:
        """By callee: the caller and the arguments."""
        found: dict[str, list[tuple[str, list[Code]]]] = {}
        for caller, each in self.code["call"]:
            found.setdefault(each[1], []).append((caller, each[2]))
        for caller, each in self.code["do"]:
            if each[4:]:
                found.setdefault(each[3], []).append((caller, each[4]))
        return found

    @cached_property
    def _facts_set(self) -> set[Code]:
        return {each[2:3] for _, each in self.code["set"] if isinstance(each[1], int)}

    @cached_property
    def _sizes_built(self) -> set[int]:
        return {len(each[1]) for _, each in self.code["list"] if isinstance(each[1], list)}

    @cached_property
    def _fields_set(self) -> set[int]:
        return {each[2][1][1] for _, each in self.code["builtin"] if each[1] == "with_field"}

    def bounds(self, type: Type) -> Bounds:
        match type:
            case ("bounded", inner, *ends):
                low, high = (
                    whole if end is None else self.value(("const", end, inner))
                    for end, whole in zip(ends, self.bounds(inner), strict=True)
                )
                return low, high
            case ("enum", name):
                return 0, len(self.book["kinds"][name]["values"]) - 1
        return (0, 1) if type == ("bool",) else (None, None)
