"""The names that players know hexes by."""

import re
from typing import Any

from ...compiler.values.spelling import fold
from ..placing import board_of
from ..program import Program

_PLAIN = re.compile(r"[^\W\d][\w .'-]*")


def place_names(program: Program, facts: tuple[Any, ...]) -> dict[str, str]:
    """Only where the hex's number could be nothing else, and the name can be typed in its place."""
    if program.map_index is None or not (board := board_of(program, facts)):
        return {}
    values = [value for kind in program.kinds.values() for value in kind["values"]]
    words = {word for value in values for word in (value["name"], *value["spellings"])}
    return {
        hex: name
        for hex, (name, *_) in board.place_names.items()
        if not hex.isdigit() and hex not in words and _PLAIN.fullmatch(name) and board.aliases.get(fold(name)) == hex
    }
