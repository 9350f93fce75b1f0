"""`show`: one rule or ruling."""

from argparse import Namespace
from typing import Any

from ...compiler.book import callables
from ...compiler.index import Index, discrepancy_text
from ...grammar.diagnostics import Diagnostic, Place, RulewrightError, nearest
from .opening import edition_of, open_program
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
    "affects",
    "affected_by",
    "cites",
    "cited_by",
)


def run(arguments: Namespace) -> int:
    program = open_program(arguments)
    index = Index(program.compiled.book)
    rule = index.describe(_resolve(index, arguments.rule))
    if arguments.json:
        print_json(rule | edition_of(program))
    else:
        _print_rule(rule, index, "")
        if "file" in rule:
            say((short_place(Place(rule["file"], rule["line"], rule["column"])), "dim"))
    return 0


def _resolve(index: Index, written: str) -> str:
    """By its number, its intended number, or the name of a term that it declares."""
    book = index.book
    ids = {name: book["origins"][each["origin"]]["rule"] or "" for name, each in callables(book).items()}
    ids = {name: id for name, id in ids.items() if id} | book["aliases"] | {id: id for id in index.ids()}
    if id := ids.get(written) or {key.lower(): id for key, id in ids.items()}.get(written.lower().rstrip(".")):
        return id
    raise RulewrightError(
        Diagnostic("unknown-rule", f"There is no rule `{written}`.", suggestion=nearest(written, ids))
    )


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
    for ruling in map(index.describe, rule["rulings"]):
        status = f"superseded by {', '.join(ruling['superseded_by'])}" if ruling["superseded_by"] else ruling["effect"]
        words = " ".join([*ruling["asks"], *ruling["says"]])
        say_wrapped(
            [
                (ruling["id"], "cyan"),
                (f" [{', '.join(filter(None, [status, ruling['date']]))}]", "yellow"),
                f" {words}",
            ],
            inner,
            inner + "  ",
        )
