"""`test`: runs each example in its home edition."""

import re
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from typing import Any

from ...compiler.book import Book
from ...compiler.examples import Found
from ...compiler.index import Index
from ...grammar.diagnostics import Diagnostic, RulewrightError, counted
from ...interpreter.examples import examples_of, run_examples
from ...interpreter.mutation import mutate
from .opening import cores, layers_of, open_editions
from .terminal import print_diagnostics, print_json, say, say_wrapped


def run(arguments: Namespace) -> int:
    editions, layers = open_editions(arguments, sharing=True).own, layers_of(arguments)
    selected = editions.selected(layers)
    errors = editions.checked(selected).errors
    examples = examples_of(editions, layers)
    wanted = [] if errors else _rules_meant(arguments, examples, lambda: editions.compiled(selected).book)
    examples = [each for each in examples if arguments.mutate or _is_wanted(each.owner.rule or "", wanted)]
    results = [] if errors else run_examples(editions, examples)
    failed = [result for result in results if result.failures]
    mutation = {}
    if arguments.mutate and not errors and not failed:
        mutation = mutate(editions, layers, lambda rule: _is_wanted(rule, wanted), cores())
    if arguments.json:
        totals = {"passed": len(results) - len(failed), "failed": len(failed)}
        listed = {"examples": [each.to_json() for each in results], "errors": [each.to_json() for each in errors]}
        edition = {"book": editions.sources.manifest.name, "layers": selected}
        print_json(
            {"status": "error" if errors else "failed" if failed else "ok"} | totals | listed | mutation | edition
        )
    elif errors:
        print_diagnostics(errors, sys.stdout)
        say((f"The book has {counted(len(errors), 'error')}, so no example ran.", "bold red"))
    else:
        shown: set[Diagnostic] = set()
        for (owner, example, home), failures in failed:
            say(
                ("FAILED", "bold red"),
                f" {owner.rule} “{example.title}” ",
                (f"[{', '.join(home) or 'printed'}]", "dim"),
            )
            print_diagnostics([each for each in failures if each not in shown], sys.stdout)
            shown.update(failures)
        summary = f"{counted(len(results), 'example')}: {len(results) - len(failed):,} passed, {len(failed):,} failed"
        say((summary, "bold red" if failed else "bold green"))
        if mutation:
            _print_mutation(mutation, editions.compiled(selected).book)
    return 1 if errors or failed else 0


def _print_mutation(mutation: dict[str, Any], book: Book) -> None:
    for id in mutation["survivors"]:
        piece = book["pieces"].get(id) or book["rulings"][id]
        cause = "no example reaches it" if id in mutation["unreached"] else "examples reach it, but pass without it"
        say_wrapped([(id, "cyan"), f" {piece['title'] or ''}".rstrip(". "), (f": {cause}", "yellow")], "  ", "      ")
    totals = (
        f"{counted(mutation['mutants'], 'rule')} switched off in turn: {len(mutation['survivors']):,} went unnoticed"
    )
    say(
        (totals, "bold yellow" if mutation["survivors"] else "bold green"), f" ({counted(mutation['reruns'], 'rerun')})"
    )


def _rules_meant(arguments: Namespace, examples: Sequence[Found], book: Callable[[], Book]) -> list[str]:
    """Those named, and those of a section whose id, such as VIII, does not start theirs."""
    tested, meant, untested = {each.owner.rule or "" for each in examples}, list(arguments.rules), []
    for name in arguments.rules:
        if not any(_is_wanted(rule, [name]) for rule in tested):
            members = [rule for rule, section in Index(book()).sections.items() if section == name]
            meant += members
            untested += [name] if tested.isdisjoint(members) else []
    if untested and not arguments.mutate:
        lack = Diagnostic("unknown-rule", f"No example stands under {' or '.join(untested)}.")
        if untested == arguments.rules:
            raise RulewrightError(lack)
        print_diagnostics([lack._replace(severity="warning")])
    return meant


def _is_wanted(rule: str, wanted: list[str]) -> bool:
    """`15` takes in 15.24 and `15.2` takes in 15.24A, but `1` takes in neither."""
    return not wanted or any(re.match(re.escape(each) + ("" if "." in each else r"(?!\d)"), rule) for each in wanted)
