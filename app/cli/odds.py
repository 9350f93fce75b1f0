"""`odds`: bars, with exact fractions."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import Any

from ...compiler.values.phrases import phrase
from ...grammar.data import Document
from ...interpreter import Odds, Rulebook
from ...interpreter.rulebook import question_name
from ..wording import grouped_warnings, heading, headline_label, mean_label, policy_text
from .ask import EXIT_CODES, run_batch
from .opening import cores, open_program
from .ruling import print_edition, print_ruling, print_warnings
from .situations import is_batch, situation_of
from .terminal import print_json, say, say_wrapped

Json = dict[str, Any]
Row = tuple[str, Json]

_BAR = 24
_MOST_ROWS = 16
_LONGEST_FRACTION = 31


def run(arguments: Namespace) -> int:
    program = open_program(arguments)
    book, question = Rulebook(program), question_name(program, arguments.question)

    def ask(situation: Document) -> Odds:
        with _progress_bar(arguments.samples) as progress:
            return book.odds(
                question,
                situation,
                strict=arguments.strict,
                samples=arguments.samples,
                seed=arguments.seed,
                workers=cores(),
                progress=progress,
            )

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


@contextmanager
def _progress_bar(total: int | None) -> Iterator[Callable[[int], None] | None]:
    if not total or not sys.stderr.isatty():
        yield None
        return

    def draw(done: int) -> None:
        sys.stderr.write("\r")
        say((_bar(Fraction(done, total)), "cyan"), f" {done:,} of {total:,}", stream=sys.stderr, end="")
        sys.stderr.flush()

    try:
        yield draw
    finally:
        sys.stderr.write("\r\x1b[K")


def _print_odds(odds: Odds, everything: bool) -> None:
    unknown = [(f"unknown: {each['cell']}", each) for each in odds.unknown_cells]
    rows = [(phrase(each["value"]), each) for each in odds.outcomes]
    sampled = f" from {odds.samples:,} samples, seed {odds.seed}, with 95% intervals" if odds.samples else ""
    say((heading(odds.question), "bold"), (sampled, "dim"))
    if odds.headline:
        _print_bars([(headline_label(each), each) for each in odds.headline] + unknown)
    else:
        _print_bars((rows if everything else _likeliest(rows)) + unknown)
    if means := [each for each in odds.expected if Fraction(each["mean"])]:
        say()
        say(("Expected", "bold"), (", where the outcome is known" if unknown else "", "dim"))
        figures = [_figure(each, "mean", "{:.2f}".format) for each in means]
        for each, figure in zip(means, figures, strict=True):
            label = mean_label(each["of"])
            say_wrapped(
                [f"{float(Fraction(each['mean'])):6.2f}  ", (f"{figure:>{max(map(len, figures))}}  ", "dim"), label],
                "  ",
                " " * 12,
            )
    say()
    if odds.headline and everything:
        say(("Each outcome", "bold"))
        _print_bars(rows)
        say()
    elif odds.headline and len(rows) > len(odds.headline):
        say((f"--all lists the {len(rows):,} outcomes one by one.", "dim"))
    for each in odds.policy:
        say_wrapped([(policy_text(each), "dim")], rest="  ")
    print_warnings(grouped_warnings(odds.warnings))
    print_edition(odds)


def _likeliest(rows: list[Row]) -> list[Row]:
    if len(rows) <= _MOST_ROWS:
        return rows
    order = sorted(range(len(rows)), key=lambda index: -Fraction(rows[index][1]["probability"]))
    rest = sum(Fraction(rows[index][1]["probability"]) for index in order[_MOST_ROWS - 1 :])
    label = f"{len(rows) - _MOST_ROWS + 1:,} rarer outcomes (see --all)"
    return [*(rows[index] for index in sorted(order[: _MOST_ROWS - 1])), (label, {"probability": str(rest)})]


def _figure(entry: Json, key: str, form: Callable[[float], str]) -> str:
    """An estimate's interval, or else the exact fraction if a line has room for it."""
    if "interval" in entry:
        return " to ".join(map(form, entry["interval"]))
    return entry[key] if len(entry[key]) <= _LONGEST_FRACTION else "(see --json)"


def _bar(share: Fraction) -> str:
    halves = round(share * _BAR * 2)
    return ("█" * (halves // 2) + "▌" * (halves % 2)).ljust(_BAR, "·")


def _print_bars(rows: list[Row]) -> None:
    figures = [_figure(entry, "probability", "{:.1%}".format) for _, entry in rows]
    for (label, entry), figure in zip(rows, figures, strict=True):
        chance = Fraction(entry["probability"])
        numbers = f" {float(chance):6.1%}  {figure:>{max(map(len, figures))}}  "
        style = "yellow" if label.startswith("unknown") else "cyan"
        say_wrapped([(_bar(chance), style), numbers, label], "  ", " " * (_BAR + 2 + len(numbers)))
