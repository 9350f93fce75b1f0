"""Finds a new example its rule, and writes it into that rule's file."""

import re
from textwrap import indent

from ..compiler.folder import File, Folder
from ..compiler.index import Index
from ..grammar.diagnostics import Diagnostic, RulewrightError
from ..grammar.files import decode, encoding_of
from ..grammar.layout import indent_of, is_blank, passage
from .answer import Answer
from .editions import Editions
from .examples import examples_of, run_example
from .program import Program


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
    encoding = encoding_of(old.content)
    raw = old.content.decode(encoding, "surrogateescape")
    ends = list(re.finditer(r"\r\n|\r|\n", raw))
    newline, cut = ends[0][0] if ends else "\n", ends[span[-1]].end() if span[-1] < len(ends) else len(raw)
    margin = " " * (margins or [indent_of(lines[line - 1]) + 2])[0]
    added = newline * (span[-1] >= len(ends)) + indent(text, margin).replace("\n", newline)
    before, after = (part.encode(encoding, "surrogateescape") for part in (raw[:cut], raw[cut:]))
    new = File(path, before + added.encode(encoding, "replace") + after)
    rules, layers, extras = (
        [new if file.path == path else file for file in files] for files in (folder.rules, folder.layers, folder.extras)
    )
    return new, span[-1] + 2, folder._replace(rules=rules, layers=layers, extras=extras)
