"""Puts a situation's hexes under the names that its map knows them by, so that `Tokyo` and `K12` are one hex."""

from typing import Any

from ..compiler.maps.board import Board
from ..compiler.types import Type
from ..compiler.values.model import Absent, Ambiguous
from ..compiler.values.reader import Path, path_text
from ..grammar.diagnostics import Diagnostic, RulewrightError
from .program import Program
from .situation import BadInput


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


def placed(board: Board | None, program: Program, value: Any, type: Type, path: Path) -> Any:
    try:
        return board.placed(value, type, program.kinds) if board else value
    except Ambiguous as doubt:
        raise BadInput((path, Diagnostic("bad-value", str(doubt), path=path_text(path)))) from None
