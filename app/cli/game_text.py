"""A game on the terminal: the ruling on an entry, where play stands, and how a replay differs."""

from itertools import groupby
from typing import Any

from ...compiler.values.phrases import phrase
from ...interpreter.games import Game, Ruling
from .. import game_wording as words
from ..trace_tree import TraceTree
from ..wording import ends_text
from .ruling import print_reasons, print_warnings
from .terminal import print_diagnostics, say, say_wrapped

Json = dict[str, Any]

_MOST_RULES = 40
_MOST_CHANGES = 8  # to one fact
_MOST_OPTIONS = 60


def print_entry(ruling: Ruling, detail: str = "none", with_rules: bool = True) -> None:
    number = "" if ruling.number is None else f"{ruling.number}. "
    say_wrapped([(number + words.with_names(words.entry_text(ruling.entry), ruling.places), "bold")], rest="    ")
    if refusal := words.refusal_text(ruling):
        say_wrapped([(refusal, "bold red")], "  ")
        print_reasons(ruling)
        print_diagnostics(ruling.diagnostics)
    for told in ruling.revealed:
        say_wrapped([words.with_names(words.revelation_text(told), ruling.places)], "  ", "    ")
    for fact, changes in groupby(ruling.changes, lambda each: each["fact"]):
        _print_changes(fact, list(changes), ruling.places, is_whole=detail == "full")
    if with_rules and ruling.fired and ruling.status == "answered":
        more = len(ruling.fired) - _MOST_RULES
        say_wrapped(
            [(f"Rules: {', '.join(ruling.fired[:_MOST_RULES])}{f' and {more} more' * (more > 0)}", "dim")], "  ", "    "
        )
    for spans, first, rest in TraceTree().lines(words.entry_trace(ruling, detail)):
        say_wrapped(spans, f"  {first}", f"  {rest}")
    print_warnings([each for each in words.entry_warnings(ruling) if with_rules or each.get("name") == "manual-step"])


def _print_changes(fact: str, changes: list[Json], places: words.Places, is_whole: bool) -> None:
    shown = changes if is_whole or len(changes) <= _MOST_CHANGES else changes[: _MOST_CHANGES // 2]
    for change in shown:
        rules = f" ({', '.join(change['rules'])})" if change["rules"] else ""
        say_wrapped([words.with_names(words.change_text(change, is_whole), places), (rules, "cyan")], "  ", "    ")
    if more := len(changes) - len(shown):
        say((f"  and {more} more changes to {fact} (--trace full lists them)", "dim"))


def print_view(game: Game, view: Json, facts: Json | None = None, *, forms: bool = False, recap: bool = True) -> None:
    """`recap` repeats what the last entry revealed, where that entry has not just been printed."""
    places = game.places
    for name, value in (facts or {}).items():
        _print_value(name, value, places)
    if facts:
        say()
    if view["status"] == "over":
        say(("The game is over.", "bold green"), " Its result is hidden from this side." * ("withheld" in view))
        if view.get("value") is not None:
            _print_value("result", view["value"], places)
    elif view["prompt"]:
        told = words.last_told(game.log(words.RECENT, view.get("side"))) if recap and not view["warnings"] else []
        _print_prompt(view["prompt"], view["where"], told, places, forms)
    print_warnings(view["warnings"])
    state = f"as {view['side']}" if "side" in view else words.entries_text(view["entries"])
    say((f"[{view['scenario']}; {view['book']}: {', '.join(view['layers']) or 'printed'}; {state}]", "dim"))


def _print_value(name: str, value: Any, places: words.Places) -> None:
    if isinstance(value, dict) and len(phrase(value)) > 70:
        say((f"{name}:", "bold"))
        for key, item in value.items():
            say_wrapped([words.with_names(f"{key}: {phrase(item)}", places)], "  ", "    ")
    else:
        is_flat = isinstance(value, dict) and not any(isinstance(each, dict | list) for each in value.values())
        text = (
            ", ".join(f"{key}: {phrase(item)}" for key, item in value.items()) if is_flat and value else phrase(value)
        )
        say_wrapped([(f"{name}:", "bold"), f" {words.with_names(text, places)}"], rest="  ")


def _print_prompt(prompt: Json, where: list[Json], told: list[str], places: words.Places, forms: bool) -> None:
    say_wrapped([(words.prompt_text(prompt), "bold yellow")], rest="  ")
    rows = [
        ("At", words.where_text(where)),
        ("Rule", None if where and where[-1]["rule"] == prompt["rule"] else prompt["rule"]),
        *(("" if index else "Told", words.with_names(line, places)) for index, line in enumerate(told)),
    ]
    if "spelling" in prompt:
        ends = ends_text(prompt)
        whole, *kinds = prompt["spelling"]
        rows += [("Type", f"{prompt['type']}{ends}" if prompt.get("type", "bool") != "bool" else None)]
        is_listed = "among" in prompt and not prompt.get("several")
        lines = kinds or [whole] if forms else [] if is_listed or ends else [prompt["form"]]
        rows += [("" if index else "Written", line) for index, line in enumerate(lines)]
    if "among" in prompt:
        more = len(prompt["among"]) - _MOST_OPTIONS
        options = words.with_names(words.value_text(prompt["among"][:_MOST_OPTIONS]), places)
        rows.append(("Among", options + f" and {more} more (see --json)" * (more > 0)))
    rows += [("Default", words.with_names(words.value_text(prompt["default"]), places))] if "default" in prompt else []
    for label, text in rows:
        if text:
            say_wrapped([text], f"  {label + ':' * bool(label):<9}", " " * 13)


def print_replay(report: Json, places: words.Places) -> None:
    old, new = words.edition_labels(report)
    say_wrapped([(words.with_names(words.replay_text(report), places), "bold")], rest="    ")
    if not (difference := report["difference"]):
        return
    for end, label, colour in (("before", old, "red"), ("after", new, "green")):
        say((f"  {label}:", colour))
        for line in words.difference_lines(difference, end):
            say_wrapped([words.with_names(line, places)], "    ", "      ")
    if causes := words.causes_text(difference):
        say_wrapped(["Because of", (f" {causes}", "cyan")], "  ", "    ")
    if difference["rules"]:
        say_wrapped([(f"Fired in one edition only: {', '.join(difference['rules'])}", "dim")], "  ", "    ")
