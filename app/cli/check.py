"""`check`: every error and warning of a book, and its open questions."""

import sys
from argparse import Namespace

from ...compiler.folder import locate
from ...grammar.diagnostics import RulewrightError, counted
from ...interpreter.checkup import check_book
from .opening import layers_of, open_editions
from .terminal import print_diagnostics, print_json, say


def run(arguments: Namespace) -> int:
    locate(arguments.book)
    edition = {}
    try:
        editions = open_editions(arguments, sharing=True)
        edition = {"book": editions.sources.manifest.name, "layers": editions.selected(layers_of(arguments))}
        found = check_book(editions, layers_of(arguments), arguments.effort, arguments.seed)
    except RulewrightError as error:
        if not any(each.place for each in error.diagnostics):  # then the command line is at fault, not the book
            raise
        found = list(error.diagnostics)
    errors, warnings, notes = (
        [each for each in found if each.severity == level] for level in ("error", "warning", "note")
    )
    if arguments.json:
        groups = {"errors": errors, "warnings": warnings, "notes": notes}
        listed = {key: [each.to_json() for each in group] for key, group in groups.items()}
        print_json({"status": "error" if errors else "ok"} | listed | edition)
    else:
        discrepancies = [each for each in notes if each.name == "known-discrepancy"]
        print_diagnostics([*(notes if arguments.notes else discrepancies), *warnings, *errors], sys.stdout)
        notes = [each for each in notes if each not in discrepancies]
        hint = " (see --notes)" if notes and not arguments.notes else ""
        totals = f"{counted(len(errors), 'error')}, {counted(len(warnings), 'warning')}"
        say((totals, "bold red" if errors else "bold green"), f", {counted(len(notes), 'open question')}{hint}")
    return 1 if errors else 0
