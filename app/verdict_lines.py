"""A value that is too long for one line, laid out as an outline."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from ..compiler.values.phrases import phrase
from ..compiler.values.writer import Spelt

LONGEST_VERDICT = 50
_LONGEST_LINE = 80
_MOST_ROWS = 20

Row = tuple[int, str, str]  # its depth, its label and its value


def is_outlined(value: Any) -> bool:
    return (isinstance(value, dict) or _holds_records(value)) and len(phrase(value)) > LONGEST_VERDICT


def is_long_run(value: Any) -> bool:
    """A map of so many plain values that a row for each would fill the screen."""
    return isinstance(value, dict) and len(value) > _MOST_ROWS and not _is_split(value)


def outline(data: Any, depth: int = 0) -> Iterator[Row]:
    """A field or a record to a row. An inner field that is empty is left out, as in a phrase."""
    if isinstance(data, dict):
        for key, item in data.items():
            if not depth or phrase({key: item}) != phrase({}):
                yield from _rows(f"{key.replace('_', ' ')}:", item, depth)
        return
    for item, run in groupby(data):
        times = len(list(run))
        rows = list(outline(item, depth + 1)) if _is_split(item) else [(depth, "", phrase(item))]
        yield depth, f"{f'{times} ×' if times > 1 else '-'} {rows[0][1]}".rstrip(), rows[0][2]
        yield from rows[1:]


def _rows(label: str, item: Any, depth: int) -> Iterator[Row]:
    if _is_split(item) or (_holds_records(item) and is_outlined(item)):
        yield depth, label, ""
        yield from outline(item, depth + 1)
    else:
        yield depth, label, phrase(item)


def _is_split(data: Any) -> bool:
    """A long run of plain values reads best as one wrapped line."""
    is_nested = _is_record(data) and any(isinstance(item, dict | list) for item in data.values())
    return is_nested and len(phrase(data)) > _LONGEST_LINE


def _holds_records(data: Any) -> bool:
    return isinstance(data, list) and any(map(_is_record, data))


def _is_record(data: Any) -> bool:
    return isinstance(data, dict) and not isinstance(data, Spelt)
