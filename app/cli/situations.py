"""The situation that the command line describes: a file, changed by --set, --dice and --choices."""

import re
import sys
from argparse import Namespace
from collections.abc import Iterator
from typing import Any

from ...compiler.folder import Folder
from ...compiler.values.reader import SPELLING_KEY, Path, path_text
from ...compiler.values.spelling import fold
from ...grammar import limits
from ...grammar.data import Document, parse_data
from ...grammar.diagnostics import Diagnostic, RulewrightError
from ...grammar.files import decode, within_limit
from ...interpreter.situation_files import find_situation, read_batch, read_situation

_NAMED = re.compile(r"(^|,) *([^\W\d]\w*) *(?:=|: )")


def is_batch(folder: Folder, arguments: Namespace) -> bool:
    return arguments.situation not in (None, "-") and find_situation(folder, arguments.situation).lower().endswith(
        ".jsonl"
    )


def batch_of(folder: Folder, arguments: Namespace) -> Iterator[Document | RulewrightError]:
    changes = _changes(arguments)
    for line in read_batch(find_situation(folder, arguments.situation)):
        try:
            yield line if isinstance(line, RulewrightError) else changed(line, changes)
        except RulewrightError as error:
            yield error


def situation_of(folder: Folder, arguments: Namespace) -> Document:
    if arguments.situation is None:
        document = Document({}, "", {})
    elif arguments.situation == "-":
        content = within_limit(sys.stdin.buffer.read(limits.FILE_BYTES + 1), "<input>")
        document = parse_data(decode(content, "<input>"), "<input>")
    else:
        document = read_situation(find_situation(folder, arguments.situation))
    return changed(document, _changes(arguments))


def _changes(arguments: Namespace) -> list[tuple[Path, Any]]:
    changes = []
    for setting in arguments.set:
        path, equals, value = re.match(r"((?:\[[^\]]*\]|[^=])*)(=?)(.*)", setting, re.DOTALL).groups()  # type: ignore[union-attr]
        if not equals or not path.strip():
            raise RulewrightError(Diagnostic("usage", f"Write `--set {setting}` as --set PATH=VALUE."))
        changes.append((path_of(path.strip()), parse_value(value, "--set")))
    for key in ("dice", "choices"):
        if (text := getattr(arguments, key, None)) is not None:
            changes.append(((key,), _inputs(text, key)))
    return changes


def _inputs(text: str, key: str) -> Any:
    if _NAMED.match(text):
        return parse_value("{" + _NAMED.sub(r"\1 \2: ", text) + "}", f"--{key}")
    return re.findall(r"[^\s,\[\]]+", text) if key == "dice" else parse_value(f"[{text}]", f"--{key}")


def parse_value(text: str, source: str) -> Any:
    return parse_data(text, source).data


def path_of(text: str) -> Path:
    """From `battle.attackers[0].supply`, or from a cell as `needs` names it."""
    if cell := re.fullmatch(r"cell(?::|s\.)(.+)", text):
        return "cells", cell[1]
    parts = re.findall(r"\[([^\]]*)\]|([^.\[\]]+)", text)
    return tuple(int(index) if re.fullmatch("[0-9]{1,9}", index) else index or key for index, key in parts)


def changed(document: Document, changes: list[tuple[Path, Any]]) -> Document:
    """A changed value no longer has a place in the file."""
    for path, value in changes:
        data = _put(document.data, path, value, path)
        places = {at: place for at, place in document.places.items() if at[: len(path)] != path}
        document = document._replace(data=data, places=places | {path: None})
    return document


def _put(data: Any, path: Path, value: Any, whole: Path) -> Any:
    if not path:
        return value
    key, rest = path[0], path[1:]
    if len(whole) > limits.DATA_DEPTH:
        raise RulewrightError(Diagnostic("too-deep", f"A path has at most {limits.DATA_DEPTH} parts."))
    if isinstance(data, list):
        index = int(key) if re.fullmatch("[0-9]{1,9}", str(key)) else len(data) + 1
        if index > len(data):
            message = f"The list has {len(data)} items, counted from 0."
            raise RulewrightError(Diagnostic("bad-value", message, path=path_text(whole)))
        return [*data[:index], _put(data[index] if index < len(data) else None, rest, value, whole), *data[index + 1 :]]
    if data is None and key == 0:
        return [_put(None, rest, value, whole)]
    fields = data if isinstance(data, dict) else {} if data is None else {SPELLING_KEY: data}
    key = next((other for other in fields if fold(other) == fold(str(key))), str(key))
    return fields | {key: _put(fields.get(key), rest, value, whole)}
