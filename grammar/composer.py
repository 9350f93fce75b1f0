"""Builds data from YAML's events, within the limits, and notes the place of every value."""

import json
import re
from collections.abc import Iterator
from typing import Any, NoReturn

import yaml

from . import limits
from .data import Document, Path
from .diagnostics import Diagnostic, Place, RulewrightError, excerpt

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_NULLS = ("", "~", "null", "Null", "NULL")
# JSON escapes a character such as an emoji in two halves, which YAML refuses.
_HALVES = re.compile(r"\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}", re.IGNORECASE)
# What usually lies behind the parser's more cryptic complaints, by the word that marks each.
_CAUSES = {
    "token": "no value starts with this character. Remove it, or put the value in quotes",
    "block": "this line does not fit under those above it. Check its indentation",
    "mapping values": "a `:` cannot stand here. Check this line and those above it, or put the value in quotes",
}


def compose(text: str, file: str, first_line: int) -> Document:
    composer = _Composer(text, file, first_line)
    try:
        data = composer.document()
    except yaml.MarkedYAMLError as error:
        cause = " ".join(filter(None, [error.problem, error.context]))
        cause = next((plain for word, plain in _CAUSES.items() if word in cause), cause)
        composer.report("bad-yaml", f"This is not valid YAML or JSON: {cause}.", error.problem_mark)
    except yaml.YAMLError:
        stray = yaml.reader.Reader.NON_PRINTABLE.search(text)
        at = stray.start() if stray else 0
        mark = yaml.Mark(file, at, text.count("\n", 0, at), at - text.rfind("\n", 0, at) - 1, None, 0)
        composer.report("not-text", "A control character cannot stand here.", mark)
    if composer.problems:
        raise RulewrightError(*composer.problems)
    return Document(data, text, composer.places, first_line)


class _Composer:
    def __init__(self, text: str, file: str, first_line: int) -> None:
        self.text, self.file, self.first_line = text, file, first_line
        joined = _HALVES.sub(lambda halves: json.loads(f'"{halves[0]}"'), text)
        self.events: Iterator[Any] = yaml.parse(joined, _LOADER)
        self.places: dict[Path, Place | None] = {}
        self.problems: list[Diagnostic] = []
        self.anchors: dict[str, tuple[Any, int]] = {}
        self.values = 0

    def document(self) -> Any:
        data = None
        for event in self.events:
            if isinstance(event, yaml.NodeEvent):
                following = self.value(event, ())
                if data is None:
                    data = following
                elif following is not None:
                    self.stop("bad-yaml", "The file holds more than one YAML document.", event)
        return data

    def value(self, event: Any, path: Path) -> Any:
        if len(path) > limits.DATA_DEPTH:
            self.stop("too-deep", f"Data is nested more than {limits.DATA_DEPTH} levels deep.", event)
        self.places.setdefault(path, self.place(event.start_mark))
        counted = self.values
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                self.stop("bad-yaml", f"No finished value has the anchor `&{event.anchor}`.", event)
            value, size = self.anchors[event.anchor]
            self.count(size, event)
            return value
        self.count(1, event)
        if isinstance(event, yaml.ScalarEvent):
            value = None if not event.style and event.value in _NULLS else event.value
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self.value(item, (*path, index)) for index, item in enumerate(self.members())]
        else:
            value = self.mapping(path)
        if event.anchor:
            self.anchors[event.anchor] = value, self.values - counted
        return value

    def mapping(self, path: Path) -> dict[str, Any]:
        own: dict[str, Any] = {}
        for event in self.members():
            if not isinstance(event, yaml.ScalarEvent):
                self.stop("bad-yaml", "A key must be a word, not a list, a map or an alias.", event)
            if event.value in own:
                self.report("duplicate-key", f"`{event.value}` is given twice.", event.start_mark)
            self.places[(*path, event.value)] = self.place(event.start_mark)
            own[event.value] = self.value(next(self.events), (*path, event.value))
        return own.pop("<<") | own if isinstance(own.get("<<"), dict) else own

    def members(self) -> Iterator[Any]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield event

    def count(self, values: int, event: Any) -> None:
        self.values += values
        if self.values > limits.DATA_VALUES:
            self.stop("too-large", f"The data holds more than {limits.DATA_VALUES:,} values, aliases included.", event)

    def place(self, mark: Any) -> Place:
        last = self.text.count("\n") if mark.index >= len(self.text) else mark.line  # the end is on no later line
        return Place(self.file, min(mark.line, last) + self.first_line, mark.column + 1)

    def report(self, name: str, message: str, mark: Any) -> None:
        place = self.place(mark)
        self.problems.append(
            Diagnostic(name, message, place, excerpt=excerpt(self.text, place.line - self.first_line + 1))
        )

    def stop(self, name: str, message: str, event: Any) -> NoReturn:
        self.report(name, message, event.start_mark)
        raise RulewrightError(*self.problems)
