"""A comparison on a terminal."""

from typing import Any

from ...compiler.diff_view import Amendment, DiffView, OddsRow, Witness, change_text, has_marks
from .redlines import print_redline
from .terminal import say, say_wrapped

_WIDEST_LABEL = 44


def print_diff(view: DiffView) -> None:
    say((view.title, "bold"))
    say(view.totals)
    for amendment in view.amendments:
        _print_amendment(amendment, view.names)
    if view.others:
        _print_section("Other answers that change")
        _print_witnesses(view.others, view.names)
    if view.moved:
        _print_section("Renumbered")
        for old, new in view.moved.items():
            say("  ", (old, "cyan"), " → ", (new, "cyan"))
    if view.broken:
        _print_section(f"Examples that no longer hold in {view.names[1]}")
        for each in view.broken:
            by = f" ({', '.join(each['by'])})" if each["by"] not in ([], ["printed"]) else ""
            say_wrapped([(each["rule"] or "", "cyan"), f" {each['title']}", (by, "yellow")], "  ", "    ")
            say_wrapped([(each["why"], "dim")], "    ", "      ")
    for title, rows in view.odds:
        _print_section(title)
        _print_odds([OddsRow("", "", view.names[0], view.names[1], "change"), *rows])
    if view.data.get("odds") == []:
        _print_section("The odds of no witness move. Name a case with --odds QUESTION SITUATION.")
    say()
    for sentence in view.rulings:
        say_wrapped([sentence], rest="  ")
    say_wrapped([(view.effort, "dim")])


def _print_section(title: str) -> None:
    say()
    say_wrapped([(title, "bold")], rest="    ")


def _print_amendment(amendment: Amendment, names: list[str]) -> None:
    say()
    date = f" ({amendment.date})" if amendment.date else ""
    say_wrapped([(amendment.by, "bold yellow"), date, (f" {amendment.asks}".rstrip(), "bold")], rest="    ")
    for change in amendment.amended:
        _print_heading(change)
    print_redline(amendment.redline)
    for change in amendment.edits:
        _print_heading(change)
        print_redline(change["redline"] if has_marks(change["redline"]) else [])
    _print_witnesses(amendment.witnesses, names)
    for remark in amendment.remarks:
        say_wrapped([(remark, "dim")], "  ", "      ")


def _print_heading(change: dict[str, Any]) -> None:
    title = f" {change['title'].rstrip('.')}" if change["title"] else ""
    reason = f". {change['reason']}" if "reason" in change else ""
    say_wrapped([(change["rule"], "cyan"), f"{title}: ", (change_text(change), "yellow"), reason], "  ", "      ")


def _print_witnesses(witnesses: list[Witness], names: list[str]) -> None:
    """Each situation, saved to a file, replays with `ask`."""
    widest = max(map(len, names)) + 1
    for witness in witnesses:
        say_wrapped(["Witness: ", (witness.question, "bold"), f", {witness.source}"], "  ", "      ")
        say_wrapped([(witness.situation, "dim")], "    ", "      ")
        for name, answer, style in zip(names, (witness.before, witness.after), ("red", "green"), strict=True):
            say_wrapped([f"{name + ':':<{widest}}", (f" {answer}", style)], "    ", " " * (widest + 5))


def _print_odds(rows: list[OddsRow]) -> None:
    widths = [max(len(row[column]) for row in rows if row.before or not column) for column in range(5)]
    for row in rows:
        point = f"{row.point:<{widths[0]}}  " if widths[0] else ""
        figures = f"  {row.before:>{widths[2]}}  {row.after:>{widths[3]}}" if row.before else ""
        change = f"  {row.change:>{widths[4]}}" if row.change else ""
        label = row.label.ljust(min(widths[1], _WIDEST_LABEL)) if row.before else row.label
        if row.before and len(label) > _WIDEST_LABEL:  # on a line of its own, so that the figures stay in their columns
            say("  ", (point, "cyan"), label)
            point, label = " " * len(point), " " * _WIDEST_LABEL
        say("  ", (point, "cyan"), label, figures, (change, "yellow"))
