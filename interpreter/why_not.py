"""Why a rule played no part in an answer. The inputs run again, through a build that probes that rule's conditions."""

from collections.abc import Iterator
from copy import copy
from typing import Any

from ..compiler.book import Guard, callables
from ..compiler.conditions import conjuncts
from ..compiler.flow import guards_of
from ..compiler.index import Index
from ..compiler.values.phrases import phrase
from .answer import Json
from .evaluation import Evaluation
from .generate.module import Generator
from .linking import Entries
from .program import Program
from .tracer import Node

_MOST_A_STATEMENT = 6
_UNRUN = {
    "missing": "It is not encoded, so it plays no part in any answer.",
    "prose": "It has nothing to run.",
    "repealed": "It is repealed in this edition.",
}


def account_for(evaluation: Evaluation, written: str) -> Json:
    """`reasons` has an entry for each way in which a statement of the rule, or of its clauses, took no effect."""
    program = evaluation.program
    index = Index(program.compiled.book)
    rule = index.describe(index.resolve(written))
    ids = [each for id in [rule["id"], *rule.get("restates", [])] for each in index.family(id)]
    fired = [id for id in program.fired(evaluation.run.fired) if id in ids]
    reasons = [each for each in _reasons(evaluation, ids) if each["rule"] not in fired]
    if rule.get("superseded_by"):
        reasons = [_reason(rule["id"], "superseded", f"It is superseded by {', '.join(rule['superseded_by'])}.")]
    elif not reasons and not fired:
        reasons = [_reason(rule["id"], rule["state"], _UNRUN.get(rule["state"], "It has no statement of its own."))]
    return {"rule": rule["id"], "fired": fired, "reasons": reasons}


def _reason(rule: str | None, cause: str, message: str, **more: Any) -> Json:
    return {"rule": rule, "cause": cause, "message": message, **more}


def _reasons(evaluation: Evaluation, ids: list[str]) -> Iterator[Json]:
    program = evaluation.program
    book = program.compiled.book
    guards = [(name, guard) for name, guard in guards_of(book) if book["origins"][guard["origin"]]["rule"] in ids]
    targets = {guard["origin"]: name for name, guard in guards}
    targets |= {
        each["origin"]: name for name, each in callables(book).items() if book["origins"][each["origin"]]["rule"] in ids
    }
    met = list(_probed(evaluation, [guard for _, guard in guards]).descendants())
    called = {node.name for node in met}
    for origin in sorted(targets, key=lambda origin: (ids.index(str(book["origins"][origin]["rule"])), origin)):
        rule, name = book["origins"][origin]["rule"], targets[origin]
        found = [_cause(program, node) for node in met if node.origin == origin]
        yield from list({each["message"]: each for each in found if each}.values())[:_MOST_A_STATEMENT]
        if not found and name in called:
            message = f"`{name}` did not come to it: an earlier step ended it, or there was nothing for it to act on."
            yield _reason(rule, "not-reached", message)
        elif not found:
            yield _reason(rule, "not-reached", f"It concerns `{name}`, which this answer did not need.")


def _probed(evaluation: Evaluation, guards: list[Guard]) -> Node:
    program, symbols = copy(evaluation.program), evaluation.program.compiled.symbols
    probes = {
        id(guard["when"]): list(conjuncts(node, guard["when"], scope, symbols))
        for guard in guards
        if id(guard["when"]) in symbols.conditions
        for node, scope in [symbols.conditions[id(guard["when"])]]
    }
    program.tracing_entries = Entries(Generator(program.compiled.book, tracing=True, probes=probes).codes)
    again = copy(evaluation)
    again.program = program
    tracer = again.traced().run.trace
    assert tracer
    return tracer.root


def _cause(program: Program, node: Node) -> Json | None:
    rule = program.citation(node.origin)["rule"]
    excepting = [each.origin for each in node.children if (each.kind, each.effect) == ("except", "applied")]
    if node.effect in ("excepted", "overridden"):
        by = program.ids(node.by or excepting)
        verb = "cancels" if node.effect == "excepted" else "overrides"
        return _reason(rule, node.effect, f"It would apply, but {' and '.join(by)} {verb} it.", by=by)
    if node.effect != "idle":
        return None
    if node.unmet is None:
        hints = {"add": "it adds 0", "at least": "the value is not below it", "at most": "the value is not above it"}
        return _reason(rule, "no-effect", f"Nothing stops it, but {hints.get(node.kind, 'it changes nothing here')}.")
    condition, inputs = node.unmet
    if condition is None:
        return _reason(rule, "needs", f"Its condition needs {inputs}.")
    write = program.writer.write_if_known
    values = {text: write(value, type) for text, value, type in inputs if text != condition}
    values = {text: value for text, value in values.items() if value is not None}
    values |= {
        str(each.name): write(each.value, each.type)
        for each in node.children
        if each.type and str(each.name) in condition and each.kind != "except"
    }
    told = "; ".join(f"{text} is {phrase(value)}" for text, value in values.items())
    return _reason(
        rule, "condition", f"`{condition}` is false{': ' + told if told else ''}.", condition=condition, values=values
    )
