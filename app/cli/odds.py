"""`odds`: bars, with exact fractions."""

from argparse import Namespace
from collections import defaultdict
from fractions import Fraction
from typing import Any

from ...compiler.values.phrases import phrase
from ...grammar.data import Document
from ...interpreter import Odds, Rulebook
from ...interpreter.rulebook import question_name
from .ask import EXIT_CODES, run_batch
from .opening import open_program
from .ruling import heading, print_edition, print_ruling, print_warnings
from .situations import is_batch, situation_of
from .terminal import counted, print_json, say, say_wrapped

Row = tuple[str, Fraction]

_BAR = 24
_MOST_ROWS = 12


def run(arguments: Namespace) -> int:
    program = open_program(arguments)
    book, question = Rulebook(program), question_name(program, arguments.question)

    def ask(situation: Document) -> Odds:
        return book.odds(question, situation, strict=arguments.strict)

    if is_batch(program.folder, arguments):
        return run_batch(program, question, ask, arguments)
    odds = ask(situation_of(program.folder, arguments))
    if arguments.json:
        print_json(odds.to_json())
    elif odds.status == "answered":
        _print_odds(odds, arguments.all)
    else:
        print_ruling(odds, program, "short")
    return EXIT_CODES[odds.status]


def _print_odds(odds: Odds, everything: bool) -> None:
    outcomes = [(each["value"], Fraction(each["probability"])) for each in odds.outcomes]
    unknown = [(f"unknown: {each['cell']}", Fraction(each["probability"])) for each in odds.unknown_cells]
    rows = [(phrase(value), chance) for value, chance in outcomes]
    say((heading(odds.question), "bold"))
    if summary := _by_first_field(outcomes):
        _print_bars(summary + ([("unknown", Fraction(odds.unknown))] if unknown else []))
        say()
        say(("In detail", "bold"))
    if len(rows) > _MOST_ROWS and not everything:
        likeliest = set(sorted(rows, key=lambda row: -row[1])[: _MOST_ROWS - 1])
        rare = [chance for label, chance in rows if (label, chance) not in likeliest]
        rows = [row for row in rows if row in likeliest] + [
            (f"{len(rare)} rarer outcomes (see --all)", sum(rare, Fraction()))
        ]
    _print_bars(rows + unknown)
    say()
    for each in odds.policy:
        say_wrapped(
            [
                (f"Choice `{each['choice']}` ({each['rule']}), {each['source']}:", "dim"),
                (f" {' '.join(each['policy'].split())}", "dim"),
            ],
            rest="  ",
        )
    print_warnings(_grouped(odds.warnings))
    print_edition(odds)


def _by_first_field(outcomes: list[tuple[Any, Fraction]]) -> list[Row]:
    """A record's first field is its headline, if that is a plain word."""
    totals: dict[str, Fraction] = defaultdict(Fraction)
    for value, chance in outcomes:
        first = next(iter(value.values()), None) if isinstance(value, dict) and len(value) > 1 else None
        if not isinstance(first, str | bool):
            return []
        totals[first if isinstance(first, str) else f"{next(iter(value))}: {phrase(first)}"] += chance
    return list(totals.items())


def _print_bars(rows: list[Row]) -> None:
    widest = min(max((len(str(chance)) for _, chance in rows), default=0), 24)
    for label, chance in rows:
        halves = round(chance * _BAR * 2)
        bar = "█" * (halves // 2) + "▌" * (halves % 2)
        style = "yellow" if label.startswith("unknown") else "cyan"
        figures = f" {float(chance):6.1%}  {chance!s:>{widest}}  "
        say_wrapped(
            [(f"{bar:<{_BAR}}".replace(" ", "·"), style), figures, label], "  ", " " * (_BAR + 2 + len(figures))
        )


def _grouped(warnings: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Odds read whole columns, so the reconstructed cells of one table share a warning."""
    cells: dict[tuple[str, str], list[str]] = defaultdict(list)
    for each in warnings:
        if each["name"] == "reconstructed-cell":
            cells[each["table"], each["basis"]].append(each["cell"].removeprefix(each["table"]))
    messages = [
        f"{counted(len(names), 'cell')} of {table} not printed: {' '.join(sorted(names))}. Reconstructed from {basis.rstrip('.')}."
        for (table, basis), names in cells.items()
    ]
    return [
        *({"message": each} for each in messages),
        *(each for each in warnings if each["name"] != "reconstructed-cell"),
    ]
