"""The legend that a book's types imply."""

from collections.abc import Iterator
from itertools import cycle
from typing import Any

from ...compiler.book import Slot
from ...compiler.types import COLLECTIONS, HEX, Type, bare, required
from ...compiler.values.spelling import usual_words
from ..program import Program

Json = dict[str, Any]

_GROUNDS = ("#e9e2c3", "#b5cf9b", "#cbb08a", "#b2d3e6", "#a9c4b8", "#d9b9b0", "#c9c2dc", "#cfcfcb")
_SYMBOLS = ("dot", "star", "square", "triangle", "diamond", "ring", "flag")
_LINES = ("#3d7fb8", "#7a4b2a", "#8a3b8f", "#3a3a3a")


def default_legend(program: Program) -> Json:
    assert program.outline.map
    ground, border = (fields_of(program, name) for name in (program.outline.map["hex"], program.outline.map["hexside"]))
    hexes = [
        {"label": word, "when": {field: word}, "colour": colour}
        for field in _of_sort(ground, "enum")[:1]
        for word, colour in zip(words_of(program, ground[field]), cycle(_GROUNDS))
    ]
    hexes += [
        {"label": field, "when": field, "symbol": symbol}
        for field, symbol in zip(_of_sort(ground, "bool"), cycle(_SYMBOLS))
    ]
    return {
        "hexes": hexes,
        "hexsides": [
            {"label": field, "when": field, "line": "thick", "colour": colour}
            for field, colour in zip(_of_sort(border, "bool"), cycle(_LINES))
        ],
        "counters": {fact: {} for fact in counter_kinds(program)},
        "colours": {},
        "symbols": {},
        "answers": {},
    }


def default_look(fact: str, fields: dict[str, Type]) -> Json:
    text = "-".join(f"{{{name}}}" for name in _of_sort(fields, "int")[:2]) or "{count}"
    enums = _of_sort(fields, "enum")
    return {"label": fact.replace("_", " "), "text": text} | dict(zip(("colour", "symbol"), enums, strict=False))


def default_questions(program: Program, counters: dict[str, str]) -> Iterator[Json]:
    """Those that a counter or a hex is enough for, with perhaps a second hex. `counters` are kinds, by their facts."""
    subjects = {"hex": HEX} | {fact: ("record", kind) for fact, kind in counters.items()}
    for name, signature in program.signatures.items():
        wanted = [slot for slot in signature["parameters"] if "default" not in slot]
        for subject, type in subjects.items() if signature["question"] else ():
            if [bare(slot["type"]) for slot in wanted] in ([type], [type, HEX]):
                clicks = ("$hex" if subject == "hex" else "$counter", "$target")
                given = {slot["name"]: click for slot, click in zip(wanted, clicks, strict=False)}
                yield {"label": name.replace("_", " ").capitalize(), "for": subject, "ask": name, "given": given}


def counter_kinds(program: Program) -> dict[str, str]:
    """The kind of each fact that is a collection of records with a `hex`."""
    types = {fact["name"]: bare(fact["type"]) for fact in program.facts}
    return {name: type[1][1] for name, type in types.items() if type[0] in COLLECTIONS and is_placed(program, type[1])}


def is_placed(program: Program, type: Type) -> bool:
    return type[0] == "record" and required(fields_of(program, type[1]).get("hex", ("",))) == HEX


def fields_of(program: Program, kind: str | None) -> dict[str, Type]:
    return types_of(program.kinds[kind]["fields"]) if kind else {}


def types_of(slots: list[Slot]) -> dict[str, Type]:
    return {slot["name"]: bare(slot["type"]) for slot in slots}


def words_of(program: Program, type: Type) -> list[str]:
    return usual_words(program.kinds[required(type)[1]]) if required(type)[0] == "enum" else []


def _of_sort(fields: dict[str, Type], sort: str) -> list[str]:
    return [name for name, type in fields.items() if type[0] == sort]
