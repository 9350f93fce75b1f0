"""Puts one question to one or two instrumented editions, and keeps count of the work."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from random import Random
from typing import Any

from ...compiler.book import Slot
from ...compiler.types import BOARD
from ...compiler.values.model import Absent
from ...compiler.values.reader import Path, Reader
from ...compiler.values.situation import fact_slot
from ...grammar.diagnostics import RulewrightError
from ..answer import Json
from ..examples import situation_for
from ..situation import BadInput, reader_for
from .probe import Play, Prober, Reading
from .script import FACES, Script
from .space import at, common_slots, put

STREAMS = ("dice", "choices", "draws")
_OVERHEAD = 12  # of a run, counted in comparisons


class Trial:
    """One situation, played in each edition."""

    def __init__(self, script: Script, plays: list[Play], gates: list[list[Play]]) -> None:
        self.plays, self.gates, self.types = plays, gates, script.types
        self.complete: Json = script.given | script.taken  # as played
        self.given: Json = self.complete | {"choices": script.given.get("choices", {})}

    @property
    def is_legal(self) -> bool:
        """Every edition can read it, and at least one lets it happen."""
        refusals = [all(play.status == "forbidden" for play in plays) for plays in (self.plays, *self.gates)]
        return not any(refusals) and all(play.status != "unreadable" for play in self.plays)

    @cached_property
    def every_play(self) -> list[Play]:
        return [*self.plays, *(play for plays in self.gates for play in plays)]

    def readings(self) -> Iterator[Reading]:
        return (reading for play in self.every_play for reading in play.readings)

    def holds(self, path: Path) -> Any:
        return at(self.complete, path)

    def has(self, path: Path) -> bool:
        try:
            return bool(self.holds(path) is not ...)
        except (LookupError, TypeError):
            return False

    def changed(self, path: Path, value: Any) -> Json:
        """Changing a choice leaves the others to their defaults, which may then differ."""
        given = self.given
        if path[0] == "choices":
            _, name, index = path[:3]
            stream = list(given["choices"].get(name, ()))
            stream += [...] * (int(index) + 1 - len(stream))
            stream[int(index)] = self.holds(path[:3])
            given = put(given, ("choices", name), stream)
        changed: Json = put(given, path, value)
        return changed


class Bench:
    def __init__(self, probers: Sequence[Prober], question: str, random: Random) -> None:
        self.probers, self.question, self.random = probers, question, random
        self.space = probers[0].space
        self.gates = [name for name in probers[-1].graph.gates(question) if name in probers[0].graph.book["actions"]]
        self.slots = common_slots([self.slots_of(prober) for prober in probers])
        self.work = self.trials = 0
        for prober in probers:
            for name in (question, *self.gates):
                prober.build.prepare(name)

    def slots_of(self, prober: Prober) -> list[Slot]:
        """The parameters, and the facts that can matter in any edition."""
        facts = {
            fact for each in self.probers for name in (self.question, *self.gates) for fact in each.graph.facts(name)
        }
        parameters = prober.program.signatures[self.question]["parameters"]
        facts -= {each["name"] for each in parameters}
        return [*parameters, *(fact_slot(fact) for fact in prober.program.facts if fact["name"] in facts)]

    def fresh(self, variety: float) -> Json:
        return self.space.record(self.slots, self.random, variety)

    def adopt(self, situation: Json) -> Json | None:
        """A situation as a person wrote it, with its dice if they are in a list. Choices go by default."""
        program = self.probers[-1].program
        parameters = program.signatures[self.question]["parameters"]
        try:
            read = reader_for(program, parameters).read(situation_for(program, self.question, situation))
        except BadInput:
            return None
        slots, values = [*program.facts, *parameters], [*read.facts, *read.arguments]
        found = {slot["name"]: (value, slot["type"]) for slot, value in zip(slots, values, strict=True)}
        given = {
            slot["name"]: self.space.plain(*found[slot["name"]], program.kinds, self.random)
            for slot in self.slots
            if found[slot["name"]][0].__class__ is not Absent
        }
        dice = read.inputs.get("dice")
        faces = [int(each) for each in dice if str(each).isdecimal()] if isinstance(dice, list) else []
        return self.fresh(0) | given | {FACES: faces}

    def run(self, given: Json) -> Trial:
        script = Script(given, self.random)
        if "map" in given and given["map"] is not self.space.map and self.probers[-1].program.outline.map:
            self.turn_to(given["map"])
        plays = [prober.run(self.question, script) for prober in self.probers]
        gates = []
        for gate in self.gates:
            gates.append([self.probers[-1].run(gate, script)])
            if gates[-1][0].status == "forbidden":
                gates[-1] += [prober.run(gate, script) for prober in self.probers[:-1]]
        trial = Trial(script, plays, gates)
        self.trials += 1
        self.work += sum(play.work + _OVERHEAD for play in trial.every_play)
        return trial

    def turn_to(self, written: Any) -> None:
        program, alike = self.probers[-1].program, dict[int, list[str]]()
        with suppress(RulewrightError):
            board = program.atlas.board(Reader(program.kinds).read(written, BOARD))
            for hex in board.listed:
                alike.setdefault(hash(board.grounds[hex]), []).append(hex)
        self.space.map, self.space.hexes = written, [*alike.values()] or self.space.hexes

    def places(self, trial: Trial) -> list[tuple[Path, Slot]]:
        """Every part of a situation that can be changed, outermost first."""
        places = list(self.space.places(trial.complete, self.slots))
        for path, type in trial.types.items():
            if int(path[2]) < len(trial.holds(path[:2])):
                inner = self.space.places({"": trial.holds(path)}, [Slot(name="", type=type)])
                places += [((*path, *below[1:]), slot) for below, slot in inner]
        return places
