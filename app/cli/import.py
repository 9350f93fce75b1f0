"""`import`: a book of stubs from a numbered text, or a file of rulings from errata."""

import os
import shlex
from argparse import Namespace
from collections import defaultdict
from typing import Any

from ...compiler.drafting import errata_layer
from ...compiler.folder import MANIFEST, read_folder
from ...compiler.importing.stubs import SKIPPED, Stubs
from ...compiler.importing.transcript import Transcript, read_transcript
from ...compiler.known import KnownRules
from ...compiler.sources import Sources
from ...grammar.diagnostics import Diagnostic, Place, RulewrightError, counted
from ...grammar.files import create_files
from .terminal import print_diagnostics, print_json, say, say_wrapped, short_path

Json = dict[str, Any]

_MOST_RUNS = 25


def run(arguments: Namespace) -> int:
    transcript, out = read_transcript(arguments.text, arguments.errata), arguments.out
    is_addition = os.path.isfile(os.path.join(out, MANIFEST))
    if is_addition and transcript.chapters:
        message = (
            "A book is already here, and is left alone. Give another folder, or --errata if the text is its errata."
        )
        raise RulewrightError(Diagnostic("file-exists", message, Place(os.path.join(out, MANIFEST))))
    base, layer = None, "errata"
    if is_addition or (arguments.book and not transcript.chapters):
        sources = Sources(read_folder(out if is_addition else arguments.book))
        layer = errata_layer(sources) if is_addition else layer
        base = KnownRules(sources, layer)
    stubs = Stubs(transcript, base, with_wording=not arguments.numbers_only)
    files = stubs.new_layer_file(layer) if is_addition else stubs.new_book(out, arguments.title)
    create_files(files)
    warnings = sorted(stubs.warnings, key=lambda each: each.place or Place(""))
    result = {
        "out": out,
        "files": list(files),
        **_account(transcript, stubs),
        "warnings": [each.to_json() for each in warnings],
    }
    if arguments.json:
        print_json(result)
        return 0
    print_diagnostics(warnings)
    _print_account(result, None if is_addition else os.path.join(out, SKIPPED))
    if not base and not transcript.chapters:
        say_wrapped(["The text has only errata, so their rule numbers are taken on trust. --book checks them."])
    if is_addition and base and layer not in base.sources.manifest.default_layers:
        say_wrapped([f"To make them count, select `--layers {layer}` or add {layer} to default_layers in {MANIFEST}."])
    written = short_path(next(iter(files))) if is_addition else out
    say(f"Wrote {written}. Next: rulewright check --book {shlex.quote(out)}")
    return 0


def _account(transcript: Transcript, stubs: Stubs) -> Json:
    skipped = [
        {"from": run[0].number, "to": run[-1].number, "lines": len(run), "reason": run[0].skipped, "text": run[0].text}
        for run in transcript.skipped()
    ]
    count = sum(not line.skipped for line in transcript.lines)
    return {
        "sections": [chapter.id for chapter in transcript.chapters],
        "rules": [
            {"id": rule.id, "line": rule.line, "clauses": [each.clause for each in rule.paragraphs if each.clause]}
            for rule in transcript.rules
        ],
        "rulings": [
            {"id": id, "line": entry.line, "on": stubs.targets[id], "date": entry.date}
            for id, entry in zip(stubs.rulings, transcript.entries, strict=True)
        ],
        "lines": {"read": count, "skipped": len(transcript.lines) - count},
        "skipped": skipped,
    }


def _print_account(result: Json, listed_in: str | None) -> None:
    rules, lines = result["rules"], result["lines"]
    counts = {
        "section": len(result["sections"]),
        "rule": len(rules),
        "clause": sum(len(rule["clauses"]) for rule in rules),
        "ruling": len(result["rulings"]),
    }
    say((f"Found {', '.join(counted(count, noun) for noun, count in counts.items() if count)}.", "bold"))
    where = f", each listed in {listed_in}" if listed_in else ""
    ending = f"{where}:" if lines["skipped"] else "."
    say(f"Read {counted(lines['read'], 'line')} and skipped {lines['skipped']:,}{ending}")
    reasons: dict[str, list[str]] = defaultdict(list)
    for run in result["skipped"]:
        reasons[run["reason"]].append(f"{run['from']}" + f"-{run['to']}" * (run["to"] > run["from"]))
    for reason, runs in reasons.items():
        shown = [*runs[:_MOST_RUNS], "…"] if listed_in and len(runs) > _MOST_RUNS else runs
        say_wrapped([f"{reason}:", (f" {', '.join(shown)}", "dim")], "  ", "    ")
