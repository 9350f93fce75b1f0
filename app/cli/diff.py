"""`diff`: a redline of each changed rule, and the situations whose answer changes."""

from argparse import Namespace
from typing import Any

from ...compiler.selection import select
from ...compiler.values.phrases import flow_text, summary_text
from ...interpreter.compare import compare
from ...interpreter.rulebook import layer_names
from .opening import open_editions
from .redlines import print_redline
from .terminal import counted, print_json, say, say_wrapped

Json = dict[str, Any]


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
    for amendment in result["amendments"]:
        _print_amendment(amendment, [each for each in result["changes"] if each["by"] == amendment["by"]])
        _print_witnesses([each for each in result["witnesses"] if each["by"] == amendment["by"]], names)
    if others := [each for each in result["witnesses"] if each["by"] is None]:
        say()
        say(("Other answers that change", "bold"))
        _print_witnesses(others, names)
    if broken := [each for each in result["examples"] if (each["before"], each["after"]) == ("passes", "fails")]:
        say()
        say((f"Examples that no longer hold in {names[1]}", "bold"))
        for each in broken:
            say_wrapped([(each["rule"] or "", "cyan"), f" {each['title']}"], "  ", "    ")
    return 0


def _print_amendment(amendment: Json, changes: list[Json]) -> None:
    say()
    date = f" ({amendment['date']})" if amendment.get("date") else ""
    say_wrapped(
        [(amendment["by"], "bold yellow"), date, (f" {amendment.get('asks', '')}".rstrip(), "bold")], rest="    "
    )
    for change in changes:
        if change["change"] == "amended":
            _print_heading(change)
    print_redline(amendment["redline"])
    for change in changes:
        if change["change"] != "amended":
            _print_heading(change)
            print_redline(change["redline"])


def _print_heading(change: Json) -> None:
    title = f" {change['title'].rstrip('.')}" if change["title"] else ""
    reason = f". {change['reason']}" if "reason" in change else ""
    say_wrapped([(change["rule"], "cyan"), f"{title}: ", (change["change"], "yellow"), reason], "  ", "      ")


def _print_witnesses(witnesses: list[Json], names: list[str]) -> None:
    """Each situation, saved to a file, replays with `ask`."""
    widest = max(map(len, names)) + 1
    for witness in witnesses:
        source = f"“{witness['example']}”" if "example" in witness else f"in the situation {witness['named']}"
        say_wrapped(["Witness: ", (witness["question"], "bold"), f", {source}"], "  ", "      ")
        say_wrapped([(flow_text(witness["situation"]), "dim")], "    ", "      ")
        for name, key, style in zip(names, ("before", "after"), ("red", "green"), strict=True):
            say_wrapped(
                [f"{name + ':':<{widest}}", (f" {summary_text(witness[key], witness['form'])}", style)],
                "    ",
                " " * (widest + 5),
            )
