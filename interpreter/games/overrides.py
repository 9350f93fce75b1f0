"""A referee's changes to the facts, by path as `--set` makes them."""

from collections.abc import Mapping, Sequence
from typing import Any

from ...compiler.values.model import Absent, Needs
from ...compiler.values.reader import Path, Reader, path_text
from ...compiler.values.spelling import fold
from ...compiler.values.writer import word
from ...grammar.data import Document
from ...grammar.diagnostics import Diagnostic, RulewrightError, nearest
from ..library import with_field
from ..placing import board_of, placed
from ..program import Program
from ..situation import BadInput
from ..situation_edits import changed, path_of
from .gaps import gaps_in
from .state import State


def overridden(program: Program, state: State, values: Mapping[str, Any], removals: Sequence[str]) -> State:
    edited: dict[int, Any] = {}
    for text, value in values.items():
        index, path = _place(program, text)
        data = edited[index] if index in edited else _written(program, state, index)
        data = _with_default_entry(program, index, data, path)
        edited[index] = changed(Document({path[0]: data}, "", {}), [(path, value)]).data[path[0]]
    for text in removals:
        index, path = _place(program, text)
        edited[index] = _without(edited[index] if index in edited else _written(program, state, index), path, 1)
    reader = Reader(program.kinds)
    for index, data in edited.items():
        fact = program.facts[index]
        value = reader.read(data, fact["type"], (fact["name"],))
        if reader.problems:
            raise BadInput(*reader.problems)
        if program.outline.map:
            board = board_of(program, with_field(state.facts, index, value))
            value = placed(board, program, value, fact["type"], (fact["name"],))
        gaps = {**state.gaps, **gaps_in(value, fact["type"], program.kinds)}
        state = state._replace(facts=with_field(state.facts, index, value), gaps=gaps)
    return state


def _place(program: Program, text: str) -> tuple[int, Path]:
    names, path = [fact["name"] for fact in program.facts], path_of(text.strip()) or ("",)
    for index, name in enumerate(names):
        if fold(name) == fold(str(path[0])):
            return index, (name, *path[1:])
    message = f"There is no fact `{path[0]}`, and an override sets only facts."
    raise RulewrightError(Diagnostic("unknown-key", message, suggestion=nearest(str(path[0]), names)))


def _written(program: Program, state: State, index: int) -> Any:
    value, fact = state.facts[index], program.facts[index]
    try:
        return None if value.__class__ is Absent else program.writer.write(value, fact["type"])
    except Needs as lack:
        message = f"`{fact['name']}` holds a copy of `{lack.args[0]}`, which is not given. Give that first."
        raise RulewrightError(Diagnostic("bad-value", message)) from None


def _with_default_entry(program: Program, index: int, data: Any, path: Path) -> Any:
    """A change within an entry that a keyed fact does not hold yet starts from the default."""
    if len(path) < 3 or index not in program.entry_defaults or not isinstance(data, dict) or _key(data, path[1]):
        return data
    return data | {word(path[1]): program.writer.write(program.entry_defaults[index], program.facts[index]["type"][2])}


def _key(data: dict[str, Any], part: str | int) -> str | None:
    return next((key for key in data if fold(key) == fold(str(part))), None)


def _without(data: Any, path: Path, depth: int) -> Any:
    part, is_last = path[depth] if depth < len(path) else "", depth == len(path) - 1
    if isinstance(data, list) and isinstance(part, int) and part < len(data):
        return [*data[:part], *([] if is_last else [_without(data[part], path, depth + 1)]), *data[part + 1 :]]
    if isinstance(data, dict) and (key := _key(data, part)):
        others = {other: item for other, item in data.items() if other != key}
        return others if is_last else data | {key: _without(data[key], path, depth + 1)}
    message = "There is no such item or key to remove."
    raise RulewrightError(Diagnostic("bad-value", message, path=path_text(path)))
