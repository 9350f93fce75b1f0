"""`coverage`: which printed rules run."""

from argparse import Namespace
from collections import Counter
from typing import Any

from ...compiler.index import STATES, Index
from ...grammar.diagnostics import Diagnostic, RulewrightError, nearest
from .opening import edition_of, open_program
from .terminal import print_json, say, say_wrapped


def run(arguments: Namespace) -> int:
    program = open_program(arguments)
    index = Index(program.compiled.book)
    coverage, titles = index.coverage(), {each["id"]: each["title"] for each in index.book["sections"]}
    for id in arguments.sections:
        if id not in titles:
            raise RulewrightError(
                Diagnostic("unknown-rule", f"There is no section `{id}`.", suggestion=nearest(id, titles))
            )
    if arguments.json:
        print_json(coverage | edition_of(program))
        return 0
    say((f"{'':<38}" + "".join(f"{state:>11}" for state in STATES), "bold"))
    for id in arguments.sections or titles:
        rules = [each for each in coverage["rules"] if each["section"] == id]
        _print_row(f"{id} {titles[id]}", rules, "dim" if all(each["state"] == "missing" for each in rules) else "")
        for rule in rules if arguments.sections else []:
            lacks = f", but for: {' '.join(rule['lacks'])}" if "lacks" in rule and rule["state"] != "missing" else ""
            say_wrapped([(f"{rule['id']:<10}", "cyan"), f" {rule['state']}", (lacks, "dim")], "  ", " " * 13)
    if not arguments.sections:
        _print_row(f"{len(coverage['rules']):,} rules", coverage["rules"], "bold")
        _print_row(f"{len(coverage['rulings']):,} rulings", coverage["rulings"], "bold")
        if partial := [each for each in coverage["rules"] if "lacks" in each and each["state"] != "missing"]:
            say(f"{len(partial)} of the encoded rules lack a part. `coverage SECTION` says which.")
    return 0


def _print_row(label: str, entries: list[dict[str, Any]], style: str) -> None:
    counts = Counter(each["state"] for each in entries)
    say((f"{label[:38]:<38}" + "".join(f"{counts[state] or '·':>11}" for state in STATES), style))
