"""Collects what the tracing build does, as a tree of raw values. explain.py turns it into data."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ..compiler.book import Callable
from ..compiler.types import Type
from .tables import Cell

_MOST_NODES = 100_000


class Glimpse:
    """A reading of a fact that is seen through a term. What it hid from a side is worked out only for a view."""

    def __init__(self, fact: int, facts: tuple[Any, ...]) -> None:
        self.fact, self.facts = fact, facts


class Node:
    """A call, a statement of another rule, a step or an input."""

    name: str | None = None
    arguments: tuple[Any, ...] = ()
    value: Any = None
    type: Type | None = None  # None until there is a value
    working: Any = None
    default: Sequence[Any] = ()  # a term's value before its adds and limits, unless a `define` won
    by: Sequence[int] = ()  # the origins that overrode it
    unmet: tuple[str | None, Any] | None = None  # a false condition and its inputs, or None and what it needs
    audience: str | None = None  # the one side that learns of it
    secrets: frozenset[str | Glimpse] = frozenset()  # whose it read

    def __init__(self, kind: str, origin: int, effect: str) -> None:
        self.kind, self.origin = kind, origin
        self.effect = effect  # applied, idle, excepted or overridden
        self.children: list[Node] = []
        self.details: dict[str, Any] = {}

    def descendants(self, into_calls: bool = True) -> "Iterator[Node]":
        for child in self.children:
            yield child
            if into_calls or child.kind != "procedure":
                yield from child.descendants(into_calls)


class Tracer:
    def __init__(self, signatures: Mapping[str, Callable]) -> None:
        self.signatures = signatures
        self.root = Node("root", 0, "applied")
        self.path = [self.root]
        self.size = 0
        self.steps: list[str] = []
        self.reveals: list[tuple[str, Any]] = []
        self.prompt: tuple[str, tuple[Any, ...]] = "", ()  # the block that made the last request, and its locals
        self._glimpses: dict[int, Glimpse] = {}  # the latest of each fact

    @property
    def depth(self) -> int:
        return len(self.path)

    @property
    def is_cut_short(self) -> bool:
        return self.size > _MOST_NODES

    def open(self, kind: str, origin: int, effect: str = "idle") -> Node:
        node = Node(kind, origin, effect)
        self.size += 1
        if not self.is_cut_short:
            self.path[-1].children.append(node)
        self.path.append(node)
        return node

    def close(self, count: int = 1) -> None:
        del self.path[-count:]

    def unwind(self, depth: int) -> None:
        del self.path[depth:]

    def call(self, name: str, arguments: tuple[Any, ...]) -> None:
        signature = self.signatures[name]
        node = self.open(signature["form"], signature["origin"], "applied")
        node.name, node.arguments = name, arguments

    def default(self, value: Any) -> None:
        self.path[-1].default = (value,)

    def answer(self, value: Any, working: Any) -> None:
        node = self.path.pop()
        node.value, node.working = not value if node.kind == "action" else value, working
        node.type = self.signatures[str(node.name)]["type"]

    def cell(self, cell: Cell, is_given: bool) -> None:
        node = self.path[-1]
        source = "given" if is_given and cell.source in ("unknown", "reconstructed") else cell.source
        node.details |= {"cell": cell.name, "source": source, "basis": cell.basis if source != "given" else None}
        node.by = [cell.origin]

    def step(self, origin: int, name: str, title: str | None, manual: bool) -> None:
        node = self.open("step", origin, "applied")
        node.name, node.details = name, {"text": title, "manual": manual}
        self.steps.append(name)

    def note(self, kind: str, origin: int, name: str | None, value: Any, type: Type | None, **details: Any) -> Node:
        node = self.open(kind, origin, "applied")
        node.name, node.value, node.type, node.details = name, value, type, details
        self.close()
        return node

    def glimpse(self, fact: int, facts: tuple[Any, ...]) -> Glimpse:
        if fact not in self._glimpses or self._glimpses[fact].facts is not facts:
            self._glimpses[fact] = Glimpse(fact, facts)
        return self._glimpses[fact]

    def read_secret(self, holder: str | Glimpse) -> None:
        for node in reversed(self.path):
            if holder in node.secrets:
                return
            node.secrets |= {holder}

    def apply(self, origin: int, value: Any, working: Any) -> None:
        node = next(node for node in reversed(self.path) if node.origin == origin)
        node.effect, node.value, node.working = "applied", value, working

    def excepted(self) -> None:
        self.path[-1].effect = "excepted"

    def bind(self, origin: int, bound: Any) -> None:
        for node in self.path[-1].children:
            if node.origin == origin:
                node.effect, node.value = "applied", bound

    def reopen(self, origin: int) -> None:
        siblings = reversed(self.path[-1].children)
        self.path.append(next((node for node in siblings if node.origin == origin), Node("replace", origin, "idle")))

    def overridden(self, trial: "Tracer", by: Sequence[int]) -> None:
        """Adds a statement that would have applied. One that its overrider read as `normal` has applied."""
        node = trial.root.children[0]
        within = [child for sibling in self.path[-1].children if sibling.origin in by for child in sibling.children]
        if node.effect == "applied" and not any(child.origin == node.origin for child in within):
            node.effect, node.by, node.children, node.working = "overridden", by, [], None
            self.path[-1].children.append(node)
