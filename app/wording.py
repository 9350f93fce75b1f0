"""The words for an answer that every front end shares."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from ..compiler.book import Kinds, MapKinds
from ..compiler.types import Type, bare, required
from ..compiler.values.phrases import phrase, typed_text
from ..compiler.values.reader import Path
from ..compiler.values.slots import hint_for, type_at
from ..grammar.diagnostics import counted, listing
from ..interpreter import Answer
from ..interpreter.program import Program
from ..interpreter.situation_edits import path_of
from .spans import Span
from .trace_pruning import abridged, pruned
from .trace_tree import cited

Json = dict[str, Any]
Places = Mapping[str, str]

_MOST_NOTES = 5
_MOST_CELLS = 12


def shown_trace(answer: Answer, detail: str) -> list[Json]:
    trace = [] if detail == "none" else answer.trace if detail == "full" else pruned(answer.trace)
    trace = named_trace(trace, answer.places) if trace and answer.places else trace
    return trace if detail == "full" else abridged(trace)


def heading(question: str) -> str:
    return question.replace("_", " ").capitalize()


def with_names(text: str, places: Places) -> str:
    """A hex's number may be two words, the second its sheet."""
    if not (met := sorted((hex for hex in places if hex in text), key=len, reverse=True)):
        return text
    return re.sub(rf"\b(?:{'|'.join(map(re.escape, met))})\b", lambda hex: places[hex[0]], text)


def named(data: Any, places: Places) -> Any:
    """Written data, with each hex under its name."""
    if isinstance(data, dict):
        return data.__class__({with_names(key, places): named(item, places) for key, item in data.items()})
    if isinstance(data, list):
        return [named(item, places) for item in data]
    return with_names(data, places) if isinstance(data, str) else data


def named_trace(nodes: list[Json], places: Places) -> list[Json]:
    """Titles are left alone, since a ruling's number may look like a hex's."""
    return [
        node
        | {key: named(node[key], places) for key in ("arguments", "value", "offender") if key in node}
        | {"children": named_trace(node["children"], places)}
        for node in nodes
    ]


def stated_value(answer: Answer, program: Program) -> Any:
    """The value for people. A phrase leaves out what is empty, so a 0 or a false that was worked out becomes a word."""
    value = _stated(answer.value, program.signatures[answer.question]["type"], program.kinds)
    return named(value, answer.places)


def _stated(data: Any, type: Type, kinds: Kinds) -> Any:
    type = required(bare(type))
    if isinstance(data, list) and type[0] != "map":
        return [_stated(item, type[1], kinds) for item in data]
    if data.__class__ is not dict or type[0] not in ("record", "map"):
        return data
    usual = {field["name"] for field in kinds[type[1]]["fields"] if "default" in field} if type[0] == "record" else ()
    return {key: phrase(item) if item == 0 and key not in usual else item for key, item in data.items()}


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


def describe_request(request: Json) -> str:
    if request.get("waiting"):
        return f"{'Rule ' + request['rule'] if request['rule'] else 'Play'} waits for {request['by']}."
    who = f", by {phrase(request['by'])}" if request.get("by") else ""
    who += " in secret" if request.get("secretly") else ""
    head = f"Rule {request['rule']} asks for"
    if request["kind"] == "roll":
        return f"{head} {request['count'] if request['count'] > 1 else 'a '}d{request['sides']}{who}."
    if request["kind"] == "draw":
        return f"{head} a draw of {request['count']} from {phrase(request['among'])}."
    text = f"{head} a choice{who}: {request.get('prompt') or request['name'].replace('_', ' ')}".rstrip(".")
    return text if text.endswith("?") else f"{text}."


def ends_text(request: Json) -> str:
    """The bounds of a choice, to follow its type."""
    return "".join(f" {word} {request[key]}" for key, word in (("low", "from"), ("high", "to")) if key in request)


def describe_with_options(answer: Answer, program: Program) -> str:
    """The request, and for a choice what it may be and its default."""
    request, type = answer.request, answer.request_type
    assert request
    parts = [describe_request(request)]
    if request["kind"] != "choice" or request.get("waiting"):
        return parts[0]
    if "among" in request:
        parts.append(f"Among: {phrase(request['among'])}.")
    elif type:
        hint = hint_for(required(type), program.kinds) + ends_text(request) + ", or none" * (type[0] == "optional")
        parts.append(f"Answer {'with ' * (not hint.startswith('yes'))}{hint}.")
    if "default" in request:
        default = request["default"]
        text = ("yes" if default else "no") if isinstance(default, bool) else typed_text(default)
        parts.append(f"Default: {'none' if default is None else text}.")
    return " ".join(parts)


def trace_notes(trace: list[Json], brief: bool = False) -> list[str]:
    nodes = {node["rule"]: node for node in flattened(trace) if node["effect"] != "idle"}
    restated = [f"{rule} in {', '.join(node['also'])}" for rule, node in nodes.items() if "also" in node]
    notes = [f"{rule} assumes: {text}" for rule, node in nodes.items() for text in node.get("assumes", [])]
    if brief and len(notes) > _MOST_NOTES:
        doubtful = [rule for rule, node in nodes.items() if "assumes" in node]
        return [f"Doubtful readings were taken in {', '.join(doubtful)}. `show RULE` or --trace full gives them."]
    return notes + [f"Restated: {'; '.join(restated)}."] * bool(restated)


def answer_notes(answer: Answer, program: Program, trace: list[Json], brief: bool = False) -> list[str]:
    """A ruling that amends the map has no line in the trace, so a note cites it."""
    if answer.status == "needs":
        return []
    amendments = program.outline.map["amendments"] if program.outline.map and trace else []
    rulings = [id for id in program.fired(each["origin"] for each in amendments) if id in answer.fired]
    return [f"The map is as amended by {', '.join(rulings)}."] * bool(rulings) + trace_notes(trace, brief)


def flattened(nodes: list[Json]) -> Iterator[Json]:
    for node in nodes:
        yield node
        yield from flattened(node["children"])


def value_text(value: Any, form: str) -> str:
    return "permitted" if form == "action" else "done" if value is None and form == "procedure" else phrase(value)


def reason_lines(answer: Answer) -> list[list[Span]]:
    """A ban that only passes on another of the same rule adds nothing to it."""
    telling = {each["rule"] for each in answer.reasons if "offender" in each or "reason" in each}
    told = (each for each in answer.reasons if "offender" in each or "reason" in each or each["rule"] not in telling)
    return [reason_line(each, answer.places) for each in told]


def reason_line(reason: Json, places: Places) -> list[Span]:
    offender = f" ({phrase(named(reason['offender'], places))})" if "offender" in reason else ""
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
