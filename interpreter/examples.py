"""Runs the examples that stand beside the rules."""

from collections.abc import Callable, Sequence, Set
from functools import cached_property
from typing import Any, NamedTuple

from ..compiler.book import Slot
from ..compiler.examples import Example, Found, compile_example, find_examples
from ..compiler.expectations import Expectation
from ..compiler.logic import callees
from ..compiler.progress import counting
from ..compiler.selection import select
from ..compiler.typed import Typed
from ..compiler.values.model import Absent, Needs, as_map
from ..compiler.values.phrases import phrase
from ..compiler.values.situation import INPUT_KEYS, fact_positions
from ..compiler.values.spelling import fold
from ..grammar.diagnostics import Diagnostic, Place, RulewrightError, excerpt
from .answer import Answer, Json
from .editions import Editions, Layers
from .evaluation import Evaluation, report_stop
from .odds import Exploration
from .program import Program
from .run import STOPS, Run
from .situation import BadInput, Situation, reader_for
from .sketches import run_digest
from .tracer import Tracer


class Result(NamedTuple):
    found: Found
    failures: list[Diagnostic]

    def to_json(self) -> Json:
        owner, node, home = self.found
        head = {"rule": owner.rule, "title": node.title, "layers": list(home), "passed": not self.failures}
        return head | node.place._asdict() | {"failures": [each.to_json() for each in self.failures]}


def examples_of(editions: Editions, layers: Layers, with_extras: bool = True) -> list[Found]:
    """Those of the selected layers. With none selected, also those of every other layer, over the defaults."""
    sources = editions.sources
    selections = [editions.selected(layers) if with_extras else layers]
    if layers is None:
        defaults = sources.manifest.default_layers
        for name in sources.layers:
            wanted = editions.with_bases(name)
            selections.append((*(each for each in defaults if each.partition("@")[0] not in wanted), *wanted))
    found: dict[Any, Found] = {}
    for selection in selections:
        for each in find_examples(sources, select(sources, selection, with_extras=False)):
            found.setdefault(each.node.place, each)
    return list(found.values())


def run_examples(editions: Editions, examples: Sequence[Found]) -> list[Result]:
    """Each in its home edition. One that has passed is not run again until something that it reaches changes."""
    editions, results = editions.own.sharing, []
    try:
        for found in counting("Running examples", examples):
            try:
                digest = run_digest(editions, found)
            except RulewrightError:
                results.append(run_example(editions, found))
                continue
            results.append(Result(found, []) if editions.memory.recall(digest) else run_example(editions, found))
            if not results[-1].failures and not editions.memory.recall(digest):
                editions.memory.note(digest)
    finally:
        editions.save()
    return results


class Attempt(NamedTuple):
    """What became of an example in one edition."""

    example: Example | None  # None if it makes no sense there
    errors: Sequence[Diagnostic] = ()  # that kept it from running
    failures: Sequence[tuple[Place, str]] = ()
    fired: Set[int] = frozenset()


def attempt(program: Program, found: Found, compiled: Callable[[Found], Example] | None = None) -> Attempt:
    """A site shows it beside its rule and in several comparisons, and it runs once for them all."""
    if found.node not in program.attempts:
        example = None
        try:
            example = compiled(found) if compiled else compile_example(found, program.compiled.symbols)
            trial = Trial(program, example)
            failures = [(each.place, f"`{each.text}`, but {cause}") for each, cause in trial.failures()]
            made = Attempt(example, (), failures, trial.run.fired)
        except RulewrightError as error:
            made = Attempt(example, error.diagnostics)
        except BadInput as error:
            made = Attempt(example, (), [(found.node.place, problem.text) for _, problem in error.problems])
        program.attempts[found.node] = made
    known: Attempt = program.attempts[found.node]
    return known


def run_example(editions: Editions, found: Found, layers: Sequence[str] | None = None) -> Result:
    """In its home edition, unless `layers` names another."""
    try:
        program = editions.own.program(found.home if layers is None else layers)
    except RulewrightError as error:
        return Result(found, list(error.diagnostics))
    _, errors, failures, _ = attempt(program, found, editions.own.example if layers is None else None)
    if errors:
        return Result(found, list(errors))
    text = editions.sources.by_path[found.node.place.file].text
    owner = found.owner
    return Result(
        found,
        [
            Diagnostic(
                "failed-example", message, place, rule=owner.rule, layer=owner.layer, excerpt=excerpt(text, place.line)
            )
            for place, message in failures
        ],
    )


def situation_for(program: Program, question: str, given: Json) -> Json:
    """The part of an example's situation that concerns one question."""
    return _concerning(program, program.signatures[question]["parameters"], given)


def _concerning(program: Program, parameters: list[Slot], given: Json) -> Json:
    keys, facts = {*INPUT_KEYS, *(fold(slot["name"]) for slot in parameters)}, fact_positions(program.facts)
    return {key: value for key, value in given.items() if fold(key) in keys or fold(key) in facts}


class Trial:
    """One run of one example."""

    def __init__(self, program: Program, example: Example) -> None:
        self.program, self.example = program, example
        given = self.read(example.parameters)
        self.run = Run(program, given.facts, given.cells, strict=False)
        self.locals = {slot["name"]: value for slot, value in zip(example.parameters, given.arguments, strict=True)}
        self.evaluations: list[Evaluation] = []
        self.answers: dict[str, Answer] = {}
        for subject in example.subjects:
            self.ask(subject)
        for name in example.reveals:
            values = (value for tracer in self.tracers for other, value in tracer.reveals if other == name)
            self.locals[f"revealed {name}"] = tuple(values)
        for subject in dict.fromkeys(example.chances):
            self.explore(subject)
        formulas = [
            code for each in example.expectations for code in (each.condition, each.shown and each.shown.code) if code
        ]
        linked = program.entries.link(
            program.generator(tracing=False).formulas(list(self.locals), formulas), callees(formulas)
        )
        self.formulas = {id(code): linked[position] for position, code in enumerate(formulas)}

    @cached_property
    def tracers(self) -> list[Tracer]:
        return [tracer for each in self.evaluations if (tracer := each.traced().run.trace)]

    def read(self, parameters: list[Slot]) -> Situation:
        return reader_for(self.program, parameters).read(_concerning(self.program, parameters, self.example.situation))

    def ask(self, subject: str) -> None:
        signature = self.program.signatures[subject]
        evaluation = Evaluation(self.program, subject, self.read(signature["parameters"]))
        answer = self.answers[f"answer to {subject}"] = Answer("", [], subject)
        evaluation.report(answer)
        self.evaluations.append(evaluation)
        self.run.fired |= evaluation.run.fired
        if signature["form"] == "procedure":
            self.run.facts = evaluation.run.facts
        if signature["form"] == "action" and answer.status == "forbidden":
            self.locals[f"answer to {subject}"] = False
        else:
            self.locals[f"answer to {subject}"] = (
                Absent(f"answer to {subject}") if evaluation.stop else evaluation.value
            )

    def explore(self, subject: str) -> None:
        name = f"odds of {subject}"
        exploration = Exploration(self.program, subject, self.read(self.program.signatures[subject]["parameters"]))
        self.run.fired |= exploration.run.fired
        self.locals[name] = Absent(name) if exploration.stop else as_map(exploration.values.items())
        if exploration.stop:
            self.answers[name] = Answer("", [], subject)
            report_stop(self.program, exploration.stop, self.answers[name])

    def failures(self) -> list[tuple[Expectation, str]]:
        """Conditions go first, since the terms that they call fire too."""
        ordered = sorted(self.example.expectations, key=lambda each: each.form != "holds")
        causes = [(each, self.cause(each)) for each in ordered]
        return sorted(((each, cause) for each, cause in causes if cause), key=lambda pair: pair[0].place)

    def cause(self, expectation: Expectation) -> str | None:
        """Why it is not met."""
        words, fired = list(expectation.words), self.program.fired(self.run.fired)
        match expectation.form:
            case "fired":
                return _some("did not fire", [id for id in words if id not in fired])
            case "not fired":
                return _some("fired", [id for id in words if id in fired])
            case "steps":
                ran = [step for tracer in self.tracers for step in tracer.steps]
                remaining = iter(ran)
                return None if all(step in remaining for step in words) else f"the steps were {phrase(ran)}."
            case "holds":
                return self.falsity(expectation)
        answer = self.answers[f"answer to {expectation.subject}"]
        if expectation.form == "needs":
            return None if list(answer.needs) == words else _ending(answer)
        named = {id for each in [*answer.forbidden_by, *answer.between] for id in self.program.with_wholes(each)}
        return None if answer.status == words[0] and named.issuperset(words[1:]) else _ending(answer)

    def falsity(self, expectation: Expectation) -> str | None:
        try:
            if self.formulas[id(expectation.condition)](self.run, *self.locals.values()):
                return None
            return f"it is {self.shown(expectation.shown)}." if expectation.shown else "it is false."
        except STOPS as stop:
            if isinstance(stop, Needs) and stop.args[0] in self.answers:
                return _ending(self.answers[stop.args[0]])
            answer = Answer("", [], "it")
            report_stop(self.program, stop, answer)
            return _ending(answer)

    def shown(self, typed: Typed) -> str:
        value = self.formulas[id(typed.code)](self.run, *self.locals.values())
        return phrase(self.program.writer.write(value, typed.type))


def _some(verb: str, ids: list[str]) -> str | None:
    return f"{', '.join(ids)} {verb}." if ids else None


def _ending(answer: Answer) -> str:
    endings = {
        "answered": f"is {phrase(answer.value)}.",
        "forbidden": f"is forbidden by {', '.join(answer.forbidden_by)}.",
        "conflict": f"is a conflict between {', '.join(answer.between)}.",
        "needs": f"needs {', '.join(answer.needs)}.",
        "error": f"fails. {' '.join(each.text for each in answer.diagnostics)}",
    }
    return f"{answer.question} {endings[answer.status]}"
