"""One run of an instrumented edition, and the comparisons that it made on the way."""

import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple

from ...compiler.book import Kinds
from ...compiler.logic import CallGraph
from ...compiler.values.model import Needs
from ...compiler.values.situation import fact_slot
from ...grammar.diagnostics import RulewrightError
from ..library import quotient
from ..program import Program
from ..run import STOPS
from ..signals import Conflict, Forbidden
from .instrument import Build, Site, Watch
from .script import FUEL, Script, ScriptedRun
from .space import Space
from .taint import Source, Tainter, lifted, sources_of, tainted

_MOST_READINGS = 2_000
_OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "in": lambda item, items: item in items,
    "holds": lambda value, _: bool(value),
    "min": min,
    "max": max,
}


class Reading(NamedTuple):
    key: int  # the site, and the sites whose operands were being computed
    site: Site
    left: Any
    right: Any
    truth: Any
    focused: bool  # on a statement of interest, or made in computing one of its conditions
    first: int  # the readings from this one on were made in computing the operands
    visits: range  # and so were these visits


class Play:
    """How a run ended, and what it saw."""

    def __init__(self, kinds: Kinds) -> None:
        self.kinds, self.status = kinds, "answered"
        self.outcome: Any = None  # the value and changed facts, the lack, or the origins in conflict
        self.refused_choice = False
        self.fired: set[int] = set()
        self.readings: list[Reading] = []
        self.visits: list[Source] = []  # the collections of the situation that were looked through
        self.work = 0


class Prober:
    def __init__(self, program: Program, graph: CallGraph, watch: Watch, space: Space, salt: int = 0) -> None:
        self.program, self.graph, self.space, self.salt = program, graph, space, salt
        self.tainter = Tainter(program.kinds)
        hooks = {f"builtin_{each}": getattr(self, each) for each in ("enter", "observe", "visited", "derived", "is_on")}
        self.build = Build(graph, watch, hooks | {"quotient": lifted(quotient)})
        self.facts = [(index, fact_slot(fact)) for index, fact in enumerate(program.facts)]
        self.focus: frozenset[int] = frozenset()
        self.off: frozenset[int] = frozenset()
        self.play = Play(program.kinds)
        self.open: list[tuple[int, Site, bool, int, int]] = []

    def enter(self, number: int) -> int:
        site, play = self.build.sites[number], self.play
        outer, _, focused, _, _ = self.open[-1] if self.open else (self.salt, None, False, 0, 0)
        focused = focused or site.origin in self.focus
        self.open.append((hash((outer, number)), site, focused, len(play.readings), len(play.visits)))
        return len(self.open) - 1

    def observe(self, depth: int, left: Any, right: Any) -> Any:
        key, site, focused, first, visits = self.open[depth]
        del self.open[depth:]
        truth, play = _OPERATORS[site.operator](left, right), self.play
        play.work += 1
        if len(play.readings) < _MOST_READINGS or (focused and len(play.readings) < 2 * _MOST_READINGS):
            play.readings.append(
                Reading(key, site, left, right, truth, focused, first, range(visits, len(play.visits)))
            )
        return truth

    def visited(self, items: Any) -> Any:
        if isinstance(items, tuple | dict):
            self.play.visits += sources_of(items)
        return items

    def derived(self, value: Any, *arguments: Any) -> Any:
        sources = tuple(source for each in arguments for source in sources_of(each))
        return tainted(value, sources) if isinstance(value, int | Fraction) else value

    def is_on(self, origin: int) -> bool:
        return origin not in self.off

    def run(self, question: str, script: Script) -> Play:
        self.play, self.open = Play(self.program.kinds), []
        play, program, given = self.play, self.program, script.given
        try:
            arguments = self.tainter.slots(given, program.signatures[question]["parameters"], ())
            facts = list(program.default_facts)
            for index, slot in self.facts:
                if slot["name"] in given:
                    facts[index] = self.tainter.read(given[slot["name"]], slot["type"], (slot["name"],))
        except (LookupError, TypeError, AttributeError):
            play.status = "unreadable"
            return play
        run = ScriptedRun(self, script, tuple(facts))
        try:
            play.outcome = run.outcome(question, arguments)
        except Forbidden as stop:
            play.status, play.refused_choice = "forbidden", bool(stop.choice)
        except Conflict as stop:
            play.status, play.outcome = "conflict", tuple(stop.origins)
        except Needs as stop:
            play.status, play.outcome = "needs", stop.args[0]
        except RulewrightError:  # its map does not suit this edition
            play.status = "unreadable"
        except STOPS:
            play.status = "error" if run.fuel >= 0 else "unreadable"
        play.fired = run.fired
        play.work += (FUEL - max(run.fuel, 0)) // 4
        return play
