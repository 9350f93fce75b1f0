"""Turns an answer into the text of an example."""

import re
from collections.abc import Iterator
from contextlib import suppress
from textwrap import wrap

from ..compiler.types import NOTHING, Type, bare
from ..compiler.values.literals import literal
from ..compiler.values.model import Needs
from ..compiler.values.phrases import flow_text
from ..compiler.values.reader import Reader
from ..compiler.values.situation import situation_slots
from ..grammar.words import quoted
from .answer import Answer, Json
from .program import Program
from .situation import respelt

_WIDTH = 110


def example_text(program: Program, answer: Answer, situation: Json, title: str) -> str:
    """It pins what the program says today, so its author should check it against the book."""
    given = _tidied(program, answer.question, situation)
    if cells := _lacking_cells(program, answer):
        given["cells"] = given.get("cells", {}) | cells
    lines = [f"example {quoted(title)}", *(["  given"] if given else [])]
    for key, value in given.items():
        fields = value if isinstance(value, dict) and len(flow_text(value)) > _WIDTH - 30 else None
        lines += (
            [f"    {key}:", *(f"      {flow_text(name)}: {flow_text(item)}" for name, item in fields.items())]
            if fields
            else [f"    {key}: {flow_text(value)}"]
        )
    for key in ("dice", "choices", "draws"):
        lines += [f"  {key} {flow_text(getattr(answer, key))[1:-1]}"] if getattr(answer, key) else []
    for expectation in _expectations(program, answer):
        lines += _wrapped(f"expect {expectation}")
    return "\n".join(lines) + "\n"


def _lacking_cells(program: Program, answer: Answer) -> Json:
    """An example runs without an owner's tables, so it gives the loaded cells that the book lacks."""
    if not answer.loaded_cells:
        return {}
    own = Program(program.folder._replace(tables=None), program.selection)
    return {
        loaded.name: program.writer.write(loaded.value, table["type"])
        for name, table in program.outline.tables.items()
        for loaded, ours in zip(program.table(name).cells(), own.table(name).cells(), strict=True)
        if loaded.name in answer.loaded_cells and ours.source in ("unknown", "reconstructed")
    }


def _tidied(program: Program, question: str, situation: Json) -> Json:
    """In the book's order, without its dice and choices, and without what is so by default."""
    parameters, writer = program.signatures[question]["parameters"], program.writer
    given = {key: data for key, data, _ in respelt(program, parameters, situation)}
    slots = [slot for slot in situation_slots(parameters, program.facts) if slot["name"] in given]
    tidied = {}
    for slot, blank in zip(slots, Reader(program.kinds).slots({}, slots, ()), strict=True):
        if (data := given.pop(slot["name"])) != writer.write_if_known(blank, slot["type"]):
            tidied[slot["name"]] = writer.without_defaults(data, slot["type"])
    return tidied | {key: data for key, data in given.items() if key == "cells"}


def _wrapped(line: str) -> list[str]:
    """At commas, which a line may end with."""
    guarded = re.sub(r'"(?:[^"\\]|\\.)*"|(?<!,) ', lambda found: found[0].replace(" ", "\0"), line)
    lines = wrap(
        guarded, _WIDTH, initial_indent="  ", subsequent_indent="    ", break_long_words=False, break_on_hyphens=False
    )
    return [each.replace("\0", " ") for each in lines]


def _expectations(program: Program, answer: Answer) -> Iterator[str]:
    question, signature = answer.question, program.signatures[answer.question]
    if answer.status == "needs":
        yield f"{question} needs {answer.needs[0]}"
    elif answer.status != "answered":
        ids = ", ".join([*answer.forbidden_by, *answer.between])
        yield f"{question} == {answer.status}" + f" by {ids}" * bool(ids)
    elif signature["form"] == "action" or signature["type"] == NOTHING:
        yield f"{question} == {'permitted' if signature['form'] == 'action' else 'answered'}"
    else:
        yield from _equalities(program, question, answer.value, signature["type"])
    for fact in program.facts:
        if fact["name"] in answer.facts:
            yield from _equalities(program, fact["name"], answer.facts[fact["name"]], fact["type"])
    if answer.fired and answer.status == "answered":
        yield f"fired {', '.join(answer.fired)}"


def _equalities(program: Program, subject: str, data: object, type: Type) -> Iterator[str]:
    """A record is expected field by field, so that a failure says which one changed."""
    if bare(type)[0] == "record" and isinstance(data, dict) and not program.kinds[type[1]]["spellings"]:
        for field in program.kinds[type[1]]["fields"]:
            if field["name"] in data:
                yield from _equalities(program, f"{subject}.{field['name']}", data[field["name"]], field["type"])
        return
    with suppress(Needs):
        yield f"{subject} == {literal(Reader(program.kinds).read(data, bare(type)), type, program.kinds)}"
