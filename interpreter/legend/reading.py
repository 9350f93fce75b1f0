"""Reads legend.yaml, and holds every name in it to the book."""

import os
import re
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from ...compiler.confinement import confined
from ...compiler.types import COLLECTIONS, HEX, Type, bare, describe, fits, required
from ...compiler.validation import problems_with
from ...compiler.values.reader import Path, Reader, path_text
from ...grammar.data import Document, parse_data
from ...grammar.diagnostics import Diagnostic, Place, RulewrightError, nearest
from ...grammar.files import read_text
from ..program import Program
from .clicks import clicks_in, is_click, steps_from
from .defaults import Json, counter_kinds, default_legend, default_look, default_questions, fields_of, types_of

LEGEND = "legend.yaml"


class Legend(NamedTuple):
    """As in grammar/schemas/legend.json. A condition maps each field to its values, or to None for "is set"."""

    hexes: list[Json]
    hexsides: list[Json]
    counters: dict[str, Json]  # each also has its `kind`
    colours: dict[str, str]
    symbols: dict[str, str]
    control: Json | None
    questions: list[Json]
    answers: dict[str, str]
    problems: list[Diagnostic]  # an entry that has one is left out, or keeps its default


def holds(condition: Json, fields: Json) -> bool:
    """`fields` are a record's, written out."""
    return all(
        fields.get(name) in values if values is not None else fields.get(name) for name, values in condition.items()
    )


def check_legend(program: Program) -> list[Diagnostic]:
    """Only warnings, since a layer may take away what the legend names."""
    is_given = program.outline.map and os.path.isfile(os.path.join(program.folder.path, LEGEND))
    return legend_of(program).problems if is_given else []


def legend_of(program: Program) -> Legend:
    """The book must have a map."""
    path = os.path.join(program.folder.path, LEGEND)
    reading = _Reading(program, Document({"format": 1}, "", {}), path)
    try:
        if os.path.isfile(path):
            reading.document = parse_data(read_text(confined(path)), path)
    except RulewrightError as error:
        reading.problems += [each._replace(severity="warning") for each in error.diagnostics]
    for at, problem in problems_with(reading.document.data, "legend", "bad-legend"):
        reading.report(at, problem)
    return reading.legend({} if reading.problems else reading.document.data)


class _Reading:
    def __init__(self, program: Program, document: Document, file: str) -> None:
        self.program, self.document, self.file = program, document, file
        self.problems: list[Diagnostic] = []

    def legend(self, given: Json) -> Legend:
        program, declared = self.program, self.program.outline.map
        assert declared
        data = default_legend(program) | given
        ground, border = fields_of(program, declared["hex"]), fields_of(program, declared["hexside"])
        counters = self.sound(
            (fact, self.counter(fact, look, ("counters", fact))) for fact, look in data["counters"].items()
        )
        kinds = {fact: kind for fact in data["counters"] if (kind := counter_kinds(program).get(fact))}
        counters = {fact: counters.get(fact) or self.counter(fact, {}, ()) for fact in kinds}
        hexes = self.sound(
            (at, each | {"when": self.condition(each["when"], ground, ("hexes", at, "when"))})
            for at, each in enumerate(data["hexes"])
        )
        hexsides = self.sound(
            (at, self.hexside(each, ground, border, ("hexsides", at))) for at, each in enumerate(data["hexsides"])
        )
        questions = self.sound(
            (at, self.question(each, kinds, ("questions", at)))
            for at, each in enumerate(data.get("questions", default_questions(program, kinds)))
        )
        control = self.sound((key, self.control(data[key])) for key in data.keys() & {"control"})
        return Legend(
            list(hexes.values()),
            list(hexsides.values()),
            counters,
            data["colours"],
            data["symbols"],
            control.get("control"),
            list(questions.values()),
            data["answers"],
            self.problems,
        )

    def sound(self, entries: Iterator[tuple[Any, Json]]) -> dict[Any, Json]:
        """Those whose reading reports nothing."""
        kept, count = {}, len(self.problems)
        for key, entry in entries:
            if count == len(self.problems):
                kept[key] = entry
            count = len(self.problems)
        return kept

    def condition(self, written: Any, fields: dict[str, Type], path: Path) -> Json:
        if isinstance(written, str):
            return {written: None} if self.among(written, fields, "field", path) else {}
        return {
            name: [self.value(each, fields[name], (*path, name)) for each in (item if type(item) is list else [item])]
            for name, item in written.items()
            if self.among(name, fields, "field", (*path, name))
        }

    def hexside(self, entry: Json, ground: dict[str, Type], border: dict[str, Type], path: Path) -> Json:
        if ("when" in entry) == ("between" in entry):
            self.complain(path, "Give either `when` or `between`.")
        elif "when" in entry:
            return entry | {"when": self.condition(entry["when"], border, (*path, "when"))}
        else:
            self.among(entry["between"], ground, "field", (*path, "between"))
        return entry

    def counter(self, fact: str, given: Json, path: Path) -> Json:
        kinds = counter_kinds(self.program)
        if not self.among(fact, kinds, "collection of records with a `hex` called", path):
            return {}
        fields = fields_of(self.program, kinds[fact])
        look = default_look(fact, fields) | given | {"kind": kinds[fact]}
        for key in look.keys() & {"colour", "symbol"}:
            self.among(look[key], fields, "field", (*path, key))
        for name in re.findall(r"\{(.*?)\}", look["text"]):
            self.among(name, [*fields, "count"], "field", (*path, "text"))
        return look | ({"faded": self.condition(look["faded"], fields, (*path, "faded"))} if "faded" in look else {})

    def control(self, entry: Json) -> Json:
        ground = fields_of(self.program, self.program.outline.map and self.program.outline.map["hex"])
        terms = {name: type for name, type in steps_from(self.program, HEX).items() if name not in ground}
        self.among(entry["term"], terms, "term of one hex called", ("control", "term"))
        if "fact" in entry:
            types = {each["name"]: bare(each["type"]) for each in self.program.facts}
            maps = [name for name, type in types.items() if type[:2] == ("map", HEX) and required(type[2])[0] == "enum"]
            self.among(entry["fact"], maps, "fact that maps hexes to an enum called", ("control", "fact"))
        return entry

    def question(self, entry: Json, kinds: dict[str, str], path: Path) -> Json:
        signatures, given = self.program.signatures, entry.get("given", {})
        questions = [name for name, each in signatures.items() if each["question"]]
        if not self.among(entry["for"], ["hex", *kinds], "fact of counters", (*path, "for")):
            return entry
        clicks = {"hex": HEX, "target": HEX} | (
            {"counter": ("record", kinds[entry["for"]])} if entry["for"] in kinds else {}
        )
        for key in [key for key in ("ask", "drawn_by") if key in entry]:
            if self.among(entry[key], questions, "question", (*path, key)):
                self.fields(given, types_of(signatures[entry[key]]["parameters"]), clicks, (*path, "given"))
        targeted = any(click.split(".")[0] == "$target" for _, click in clicks_in(given))
        return entry | {"given": given, "targeted": targeted}

    def fields(self, data: Json, types: dict[str, Type], clicks: dict[str, Type], path: Path) -> None:
        for name, item in data.items():
            if self.among(name, types, "parameter or field", (*path, name)):
                self.template(item, required(types[name]), clicks, (*path, name))

    def template(self, data: Any, type: Type, clicks: dict[str, Type], path: Path) -> None:
        if is_click(data):
            choices, reached = clicks, type
            for step in data[1:].split("."):
                if not self.among(step, choices, "click" if choices is clicks else "field or term", path):
                    return
                reached = required(choices[step])
                choices = steps_from(self.program, reached)
            if not fits(reached, type):
                self.complain(path, f"`{data}` gives {describe(reached)}, and {describe(type)} is wanted.")
        elif isinstance(data, dict) and type[0] == "record":
            self.fields(data, fields_of(self.program, type[1]), clicks, path)
        elif isinstance(data, list) and type[0] in COLLECTIONS:
            for at, item in enumerate(data):
                self.template(item, required(type[1]), clicks, (*path, at))
        else:
            self.value(data, type, path)

    def value(self, data: Any, type: Type, path: Path) -> Any:
        """In the spelling that answers use."""
        reader = Reader(self.program.kinds)
        value = reader.read(data, type, path)
        for at, problem in reader.problems:
            self.report(at, problem)
        return None if reader.problems else self.program.writer.write_if_known(value, type)

    def among(self, name: str, names: Collection[str], what: str, path: Path) -> bool:
        if name not in names:
            self.complain(path, f"There is no {what} `{name}`.", nearest(name, names))
        return name in names

    def complain(self, path: Path, message: str, suggestion: str | None = None) -> None:
        self.report(path, Diagnostic("bad-legend", message, suggestion=suggestion))

    def report(self, path: Path, problem: Diagnostic) -> None:
        placed = problem._replace(severity="warning", path=path_text(path) or None, place=Place(self.file))
        self.problems.append(self.document.locate(placed, path))
