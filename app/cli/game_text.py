"""A game on the terminal: the ruling on an entry, where play stands, and how a replay differs."""

from itertools import groupby
from typing import Any

from ...compiler.values.phrases import phrase
from ...interpreter.games import Ruling
from .. import game_wording as words
from ..trace_tree import TraceTree
from .ruling import print_reasons, print_warnings
from .terminal import print_diagnostics, say, say_wrapped

Json = dict[str, Any]

_MOST_RULES = 40
_MOST_CHANGES = 8  # to one fact
_MOST_OPTIONS = 60


def print_entry(ruling: Ruling, detail: str = "none", with_rules: bool = True) -> None:
    number = "" if ruling.number is None else f"{ruling.number}. "
    say_wrapped([(f"{number}{words.entry_text(ruling.entry)}", "bold")], rest="    ")
    if refusal := words.refusal_text(ruling):
        say_wrapped([(refusal, "bold red")], "  ")
        print_reasons(ruling)
        print_diagnostics(ruling.diagnostics)
    for told in ruling.revealed:
        say_wrapped([words.revelation_text(told)], "  ", "    ")
    for fact, changes in groupby(ruling.changes, lambda each: each["fact"]):
        _print_changes(fact, list(changes), is_whole=detail == "full")
    if with_rules and ruling.fired and ruling.status == "answered":
        more = len(ruling.fired) - _MOST_RULES
        say_wrapped(
            [(f"Rules: {', '.join(ruling.fired[:_MOST_RULES])}{f' and {more} more' * (more > 0)}", "dim")], "  ", "    "
        )
    for spans, first, rest in TraceTree().lines(words.entry_trace(ruling, detail)):
        say_wrapped(spans, f"  {first}", f"  {rest}")
    print_warnings([each for each in words.entry_warnings(ruling) if with_rules or each.get("name") == "manual-step"])


def _print_changes(fact: str, changes: list[Json], is_whole: bool) -> None:
    shown = changes if is_whole or len(changes) <= _MOST_CHANGES else changes[: _MOST_CHANGES // 2]
    for change in shown:
        rules = f" ({', '.join(change['rules'])})" if change["rules"] else ""
        say_wrapped([words.change_text(change, is_whole), (rules, "cyan")], "  ", "    ")
    if more := len(changes) - len(shown):
        say((f"  and {more} more changes to {fact} (--trace full lists them)", "dim"))


def print_view(view: Json, facts: Json | None = None, spelt: bool = True) -> None:
    for name, value in (facts or {}).items():
        _print_value(name, value)
    if facts:
        say()
    if view["status"] == "over":
        say(("The game is over.", "bold green"), " Its result is hidden from this side." * ("withheld" in view))
        if view.get("value") is not None:
            _print_value("result", view["value"])
    elif view["prompt"]:
        _print_prompt(view["prompt"], view["where"], spelt)
    print_warnings(view["warnings"])
    state = f"as {view['side']}" if "side" in view else words.entries_text(view["entries"])
    say((f"[{view['scenario']}; {view['book']}: {', '.join(view['layers']) or 'printed'}; {state}]", "dim"))


def _print_value(name: str, value: Any) -> None:
    if isinstance(value, dict) and len(phrase(value)) > 70:
        say((f"{name}:", "bold"))
        for key, item in value.items():
            say_wrapped([f"{key}: {phrase(item)}"], "  ", "    ")
    else:
        is_flat = isinstance(value, dict) and not any(isinstance(each, dict | list) for each in value.values())
        text = (
            ", ".join(f"{key}: {phrase(item)}" for key, item in value.items()) if is_flat and value else phrase(value)
        )
        say_wrapped([(f"{name}:", "bold"), f" {text}"], rest="  ")


def _print_prompt(prompt: Json, where: list[Json], spelt: bool) -> None:
    say_wrapped([(words.prompt_text(prompt), "bold yellow")], rest="  ")
    rows = [
        ("At", words.where_text(where)),
        ("Rule", None if where and where[-1]["rule"] == prompt["rule"] else prompt["rule"]),
    ]
    if "spelling" in prompt:
        ends = "".join(f" {word} {prompt[key]}" for key, word in (("low", "from"), ("high", "to")) if key in prompt)
        whole, *kinds = prompt["spelling"]
        rows += [("Type", f"{prompt['type']}{ends}" if "type" in prompt else None)]
        is_listed = "among" in prompt and not prompt.get("several")
        lines = kinds or [whole] if spelt and not is_listed and not ends else []
        rows += [("" if index else "Written", line) for index, line in enumerate(lines)]
    if "among" in prompt:
        more = len(prompt["among"]) - _MOST_OPTIONS
        options = words.value_text(prompt["among"][:_MOST_OPTIONS])
        rows.append(("Among", options + f" and {more} more (see --json)" * (more > 0)))
    rows += [("Default", words.value_text(prompt["default"]))] if "default" in prompt else []
    for label, text in rows:
        if text:
            say_wrapped([text], f"  {label + ':' * bool(label):<9}", " " * 13)


def print_replay(report: Json) -> None:
    old, new = words.edition_labels(report)
    say_wrapped([(words.replay_text(report), "bold")], rest="    ")
    if not (difference := report["difference"]):
        return
    for end, label, colour in (("before", old, "red"), ("after", new, "green")):
        say((f"  {label}:", colour))
        for line in words.difference_lines(difference, end):
            say_wrapped([line], "    ", "      ")
    if causes := words.causes_text(difference):
        say_wrapped(["Because of", (f" {causes}", "cyan")], "  ", "    ")
    if difference["rules"]:
        say_wrapped([(f"Fired in one edition only: {', '.join(difference['rules'])}", "dim")], "  ", "    ")
