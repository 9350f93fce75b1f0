"""Examples: where each is at home, and what it gives and asks in an edition."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..grammar import nodes as n
from ..grammar.data import Document, parse_data
from ..grammar.diagnostics import Diagnostic, Place, RulewrightError
from ..grammar.example_data import as_yaml
from ..grammar.walking import words_in
from .book import Slot
from .edition import Owner
from .expectations import Expectation, Expectations
from .report import Report
from .selection import Selected, bases, date_of, stacked
from .sources import Sources
from .symbols import Symbols
from .typed import parameter_scope
from .values.reader import Reader
from .values.situation import INPUT_KEYS, slots_named
from .values.spelling import fold


class Found(NamedTuple):
    owner: Owner
    node: n.Example
    home: tuple[str, ...]  # the layers of its home edition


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
        example = _Builder(symbols, Example(found.node.title, found.owner, found.node.place)).compile(found.node)
    finally:
        symbols.report, symbols.calls = book_report, calls
    if report.failed:
        raise RulewrightError(*report.diagnostics())
    return example


class _Builder:
    def __init__(self, symbols: Symbols, example: Example) -> None:
        self.symbols, self.report, self.example = symbols, symbols.report, example

    def compile(self, node: n.Example) -> Example:
        example = self.example
        given = self.read_data([line for line in node.body if isinstance(line, n.Data)])
        keys = {fold(key) for key in example.situation}
        mentioned = [self.symbols.signatures[name] for name in words_in(node) if name in self.symbols.signatures]
        parameters = {each["name"]: each for signature in reversed(mentioned) for each in signature.parameters}
        example.parameters = [each for name, each in parameters.items() if fold(name) in keys]
        scope, checker = parameter_scope(example.parameters), Expectations(self.symbols)
        example.expectations = [checker.expectation(line, scope) for line in node.body if not isinstance(line, n.Data)]
        example.subjects, example.reveals, example.chances = checker.subjects, checker.reveals, checker.chances
        if all(each.form in ("fired", "not fired", "steps") for each in example.expectations):
            message = "This example expects nothing: add a line such as `expect TERM == VALUE`."
            self.report.add("empty-example", message, node.place)
        elif example.reveals and not example.subjects and not self.report.failed:
            message = "Nothing is revealed until a procedure runs: expect something of one."
            self.report.add("empty-example", message, node.place)
        elif given and not self.report.failed:
            reader = Reader(self.symbols.kinds)
            slots = slots_named(example.situation, list(parameters.values()), self.symbols.fact_list)
            reader.slots(example.situation, slots, (), also=INPUT_KEYS)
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
            if line.keyword != "given":
                self.add_inputs(line, document.data)
            elif isinstance(document.data, dict) and not given:
                given = document
                self.example.situation |= document.data
            else:
                self.report.add("bad-value", "An example has one `given`, which holds `name: value` lines.", line.place)
        return given

    def add_inputs(self, line: n.Data, data: Any) -> None:
        """Dice, choices and draws may each take several lines."""
        earlier = self.example.situation.setdefault(line.keyword, type(data)())
        if type(earlier) is not type(data) or not isinstance(data, list | dict):
            self.report.add("bad-value", f"Give the {line.keyword} either in order or by name.", line.place)
        elif isinstance(data, list):
            earlier += data
        elif twice := earlier.keys() & data.keys():
            self.report.add("duplicate-key", f"`{min(twice)}` is given twice.", line.place)
        else:
            earlier |= data
