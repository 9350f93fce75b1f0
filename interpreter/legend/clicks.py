"""`$counter.nation.side`: a clicked thing, then fields of it and terms to put it through."""

from collections.abc import Iterator
from typing import Any

from ...compiler.types import HEX, Type, bare, fits, required
from ...compiler.values.model import Needs, known
from ...compiler.values.reader import Path
from ...grammar.diagnostics import Diagnostic, RulewrightError
from ..program import Program
from ..run import STOPS, Run
from .defaults import fields_of


def is_click(data: Any) -> bool:
    return isinstance(data, str) and data.startswith("$")


def clicks_in(data: Any, path: Path = ()) -> Iterator[tuple[Path, str]]:
    if is_click(data):
        yield path, data
    elif isinstance(data, dict | list):
        for key, item in data.items() if isinstance(data, dict) else enumerate(data):
            yield from clicks_in(item, (*path, key))


def steps_from(program: Program, type: Type) -> dict[str, Type]:
    """What may follow a value of this type, and the type that each gives. A field wins over a term."""
    terms = {
        name: bare(each["type"])
        for name, each in program.signatures.items()
        if each["form"] == "term" and len(each["parameters"]) == 1
        if fits(required(type), bare(each["parameters"][0]["type"]))
    }
    return terms | _fields(program, required(type))


def filled(data: Any, clicked: dict[str, tuple[Any, Type]], run: Run) -> Any:
    """The data with each `$…` written out."""
    if isinstance(data, dict):
        return {key: filled(item, clicked, run) for key, item in data.items()}
    if isinstance(data, list):
        return [filled(item, clicked, run) for item in data]
    if not is_click(data):
        return data
    start, *steps = data[1:].split(".")
    if start not in clicked:
        raise RulewrightError(Diagnostic("usage", f"This question needs a `{start}`."))
    value, type = clicked[start]
    for step in steps:
        try:
            value, type = _after(value, required(type), step, run), steps_from(run.program, type)[step]
        except STOPS as stop:
            cause = f"needs {', '.join(stop.args)}" if isinstance(stop, Needs) else "cannot be worked out"
            raise RulewrightError(Diagnostic("no-value", f"`{step}` {cause}.")) from None
        if value is None:
            raise RulewrightError(Diagnostic("no-value", f"This {start} has no {step.replace('_', ' ')}."))
    return run.program.writer.without_defaults(run.program.writer.write(value, type), type)


def _after(value: Any, type: Type, step: str, run: Run) -> Any:
    names = list(_fields(run.program, type))
    if step not in names:
        return run.entries[step](run, value)
    return known(((run.board or run.open_board()).grounds[value] if type == HEX else value)[names.index(step)])


def _fields(program: Program, type: Type) -> dict[str, Type]:
    assert program.outline.map
    return fields_of(program, program.outline.map["hex"] if type == HEX else type[1] if type[0] == "record" else None)
