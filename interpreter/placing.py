"""Puts a situation's hexes under the names that its map knows them by, so that `Tokyo` and `K12` are one hex."""

import re
from typing import Any

from ..compiler.maps.board import Board, with_hexes
from ..compiler.types import Type
from ..compiler.values.model import Absent, Ambiguous
from ..compiler.values.reader import Path, path_text
from ..compiler.values.spelling import fold
from ..grammar.diagnostics import Diagnostic, RulewrightError, nearest
from .program import Program
from .situation import BadInput

_MOST_STRAYS = 20
_PLAIN = re.compile(r"[^\W\d][\w .'-]*")


def board_of(program: Program, facts: tuple[Any, ...]) -> Board | None:
    """None if the situation names no map and the book has no default."""
    assert program.map_index is not None
    source, paths = facts[program.map_index], {}

    def locate(problem: Diagnostic, path: Path) -> Diagnostic:
        problem = problem._replace(path=path_text(("map", *path)))
        paths[problem] = ("map", *path)
        return problem

    try:
        return None if source.__class__ is Absent else program.atlas.board(source, locate)
    except RulewrightError as error:
        if not paths:
            raise
        raise BadInput(*((paths.get(each, ("map",)), each) for each in error.diagnostics)) from None


def placed(
    board: Board | None, program: Program, value: Any, type: Type, path: Path, met: set[str] | None = None
) -> Any:
    """Adds each of its hexes to `met`."""

    def name(written: str) -> str:
        assert board
        hex = board.named[written]
        if met is not None:
            met.add(hex)
        return hex

    try:
        return with_hexes(value, type, program.kinds, name) if board else value
    except Ambiguous as doubt:
        raise BadInput((path, Diagnostic("bad-value", str(doubt), path=path_text(path)))) from None


def stray_warnings(board: Board | None, met: set[str]) -> tuple[dict[str, str], ...]:
    """A counter in a misspelt hex stands in nobody's way, and no rule may ever ask about it."""
    if not board or board.heading.partial:
        return ()
    guesses = {hex: nearest(hex, board.names) for hex in sorted(met - board.grounds.keys())[:_MOST_STRAYS]}
    return tuple(
        {"name": "stray-hex", "message": f"The map has no hex `{hex}`." + f" Did you mean `{guess}`?" * bool(guess)}
        for hex, guess in guesses.items()
    )


def place_names(program: Program, facts: tuple[Any, ...]) -> dict[str, str]:
    """What players call each hex, where its number could be nothing else and the name can be typed in its place."""
    if program.map_index is None or not (board := board_of(program, facts)):
        return {}
    values = [value for kind in program.kinds.values() for value in kind["values"]]
    words = {word for value in values for word in (value["name"], *value["spellings"])}
    return {
        hex: name
        for hex, (name, *_) in board.place_names.items()
        if not hex.isdigit() and hex not in words and _PLAIN.fullmatch(name) and board.aliases.get(fold(name)) == hex
    }
