"""Examples: where each is at home, and what it expects in a given edition."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import reduce
from typing import Any, NamedTuple, cast

from ..grammar import nodes as n
from ..grammar.data import Document, parse_data
from ..grammar.diagnostics import Diagnostic, Place, RulewrightError
from ..grammar.example_data import as_yaml
from ..grammar.walking import words_in
from .book import Code, Slot
from .checks.references import Catalogue
from .edition import Owner
from .expressions import Expressions
from .operators import comparison
from .report import Report
from .selection import Selected, bases, date_of, stacked
from .sources import Sources
from .symbols import Symbols
from .typed import FAILED, Scope, Typed, builtin, parameter_scope
from .types import ANY, BOOL, NUMBER, Type, bare, join, required
from .values.reader import Reader
from .values.situation import INPUT_KEYS, slots_named
from .values.spelling import fold

STATUSES = {
    "forbidden": "forbidden",
    "conflict": "conflict",
    "error": "error",
    "permitted": "answered",
    "answered": "answered",
}


class Found(NamedTuple):
    owner: Owner
    node: n.Example
    home: tuple[str, ...]  # the layers of its home edition


@dataclass(frozen=True)
class Expectation:
    place: Place
    text: str
    form: str  # holds, status, needs, fired, not fired or steps
    subject: str | None = None
    words: Sequence[str] = ()  # a status and rule ids, what is needed, or steps
    condition: Code | None = None
    shown: Typed | None = None  # what to report if the condition fails


@dataclass
class Example:
    title: str
    owner: Owner
    place: Place
    situation: dict[str, Any] = field(default_factory=dict)
    parameters: list[Slot] = field(default_factory=list)  # those given
    subjects: list[str] = field(default_factory=list)  # to be asked, in order
    reveals: list[str] = field(default_factory=list)  # the names whose revealed values are wanted
    chances: list[str] = field(default_factory=list)  # whose odds are wanted
    expectations: list[Expectation] = field(default_factory=list)


def find_examples(sources: Sources, selection: list[Selected]) -> Iterator[Found]:
    """Those of the printed book and the selected layers, even under rules that are no longer in force."""
    for file in sources.printed:
        yield from _within(file.syntax.nodes, Owner(), ())
    below: list[Selected] = []
    for selected in stacked(selection):
        layer = selected.layer
        lower = [each.written for each in below if layer.kind != "errata" or each.layer.name in bases(layer, sources)]
        for file in layer.files if selected.includes_loose_statements() else ():
            yield from _within(file.syntax.nodes, Owner(layer=layer.name), (*lower, selected.written))
        for ruling in filter(selected.includes, layer.rulings):
            date, id = date_of(ruling, layer), ruling.id.text
            short_lived = any(
                old.text == id and date_of(other, layer) == date for other in layer.rulings for old in other.supersedes
            )
            home = f"{layer.name}@{id if short_lived else date}" if date or short_lived else layer.name
            yield from _within(ruling.body, Owner(id, id, layer.name), (*lower, home))
        below.append(selected)


def _within(nodes: Sequence[n.Node], owner: Owner, home: tuple[str, ...]) -> Iterator[Found]:
    for node in nodes:
        if isinstance(node, n.Example):
            yield Found(owner, node, home)
        elif isinstance(node, n.Rule | n.Replace):
            id = node.id_under(owner.rule) if isinstance(node, n.Rule) else node.id.text
            yield from _within(node.body, owner._replace(rule=id), home)


def compile_example(found: Found, symbols: Symbols) -> Example:
    """Raises RulewrightError if the example makes no sense in this edition."""
    book_report, report = symbols.report, Report(symbols.edition.sources)
    report.owner, report.lost_words = found.owner, book_report.lost_words
    symbols.report, symbols.calls, calls = report, {}, symbols.calls
    try:
        example = _ExampleChecker(symbols, Example(found.node.title, found.owner, found.node.place)).compile(found.node)
    finally:
        symbols.report, symbols.calls = book_report, calls
    if report.failed:
        raise RulewrightError(*report.diagnostics())
    return example


class _ExampleChecker(Expressions):
    """In an example, a bare name asks that term, action or procedure about the given situation."""

    def __init__(self, symbols: Symbols, example: Example) -> None:
        super().__init__(symbols, None)
        self.example = example
        self.outcome: Scope | None = None  # inside chance(…)

    def compile(self, node: n.Example) -> Example:
        example = self.example
        given = self.read_data([line for line in node.body if isinstance(line, n.Data)])
        keys = {fold(key) for key in example.situation}
        mentioned = [self.symbols.signatures[name] for name in words_in(node) if name in self.symbols.signatures]
        parameters = {each["name"]: each for signature in reversed(mentioned) for each in signature.parameters}
        example.parameters = [each for name, each in parameters.items() if fold(name) in keys]
        scope = parameter_scope(example.parameters)
        example.expectations = [self.expectation(line, scope) for line in node.body if not isinstance(line, n.Data)]
        if all(each.form in ("fired", "not fired", "steps") for each in example.expectations):
            self.fail(
                "empty-example", "This example expects nothing: add a line such as `expect TERM == VALUE`.", node.place
            )
        elif example.reveals and not example.subjects and not self.report.failed:
            self.fail(
                "empty-example", "Nothing is revealed until a procedure runs: expect something of one.", node.place
            )
        elif given and not self.report.failed:
            reader = Reader(self.symbols.kinds)
            reader.slots(
                example.situation,
                slots_named(example.situation, list(parameters.values()), self.symbols.fact_list),
                (),
                also=INPUT_KEYS,
            )
            self.adopt([given.locate(problem, path) for path, problem in reader.problems])
        return example

    def adopt(self, problems: Sequence[Diagnostic]) -> None:
        for problem in problems:
            self.report.add(
                problem.name,
                problem._replace(suggestion=None).text,
                problem.place or self.example.place,
                suggestion=problem.suggestion,
            )

    def read_data(self, lines: list[n.Data]) -> Document | None:
        given = None
        for line in lines:
            try:
                document = parse_data("\n" * (line.start.line - 1) + as_yaml(line), line.place.file)
            except RulewrightError as error:
                self.adopt(error.diagnostics)
                continue
            situation = self.example.situation
            if line.keyword == "given" and isinstance(document.data, dict) and not given:
                given = document
                situation |= document.data
            elif line.keyword == "given":
                self.fail("bad-value", "An example has one `given`, which holds `name: value` lines.", line.place)
            elif type(situation.setdefault(line.keyword, type(document.data)())) is not type(
                document.data
            ) or not isinstance(document.data, list | dict):
                self.fail("bad-value", f"Give the {line.keyword} either in order or by name.", line.place)
            elif isinstance(document.data, list):
                situation[line.keyword] += document.data
            elif twice := situation[line.keyword].keys() & document.data.keys():
                self.fail("duplicate-key", f"`{min(twice)}` is given twice.", line.place)
            else:
                situation[line.keyword] |= document.data
        return given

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
        if name not in self.example.subjects:
            self.example.subjects.append(name)

    def bare_callable(self, node: n.Name, scope: Scope) -> Typed:
        type = bare(self.symbols.signatures[node.text].type)
        if self.outcome is not None:
            return self.outcome.setdefault(node.text, Typed(("local", f"outcome of {node.text}"), type))
        self.ask(node.text)
        return Typed(("local", f"answer to {node.text}"), type)

    def revealed(self, node: n.Call) -> Typed:
        reveals = self.symbols.secrets.reveals
        match node.arguments:
            case [n.Name(text="result")] if self.example.subjects and "result" in reveals:
                self.example.reveals.append("result")
                return Typed(
                    ("local", "revealed result"), ("list", bare(self.symbols.signatures[self.example.subjects[0]].type))
                )
            case [n.Name(text=name)] if name in reveals:
                type = reduce(lambda one, other: one and join(one, other), reveals[name], cast(Type | None, ANY))
                if not type:
                    return self.fail("type-mismatch", f"`{name}` is revealed with different types.", node.place)
                self.example.reveals.append(name)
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
        self.example.chances.append(name)
        odds = ("local", f"odds of {name}")
        return Typed(
            ("fold", "sum", builtin("entry", odds, value.code), [("for", value.code[1], odds), ("if", condition)]),
            NUMBER,
        )
