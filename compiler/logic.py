"""Reading a Book's code: what calls what, which statements are guarded, and when two pieces of code are alike."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any

from .book import Book, Code, Guard, callables
from .identity import by_identity

_FRESH_LOCAL = re.compile(r"#\d+")
_STATEMENTS = {"let", "assign", "set", "end", "do", "return", "reveal", "openly", "roll", "draw", "choose", "require"}
_STATEMENTS |= {"permit", "repeat", "break", "step", "hook", "fire", "claim", "claim_changes", "replace", "move"}
_LEAVES = {"const", "local", "field"}  # most of the code, and never looked for
_BODIES = ("default", "defines", "adds", "least", "most", "forbids", "body", "after")


def is_statement(code: Code) -> bool:
    return code[0] in _STATEMENTS or (code[0] == "if" and len(code) == 5)


def is_code(part: Any) -> bool:
    return isinstance(part, tuple) and bool(part) and isinstance(part[0], str)


def parts(whole: Any) -> Iterator[Any]:
    """Every expression, statement and guard within, outermost first. A constant's data is not code."""
    waiting = [whole]
    while waiting:
        part = waiting.pop()
        if (shape := part.__class__) is str or shape is int:  # most are, and these tests are the quickest
            continue
        if isinstance(part, tuple):
            if part and isinstance(part[0], str):
                yield part
                if part[0] == "const" and len(part) == 3:
                    continue
            waiting += part[::-1]
        elif isinstance(part, list):
            waiting += part[::-1]
        elif isinstance(part, dict):
            yield part
            waiting += reversed(part.values())


def tagged(whole: Any, *tags: str) -> Iterator[Code]:
    return (part for part in parts(whole) if isinstance(part, tuple) and part[0] in tags)


def guards_in(whole: Any) -> Iterator[Guard]:
    return (part for part in parts(whole) if isinstance(part, dict) and "exceptions" in part)  # type: ignore[misc]


def body_of(callable: Any) -> list[Any]:
    return [callable[key] for key in _BODIES if callable.get(key)]


def fingerprint(code: Any) -> str:
    """Equal for expressions that differ only in the names that the compiler made up."""
    return _FRESH_LOCAL.sub("#", repr(code))


class Inventory:
    """What one walk over a callable finds. Editions that share the callable share the walk."""

    def __init__(self, callable: Any) -> None:
        found = list(parts(body_of(callable)))
        self._codes = [each for each in found if each.__class__ is tuple and each[0] not in _LEAVES]
        self._tags = frozenset(each[0] for each in self._codes)
        self.guards: list[Any] = [each for each in found if each.__class__ is dict and "exceptions" in each]
        self.uses = self.tagged("call", "do", "permit", "fact", "entry", "set", "end")
        self.callees = names_called(self.uses)

    def tagged(self, *tags: str) -> list[Code]:
        return [] if self._tags.isdisjoint(tags) else [each for each in self._codes if each[0] in tags]


inventory = by_identity(Inventory)


class CallGraph:
    def __init__(self, book: Book) -> None:
        self.book, self.callables = book, callables(book)
        self.questions = [name for name, each in self.callables.items() if each["question"]]
        self._reached: dict[str, list[str]] = {}
        self._uses = {name: inventory(each).uses for name, each in self.callables.items()}

    @cached_property
    def callees(self) -> dict[str, list[str]]:
        return {name: inventory(each).callees for name, each in self.callables.items()}

    @cached_property
    def callers(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {name: [] for name in self.callees}
        for name, called in self.callees.items():
            for callee in called:
                found[callee].append(name)
        return found

    def reached(self, name: str) -> list[str]:
        """All that it can run, itself last, and each term after those that it calls."""
        if name not in self._reached:
            self._reached[name] = _callees_first([name], self.callees)
        return self._reached[name]

    def size(self, name: str) -> int:
        """How many callables it can run, itself among them."""
        return self._masks[name].bit_count()

    @cached_property
    def _masks(self) -> dict[str, int]:
        """What each can run, with a bit for each callable. Only procedures that call each other take more rounds."""
        order = _callees_first(self.callables, self.callees)
        masks, earlier = {name: 1 << index for index, name in enumerate(order)}, None
        while masks != earlier:
            earlier = masks.copy()
            for name in order:
                for callee in self.callees[name]:
                    masks[name] |= masks[callee]
        return masks

    def facts(self, name: str) -> set[str]:
        """Those that it can read or change."""
        found = set()
        for use in (use for each in self.reached(name) for use in self._uses[each]):
            match use:
                case ("fact", str(fact)) | ("entry", str(fact), _) | ("set", int(), fact, _, _):
                    found.add(fact)
                case ("end", int(), _, expiring):
                    found.update(expiring)
        return found

    def gates(self, question: str) -> list[str]:
        """The actions that say whether its situation can arise in play: those on the same parameters that a
        procedure requires before it gets to the question."""
        own = {(each["name"], each["type"]) for each in self.callables[question]["parameters"]}
        leading = closure([question], self.callers) - {question}
        required = (
            use[2][1]
            for name in self.book["procedures"]
            if name in leading
            for use in self._uses[name]
            if use[0] == "permit" and use in self.book["procedures"][name]["body"] + self._opening_steps(name)
        )
        return [
            action
            for action in dict.fromkeys(required)
            if (wanted := self.callables[action]["parameters"])
            and all((each["name"], each["type"]) in own for each in wanted)
            and action != question
        ]

    def _opening_steps(self, procedure: str) -> list[Code]:
        return [inner for each in self.book["procedures"][procedure]["body"] if each[0] == "step" for inner in each[5]]


def _callees_first(names: Iterable[str], edges: Mapping[str, Iterable[str]]) -> list[str]:
    """The names and all that they lead to, each as a depth-first walk leaves it."""
    order, seen, path = [], set(), [("", iter(names))]
    while path:
        for name in path[-1][1]:
            if name not in seen:
                seen.add(name)
                path.append((name, iter(edges[name])))
                break
        else:
            order.append(path.pop()[0])
    return order[:-1]


def closure(names: Iterable[str], edges: Mapping[Any, Iterable[str]]) -> set[str]:
    """The names, and all that they lead to."""
    found = set(names)
    waiting = list(found)
    while waiting:
        for name in edges.get(waiting.pop(), ()):
            if name not in found:
                found.add(name)
                waiting.append(name)
    return found


def names_called(uses: Iterable[Code]) -> list[str]:
    names = (use[1] if use[0] == "call" else use[3] for use in uses if (use[0], len(use)) in (("call", 3), ("do", 5)))
    return list(dict.fromkeys(names))


def callees(whole: Any) -> list[str]:
    return names_called(tagged(whole, "call", "do"))
