"""Exact odds: every state at which a procedure waits for chance, with equal states merged, as a Markov chain."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction
from functools import cache, partial
from math import comb
from typing import Any

from ..compiler.values.model import Needs, known
from ..grammar import limits
from . import machine
from .answer import Odds
from .distribution import report_distribution
from .evaluation import Evaluation, report_stop, run_warnings, value_of
from .events import Choice, Draw, Request, Return, Roll
from .machine import Stack
from .markov import Edges, absorption
from .policy import Policy
from .program import Program
from .run import STOPS, Run
from .signals import Fault, origin_of
from .situation import Situation

_MOST_FACES = 2_000  # dice times sides


class Exploration:
    """Afterwards it holds the chance of each raw value and of each unknown cell, or the `stop` that some play met."""

    stop: BaseException | None = None

    def __init__(self, program: Program, question: str, situation: Situation, strict: bool = False) -> None:
        self.program, self.question, self.situation = program, question, situation
        self.run = Run(program, situation.facts, situation.cells, strict)
        self.policy = Policy(situation.inputs)
        self.numbers: dict[Hashable, int] = {}
        self.states: list[tuple[Any, ...]] = []
        self.edges: list[Edges] = []
        self.steps = 0
        self.values: dict[Any, Fraction] = {}
        self.unknown: dict[str, Fraction] = {}
        try:
            self.explore()
            for number, chance in absorption(self.edges).items():
                kind, end = self.states[number]
                (self.values if kind == "value" else self.unknown)[end] = chance
        except STOPS as stop:
            self.stop = stop

    def explore(self) -> None:
        run, arguments = self.run, self.situation.arguments
        if self.program.signatures[self.question]["form"] == "procedure":
            self.reach(partial(machine.start, run, self.question, arguments), 0)
        else:
            self.reach(lambda: ((), Return(value_of(run, self.question, arguments))), 0)
        for number, state in enumerate(self.states):  # which grows meanwhile
            if state[0] == "waiting":
                _, stack, event, within, facts, taken = state
                edges = self.edges[number]
                for answer, weight in _chances(event):
                    run.within, run.facts = within, facts
                    target = self.reach(partial(machine.resume, run, stack, answer), taken)
                    edges[target] = edges.get(target, 0) + weight

    def reach(self, go: Callable[[], tuple[Stack, Request | Return]], taken: int) -> int:
        """The number of the next state at which chance decides, or play ends."""
        run = self.run
        run.fuel = limits.STEPS
        state: tuple[Any, ...]
        try:
            stack, event = go()
            while isinstance(event, Choice):
                value, taken = self.policy.choose(run, event, taken)
                stack, event = machine.resume(run, stack, value)
            if isinstance(event, Return):
                state = "value", known(event.value)
            else:
                state = "waiting", stack, event, run.within, run.facts, taken
        except Needs as lack:
            if not lack.args[0].startswith("cell:"):
                raise
            state = "unknown", lack.args[0].removeprefix("cell:")
        self.steps += limits.STEPS - run.fuel + 5
        number = self.numbers.setdefault(state, len(self.states))
        if number == len(self.states):
            self.states.append(state)
            self.edges.append({})
        if number > limits.ODDS_STATES or self.steps > limits.ODDS_STEPS:
            raise _too_many(self.program.signatures[self.question]["origin"])
        return number

    def report(self, odds: Odds) -> None:
        program, stop = self.program, self.stop
        odds.fired = program.fired(self.run.fired)
        if stop is None:
            try:
                report_distribution(program, self.values, self.unknown, odds)
            except STOPS as late:
                stop = late
        if stop is None:
            odds.policy, odds.warnings = (
                list(self.policy.used.values()),
                run_warnings(self.run) + self.policy.warnings(),
            )
            return
        if isinstance(stop, Fault) and stop.origin is None and origin_of(stop) is None:
            stop.origin = program.signatures[self.question]["origin"]
        if not self.states:  # before any dice, so that asking shows the same
            odds._explain = Evaluation(program, self.question, self.situation, None, True, self.run.strict).trace
        report_stop(program, stop, odds)


def _too_many(origin: int) -> Fault:
    message = "There are too many states for exact odds: estimate them with --samples 2000."
    return Fault("too-many-states", message, origin)


def _chances(event: Roll | Draw) -> Iterator[tuple[Any, int]]:
    if isinstance(event, Draw):
        return _hands(list(Counter(event.pool).items()), event.size)
    if event.dice * event.sides > _MOST_FACES:
        raise _too_many(event.origin)
    return enumerate(_ways(event.dice, event.sides), event.dice)


@cache
def _ways(dice: int, sides: int) -> list[int]:
    """To roll each total, from the lowest."""
    if not dice:
        return [1]
    fewer = _ways(dice - 1, sides)
    return [sum(fewer[max(total - sides + 1, 0) : total + 1]) for total in range(len(fewer) + sides - 1)]


def _hands(pool: list[tuple[Any, int]], size: int) -> Iterator[tuple[tuple[Any, ...], int]]:
    """Each bag that can be drawn, with the number of ways to draw it."""
    if size == 0:
        yield (), 1
        return
    left = sum(count for _, count in pool)
    for index, (item, count) in enumerate(pool):
        left -= count
        for taken in range(max(size - left, 1), min(count, size) + 1):
            for rest, ways in _hands(pool[index + 1 :], size - taken):
                yield (item,) * taken + rest, comb(count, taken) * ways
