"""Changes to a situation, by path."""

import re
from typing import Any

from ..compiler.values.reader import SPELLING_KEY, Path, path_text
from ..compiler.values.spelling import fold
from ..grammar import limits
from ..grammar.data import Document, parse_data
from ..grammar.diagnostics import Diagnostic, RulewrightError


def parse_value(text: str, source: str) -> Any:
    return parse_data(text, source).data


def parse_setting(text: str, option: str = "--set ") -> tuple[str, Any]:
    """From PATH=VALUE."""
    path, equals, value = re.match(r"((?:\[[^\]]*\]|[^=])*)(=?)(.*)", text, re.DOTALL).groups()  # type: ignore[union-attr]
    if not equals or not path.strip():
        raise RulewrightError(Diagnostic("usage", f"Write `{option}{text}` as {option}PATH=VALUE."))
    return path.strip(), parse_value(value, option.strip() or "value")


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
