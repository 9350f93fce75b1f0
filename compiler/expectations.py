"""Type-checks the `expect` lines of an example."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from typing import cast

from ..grammar import nodes as n
from ..grammar.diagnostics import Place
from .book import Code
from .checks.references import Catalogue
from .expressions import Expressions
from .operators import comparison
from .symbols import Symbols
from .typed import FAILED, Scope, Typed, builtin
from .types import ANY, BOOL, NUMBER, Type, bare, join, required

STATUSES = {
    "forbidden": "forbidden",
    "conflict": "conflict",
    "error": "error",
    "permitted": "answered",
    "answered": "answered",
}


@dataclass(frozen=True)
class Expectation:
    place: Place
    text: str
    form: str  # holds, status, needs, fired, not fired or steps
    subject: str | None = None
    words: Sequence[str] = ()  # a status and rule ids, what is needed, or steps
    condition: Code | None = None
    shown: Typed | None = None  # what to report if the condition fails


class Expectations(Expressions):
    """Here a bare name asks that term, action or procedure about the given situation."""

    def __init__(self, symbols: Symbols) -> None:
        super().__init__(symbols, None)
        self.subjects: list[str] = []
        self.reveals: list[str] = []
        self.chances: list[str] = []
        self.outcome: Scope | None = None  # inside chance(…)

    def expectation(self, node: n.Node, scope: Scope) -> Expectation:
        head = node.place, self.report.wording(node.place).partition(" but printed ")[0]
        match node:
            case n.ExpectListed(what="steps"):
                return Expectation(*head, "steps", words=[word.text for word in node.names])
            case n.ExpectListed():
                return Expectation(*head, node.what, words=self.rules(node.names))
            case n.ExpectNeeds():
                if self.symbols.target(node.subject, "term", "action", "procedure", "table"):
                    self.ask(node.subject.text)
                return Expectation(*head, "needs", node.subject.text, [node.needs])
            case n.ExpectThat(condition=n.Binary(left=n.Name(text=name), operator="==", right=n.Name(text=status))) if (
                self.is_status(name, status)
            ):
                self.ask(name)
                return Expectation(*head, "status", name, [STATUSES[status], *self.rules(node.by)])
        assert isinstance(node, n.ExpectThat)
        if node.by:
            self.fail("misplaced", "`by` follows `== forbidden` or `== conflict`.", node.by[0].place)
        if isinstance(node.condition, n.Binary) and node.condition.operator in ("==", "!=", "<", "<=", ">", ">="):
            condition, left = comparison(self, node.condition, scope)
            return Expectation(*head, "holds", condition=condition.code, shown=left)
        return Expectation(*head, "holds", condition=self.check(node.condition, BOOL, scope))

    def is_status(self, name: str, word: str) -> bool:
        signature = self.symbols.signatures.get(name)
        if not signature or word not in STATUSES:
            return False
        type = required(bare(signature.type))
        return not (type[0] == "enum" and type[1] in self.symbols.enums_with.get(word, ()))

    def rules(self, words: n.Words) -> list[str]:
        catalogue = Catalogue(self.symbols.edition, self.report)
        return [catalogue.check(word, stale=False) for word in words]

    def ask(self, name: str) -> None:
        if name not in self.subjects:
            self.subjects.append(name)

    def bare_callable(self, node: n.Name, scope: Scope) -> Typed:
        type = bare(self.symbols.signatures[node.text].type)
        if self.outcome is not None:
            return self.outcome.setdefault(node.text, Typed(("local", f"outcome of {node.text}"), type))
        self.ask(node.text)
        return Typed(("local", f"answer to {node.text}"), type)

    def revealed(self, node: n.Call) -> Typed:
        reveals = self.symbols.secrets.reveals
        match node.arguments:
            case [n.Name(text="result")] if self.subjects and "result" in reveals:
                self.reveals.append("result")
                return Typed(
                    ("local", "revealed result"), ("list", bare(self.symbols.signatures[self.subjects[0]].type))
                )
            case [n.Name(text=name)] if name in reveals:
                type = reduce(lambda one, other: one and join(one, other), reveals[name], cast(Type | None, ANY))
                if not type:
                    return self.fail("type-mismatch", f"`{name}` is revealed with different types.", node.place)
                self.reveals.append(name)
                return Typed(("local", f"revealed {name}"), ("list", type))
            case [n.Name(text=name, place=place)]:
                self.report.unknown("unknown-name", f"No rule reveals `{name}`.", name, place, reveals)
                return FAILED
        return self.fail("wrong-arguments", "Write this as revealed(name).", node.place)

    def call(self, node: n.Call, scope: Scope, hint: Type) -> Typed:
        if node.name.text == "revealed" and "revealed" not in self.symbols.signatures:
            return self.revealed(node)
        if node.name.text != "chance" or "chance" in self.symbols.signatures:
            return super().call(node, scope, hint)
        outer, outcome = self.outcome, Scope()
        self.outcome = outcome
        condition = self.check(node.arguments[0], BOOL, scope) if len(node.arguments) == 1 else FAILED.code
        self.outcome = outer
        if len(outcome) != 1:
            return self.fail(
                "wrong-arguments", "`chance` takes a condition on one procedure: chance(fight == taken).", node.place
            )
        ((name, value),) = outcome.items()
        self.chances.append(name)
        odds = ("local", f"odds of {name}")
        return Typed(
            ("fold", "sum", builtin("entry", odds, value.code), [("for", value.code[1], odds), ("if", condition)]),
            NUMBER,
        )
