"""`tables`: lists the book's tables, exports them to CSV, and loads an owner's real ones."""

import os
from argparse import Namespace
from collections import Counter
from collections.abc import Iterable
from typing import Any

from ...compiler.book import Book
from ...compiler.folder import Folder
from ...compiler.owned.cells import SOURCES, cells_of
from ...compiler.owned.export import table_rows, value_text
from ...compiler.owned.loading import merged, read_table, report_of
from ...compiler.owned.sheet import sheet_text
from ...compiler.owned.store import read_store, write_store
from ...compiler.values.spelling import fold
from ...grammar.diagnostics import Diagnostic, RulewrightError, counted, listing, nearest
from ...grammar.files import create_files
from .opening import layers_of, open_editions
from .terminal import print_diagnostics, print_json, say, say_wrapped

Json = dict[str, Any]

_LEGEND = {"~": "~ is reconstructed", "?": "? is unknown", " by ": "`by` names the rule or ruling that gives a cell"}


def run(arguments: Namespace) -> int:
    if (arguments.dry_run or arguments.dates) and not arguments.load:
        raise RulewrightError(Diagnostic("usage", "--dry-run and --dates go with --load."))
    editions = open_editions(arguments)
    layers = editions.selected(layers_of(arguments))
    compiled = (editions.own if arguments.load or arguments.unload else editions).compiled(layers).sound()
    book = compiled.book
    if arguments.load:
        result = _load(book, editions.folder, arguments)
    elif arguments.unload:
        result = _unload(editions.folder, arguments)
    else:
        names = [_table_named(arguments.table, book)] if arguments.table else list(book["tables"])
        warnings = [each for each in compiled.diagnostics if each.name in ("hidden-fill", "stale-loaded-cell")]
        result = _export(book, names, arguments) if arguments.export else _list(book, names, editions.folder, arguments)
        result["warnings"] = [each.to_json() for each in warnings]
        print_diagnostics([] if arguments.json else warnings)
    if arguments.json:
        print_json(result | {"book": book["name"], "layers": list(layers)})
    return 0


def _table_named(written: str, book: Book) -> str:
    """By its name, or by the number of the rule that holds it alone."""
    names = book["tables"]
    found = [name for name in names if fold(name) == fold(written)]
    found = found or [name for name, each in names.items() if book["origins"][each["origin"]]["rule"] == written]
    if len(found) == 1:
        return found[0]
    raise _unknown_table(f"There is no table `{written}`.", written, found or names)


def _unknown_table(message: str, written: str, names: Iterable[str]) -> RulewrightError:
    guess = nearest(written, names)
    hint = f" Name {listing(names)}." if names and not guess else ""
    return RulewrightError(Diagnostic("unknown-table", message + hint, suggestion=guess))


def _list(book: Book, names: list[str], folder: Folder, arguments: Namespace) -> Json:
    entries: list[Json] = []
    for name in names:
        table = book["tables"][name]
        cells = cells_of(table).values()
        counts = Counter(cell["source"] for cell in cells)
        files = list(dict.fromkeys(cell["basis"] for cell in cells if cell["source"] == "loaded"))
        entry = {"name": name, "rule": book["origins"][table["origin"]]["rule"], "loaded_from": files}
        entries.append(entry | {source: counts[source] for source in SOURCES} | {"rows": table_rows(book, name)})
    if not arguments.json:
        _print_counts(entries)
        if arguments.table:
            _print_grid(entries[0]["rows"])
        if folder.tables:
            say((f"Your loaded cells are kept in {folder.tables.path}", "dim"))
    return {"tables": entries, "kept_in": folder.tables and folder.tables.path}


def _print_counts(entries: list[Json]) -> None:
    if not entries:
        say("The book has no tables.")
        return
    names, rules = (max(len(each[key] or "") for each in [*entries, {key: "table"}]) for key in ("name", "rule"))
    say((f"{'table':<{names}}  {'rule':<{rules}}" + "".join(f"  {source}" for source in SOURCES), "bold"))
    for each in entries:
        counts = "".join(f"  {each[source] or '·':>{len(source)}}" for source in SOURCES)
        files = f"  {', '.join(each['loaded_from'])}".rstrip()
        say(f"{each['name']:<{names}}  ", (f"{each['rule'] or '':<{rules}}", "cyan"), counts, (files, "dim"))


def _print_grid(rows: list[list[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    say()
    for row in rows:
        line = "  ".join(text.ljust(width) for text, width in zip(row, widths, strict=True)).rstrip()
        say((line, "bold" if row is rows[0] else ""))
    if legend := [words for mark, words in _LEGEND.items() if any(mark in text for row in rows for text in row)]:
        say((f"{'; '.join(legend)}.", "dim"))


def _export(book: Book, names: list[str], arguments: Namespace) -> Json:
    texts, out = {name: sheet_text(table_rows(book, name)) for name in names}, arguments.export
    is_folder = os.path.isdir(out) or out.endswith(os.sep) or not (arguments.table or out.lower().endswith(".csv"))
    if len(names) != 1 and (out == "-" or not is_folder or not names):
        raise _unknown_table("One file holds one table." if names else "The book has no tables.", "", names)
    if out == "-":
        if not arguments.json:
            say(texts[names[0]], end="")
        return {"csv": texts[names[0]]}
    files = {os.path.join(out, f"{name}.csv") if is_folder else out: text for name, text in texts.items()}
    # Without the byte-order mark, Excel takes UTF-8 for Windows-1252.
    create_files({path: text if text.isascii() else f"\ufeff{text}" for path, text in files.items()})
    if not arguments.json:
        say(f"Wrote {', '.join(files) if len(files) == 1 else f'{len(files)} tables to {out}'}.")
        say_wrapped(["Type your copy's values over the cells marked `~`, `?` or `by`, and then --load the file."])
    return {"files": list(files)}


def _load(book: Book, folder: Folder, arguments: Namespace) -> Json:
    """All the files or none. Without a table's name, each file is named for its table."""
    store, reports = read_store(folder.tables), []
    problems: list[Diagnostic] = []
    for path in arguments.load:
        try:
            only = next(iter(book["tables"])) if len(book["tables"]) == 1 else None
            name = _table_named(arguments.table or only or os.path.splitext(os.path.basename(path))[0], book)
            reading = read_table(book, name, path, arguments.dates)
            store |= {name: merged(store.get(name), reading)} if reading.values else {}
            reports.append(report_of(reading))
        except RulewrightError as error:
            problems += error.diagnostics
    if problems:
        raise RulewrightError(*problems)
    kept_in = None if arguments.dry_run or not any(each["cells"] for each in reports) else write_store(folder, store)
    if not arguments.json:
        for report in reports:
            _print_report(report)
        say(f"Every command now uses your cells. They are kept in {kept_in}" if kept_in else "Nothing was kept.")
    return {"loads": reports, "kept_in": kept_in}


def _print_report(report: Json) -> None:
    read = f"{counted(report['cells'], 'cell')} read from {report['file']}"
    say((f"{report['table']}: {read}, {len(report['differences']):,} unlike ours", "bold"))
    for each in report["differences"]:
        source = f"by {each['by']}" if each["by"] else each["source"]
        ours = "unknown" if each["source"] == "unknown" else f"{value_text(each['ours'])} ({source})"
        is_surprise = each["source"] in ("printed", "attested")
        outcome = "" if each["applies"] else "; the erratum wins"
        yours = (value_text(each["yours"]), "bold")
        say(f"  {each['cell']}: yours ", yours, (f", ours {ours}{outcome}", "yellow" if is_surprise else ""))
    notes = {
        "Turned back from dates": dict.fromkeys(f"{each['text']} → {each['typed']}" for each in report["recovered"]),
        "Passed over": [f"line {each['line']} “{each['text'][:40]}”" for each in report["ignored"]],
        "Not given (empty, or marked ~, ? or by)": report["not_given"],
    }
    for label, items in notes.items():
        if items:
            say_wrapped([(f"{label}:", "dim"), f" {listing(items, 'and').replace('`', '')}"], "  ", "    ")


def _unload(folder: Folder, arguments: Namespace) -> Json:
    store, written = read_store(folder.tables), arguments.table or ""
    name = next((name for name in store if fold(name) == fold(written)), None)
    if name is None:
        cause = f"`{written}` is not loaded." if written else "Which table?" if store else "No table is loaded."
        raise _unknown_table(cause, written, store)
    count = len(store.pop(name)["cells"])
    write_store(folder, store)
    if not arguments.json:
        say(f"Removed your {counted(count, 'cell')} of {name}. The book's own apply again.")
    return {"unloaded": name, "cells": count}
