"""The words for a game that every front end shares, and reading a player's reply."""

import re
from typing import Any

from ..compiler.values.phrases import phrase, typed_text
from ..grammar.diagnostics import counted
from ..interpreter.games import Ruling
from .replies import typed_reply
from .wording import Places as Places
from .wording import grouped_warnings, shown_trace
from .wording import with_names as with_names

Json = dict[str, Any]

RECENT = 3  # entries that are looked through, and revelations that are repeated
_LONGEST = 160
_FRAMES = ("procedure", "step")
_HOW = {"seed": " (from the seed)", "default": " (default)", "random": " (at random)"}
_STOPS = {
    "limit": "",
    "until": "The condition holds.",
    "over": "",
    "choice": "A player must choose.",
    "needs": "The referee must give something.",
    "dead_end": "A dead end: no choice that was tried is legal, nor is there a legal default.",
    "conflict": "Two rules conflict.",
    "error": "A rule cannot be computed.",
}


def reply_value(prompt: Json | None, reply: str) -> Any:
    """`...` for an empty reply, which rolls, draws or takes the default."""
    if not reply.strip() or not prompt:
        return ...
    if prompt["kind"] == "roll":
        return re.findall(r"[^\s,\[\]]+", reply)
    is_optional = reply.strip() == "none" and prompt.get("type", "").startswith("optional")
    return typed_reply(reply.strip(), not is_optional and (prompt["kind"] == "draw" or prompt.get("several", False)))


def entries_text(count: int) -> str:
    return "1 entry" if count == 1 else f"{count:,} entries"


def value_text(data: Any) -> str:
    return "none" if data is None else typed_text(data)


def last_told(rulings: list[Ruling]) -> list[str]:
    """What was revealed just before the prompt, which often says what it is about."""
    moves = [each for each in rulings[-RECENT:] if each.entry["kind"] not in ("give", "override")]
    return [revelation_text(each) for ruling in moves[-1:] for each in ruling.revealed[-RECENT:]]


def entry_text(entry: Json) -> str:
    kind, who, value = entry["kind"], entry.get("by"), entry.get("value")
    if entry.get("secret"):
        return f"{who} acts in secret" if who else "the referee rules"
    if kind == "start":
        return "the game starts"
    if kind == "override":
        edits = [f"sets {path} to {value_text(item)}" for path, item in entry["value"].items()]
        edits += [f"removes {path}" for path in entry.get("remove", ())]
        return f"the referee {' and '.join(edits)}: {entry['reason']}"
    how = _HOW.get(entry.get("how", ""), "")
    if kind == "give":
        return f"the referee gives {entry['name']}: {value_text(value)}{how}"
    verb = f"{who} {'chooses' if kind == 'choice' else f'{kind}s'}" if who else kind
    return f"{verb} {entry['name'].replace('_', ' ')}: {value_text(value)}{how}"


def entry_trace(ruling: Ruling, detail: str) -> list[Json]:
    """A short one starts at the innermost procedure or step that holds it all."""
    trace = shown_trace(ruling, detail)
    while (
        detail == "short" and len(trace) == 1 and [each["kind"] in _FRAMES for each in trace[0]["children"]] == [True]
    ):
        trace = trace[0]["children"]
    return trace


def entry_warnings(ruling: Ruling) -> list[Json]:
    """A step that is left to the players is due now, so each is told in full."""
    manual = [each for each in ruling.warnings if each["name"] == "manual-step"]
    return [*manual, *grouped_warnings([each for each in ruling.warnings if each not in manual])]


def refusal_text(ruling: Ruling) -> str | None:
    if ruling.status == "answered":
        return None
    causes = {
        "forbidden": f"Forbidden by {', '.join(ruling.forbidden_by)}.",
        "conflict": f"{' and '.join(ruling.between)} conflict over `{ruling.over}`.",
        "needs": f"This needs {', '.join(ruling.needs)}.",
        "error": "A rule cannot be computed.",
    }
    cause = "This cannot be played, and only the referee may see why." if ruling.withheld else causes[ruling.status]
    return f"{cause} {'The choice that waited for this is taken back.' if ruling.logged else 'Nothing has changed.'}"


def change_text(change: Json, whole: bool = False) -> str:
    def brief(data: Any) -> str:
        text = phrase(data)
        return text if whole or len(text) <= _LONGEST else f"{text[:_LONGEST].rsplit(' ', 1)[0]}…"

    if "added" in change or "removed" in change:
        parts = [
            f"{word} {brief(change[key])}" for key, word in (("removed", "loses"), ("added", "gains")) if key in change
        ]
        return f"{change['path']} {'; '.join(parts)}"
    if "before" not in change:
        return f"{change['path']} is now {brief(change['after'])}"
    if "after" not in change:
        return f"{change['path']} is gone (was {brief(change['before'])})"
    return f"{change['path']}: {brief(change['before'])} → {brief(change['after'])}"


def revelation_text(told: Json) -> str:
    return f"{told['to'] + ' learns ' if 'to' in told else ''}{told['name'].replace('_', ' ')}: {phrase(told['value'])}"


def prompt_text(prompt: Json) -> str:
    kind, who, name = prompt["kind"], prompt.get("by"), prompt["name"].replace("_", " ")
    if kind == "give":
        return "Waiting for the referee." if prompt.get("waiting") else f"The referee must give {prompt['name']}"
    if prompt.get("waiting"):
        return f"Waiting for {who or 'the referee'}" + (
            f" to {'choose' if kind == 'choice' else kind} {name}." if prompt["rule"] else "."
        )
    verb = "choose" if kind == "choice" else kind
    lead = (f"{who} to {verb}" if who else verb.capitalize()) + " in secret" * prompt.get("secretly", False)
    if kind == "roll":
        return f"{lead}: {name}, {prompt['count']}d{prompt['sides']}"
    if kind == "draw":
        return f"{lead}: {name}, {counted(prompt['count'], 'item')}"
    return f"{lead}: {prompt.get('prompt') or name}"


def where_text(where: list[Json]) -> str:
    """The steps, and the procedure that is innermost."""
    frames = [each for each in where if each["kind"] == "step" or each is where[-1]]
    names = [(each["title"] or each["name"].replace("_", " "), each["rule"]) for each in frames]
    return " > ".join(f"{name} ({rule})" if rule else name for name, rule in names)


def next_text(following: Json) -> str:
    if following["kind"] == "end":
        return f"the game ends: {phrase(following['value'])}"
    return f"next: {prompt_text(following)}"


def edition_labels(report: Json) -> list[str]:
    labels = [", ".join(report[end]) or "printed" for end in ("from", "to")]
    return ["as played", "today"] if labels[0] == labels[1] else labels


def replay_text(report: Json) -> str:
    if difference := report["difference"]:
        return f"Entry {difference['number']} would differ: {entry_text(difference['entry'])}"
    layers = ", ".join(report["to"]) or "printed"
    return f"The log of {entries_text(report['entries'])} replays with the same results ({layers})."


def difference_lines(difference: Json, end: str) -> list[str]:
    """What one edition does at the entry, less what both do."""
    own, other = difference[end], difference["after" if end == "before" else "before"] or {}
    if own is None:
        return ["another result; the rules of that time are not at hand to say which"]
    if not own["stands"]:
        return [f"the entry does not stand. {own['cause']}"]
    lines = [change_text(each, whole=True) for each in own.get("changes", ()) if each not in other.get("changes", ())]
    lines += [revelation_text(each) for each in own.get("revealed", ()) if each not in other.get("revealed", ())]
    lines += [next_text(own["next"])] if own.get("next") not in (None, other.get("next")) else []
    return lines or ["no such change" if other.get("stands") else "the entry stands"]


def causes_text(difference: Json) -> str:
    names = [
        each["by"] if each["rule"] in (None, each["by"]) else f"{each['rule']} ({each['by']})"
        for each in difference["by"]
    ]
    names += [f"the cell {name}" for name in difference.get("cells", ())]
    since = difference.get("since", difference["number"])
    return ", ".join(names) + (f", at entry {since}" if since != difference["number"] else "")


def stop_text(report: Json) -> str:
    why = f"`{report['invariant']}` no longer holds." if "invariant" in report else _STOPS[report["stopped"]]
    return f"Played {entries_text(report['played'])}. {why}".strip()
