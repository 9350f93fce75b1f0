"""The words for an answer that every front end shares."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from ..compiler.book import MapKinds
from ..compiler.types import Type
from ..compiler.values.phrases import phrase, typed_text
from ..compiler.values.reader import Path
from ..compiler.values.slots import hint_for, type_at
from ..grammar.diagnostics import counted, listing
from ..interpreter import Answer
from ..interpreter.program import Program
from ..interpreter.situation_edits import path_of
from .spans import Span
from .trace_pruning import pruned
from .trace_tree import cited

Json = dict[str, Any]

_MOST_NOTES = 5
_MOST_CELLS = 12


def shown_trace(answer: Answer, detail: str) -> list[Json]:
    return [] if detail == "none" else answer.trace if detail == "full" else pruned(answer.trace)


def heading(question: str) -> str:
    return question.replace("_", " ").capitalize()


def given_type(program: Program, question: str, path: Path) -> Type | None:
    """Of the value at this place in a situation."""
    return type_at([*program.signatures[question]["parameters"], *program.facts], path, program.kinds)


def is_trace_told(answer: Answer, detail: str) -> bool:
    """Half a sum tells nothing while an input is lacking. The play before a prompt does."""
    return answer.status != "needs" or bool(answer.request) or detail == "full"


def hint_at(program: Program, answer: Answer) -> str:
    """What the value that an answer needs may be."""
    path = path_of(answer.needs[0])
    if path[0] == "map" and program.outline.map:
        return _map_hint(program, path, program.outline.map)
    if path[0] == "cells":
        type: Type | None = program.signatures[str(path[1]).partition("[")[0]]["type"]
    else:
        type = given_type(program, answer.question, path)
    return f"It is {hint_for(type, program.kinds)}." if type else ""


def _map_hint(program: Program, path: Path, declared: MapKinds) -> str:
    if len(path) == 1:
        return f"This takes a whole map: {listing(program.atlas.files)}, or your own with --with FILE."
    kind = declared["hexside"] if re.search("[-/>]", str(path[1])) else declared["hex"]
    type = type_at(program.kinds[str(kind)]["fields"], path[2:], program.kinds) if path[2:] else None
    lacking = "The map lacks this, or it is misspelt. `rulewright map` lists the maps and their places."
    return f"The map does not say. It is {hint_for(type, program.kinds)}." if type else lacking


def describe_request(request: Json, options: bool = True) -> str:
    """`options` are what a choice may be, and its default."""
    if request.get("waiting"):
        return f"{'Rule ' + request['rule'] if request['rule'] else 'Play'} waits for {request['by']}."
    who = f", by {phrase(request['by'])}" if request.get("by") else ""
    who += " in secret" if request.get("secretly") else ""
    head = f"Rule {request['rule']} asks for"
    if request["kind"] == "roll":
        return f"{head} {request['count'] if request['count'] > 1 else 'a '}d{request['sides']}{who}."
    if request["kind"] == "draw":
        return f"{head} a draw of {request['count']} from {phrase(request['among'])}."
    parts = [f"{head} a choice{who}: {request.get('prompt') or request['name'].replace('_', ' ')}".rstrip(".")]
    ends = [f"{word} {request[key]}" for key, word in (("low", "from"), ("high", "to")) if key in request]
    parts.append(
        f"Among: {phrase(request['among'])}" if "among" in request else " ".join([f"Type: {request['type']}", *ends])
    )
    parts += [f"Default: {typed_text(request['default'])}"] if "default" in request else []
    return " ".join(part if part.endswith("?") else f"{part}." for part in (parts if options else parts[:1]))


def trace_notes(trace: list[Json], brief: bool = False) -> list[str]:
    nodes = {node["rule"]: node for node in flattened(trace) if node["effect"] != "idle"}
    restated = [f"{rule} in {', '.join(node['also'])}" for rule, node in nodes.items() if "also" in node]
    notes = [f"{rule} assumes: {text}" for rule, node in nodes.items() for text in node.get("assumes", [])]
    if brief and len(notes) > _MOST_NOTES:
        doubtful = [rule for rule, node in nodes.items() if "assumes" in node]
        return [f"Doubtful readings were taken in {', '.join(doubtful)}. `show RULE` or --trace full gives them."]
    return notes + [f"Restated: {'; '.join(restated)}."] * bool(restated)


def flattened(nodes: list[Json]) -> Iterator[Json]:
    for node in nodes:
        yield node
        yield from flattened(node["children"])


def value_text(value: Any, form: str) -> str:
    return "permitted" if form == "action" else "done" if value is None and form == "procedure" else phrase(value)


def reason_line(reason: Json) -> list[Span]:
    offender = f" ({phrase(reason['offender'])})" if "offender" in reason else ""
    why = reason.get("reason") or reason.get("says")
    return [*cited(reason), offender, f": {why}" if why else ""]


def mean_label(path: str) -> str:
    return path.replace("_", " ").replace(".", ": ").replace("[", ": ").removesuffix("]").replace("]", "")


def policy_text(policy: Json) -> str:
    return f"Policy for `{policy['choice']}` ({policy['rule']}): {policy['source']} {policy['policy']}"


def headline_label(entry: Json) -> str:
    return entry["value"] if isinstance(entry["value"], str) else f"{entry['field']}: {phrase(entry['value'])}"


def grouped_warnings(warnings: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The reconstructed cells of one table share a warning, and so do the manual steps."""
    cells: dict[tuple[str, str], list[str]] = defaultdict(list)
    for each in warnings:
        if each["name"] == "reconstructed-cell":
            cells[each["table"], each["basis"]].append(each["cell"].removeprefix(each["table"]))
    messages = [
        f"{counted(len(names), 'cell')} of {table} not printed: "
        f"{' '.join(sorted(names)[:_MOST_CELLS])}{' …' * (len(names) > _MOST_CELLS)}. "
        f"Reconstructed from {basis.rstrip('.')}."
        for (table, basis), names in cells.items()
    ]
    manual = [str(each["rule"]) for each in warnings if each["name"] == "manual-step"]
    grouped = ["reconstructed-cell", "manual-step"] if manual[1:] else ["reconstructed-cell"]
    if manual[1:]:
        messages.append(f"{len(manual)} steps are left to the players, in {', '.join(dict.fromkeys(manual))}.")
    return [
        *({"message": each} for each in messages),
        *(each for each in warnings if each["name"] not in grouped),
    ]
