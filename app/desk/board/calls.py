"""The desk's calls for the map."""

from contextlib import suppress
from typing import Any

from ....compiler.folder import map_name
from ....compiler.maps.board import Board
from ....compiler.types import BOARD, HEX, Type, bare
from ....compiler.values.phrases import flow_text
from ....compiler.values.reader import Reader
from ....compiler.values.situation import FORMAT, INPUT_KEYS, fact_slot
from ....compiler.values.spelling import fields_in, fold
from ....grammar.data import Document, parse_data
from ....grammar.diagnostics import Diagnostic, RulewrightError
from ....interpreter import Rulebook
from ....interpreter.legend import Legend, legend_of
from ....interpreter.legend.clicks import filled
from ....interpreter.legend.defaults import words_of
from ....interpreter.placing import board_of, placed
from ....interpreter.program import Program
from ....interpreter.rulebook import located, question_name
from ....interpreter.run import Run
from ....interpreter.situation import BadInput, Situation, reader_for
from ...replies import complaint
from ..forms import Shapes, counted
from ..jobs import given_situation, shown
from ..queries import ASKING, EDITION, Json, Query
from ..shelf import Shelf
from ..workers import Calls
from .chart import chart_of
from .marks import Marks
from .position import position_of


def tools(shelf: Shelf, query: Query) -> Json:
    """What the page offers, whatever the position."""
    program = shelf.program(query)
    if not program.outline.map:
        return {"maps": None}
    legend, shapes = legend_of(program), Shapes(program)
    facts = {fact["name"]: fact for fact in program.facts}
    counters = [
        {"fact": fact, "label": look["label"], "kind": look["kind"], "fields": form_fields(shapes, look["kind"])}
        for fact, look in legend.counters.items()
    ]
    held = (legend.control or {}).get("fact")
    return {
        "maps": list(program.atlas.files),
        "start": _fullest_map(program),
        "counters": counters,
        "control": held and {"fact": held, "holders": words_of(program, bare(facts[held]["type"])[2])},
        "questions": [{key: each[key] for key in ("label", "for", "ask", "targeted")} for each in legend.questions],
        "fields": [
            shapes.field(fact_slot(fact)) | {"required": False, "idle": False}
            for name, fact in facts.items()
            if name not in (*legend.counters, held) and fact["type"] != BOARD
        ],
        "records": shapes.records,
        "warnings": [each.to_json() for each in legend.problems],
    }


def _fullest_map(program: Program) -> str | None:
    """The default if it is whole, and else the best that is."""
    assert program.outline.map
    ranks = {}
    for name in program.atlas.files:
        with suppress(RulewrightError):  # choosing it shows its mistakes
            board = program.atlas.board(name)
            is_default = name == map_name(program.folder.chosen_map or program.outline.map["default"] or "")
            ranks[name] = not board.heading.partial, is_default, not board.heading.invented, len(board.grounds)
    return max(ranks, key=ranks.__getitem__, default=next(iter(program.atlas.files), None))


def form_fields(shapes: Shapes, kind: str) -> list[Json]:
    """A field that a spelling holds is worth showing, even with a default."""
    spelt = {name for spelling in shapes.kinds[kind]["spellings"][:1] for name in fields_in(spelling)}
    fields = [shapes.field(slot) for slot in shapes.kinds[kind]["fields"]]
    return [field | {"required": field["required"] or field["name"] in spelt} for field in fields]


def chart(shelf: Shelf, query: Query) -> Json:
    program, legend = _opened(shelf, query)
    return chart_of(program, _read(program, given_situation(program, query))[1], legend)


def position(shelf: Shelf, query: Query) -> Json:
    """`text` is a situation as a file holds it. The keys that are parameters of questions come back as `arguments`."""
    program, legend = _opened(shelf, query)
    document = parse_data(query.text, "situation") if query.text else given_situation(program, query)
    situation, board, arguments = _read(program, document)
    tidy, keys = {}, {fold(str(key)) for key in document.data or {}}
    for fact, value in zip(program.facts, situation.facts, strict=True):
        data = program.writer.write_if_known(value, fact["type"])
        if data is not None and (fold(fact["name"]) in keys or fact["type"] == BOARD):
            tidy[fact["name"]] = counted(program, data, fact["type"])
    return position_of(program, board, legend, situation.facts) | {
        "situation": tidy,
        "arguments": arguments,
        "text": _file_text({"format": FORMAT} | tidy),
        "warnings": list(situation.warnings),
    }


def ask(shelf: Shelf, query: Query) -> Json:
    """With a `click`, the legend's question of that label gives the parameters."""
    program, legend = _opened(shelf, query)
    question, document = question_name(program, query.question), given_situation(program, query)
    situation, board, arguments = _read(program, document)
    offers = [each for each in legend.questions if each["ask"] == question]
    clicked = {}
    if query.click is not None:
        if not (offers := [each for each in offers if each["label"] == query.click.get("label", each["label"])]):
            raise complaint(f"The legend does not offer `{question}` under this label.")
        clicked = _clicked(program, board, legend.counters.get(offers[0]["for"]), query.click)
        facts = {key: item for key, item in (document.data or {}).items() if key not in arguments}
        arguments = filled(offers[0]["given"], clicked, Run(program, situation.facts, {}, strict=False))
        document = Document(facts | arguments, "", {})
    book, marks = Rulebook(program), Marks(program, board, legend)
    answer = book.ask(question, document, strict=query.strict)
    drawn = marks.of_answer(answer)
    if answer.status == "answered" and offers and "drawn_by" in offers[0]:
        drawn += marks.of_answer(book.ask(offers[0]["drawn_by"], document, strict=query.strict))
    ends = [clicked[key][0] for key in ("hex", "target") if key in clicked]
    if len(ends) == 2 and all(mark["form"] not in ("route", "broken") for mark in drawn):
        drawn += marks.of_journey(answer, *ends)
    return shown(answer, program, query) | {"arguments": arguments, "marks": drawn}


def _opened(shelf: Shelf, query: Query) -> tuple[Program, Legend]:
    if not (program := shelf.program(query)).outline.map:
        raise RulewrightError(Diagnostic("no-map", "This book has no map."))
    return program, legend_of(program)


def _read(program: Program, document: Document) -> tuple[Situation, Board, Json]:
    """The facts alone, their map, and the keys that are meant for a question."""
    data, arguments = {} if document.data is None else document.data, {}
    if isinstance(data, dict):
        names = {
            fold(slot["name"])
            for each in program.signatures.values()
            if each["question"]
            for slot in each["parameters"]
        }
        names = {*names, *INPUT_KEYS} - {fold(fact["name"]) for fact in program.facts}
        arguments = {key: item for key, item in data.items() if fold(str(key)) in names}
        data = {key: item for key, item in data.items() if key not in arguments}
    try:
        situation = reader_for(program, []).read(data)
        board = board_of(program, situation.facts)
    except BadInput as error:
        raise RulewrightError(*located(error, document)) from None
    if not board:
        raise RulewrightError(Diagnostic("no-map", "This situation names no map, and the book has no default."))
    return situation, board, arguments


def _clicked(program: Program, board: Board, look: Json | None, click: Json) -> dict[str, tuple[Any, Type]]:
    types: dict[str, Type] = {"hex": HEX, "target": HEX} | ({"counter": ("record", look["kind"])} if look else {})
    reader = Reader(program.kinds)
    values = {key: reader.read(click[key], type, ("click", key)) for key, type in types.items() if key in click}
    try:
        if reader.problems:
            raise BadInput(*reader.problems)
        return {
            key: (placed(board, program, value, types[key], ("click", key)), types[key])
            for key, value in values.items()
        }
    except BadInput as error:
        raise RulewrightError(*located(error, None)) from None


def _file_text(situation: Json) -> str:
    """A list has an item to a line."""
    return "".join(
        f"{key}:\n" + "".join(f"  - {flow_text(item)}\n" for item in data)
        if isinstance(data, list) and data
        else f"{key}: {flow_text(data)}\n"
        for key, data in situation.items()
    )


CALLS: Calls = {
    "map_tools": (tools, EDITION),
    "map": (chart, (*EDITION, "situation")),
    "position": (position, (*EDITION, "situation", "text")),
    "map_ask": (ask, (*ASKING, "click")),
}
