"""Turns an answer into an example, and finds it a home in the book."""

import re
from collections.abc import Iterator
from contextlib import suppress
from json import detect_encoding
from textwrap import indent, wrap

from ..compiler.folder import File, Folder
from ..compiler.index import Index
from ..compiler.types import NOTHING, Type, bare
from ..compiler.values.literals import literal
from ..compiler.values.model import Needs
from ..compiler.values.phrases import flow_text
from ..compiler.values.reader import Reader
from ..compiler.values.situation import situation_slots
from ..grammar.diagnostics import Diagnostic, RulewrightError
from ..grammar.files import decode
from ..grammar.layout import indent_of, is_blank, passage
from ..grammar.words import quoted
from .answer import Answer, Json
from .editions import Editions
from .examples import examples_of, run_example
from .program import Program
from .situation import reader_for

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
    """The situation with its keys and values in their usual spelling, and without its dice and choices."""
    parameters = program.signatures[question]["parameters"]
    slots, reader = situation_slots(parameters, program.facts), Reader(program.kinds)
    values = reader.slots(situation, slots, (), also=[*reader_for(program, parameters).input_keys, "format"])
    blanks = reader.slots({}, slots, ())
    write, tidied = program.writer.write_if_known, {}
    for slot, value, blank in zip(slots, values, blanks, strict=True):
        if (written := write(value, slot["type"])) != write(blank, slot["type"]):
            tidied[slot["name"]] = program.writer.without_defaults(written, slot["type"])
    return tidied | {key: value for key, value in situation.items() if key.lower() == "cells"}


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


def place_example(program: Program, answer: Answer, text: str, under: str | None) -> tuple[str, File]:
    """The rule that takes it, and that rule's file with the example added. An example runs in the edition of its
    rule, so it goes under the first rule where it holds: the question's own, else one that a layer added."""
    index = Index(program.compiled.book)
    amended = [id for id in reversed(answer.fired) if index.source(index.pieces[id]["origin"])["layer"]]
    own = program.citation(program.signatures[answer.question]["origin"])["rule"]
    failures: list[Diagnostic] = []
    for id in [index.resolve(under)] if under else dict.fromkeys(filter(None, [own, *amended])):
        if id not in index.pieces:
            raise RulewrightError(Diagnostic("unknown-rule", f"{id} is not encoded, so it can hold no example."))
        at = index.source(index.pieces[id]["origin"])
        file, line, folder = _with_example(program.folder, at["file"], at["line"], text)
        editions = Editions(folder)
        added = [
            each
            for each in examples_of(editions, program.selection or editions.sources.manifest.default_layers)
            if each.node.place[:2] == (file.path, line)
        ]
        failures = (
            run_example(editions, added[0]).failures
            if added
            else editions.compiled(editions.selected(program.selection)).errors
        )
        if added and not failures:
            return id, file
    cause = f" {failures[0].text}" if failures else ""
    message = f"The example holds under no rule that was tried, so nothing is saved. Name one with --under.{cause}"
    raise RulewrightError(Diagnostic("failed-example", message))


def _with_example(folder: Folder, path: str, line: int, text: str) -> tuple[File, int, Folder]:
    """The rest of the file stays as it is, byte for byte."""
    old = next(file for file in [*folder.rules, *folder.layers, *folder.extras] if file.path == path)
    lines = decode(old.content, path).split("\n")
    span = passage(lines, line - 1)
    margins = [
        indent_of(lines[index])
        for index in span[1:]
        if not is_blank(lines[index]) and lines[index].lstrip()[0] not in '"“'
    ]
    encoding = _encoding(old.content)
    raw = old.content.decode(encoding, "surrogateescape")
    ends = list(re.finditer(r"\r\n|\r|\n", raw))
    newline, cut = ends[0][0] if ends else "\n", ends[span[-1]].end() if span[-1] < len(ends) else len(raw)
    added = newline * (span[-1] >= len(ends)) + indent(
        text, " " * (margins or [indent_of(lines[line - 1]) + 2])[0]
    ).replace("\n", newline)
    new = File(
        path,
        raw[:cut].encode(encoding, "surrogateescape")
        + added.encode(encoding, "replace")
        + raw[cut:].encode(encoding, "surrogateescape"),
    )
    rules, layers, extras = (
        [new if file.path == path else file for file in files] for files in (folder.rules, folder.layers, folder.extras)
    )
    return new, span[-1] + 2, folder._replace(rules=rules, layers=layers, extras=extras)


def _encoding(content: bytes) -> str:
    """One that keeps a byte-order mark as a character."""
    encoding = detect_encoding(content).removesuffix("-sig")
    if encoding in ("utf-16", "utf-32"):
        return f"{encoding}-{'le' if content[0] == 0xFF else 'be'}"
    try:
        content.decode(encoding)
    except UnicodeDecodeError:
        return "cp1252"
    return encoding
