"""The situations that a book ships: the only files that a request can name."""

import re
from contextlib import suppress
from itertools import takewhile
from typing import Any

from ...compiler.folder import Folder
from ...compiler.values.spelling import fold
from ...grammar.data import Document
from ...grammar.diagnostics import Diagnostic, RulewrightError, listing, nearest
from ...interpreter.legend.defaults import counter_kinds
from ...interpreter.program import Program
from ...interpreter.situation import BadInput, reader_for, respelt
from ...interpreter.situation_files import read_situation
from .forms import counted
from .queries import Json


def shipped_situation(folder: Folder, name: str) -> Document:
    paths = _paths(folder)
    if path := {fold(key): path for key, path in paths.items()}.get(fold(name)):
        return read_situation(path)
    known = f" It ships {listing(paths, 'and')}." if paths else ""
    message = f"The book ships no situation `{name[:60]}`.{known}"
    raise RulewrightError(Diagnostic("unknown-situation", message, suggestion=nearest(name, paths)))


def _paths(folder: Folder) -> dict[str, str]:
    """Without batches."""
    return {name: path for name, path in folder.situations().items() if not path.lower().endswith(".jsonl")}


def describe_situations(program: Program, questions: list[str], facts: dict[str, list[str]]) -> list[Json]:
    """Each with its opening comment, and the questions that it suits, best first. `facts` are those that each reads."""
    described = []
    for name, path in _paths(program.folder).items():
        with suppress(RulewrightError):  # `check` reports it
            document = read_situation(path)
            comment = takewhile(lambda line: line.startswith("#"), document.text.split("\n"))
            about = " ".join(line.strip("# ") for line in comment)
            fits = {each: fit for each in questions if (fit := _fit(program, each, document.data, facts[each]))}
            words = re.findall(r"\w+", about)
            best = sorted(fits, key=lambda each: (each in words, fits[each]), reverse=True)
            described.append({"name": name, "about": about, "questions": best} | _on_map(program, document.data, best))
    return described


def _on_map(program: Program, data: Any, questions: list[str]) -> Json:
    """A position has counters. It `asks` the best question whose parameters it gives."""
    given = {fold(key) for key in data} if isinstance(data, dict) and program.outline.map else set()
    if given.isdisjoint(map(fold, counter_kinds(program))):
        return {}
    asked = (
        name for name in questions for slot in program.signatures[name]["parameters"] if fold(slot["name"]) in given
    )
    return {"is_position": True, "asks": next(asked, None)}


def _fit(program: Program, question: str, data: Any, facts: list[str]) -> tuple[int, ...] | None:
    signature = program.signatures[question]
    given = {fold(key) for key in data} if isinstance(data, dict) else set()
    parameters = {fold(each["name"]) for each in signature["parameters"]}
    wanted = {fold(each["name"]) for each in signature["parameters"] if "default" not in each}
    used = given & {*parameters, *map(fold, facts)}
    if not wanted <= given or not (given & parameters or 2 * len(used) > len(given)):
        return None
    try:
        reader_for(program, signature["parameters"]).read(data)
    except BadInput:
        return None
    return signature["form"] == "procedure", len(used), len(facts)


def tidied(program: Program, question: str, document: Document) -> Json:
    """In the one spelling that a form expects, whichever of many the file uses."""
    parameters = program.signatures[question]["parameters"]
    try:
        reader_for(program, parameters).read({} if document.data is None else document.data)
    except BadInput as error:
        raise RulewrightError(*(document.locate(problem, path) for path, problem in error.problems)) from None
    entries = respelt(program, parameters, document.data or {})
    return {key: counted(program, data, type) if type else data for key, data, type in entries}
