"""`show`: one rule or ruling."""

from argparse import Namespace
from typing import Any

from ...compiler.index import Index, discrepancy_text
from ...grammar.diagnostics import Place
from ...interpreter.dossier import dossier
from .opening import edition_of, layers_of, open_editions, printed_text
from .redlines import print_redline
from .terminal import print_json, say, say_wrapped, short_place

_NOTES = {"asks": "Question: ", "says": "", "assumes": "Assumes: ", "missing": "Not encoded: "}
_LINKS = (
    "on",
    "supersedes",
    "superseded_by",
    "restates",
    "restated_by",
    "uses",
    "used_by",
    "reads",
    "sets",
    "affects",
    "affected_by",
    "cites",
    "cited_by",
)


def run(arguments: Namespace) -> int:
    editions = open_editions(arguments)
    program = editions.program(editions.selected(layers_of(arguments)))
    index = Index(program.compiled.book)
    rule = dossier(index.resolve(arguments.rule), index, editions)
    if arguments.text:
        rule["printed_text"] = printed_text(arguments, index.book).get(rule["id"], [])
    if arguments.json:
        print_json(rule | edition_of(program))
    else:
        _print_rule(rule, index, "")
        for name, steps in rule["procedures"].items():
            say((f"Steps of {name}, in their effective order", "bold"))
            _print_steps(steps, index.resolve(name), "  ")
        if rule["history"]:
            say(("History", "bold"))
            _print_history(rule["history"])
        if "file" in rule:
            say((short_place(Place(rule["file"], rule["line"], rule["column"])), "dim"))
    return 0


def _print_steps(steps: list[dict[str, Any]], own: str | None, margin: str) -> None:
    """What another rule has put in is marked with its number."""
    for step in steps:
        source = f"  ← {step['rule']}" if step["rule"] != own else ""
        say_wrapped(
            [(step["text"], "bold" if step["kind"] == "step" else ""), (source, "yellow")], margin, margin + "    "
        )
        _print_steps(step["steps"], step["rule"], margin + "  ")


def _print_history(history: list[dict[str, Any]]) -> None:
    for event in history:
        later = f", superseded by {', '.join(event['superseded_by'])}" if event.get("superseded_by") else ""
        facts = " ".join(filter(None, [event.get("rule"), event["change"]])) + (
            later or ", not selected" * (not event["in_force"])
        )
        say_wrapped(
            [
                f"{event['date'] or 'undated':<10} ",
                (event["by"], "cyan"),
                (f" [{facts}]", "yellow"),
                f" {event['text']}".rstrip(),
            ],
            "  ",
            "    ",
        )
        print_redline(event.get("redline", []))


def _print_rule(rule: dict[str, Any], index: Index, margin: str) -> None:
    author = [rule.get("ruling") if rule.get("ruling") != rule["id"] else None, rule.get("layer")]
    facts = [rule["state"], rule.get("prose"), rule.get("effect"), rule.get("date"), *author]
    facts += ["unnumbered in print"] * bool(rule.get("unnumbered")) + [f"meant as {alias}" for alias in rule["aliases"]]
    title = f" {rule['title']}" if rule["title"] else ""
    say_wrapped(
        [(rule["id"], "bold cyan"), (title, "bold"), (f" [{', '.join(filter(None, facts))}]", "dim")],
        margin,
        margin + "    ",
    )
    inner = margin + "  "
    if rule.get("reason"):
        say_wrapped([rule["reason"]], inner)
    if "printed_text" in rule:
        say((f"{inner}Your copy{':' if rule['printed_text'] else ' has nothing under this number.'}", "green"))
        for text in rule["printed_text"]:
            say_wrapped([text], f"{inner}> ", f"{inner}>   ")
    for key, label in _NOTES.items():
        for text in rule.get(key, []):
            say_wrapped([(label, "yellow"), text], inner)
    for each in rule["discrepancies"]:
        say_wrapped([("Known discrepancy:", "yellow"), f" {discrepancy_text(each)}"], inner)
    for line in (line for passage in rule.get("logic", []) for line in passage.split("\n")):
        say((f"{inner}│ ", "dim"), line)
    for example in rule.get("examples", []):
        say((f"{inner}{example.splitlines()[0]}", "dim"))
    for link in _LINKS:
        if rule.get(link):
            say_wrapped(
                [(f"{link.replace('_', ' ').capitalize()}:", "dim"), f" {', '.join(rule[link])}"], inner, inner + "  "
            )
    for piece in rule["pieces"]:
        _print_rule(piece, index, inner)
