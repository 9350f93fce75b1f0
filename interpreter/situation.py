"""Reads a situation for one question: its arguments, the facts, and the dice, choices and cells that it gives."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ..compiler.book import Slot
from ..compiler.types import BOARD, bare, holds_hex
from ..compiler.values.reader import Path, Reader, shown
from ..compiler.values.situation import FORMAT, INPUT_KEYS, fact_slot, situation_slots
from ..compiler.values.spelling import fold
from ..grammar.diagnostics import Diagnostic, nearest
from .program import Program
from .quick_reader import UNTIDY, Read, quick_reader


class Situation(NamedTuple):
    arguments: tuple[Any, ...]
    facts: tuple[Any, ...]
    inputs: dict[str, Any]  # dice, choices and draws, unread until their types are known
    cells: dict[str, Any]
    warnings: tuple[dict[str, str], ...] = ()


class BadInput(Exception):
    def __init__(self, *problems: tuple[Path, Diagnostic]) -> None:
        super().__init__(*problems)
        self.problems = problems


def reader_for(program: Program, parameters: list[Slot]) -> "SituationReader":
    """Kept with the program, since a reader learns the words that it meets."""
    if (key := repr(parameters)) not in program.readers:
        program.readers[key] = SituationReader(program, parameters)
    return program.readers[key]


class SituationReader:
    def __init__(self, program: Program, parameters: list[Slot]) -> None:
        self.program, self.parameters = program, parameters
        self.slots = situation_slots(parameters, program.facts)
        self.blank = Reader(program.kinds).slots({}, parameters, ())
        self.input_keys = [key for key in INPUT_KEYS if all(slot["name"] != key for slot in self.slots)]
        self.quick: dict[str, tuple[Read, int | None, int | None]] = {}
        facts = {fact["name"]: (index, bare(fact["type"])) for index, fact in enumerate(program.facts)}
        # The argument and the fact that each key gives. A parameter that hides a like fact gives that too.
        self.targets: dict[str, tuple[int | None, int | None]] = {name: (None, facts[name][0]) for name in facts}
        for position, parameter in enumerate(parameters):
            index, type = facts.get(parameter["name"], (None, None))
            self.targets[parameter["name"]] = position, index if type == bare(parameter["type"]) else None
        self.on_board = {
            slot["name"]: slot["type"]
            for slot in (self.slots if program.outline.map else ())
            if slot["type"] == BOARD or holds_hex(slot["type"], program.kinds)
        }
        self.board_keys = frozenset(self.on_board)

    def read(self, data: Any) -> Situation:
        try:
            situation = self.quickly(data)
        except UNTIDY:
            situation = self.fully(data)
            data = map(fold, map(str, data))
        return situation if self.board_keys.isdisjoint(data) else self.on_map(situation)

    def on_map(self, situation: Situation) -> Situation:
        from .placing import board_of, placed, stray_warnings

        board, met = board_of(self.program, situation.facts), set[str]()
        arguments, facts = list(situation.arguments), list(situation.facts)
        for name, type in self.on_board.items():
            for values, at in zip((arguments, facts), self.targets[name], strict=True):
                if at is not None:
                    values[at] = placed(board, self.program, values[at], type, (name,), met)
        return situation._replace(arguments=tuple(arguments), facts=tuple(facts), warnings=stray_warnings(board, met))

    def quickly(self, data: Any) -> Situation:
        if data.__class__ is not dict:
            raise LookupError
        arguments, facts, inputs = list(self.blank), list(self.program.default_facts), {}
        for key, item in data.items():
            if key in self.input_keys and key != "cells":
                inputs[key] = item
                continue
            read, position, index = self.quick.get(key) or self.learn(key)
            value = read(item)
            if position is not None:
                arguments[position] = value
            if index is not None:
                facts[index] = value
        return Situation(tuple(arguments), tuple(facts), inputs, {})

    def learn(self, key: str) -> tuple[Read, int | None, int | None]:
        position, index = self.targets[key]
        slot = fact_slot(self.program.facts[index or 0]) if position is None else self.parameters[position]
        self.quick[key] = quick_reader(self.program.kinds, slot["type"], (key,)), position, index
        return self.quick[key]

    def fully(self, data: Any) -> Situation:
        reader = Reader(self.program.kinds)
        if not isinstance(data, Mapping):
            message = f"{shown(data)} cannot be a situation, which is a map of parameters and facts."
            raise BadInput(((), Diagnostic("bad-value", message)))
        if "format" in data and "format" not in self.targets:
            if str(data["format"]) != str(FORMAT):
                reader.reject(
                    ("format",), f"{shown(data['format'])} is not a format that this release reads: use {FORMAT}."
                )
            data = {key: item for key, item in data.items() if key != "format"}
        values = reader.slots(data, self.slots, (), also=self.input_keys)
        given = {fold(str(key)): item for key, item in data.items() if item is not None}
        facts = list(self.program.default_facts)
        for slot, value in zip(self.slots, values, strict=True):
            if (index := self.targets[slot["name"]][1]) is not None and (
                fold(slot["name"]) in given or slot not in self.parameters
            ):
                facts[index] = value
        inputs = {key: given[key] for key in self.input_keys if key in given}
        cells = self.cells(inputs.pop("cells", {}), reader)
        if reader.problems:
            raise BadInput(*reader.problems)
        return Situation(values[: len(self.parameters)], tuple(facts), inputs, cells)

    def cells(self, data: Any, reader: Reader) -> dict[str, Any]:
        """An owner's readings of cells that the book lacks."""
        if not isinstance(data, Mapping):
            reader.reject(("cells",), "Give cells as a map, such as {'results[6,0]': stalled}.")
            return {}
        tables = self.program.outline.tables if data else {}
        lost = {
            _squeezed(cell.name): (cell.name, tables[name]["type"])
            for name in tables
            for cell in self.program.table(name).cells()
            if cell.source in ("unknown", "reconstructed", "loaded")
        }
        cells = {}
        for key, item in data.items():
            if found := lost.get(_squeezed(str(key).removeprefix("cell:"))):
                cells[found[0]] = reader.read(item, found[1], ("cells", key))
            else:
                guess = nearest(str(key), [name for name, _ in lost.values()])
                reader.reject(
                    ("cells", str(key)), "No unknown or reconstructed cell has this name.", "unknown-key", guess
                )
        return cells


def _squeezed(name: str) -> str:
    return fold(name).replace(" ", "")
