"""An answer as a referee would give it: the ruling first, then the rules behind it."""

from collections.abc import Iterator
from typing import Any

from ...compiler.types import Type
from ...compiler.values.phrases import phrase
from ...compiler.values.slots import hint_for, type_at
from ...interpreter import Answer
from ...interpreter.program import Program
from .situations import path_of
from .terminal import print_diagnostics, say, say_wrapped
from .trace_pruning import pruned
from .trace_tree import TraceTree, cited

Json = dict[str, Any]


def shown_trace(answer: Answer, detail: str) -> list[Json]:
    return [] if detail == "none" else answer.trace if detail == "full" else pruned(answer.trace)


def print_ruling(answer: Answer, program: Program, detail: str, narrated: bool = False) -> None:
    if answer.status == "error":
        print_diagnostics(answer.diagnostics)
        return
    print_verdict(answer, program)
    if answer.why_not:
        _print_why_not(answer.why_not)
    trace = shown_trace(answer, detail)
    if trace and not narrated and (answer.status != "needs" or answer.request or detail == "full"):
        say()
        for line in TraceTree().lines(trace):
            say_wrapped(*line)
    say()
    for note in _notes(trace) if answer.status != "needs" else []:
        say_wrapped([(note, "dim")], rest="  ")
    print_warnings(answer.warnings)
    print_edition(answer)


def print_verdict(answer: Answer, program: Program) -> None:
    subject = heading(answer.question)
    if answer.withheld:
        endings = {"answered": "decided", "needs": "waiting for the referee"}
        say(
            (f"{subject}: {endings.get(answer.status, answer.status)}", "bold"),
            f" (the rest is hidden from {answer.side})",
        )
        _print_facts(answer)
    elif answer.status == "answered":
        _print_value(subject, answer, program.signatures[answer.question]["form"])
    elif answer.status == "forbidden":
        what = f"The choice `{answer.refused_choice}` is" if answer.refused_choice else f"{subject}:"
        say((f"{what} forbidden by {', '.join(answer.forbidden_by)}", "bold red"))
        print_reasons(answer)
    elif answer.status == "conflict":
        say((f"{subject}: {' and '.join(answer.between)} conflict over `{answer.over}`", "bold red"))
        say("  Neither overrides or follows the other, so the book does not decide this.")
    else:
        say((f"{subject}: needs {', '.join(answer.needs)}", "bold yellow"))
        say_wrapped([_advice(answer, program)], "  ")


def _print_why_not(account: Json) -> None:
    say()
    say(
        (f"Why not {account['rule']}?", "bold"),
        f" It did fire: {', '.join(account['fired'])}." if account["fired"] else "",
    )
    for reason in account["reasons"]:
        say_wrapped([(reason["rule"], "cyan"), f" {reason['message']}"], "  ", "    ")


def print_reasons(answer: Answer) -> None:
    for reason in answer.reasons:
        offender = f" ({phrase(reason['offender'])})" if "offender" in reason else ""
        why = reason.get("reason") or reason.get("says")
        say_wrapped([*cited(reason), offender, f": {why}" if why else ""], "  ", "    ")


def print_warnings(warnings: list[Json]) -> None:
    for warning in warnings:
        say_wrapped([("Warning:", "yellow"), f" {warning['message']}"], rest="  ")


def print_edition(answer: Answer) -> None:
    say(
        (
            f"[{answer.book}: {', '.join(answer.layers) or 'printed'}{f'; as {answer.side}' if answer.side else ''}]",
            "dim",
        )
    )


def heading(question: str) -> str:
    return question.replace("_", " ").capitalize()


def _print_value(subject: str, answer: Answer, form: str) -> None:
    value = answer.value
    if isinstance(value, dict) and len(phrase(value)) > 50:
        say((f"{subject}:", "bold"))
        for key, item in value.items():
            say_wrapped([f"{key.replace('_', ' ')}:", (f" {phrase(item)}", "bold")], "  ", "    ")
    else:
        text = "permitted" if form == "action" else "done" if value is None and form == "procedure" else phrase(value)
        say_wrapped([(f"{subject}: {text}", "bold")], rest="  ")
    _print_facts(answer)


def _print_facts(answer: Answer) -> None:
    for name, item in answer.facts.items():
        say_wrapped([f"{name.replace('_', ' ')} is now {phrase(item)}"], "  ", "    ")


def _advice(answer: Answer, program: Program) -> str:
    need, request = answer.needs[0], answer.request
    if request and request.get("waiting"):
        return describe_request(request)
    if request:
        ways = {
            "roll": "Give it with --dice, or let --seed roll.",
            "draw": "Give it under `draws` in the situation, or let --seed draw.",
            "choice": "Give it with --choices"
            + (", or take the default with --defaults." if "default" in request else "."),
        }
        return f"{describe_request(request)} {ways[request['kind']]}"
    if need.startswith("choice:"):
        return f"The rule has no default for it. Give it with --choices {need.removeprefix('choice:')}=VALUE."
    if need.startswith("cell:"):
        return f"The book lacks this table cell. If you own the table, give it with --set '{need}=VALUE'."
    return f"Give it in the situation, or with --set {need}=VALUE. {hint_at(program, answer)}"


def hint_at(program: Program, answer: Answer) -> str:
    """What the value that an answer needs may be."""
    path = path_of(answer.needs[0])
    if path[0] == "cells":
        type: Type | None = program.signatures[str(path[1]).partition("[")[0]]["type"]
    else:
        type = type_at([*program.signatures[answer.question]["parameters"], *program.facts], path, program.kinds)
    return f"It is {hint_for(type, program.kinds)}." if type else ""


def describe_request(request: Json) -> str:
    if request.get("waiting"):
        return f"Rule {request['rule']} waits for {request['by']}."
    who = f", by {phrase(request['by'])}" if request.get("by") else ""
    who += " in secret" if request.get("secretly") else ""
    head = f"Rule {request['rule']} asks for"
    if request["kind"] == "roll":
        return f"{head} {request['count'] if request['count'] > 1 else 'a '}d{request['sides']}{who}."
    if request["kind"] == "draw":
        return f"{head} a draw of {request['count']} from {phrase(request['among'])}."
    parts = [f"{head} a choice{who}: {request.get('prompt') or request['name'].replace('_', ' ')}".rstrip(".")]
    ends = [f"{word} {request[key]}" for key, word in (("low", "from"), ("high", "to")) if key in request]
    parts.append(
        f"Among: {phrase(request['among'])}" if "among" in request else " ".join([f"Type: {request['type']}", *ends])
    )
    parts += [f"Default: {phrase(request['default'])}"] if "default" in request else []
    return " ".join(part if part.endswith("?") else f"{part}." for part in parts)


def _notes(trace: list[Json]) -> list[str]:
    nodes = {node["rule"]: node for node in _flattened(trace) if node["effect"] != "idle"}
    restated = [f"{rule} in {', '.join(node['also'])}" for rule, node in nodes.items() if "also" in node]
    notes = [f"{rule} assumes: {text}" for rule, node in nodes.items() for text in node.get("assumes", [])]
    return notes + [f"Restated: {'; '.join(restated)}."] * bool(restated)


def _flattened(nodes: list[Json]) -> Iterator[Json]:
    for node in nodes:
        yield node
        yield from _flattened(node["children"])
