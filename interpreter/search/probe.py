"""One run of an instrumented edition, and the comparisons that it made on the way."""

import operator
from collections import Counter
from collections.abc import Callable
from copy import copy
from fractions import Fraction
from random import Random
from typing import Any, NamedTuple, cast

from ...compiler.book import Kinds
from ...compiler.logic import CallGraph
from ...compiler.types import COLLECTIONS, INT, Type, bare, required
from ...compiler.values.model import Needs, as_bag, known
from ...compiler.values.reader import Path
from ...compiler.values.situation import fact_slot
from .. import machine
from ..answer import Json
from ..evaluation import value_of
from ..events import Choice, Draw, Request, Return, Roll
from ..inputs import check_choice, default_of
from ..library import quotient, without
from ..linking import Entries
from ..program import Program
from ..run import STOPS, Run
from ..signals import Conflict, Forbidden
from .instrument import Build, Site, Watch
from .space import Space
from .taint import Source, Tainter, lifted, sources_of, tainted

FACES = "dice in order"  # a key of a situation, for the rolls that it does not give by name

_FUEL = 30_000
_MOST_READINGS = 2_000
_MOST_REQUESTS = 300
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


class Script:
    """A situation that grows while it is played, so that every edition gets the same dice, choices and entries.

    `given` leaves a choice out, or holds `...` for it, where the rule's default is to be taken."""

    def __init__(self, given: Json, random: Random) -> None:
        self.given, self.random = given, random
        self.taken: dict[str, dict[str, list[Any]]] = {"dice": {}, "choices": {}, "draws": {}}
        self.types: dict[Path, Type] = {}

    def stated(self, key: str, name: str, index: int) -> Any:
        stream = self.given.get(key, {}).get(name, ())
        return stream[index] if index < len(stream) else ...


class Prober:
    def __init__(self, program: Program, graph: CallGraph, watch: Watch, space: Space, salt: int = 0) -> None:
        self.program, self.graph, self.space, self.salt = copy(program), graph, space, salt
        self.tainter = Tainter(program.kinds)
        hooks = {f"builtin_{each}": getattr(self, each) for each in ("enter", "observe", "visited", "derived", "is_on")}
        self.build = Build(graph, watch, hooks | {"quotient": lifted(quotient)})
        self.program.entries = cast(Entries, self.build.entries)  # only ever indexed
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
        run = _ScriptedRun(self, script, tuple(facts))
        try:
            play.outcome = run.outcome(question, arguments)
        except Forbidden as stop:
            play.status, play.refused_choice = "forbidden", bool(stop.choice)
        except Conflict as stop:
            play.status, play.outcome = "conflict", tuple(stop.origins)
        except Needs as stop:
            play.status, play.outcome = "needs", stop.args[0]
        except STOPS:
            play.status = "error" if run.fuel >= 0 else "unreadable"
        play.fired = run.fired
        play.work += (_FUEL - max(run.fuel, 0)) // 4
        return play


class _ScriptedRun(Run):
    def __init__(self, prober: Prober, script: Script, facts: tuple[Any, ...]) -> None:
        super().__init__(prober.program, facts, {}, strict=False)
        self.prober, self.script, self.space = prober, script, prober.space
        self.fuel = _FUEL
        self.counts: Counter[tuple[str, str]] = Counter()

    def outcome(self, question: str, arguments: tuple[Any, ...]) -> Any:
        signature, start = self.program.signatures[question], self.facts
        if signature["form"] != "procedure":
            return self.plain(known(value_of(self, question, arguments)), signature["type"]), {}
        stack, event = machine.start(self, question, arguments)
        while not isinstance(event, Return):
            self.fuel -= _FUEL // _MOST_REQUESTS if self.counts.total() > _MOST_REQUESTS else 8
            stack, event = machine.resume(self, stack, self.answer(event))
        facts = zip(self.program.facts, start, self.facts, strict=True)
        changed = {
            each["name"]: data
            for each, old, new in facts
            if old is not new and (data := self.plain(new, each["type"])) != self.plain(old, each["type"])
        }
        return self.plain(known(event.value), signature["type"]), changed

    def plain(self, value: Any, type: Type) -> Any:
        return self.space.plain(value, type, self.program.kinds, self.script.random)

    def entry(self, index: int, key: Any) -> Any:
        """An entry that the situation lacks is added to it, so that the search can change it."""
        fact, script = self.program.facts[index], self.script
        name, (_, key_type, type) = fact["name"], fact["type"]
        if known(key) in self.facts[index] or name not in script.given:
            return super().entry(index, key)
        pairs, word = script.given[name], self.plain(key, key_type)
        position = next((at for at, pair in enumerate(pairs) if pair["key"] == word), len(pairs))
        default = self.program.entry_defaults.get(index, ...)
        if position == len(pairs):
            data = self.space.fresh(type, script.random) if default is ... else self.plain(default, type)
            pairs = [*pairs, {"key": word, "value": data}]
            script.given = script.given | {name: pairs}
        return self.prober.tainter.read(pairs[position]["value"], type, (name, position, "value"))

    def answer(self, request: Request) -> Any:
        if isinstance(request, Roll):
            face: Type = ("bounded", INT, 1, request.sides)
            return sum(
                self.take("dice", request.name, face, lambda _: None, self.die(request)) for _ in range(request.dice)
            )
        if isinstance(request, Draw):
            return self.take("draws", request.name, request.type, self.in_pool(request), lambda: self.hand(request))
        type = request.type
        if request.low is not None or request.high is not None:
            type = (
                "bounded",
                bare(type),
                *(None if each is None else int(each) for each in (request.low, request.high)),
            )
        return self.take(
            "choices",
            request.name,
            type,
            lambda value: check_choice(self, request, value),
            lambda: self.pick(request, type),
        )

    def take(self, key: str, name: str, type: Type, check: Callable[[Any], None], make: Callable[[], Any]) -> Any:
        """What an earlier edition took here, or else what is given if that will do, or else something new."""
        script, index = self.script, self.counts[key, name]
        self.counts[key, name] += 1
        taken, path = script.taken[key].setdefault(name, []), (key, name, index)
        script.types.setdefault(path, type)
        if index == len(taken):
            data = script.stated(key, name, index)
            try:
                check(self.read(data, type, path))
            except Forbidden:
                data = make()
            taken.append(data)
        value = self.read(taken[index], type, path)
        check(value)
        return value

    def read(self, data: Any, type: Type, path: Path) -> Any:
        try:
            value = self.prober.tainter.read(data, type, path)
        except (LookupError, TypeError, AttributeError):
            raise Forbidden([], str(path[1])) from None
        if path[0] == "dice" and value > type[3]:
            raise Forbidden([], str(path[1]))
        return value

    def die(self, roll: Roll) -> Callable[[], int]:
        def face() -> int:
            script = self.script
            rest = script.given.get(FACES, ())[sum(map(len, script.taken["dice"].values())) :]
            return int(rest[0]) if rest and 1 <= rest[0] <= roll.sides else script.random.randint(1, roll.sides)

        return face

    def in_pool(self, draw: Draw) -> Callable[[Any], None]:
        def check(hand: Any) -> None:
            if len(hand) != draw.size or without(hand, draw.pool):
                raise Forbidden([], draw.name)

        return check

    def hand(self, draw: Draw) -> Any:
        return self.plain(as_bag(self.script.random.sample(draw.pool, draw.size)), draw.type)

    def pick(self, choice: Choice, type: Type) -> Any:
        random = self.script.random
        if choice.default:
            seen = len(self.prober.play.readings)
            value = default_of(self, choice)
            del self.prober.play.readings[seen:]  # a policy is no rule
            return self.plain(value, type)
        if not choice.among:
            return self.space.fresh(type, random)
        if required(bare(type))[0] in COLLECTIONS:
            return self.plain(random.sample(choice.among, random.randint(0, len(choice.among))), type)
        return self.plain(random.choice(choice.among), type)

    def aside(self, compute: Callable[[Run], Any]) -> tuple[Any, Run]:
        scratch = _ScriptedRun(self.prober, self.script, self.facts)
        scratch.within, scratch.fuel = self.within, self.fuel
        return compute(scratch), scratch
