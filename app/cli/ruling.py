"""An answer as a referee would give it: the ruling first, then the rules behind it."""

from typing import Any

from ...compiler.values.phrases import phrase
from ...interpreter import Answer
from ...interpreter.program import Program
from ..by_hand import Task, tasks_in
from ..trace_tree import TraceTree
from ..verdict_lines import is_long_run, is_outlined, outline
from ..wording import (
    answer_notes,
    describe_with_options,
    grouped_warnings,
    heading,
    hint_at,
    is_trace_told,
    reason_lines,
    shown_trace,
    stated_value,
    value_text,
    with_names,
)
from .terminal import print_diagnostics, say, say_wrapped

Json = dict[str, Any]

_MOST_WARNINGS = 2  # of more, those on one table are put together


def print_ruling(answer: Answer, program: Program, detail: str, narrated: bool = False) -> None:
    if answer.status == "error":
        print_diagnostics(answer.diagnostics)
        return
    print_verdict(answer, program)
    if answer.why_not:
        _print_why_not(answer.why_not)
    trace = shown_trace(answer, detail)
    warnings = [each for each in answer.warnings if not (narrated and each["name"] == "manual-step")]
    if trace and not narrated and is_trace_told(answer, detail):
        say()
        for line in TraceTree().lines(trace):
            say_wrapped(*line)
    elif len(warnings) > _MOST_WARNINGS and any(each["name"] == "manual-step" for each in warnings):
        print_tasks("By hand:", tasks_in(answer.trace)[0], "bold yellow")
    say()
    for note in answer_notes(answer, program, trace, brief=detail != "full"):
        say_wrapped([(note, "dim")], rest="  ")
    print_warnings(warnings if len(warnings) <= _MOST_WARNINGS else grouped_warnings(warnings))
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
        _print_value(subject, answer, program)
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


def print_tasks(title: str, tasks: list[Task], style: str) -> None:
    if tasks:
        say((title, style))
    for task in tasks:
        say_wrapped([task.text, (f" [{task.rule}]" if task.rule else "", "dim")], "  ☐ ", "    ")


def print_reasons(answer: Answer) -> None:
    for line in reason_lines(answer):
        say_wrapped(line, "  ", "    ")


def print_warnings(warnings: list[Json]) -> None:
    for warning in warnings:
        say_wrapped([("Warning:", "yellow"), f" {warning['message']}"], rest="  ")


def print_edition(answer: Answer) -> None:
    for file in dict.fromkeys(answer.loaded_cells.values()):
        cells = sorted(name for name, other in answer.loaded_cells.items() if other == file)
        say_wrapped([(f"From your own table ({file}): {' '.join(cells)}", "dim")], rest="  ")
    say(
        (
            f"[{answer.book}: {', '.join(answer.layers) or 'printed'}{f'; as {answer.side}' if answer.side else ''}]",
            "dim",
        )
    )


def _print_value(subject: str, answer: Answer, program: Program) -> None:
    value, form = stated_value(answer, program), program.signatures[answer.question]["form"]
    if is_outlined(value) and not is_long_run(value):
        say((f"{subject}:", "bold"))
        for depth, label, text in outline(value):
            margin = "  " * (depth + 1)
            say_wrapped([label, (text and f" {text}", "bold")], margin, margin + "  ")
    else:
        say_wrapped([(f"{subject}: {value_text(value, form)}", "bold")], rest="  ")
    _print_facts(answer)


def _print_facts(answer: Answer) -> None:
    for name, item in answer.facts.items():
        say_wrapped([f"{name.replace('_', ' ')} is now {with_names(phrase(item), answer.places)}"], "  ", "    ")


def _advice(answer: Answer, program: Program) -> str:
    need, request = answer.needs[0], answer.request
    if request and request.get("waiting"):
        return describe_with_options(answer, program)
    if request:
        ways = {
            "roll": "Give it with --dice, or let --seed roll.",
            "draw": "Give it under `draws` in the situation, or let --seed draw.",
            "choice": "Give it with --choices"
            + (", or take the default with --defaults." if "default" in request else "."),
        }
        return f"{describe_with_options(answer, program)} {ways[request['kind']]}"
    if need.startswith("choice:"):
        return f"The rule has no default for it. Give it with --choices {need.removeprefix('choice:')}=VALUE."
    if need.startswith("cell:"):
        return f"The book lacks this table cell. Give it with --set '{need}=VALUE', or load your table with `tables`."
    setting = f"'{need}=VALUE'" if " " in need else f"{need}=VALUE"
    return f"Give it in the situation, or with --set {setting}. {hint_at(program, answer)}"
