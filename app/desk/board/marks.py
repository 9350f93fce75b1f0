"""An answer as marks on the map. Its type says how it is drawn, unless the legend does."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise
from typing import Any

from ....compiler.maps.board import Board, with_hexes
from ....compiler.types import COLLECTIONS, HEX, Type, bare, holds_hex, required
from ....compiler.values.model import Absent, Needs
from ....compiler.values.phrases import phrase
from ....compiler.values.reader import Reader
from ....interpreter import Answer
from ....interpreter.legend import Legend
from ....interpreter.legend.defaults import fields_of, is_placed
from ....interpreter.program import Program
from ..queries import Json
from .chart import written_fields
from .position import colour_of, counter_colour


class Marks:
    """A mark has a `form` (route, broken, zone, spot, fault, gap or shade), a `label` and `hexes`. A shade has
    `values` too, one a hex."""

    def __init__(self, program: Program, board: Board, legend: Legend) -> None:
        self.program, self.board, self.legend = program, board, legend

    def of_answer(self, answer: Answer) -> list[Json]:
        if answer.status == "answered":
            return self.of_data(answer.value, self.program.signatures[answer.question]["type"], answer.question)
        gaps = [need.split(".")[1] for need in answer.needs if need.startswith("map.")]
        marks = [
            _mark("gap", "not on the map in full", gap.split("-") if gap not in self.board.grounds else [gap])
            for gap in gaps
        ]
        for ban in answer.bans:
            if ban.offender and (hexes := self.hexes_in(*ban.offender)):
                marks.append(_mark("fault", f"at fault under {self.program.citation(ban.origin)['rule']}", hexes))
        return _merged(marks)

    def of_journey(self, answer: Answer, origin: str, target: str) -> list[Json]:
        """A straight line, for a move whose ruling gives no route."""
        is_action = self.program.signatures[answer.question]["form"] == "action"
        if answer.status == "forbidden":
            return [_mark("broken", "refused", [origin, target])]
        return [_mark("route", "permitted", [origin, target])] if answer.status == "answered" and is_action else []

    def of_data(self, data: Any, type: Type, name: str) -> list[Json]:
        """`data` is a value as it is written out."""
        if data is None or not holds_hex(type := bare(type), self.program.kinds):
            return []
        return _merged(list(self._marks(Reader(self.program.kinds).read(data, type), type, name)))

    def hexes_in(self, value: Any, type: Type) -> list[str]:
        """Of a record that has a `hex`, only that."""
        if is_placed(self.program, type := required(bare(type))) and value:
            hex = value[list(fields_of(self.program, type[1])).index("hex")]
            return [hex] if isinstance(hex, str) else []
        if type[0] in COLLECTIONS and isinstance(value, tuple):
            return [hex for item in value for hex in self.hexes_in(item, type[1])]
        found: list[str] = []

        def note(hex: str) -> str:
            found.append(hex)
            return hex

        with_hexes(value, type, self.program.kinds, note)
        return found

    def _marks(self, value: Any, type: Type, name: str) -> Iterator[Json]:
        type, form, label = required(type), self.legend.answers.get(name), name.replace("_", " ")
        if not value or value.__class__ is Absent or form == "hidden" or not holds_hex(type, self.program.kinds):
            return
        item = required(type[1]) if type[0] in COLLECTIONS else type
        if form:
            yield _mark(form, label, self.hexes_in(value, type))
        elif item == HEX or is_placed(self.program, item):
            hexes = self.hexes_in(value, type)
            is_route = type[0] == "list" and len(set(hexes)) > 1 and all(self._joins(*step) for step in pairwise(hexes))
            yield _mark("route" if is_route else "zone" if item == HEX != type else "spot", label, hexes)
        elif type[:2] == ("map", HEX):
            yield _mark("shade", label, list(value)) | {
                "values": [self._shade(each, type[2]) for each in value.values()]
            }
        elif type[0] == "record":
            for (field, inner), each in zip(fields_of(self.program, type[1]).items(), value, strict=True):
                yield from self._marks(each, inner, field)
        else:
            for each in value.values() if type[0] == "map" else value:
                yield from self._marks(each, type[-1], name)

    def _joins(self, one: str, other: str) -> bool:
        try:
            return one == other or other in self.board.links[one] or self.board.adjacent(one, other)
        except Needs:
            return True

    def _shade(self, value: Any, type: Type) -> Json:
        """A number has an `amount`, a word has a colour, and counters have their number and their colours."""
        program, type = self.program, required(type)
        if type[0] in COLLECTIONS and value is not None:
            looks = [look for look in self.legend.counters.values() if type[1] == ("record", look["kind"])][:1]
            colours = {
                counter_colour(program, self.legend, look, written_fields(program, look["kind"], each))
                for look in looks
                for each in value
            }
            return {"text": str(len(value))} | ({"colours": sorted(colours)} if colours else {"amount": len(value)})
        text = phrase(program.writer.write_if_known(value, type))
        if isinstance(value, int | Fraction) and type[0] in ("int", "number"):
            return {"text": text, "amount": float(max(-(10**9), min(value, 10**9)))}
        return {"word": text.replace("_", " "), "colours": [colour_of(program, self.legend, text, type)]}


def _mark(form: str, label: str, hexes: list[str]) -> Json:
    return {"form": form, "label": label, "hexes": hexes}


def _merged(marks: list[Json]) -> list[Json]:
    """Like marks become one, but for routes. Where two shades meet, the greater amount shows."""
    merged: dict[Any, Json] = {}
    for at, mark in enumerate(marks):
        if mark["form"] in ("route", "broken"):
            merged[at] = mark
            continue
        earlier = merged.get(key := (mark["form"], mark["label"]), {"hexes": [], "values": []})
        hexes = [*earlier["hexes"], *mark["hexes"]]
        merged[key] = mark | {"hexes": list(dict.fromkeys(hexes))}
        if "values" in mark:
            pairs = zip(hexes, [*earlier["values"], *mark["values"]], strict=True)
            values = dict(sorted(pairs, key=lambda pair: pair[1].get("amount", 0)))
            merged[key]["values"] = [values[hex] for hex in merged[key]["hexes"]]
    return [mark for mark in merged.values() if mark["hexes"]]
