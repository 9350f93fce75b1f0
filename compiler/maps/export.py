"""A Board as plain data, and as the files that would give it again."""

from typing import Any

import yaml

from ..book import Kinds, MapKinds
from ..owned.sheet import sheet_text
from ..values.model import Absent
from ..values.writer import Writer, word
from .board import Board, Record, Side

Json = dict[str, Any]

FORMAT = 1


class Export:
    def __init__(self, board: Board, kinds: Kinds, declared: MapKinds) -> None:
        self.board, self.kinds, self.declared, self.writer = board, kinds, declared, Writer(kinds)

    def hex(self, hex: str) -> Json:
        names, links = self.board.place_names.get(hex, []), self.board.link_lengths.get(hex)
        head = {"name": "/".join(names)} if names and names != [hex] else {}
        return head | self._fields(self.board.grounds[hex], self.declared["hex"]) | ({"links": links} if links else {})

    def hexsides(self) -> dict[Side, Json]:
        return {side: self._fields(record, str(self.declared["hexside"])) for side, record in self.board.sides.items()}

    def _fields(self, record: Record, kind: str) -> Json:
        """Those that say something. On a partial map, a default does."""
        given = zip(self.kinds[kind]["fields"], record, strict=True)
        fields = {
            each["name"]: self.writer.write(value, each["type"]) for each, value in given if type(value) is not Absent
        }
        said = fields if self.board.heading.partial else self.writer.unusual(kind, self.kinds[kind], fields)
        return {name: fields[name] for name in said}

    def files(self, grid: Json) -> tuple[str, str]:
        """The YAML and the CSV. `grid` holds the keys `grid` and `sheets`, as the map's own file gives them."""
        board, sides = self.board, self.hexsides()
        flags = {key: True for key in ("invented", "partial") if getattr(board.heading, key)}
        boxes = {box: self.hex(box) for box in sorted(board.boxes)}
        heading = {"format": FORMAT, "title": board.heading.title, **flags, **grid} | (
            {"boxes": boxes} if boxes else {}
        )
        rows = {hex: self.hex(hex) for hex in board.grounds if hex not in board.boxes}
        for key, fields in rows.items():
            if key not in board.spots:
                fields.setdefault("name", key)  # so that it stays when its owner types a number over the key
            fields["links"] = {hex: length for hex, length in fields.get("links", {}).items() if hex not in boxes}
        for (one, other), fields in sides.items():
            if sides.get((other, one)) != fields or one < other:
                rows[f"{one}{'-' if sides.get((other, one)) == fields else '>'}{other}"] = fields
        kinds = filter(None, (self.declared["hex"], self.declared["hexside"]))
        columns = [
            "name",
            *dict.fromkeys(each["name"] for kind in kinds for each in self.kinds[kind]["fields"]),
            "links",
        ]
        table = [
            [key, *(_cell(fields[each]) if each in fields else "" for each in columns)] for key, fields in rows.items()
        ]
        text = yaml.safe_dump(heading, allow_unicode=True, default_flow_style=None, sort_keys=False, width=116)
        return text, sheet_text([["hex", *columns], *table])


def _cell(value: Any) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{key}: {item}" for key, item in value.items())
    if isinstance(value, list):
        return "; ".join(map(_cell, value)) or "none"
    return "none" if value is None else word(value)
