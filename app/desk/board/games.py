"""A saved game's position, as one side may see it."""

from collections.abc import Iterator
from typing import Any

from ....compiler.types import bare, required
from ....compiler.values.reader import Reader
from ....interpreter.games import Game
from ....interpreter.legend import legend_of
from ....interpreter.legend.defaults import is_placed
from ....interpreter.placing import board_of
from ....interpreter.program import Program
from ..forms import Shapes
from ..queries import Json
from .calls import form_fields
from .marks import Marks
from .position import position_of


def game_board(game: Game, side: str | None, prompt: Json | None) -> Json | None:
    """None for a game that is not played on a map."""
    program = game.program
    if program.map_index is None:
        return None
    given, legend = game.facts(side), legend_of(program)
    facts = tuple(_visible_facts(program, given))
    is_named = facts[program.map_index] != program.default_facts[program.map_index]
    if not (is_named or any(given.get(fact) for fact in legend.counters)) or not (board := board_of(program, facts)):
        return None
    kinds = {fact: look["kind"] for fact, look in legend.counters.items()}
    view: Json = position_of(program, board, legend, facts) | {"map": given["map"], "kinds": kinds, "marks": []}
    if not prompt or prompt["kind"] != "choice" or prompt.get("waiting") or not game.request_type:
        return view
    shapes, type = Shapes(program), required(bare(game.request_type))
    is_record = type[0] == "record" and not (is_placed(program, type) and type[1] in kinds.values())
    whole = {"name": "choice", "label": prompt["name"], "shape": shapes.shape(type), "required": True}
    order = {"fields": form_fields(shapes, type[1]) if is_record else [whole], "records": shapes.records}
    among = ("bag", type[1] if prompt["several"] else type)
    marks = Marks(program, board, legend).of_data(prompt.get("among"), among, "to choose from")
    return view | {"order": order | {"is_record": is_record}, "marks": marks}


def _visible_facts(program: Program, given: Json) -> Iterator[Any]:
    """One that is hidden holds its default. So does one that play has taken beyond what a situation may give."""
    for fact, default in zip(program.facts, program.default_facts, strict=True):
        reader = Reader(program.kinds)
        value = reader.read(given[fact["name"]], bare(fact["type"])) if fact["name"] in given else default
        yield default if reader.problems else value
