"""Reads the faces, the draw or the choice of an entry."""

from typing import Any

from ...compiler.types import COLLECTIONS, INT, Type, bare, required
from ...compiler.values.model import as_bag, has_absent
from ...compiler.values.phrases import phrase
from ...compiler.values.reader import Reader, shown
from ...grammar.diagnostics import Diagnostic, RulewrightError, counted
from ..events import Choice, Draw, Request, Roll, is_secret, kind_of
from ..inputs import check_choice, default_of, read_given
from .gaps import gaps_in
from .runs import EntryRun
from .state import Entry, Json


def answered(run: EntryRun, request: Request, entry: Entry, serial: int) -> tuple[Any, dict[str, Type]]:
    """The value, and the fields that it leaves out. `serial` tells those from the gaps of any earlier choice."""
    details: Json = {"actor": request.by and run.side(*request.by[:2]), "is_default": entry.get("how") == "default"}
    value, gaps = read_answer(run, request, entry["value"]), dict[str, Type]()
    if isinstance(request, Roll):
        details["faces"], value = value, sum(value)
    elif isinstance(request, Choice) and has_absent(value):
        value = _identified(run, request, value)
        if value is None:
            value = read_given(run, (entry["value"], (f"{request.name}#{serial}",)), request.type)
            gaps = gaps_in(value, request.type, run.program.kinds)
    type = INT if isinstance(request, Roll) else request.type
    node = run.trace.note(kind_of(request), request.origin, request.name, value, type, **details)
    node.audience = details["actor"] if is_secret(request) else None
    if isinstance(request, Choice):
        check_choice(run, request, value)
    return value, gaps


def read_answer(run: EntryRun, request: Request, data: Any) -> Any:
    if isinstance(request, Roll):
        return _faces(request, data if isinstance(data, list | tuple) else [data])
    value = read_given(run, (data, (request.name,)), request.type)
    if isinstance(request, Draw):
        drawn = _as_offered(run, value, request.pool, request.type[1])
        if drawn is None or len(drawn) != request.size:
            pool = phrase(run.program.writer.write(request.pool, request.type))
            raise RulewrightError(Diagnostic("bad-draw", f"`{request.name}` draws {request.size} from {pool}."))
        return as_bag(drawn)
    return value


def _faces(roll: Roll, data: list[Any] | tuple[Any, ...]) -> list[int]:
    if len(data) != roll.dice:
        message = f"`{roll.name}` takes {counted(roll.dice, 'face')}: one for each d{roll.sides}."
        raise RulewrightError(Diagnostic("bad-dice", message))
    faces = [Reader({}).read(each, INT) for each in data]
    for face, written in zip(faces, data, strict=True):
        if face is None or not 1 <= face <= roll.sides:
            message = f"{shown(written)} is not a face of the d{roll.sides} for `{roll.name}`."
            raise RulewrightError(Diagnostic("bad-dice", message))
    return faces


def _identified(run: EntryRun, choice: Choice, value: Any) -> Any:
    """Records that lack a field cannot be compared, so such a choice is the option or default that reads the same."""
    plain, options = required(bare(choice.type)), choice.among or ()
    if plain[0] in COLLECTIONS:
        if (items := _as_offered(run, value, options, plain[1])) is not None:
            return items if plain[0] == "list" else as_bag(items)
        options = ()
    default = run.quietly(lambda: default_of(run, choice)) if choice.default else None
    return (_as_offered(run, (value,), (*options, default), plain) or [None])[0]


def _as_offered(run: EntryRun, items: tuple[Any, ...], options: tuple[Any, ...], type: Type) -> tuple[Any, ...] | None:
    write, left = run.program.writer.write_if_known, list(options)
    texts, found = [write(each, type) for each in left], []
    for text in (write(each, type) for each in items):
        if text not in texts:
            return None
        found.append(left.pop(texts.index(text)))
        texts.remove(text)
    return tuple(found)
