"""`diff`: a redline of each changed rule, and the situations whose answer changes."""

import sys
from argparse import Namespace
from typing import Any

from ...compiler.redline import Span, redline_lines
from ...compiler.selection import select
from ...compiler.values.phrases import flow_text, summary_text
from ...interpreter.compare import compare
from ...interpreter.rulebook import layer_names
from .opening import open_editions
from .terminal import counted, has_colour, print_json, say, say_wrapped

Json = dict[str, Any]

_MARKS = {"same": ("{}", ""), "removed": ("[-{}-]", "red struck"), "added": ("{{+{}+}}", "green")}
_CONTEXT = 2


def run(arguments: Namespace) -> int:
    editions = open_editions(arguments)
    before = [each.written for each in select(editions.sources, layer_names(arguments.before), with_extras=False)]
    result = compare(editions, before, editions.selected(layer_names(arguments.after)))
    if arguments.json:
        print_json(result)
        return 0
    names = [", ".join(result[key]) or "printed" for key in ("from", "to")]
    changed = len({each["rule"] for each in result["changes"]})
    say((f"{result['book']}: {names[0]} → {names[1]}", "bold"))
    searched = f"{counted(result['examples_run'], 'example')} and the shipped situations"
    say(f"{counted(changed, 'rule')} changed; {counted(len(result['witnesses']), 'answer')} changed in {searched}.")
    for change in result["changes"]:
        _print_change(change)
    for declaration in result["declarations"]:
        say()
        say((f"Declaration {declaration['change']} by {declaration['by']}", "bold"))
        _print_redline(declaration["redline"])
    if result["witnesses"]:
        say()
        say(("Witnesses", "bold"), (" (save a situation to a file to replay it with `ask`)", "dim"))
    for witness in result["witnesses"]:
        _print_witness(witness, names)
    if broken := [each for each in result["examples"] if (each["before"], each["after"]) == ("passes", "fails")]:
        say()
        say((f"Examples that no longer hold in {names[1]}", "bold"))
        for each in broken:
            say_wrapped([(each["rule"] or "", "cyan"), f" {each['title']}"], "  ", "    ")
    return 0


def _print_change(change: Json) -> None:
    say()
    date = f", {change['date']}" if "date" in change else ""
    title = f" {change['title'].rstrip('.')}" if change["title"] else ""
    say_wrapped(
        [
            (change["rule"], "bold cyan"),
            (title, "bold"),
            ":",
            (f" {change['change']} by {change['by']}{date}", "yellow"),
        ],
        rest="    ",
    )
    if "reason" in change:
        say_wrapped([change["reason"]], "  ")
    _print_redline(change["redline"])


def _print_redline(redline: list[Span]) -> None:
    """Long unchanged stretches are left out. Without colour, changes are marked as `git diff --word-diff` does."""
    lines = redline_lines(redline)
    changed = [index for index, line in enumerate(lines) if any(span["change"] != "same" for span in line)]
    kept = [index < _CONTEXT or any(abs(index - other) < _CONTEXT for other in changed) for index in range(len(lines))]
    colour = has_colour(sys.stdout)
    for index, line in enumerate(lines):
        if kept[index]:
            marked = [(span["text"], *_MARKS[span["change"]]) for span in line]
            say_wrapped(
                [(text if colour else mark.format(text), style) for text, mark, style in marked], "  ", "      "
            )
        elif kept[index - 1]:
            say(("  …", "dim"))


def _print_witness(witness: Json, names: list[str]) -> None:
    source = f"{witness['rule']} “{witness['example']}”" if "example" in witness else f"situation {witness['named']}"
    say()
    say_wrapped([(witness["question"], "bold"), f", from {source}"], "  ", "    ")
    say_wrapped([(flow_text(witness["situation"]), "dim")], "    ", "      ")
    widest = max(map(len, names)) + 1
    for name, key, style in zip(names, ("before", "after"), ("red", "green"), strict=True):
        say_wrapped([f"{name + ':':<{widest}}", (f" {summary_text(witness[key])}", style)], "    ", " " * (widest + 5))
