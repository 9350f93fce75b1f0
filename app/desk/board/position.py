"""What stands on the map in one situation, and who holds each hex."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from zlib import crc32

from ....compiler.maps.board import Board
from ....compiler.types import Type, bare
from ....compiler.values.model import Absent
from ....compiler.values.phrases import phrase
from ....interpreter.legend import Legend
from ....interpreter.legend.defaults import fields_of, words_of
from ....interpreter.legend.reading import holds
from ....interpreter.program import Program
from ....interpreter.run import STOPS, Run
from ..queries import Json
from .chart import written_fields

_COLOURS = ("#c8503f", "#4f7fb8", "#d9b13b", "#5d9152", "#8a63a8", "#d9863b", "#4aa3a2", "#a5744d")


def position_of(program: Program, board: Board, legend: Legend, facts: tuple[Any, ...]) -> Json:
    return {"counters": list(_counters(program, legend, facts)), "control": _control(program, board, legend, facts)}


def colour_of(program: Program, legend: Legend, word: Any, type: Type) -> str:
    words, text = words_of(program, type), phrase(word)
    return (
        legend.colours.get(text)
        or _COLOURS[(words.index(text) if text in words else crc32(text.encode())) % len(_COLOURS)]
    )


def counter_colour(program: Program, legend: Legend, look: Json, fields: Json) -> str:
    if "colour" not in look:
        return _COLOURS[list(legend.counters.values()).index(look) % len(_COLOURS)]
    return colour_of(program, legend, fields.get(look["colour"]), fields_of(program, look["kind"])[look["colour"]])


def _counters(program: Program, legend: Legend, facts: tuple[Any, ...]) -> Iterator[Json]:
    """Those that are alike are listed once, with their `count`. One that is off the map has no `hex`."""
    values = {fact["name"]: value for fact, value in zip(program.facts, facts, strict=True)}
    for fact, look in legend.counters.items():
        kind = look["kind"]
        for record, count in Counter(() if values[fact].__class__ is Absent else values[fact]).items():
            fields = written_fields(program, kind, record)
            written = program.writer.without_defaults(program.writer.record(record, kind), ("record", kind))
            symbol = phrase(fields.get(look["symbol"])) if "symbol" in look else ""
            yield {
                "fact": fact,
                "hex": fields.get("hex"),
                "count": count,
                "value": {name: fields[name] for name in program.writer.unusual(kind, program.kinds[kind], fields)},
                "written": written,
                "label": phrase(written),
                "face": {
                    "colour": counter_colour(program, legend, look, fields),
                    "symbol": legend.symbols.get(symbol),
                    "word": symbol.replace("_", " "),
                    "text": _text(look["text"], {"count": count} | fields),
                    "round": look.get("shape") == "round",
                    "faded": "faded" in look and holds(look["faded"], fields),
                },
                "tallied": "{count}" in look["text"],  # then they make one counter, which shows their number
            }


def _text(template: str, fields: Json) -> str:
    return re.sub(r"\{(.*?)\}", lambda name: phrase(fields.get(name[1], "?")).replace("_", " "), template).strip()


def _control(program: Program, board: Board, legend: Legend, facts: tuple[Any, ...]) -> list[Json]:
    if not legend.control:
        return []
    term, run = legend.control["term"], Run(program, facts, {}, strict=False)
    type, held = bare(program.signatures[term]["type"]), dict[str, list[str]]()
    for hex in board.listed:
        with suppress(*STOPS):
            if (holder := run.entries[term](run, hex)) is not None:
                held.setdefault(phrase(program.writer.write(holder, type)), []).append(hex)
    return [
        {"holder": word, "colour": colour_of(program, legend, word, type), "hexes": hexes}
        for word, hexes in sorted(held.items())
    ]
