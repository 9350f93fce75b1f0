"""Reads a situation for one question: its arguments, the facts, and the dice, choices and cells that it gives."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from ..compiler.book import Slot
from ..compiler.types import BOARD, Type, bare, holds_hex
from ..compiler.values.reader import Path, Reader, shown
from ..compiler.values.situation import FORMAT, INPUT_KEYS, situation_slots, slots_named
from ..compiler.values.spelling import fold
from ..grammar.diagnostics import Diagnostic, nearest
from .program import Program
from .quick_reader import UNTIDY, Habit, Script, field_names, is_small, tuple_of

Quick = Callable[[Any], tuple[tuple[Any, ...], tuple[Any, ...], bool]]  # the arguments, the facts, and if there is more

_PATIENCE = 12  # full readings that writing a quick reader costs, about
_MOST_REMEMBERED = 1_000


class Situation(NamedTuple):
    arguments: tuple[Any, ...]
    facts: tuple[Any, ...]
    inputs: dict[str, Any]  # dice, choices and draws, unread until their types are known
    cells: dict[str, Any]
    warnings: tuple[dict[str, str], ...] = ()
    is_on_map: bool = False


class BadInput(Exception):
    def __init__(self, *problems: tuple[Path, Diagnostic]) -> None:
        super().__init__(*problems)
        self.problems = problems


class _Facts(dict[tuple[Any, ...], tuple[Any, ...]]):
    """All the facts, by the values of the few that are given. So a ruling does not pay for copying the rest."""

    def __init__(self, defaults: tuple[Any, ...], indexes: list[int]) -> None:
        self.defaults, self.indexes = defaults, indexes

    def __missing__(self, given: tuple[Any, ...]) -> tuple[Any, ...]:
        if len(self) >= _MOST_REMEMBERED:
            self.clear()
        return self.setdefault(given, self.among(given))

    def among(self, given: tuple[Any, ...]) -> tuple[Any, ...]:
        facts = list(self.defaults)
        for index, value in zip(self.indexes, given, strict=True):
            facts[index] = value
        return tuple(facts)


def reader_for(program: Program, parameters: list[Slot]) -> "SituationReader":
    """Kept with the program, since a reader learns the words that it meets."""
    if (key := repr(parameters)) not in program.readers:
        program.readers[key] = SituationReader(program, parameters)
    return program.readers[key]


def respelt(
    program: Program, parameters: list[Slot], data: Mapping[str, Any]
) -> Iterator[tuple[str, Any, Type | None]]:
    """Each key and value of a sound situation in its usual spelling, with its type. Dice and the like have none."""
    slots = {fold(slot["name"]): slot for slot in situation_slots(parameters, program.facts)}
    for key, given in data.items():
        slot = slots.get(fold(key))
        if slot and (given is not None or slot["type"][0] == "optional"):
            value = Reader(program.kinds).read(given, slot["type"])
            yield slot["name"], program.writer.write_if_known(value, slot["type"]), slot["type"]
        elif given is not None:
            yield fold(key), given, None


class SituationReader:
    def __init__(self, program: Program, parameters: list[Slot]) -> None:
        self.program, self.parameters = program, parameters
        self.blank = Reader(program.kinds).slots({}, parameters, ())
        self.habit, self.has_news, self.misses, self.patience = Habit(), False, 0, _PATIENCE
        self.quick: Quick = _give_up
        # The argument and the fact that each key gives. A parameter that hides a like fact gives that too.
        self.targets: dict[str, tuple[int | None, int | None]]
        self.on_board: dict[str, Type]
        if parameters:  # copying is far quicker than going through the facts again
            facts_only = reader_for(program, [])
            self.targets, self.on_board = facts_only.targets.copy(), facts_only.on_board.copy()
        else:
            self.targets = {fact["name"]: (None, index) for index, fact in enumerate(program.facts)}
            self.on_board = _on_board(program, program.facts)
        for position, parameter in enumerate(parameters):
            name, type = parameter["name"], parameter["type"]
            _, index = self.targets.get(name, (None, None))
            is_like = index is not None and bare(program.facts[index]["type"]) == bare(type)
            self.targets[name] = position, index if is_like else None
            self.on_board.pop(name, None)
        self.on_board = _on_board(program, parameters) | self.on_board
        self.input_keys = [key for key in INPUT_KEYS if key not in self.targets]
        self.board_keys = frozenset(self.on_board)

    def read(self, data: Any) -> Situation:
        try:
            situation = self.quickly(data)
        except UNTIDY:
            situation = self.fully(data)
            self.learn(data)
            data = map(fold, map(str, data))
        return situation if self.board_keys.isdisjoint(data) else self.on_map(situation)

    def on_map(self, situation: Situation) -> Situation:
        from .placing import board_of, placed, stray_warnings

        board, met = board_of(self.program, situation.facts), set[str]()
        arguments, facts = list(situation.arguments), list(situation.facts)
        for name, type in self.on_board.items():
            for values, at in zip((arguments, facts), self.targets[name], strict=True):
                if at is not None and not _is_empty(values[at]):
                    values[at] = placed(board, self.program, values[at], type, (name,), met)
        warnings = stray_warnings(board, met)
        return situation._replace(arguments=tuple(arguments), facts=tuple(facts), warnings=warnings, is_on_map=True)

    def quickly(self, data: Any) -> Situation:
        arguments, facts, is_special = self.quick(data)
        inputs = {key: data[key] for key in self.input_keys if key in data} if is_special else {}
        return Situation(arguments, facts, inputs, {})

    def learn(self, data: Any) -> None:
        """From data that had to be read in full. One ruling from the shell never pays for a quick reader."""
        self.has_news |= self.habit.learn(data, self.names)
        self.misses += 1
        if self.has_news and self.misses >= self.patience:
            self.quick, self.has_news, self.misses = self.quick_reader(), False, 0
            self.patience += _PATIENCE

    @cached_property
    def names(self) -> frozenset[str]:
        return field_names(self.program.kinds).union(self.targets, self.input_keys)

    def quick_reader(self) -> Quick:
        script, habit, facts = Script(self.program.kinds), self.habit, self.program.facts
        script.line("if data.__class__ is not dict: raise LookupError")
        keys, given = list[str](), dict[int, str]()
        arguments = [script.constant(each) for each in self.blank]
        for slot in filter(lambda each: each["name"] in habit.keys, situation_slots(self.parameters, facts)):
            position, index = self.targets[slot["name"]]
            default = None if index is None else script.constant(self.program.default_facts[index])
            value = script.field(
                "data", keys, slot, str(default) if position is None else arguments[position], (), habit
            )
            if position is not None:
                arguments[position] = value
                value = f"{value} if {script.constant(slot['name'])} in data else {default}"
            if index is not None:
                given[index] = value
        inputs = [
            f"({script.constant(key)} in data)" for key in self.input_keys if key in habit.keys and key != "cells"
        ]
        places = [f"({script.constant(key)} in data)" for key in self.on_board if key in habit.keys]
        script.refuse_other_keys("data", [*keys, *inputs])
        are_small = all(is_small(facts[index]["type"], self.program.kinds) for index in given)
        lookup = script.constant(_Facts(self.program.default_facts, list(given)))
        values = tuple_of(list(given.values()))
        read = f"{lookup}[{values}]" if are_small else f"{lookup}.among({values})"
        script.line(f"return {tuple_of(arguments)}, {read}, {' or '.join([*inputs, *places]) or False}")
        return script.function()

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
        slots = slots_named(data, self.parameters, self.program.facts)
        values = reader.slots(data, slots, (), also=self.input_keys)
        given = {fold(str(key)): item for key, item in data.items() if item is not None}
        facts = list(self.program.default_facts)
        for slot, value in zip(slots, values, strict=True):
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


def _on_board(program: Program, slots: Sequence[Slot]) -> dict[str, Type]:
    return {
        slot["name"]: slot["type"]
        for slot in (slots if program.outline.map else ())
        if slot["type"] == BOARD or holds_hex(slot["type"], program.kinds)
    }


def _is_empty(value: Any) -> bool:
    return isinstance(value, tuple | dict) and not value


def _give_up(data: Any) -> Any:
    raise LookupError


def _squeezed(name: str) -> str:
    return fold(name).replace(" ", "")
