"""Exact odds: every state at which a procedure waits for chance, with equal states merged, as a Markov chain.

A call is solved once for each set of arguments and facts, so its states are not multiplied by its callers'.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction
from functools import cache, partial
from math import comb, lcm
from typing import Any, NamedTuple

from ..compiler.values.model import Needs, known
from ..grammar import limits
from . import machine
from .answer import Odds
from .distribution import report_distribution
from .evaluation import Evaluation, loaded_cells, report_stop, run_warnings, value_of
from .events import Call, Choice, Draw, Return, Roll
from .machine import Stack
from .markov import Edges, absorption
from .policy import Policy
from .program import Program
from .run import STOPS, Run
from .signals import Fault, origin_of
from .situation import Situation

_MOST_FACES = 2_000  # dice times sides
_STEPS_A_STATE = 20  # for finding it among the others


class State(NamedTuple):
    stack: Stack
    event: Any
    within: tuple[str, ...]
    facts: tuple[Any, ...]
    taken: int  # of the choices given in order


Advance = Callable[[], tuple[Stack, Any]]
Ends = dict[State | str, Fraction]  # a return, or the name of an unknown cell


class Exploration:
    """Afterwards it holds the chance of each raw value and of each unknown cell, or the `stop` that some play met."""

    stop: BaseException | None = None

    def __init__(self, program: Program, question: str, situation: Situation, strict: bool = False) -> None:
        self.program, self.question, self.situation = program, question, situation
        self.run = Run(program, situation.facts, situation.cells, strict)
        self.run.pauses_at_calls = True
        self.policy = Policy(situation.inputs)
        self.solved: dict[Hashable, Ends] = {}
        self.states = self.steps = 0
        self.values: dict[Any, Fraction] = defaultdict(Fraction)
        self.unknown: dict[str, Fraction] = defaultdict(Fraction)
        run, arguments = self.run, situation.arguments
        try:
            if program.signatures[question]["form"] == "procedure":
                ends = self.ends(partial(machine.start, run, question, arguments), 0)
            else:
                ends = self.ends(lambda: ((), Return(value_of(run, question, arguments))), 0)
            for end, chance in ends.items():
                if isinstance(end, str):
                    self.unknown[end] += chance
                else:
                    self.values[known(end.event.value)] += chance
        except STOPS as stop:
            self.stop = stop

    def ends(self, begin: Advance, taken: int) -> Ends:
        """How one call of one procedure can end."""
        states = [self.reach(begin, taken)]
        numbers, edges = {states[0]: 0}, list[Edges]()
        for state in states:  # which grows meanwhile
            edges.append({})
            for following, weight in self.successors(state):
                number = numbers.setdefault(following, len(states))
                if number == len(states):
                    states.append(following)
                    self.states += 1
                edges[-1][number] = edges[-1].get(number, 0) + weight
                if self.states > limits.ODDS_STATES or self.steps > limits.ODDS_STEPS:
                    raise _too_many(self.program.signatures[self.question]["origin"])
        return {states[number]: chance for number, chance in absorption(edges).items()}

    def successors(self, state: State | str) -> Iterator[tuple[State | str, int]]:
        if isinstance(state, str) or isinstance(state.event, Return):
            return
        run = self.run
        if not isinstance(state.event, Call):
            for answer, weight in _chances(state.event):
                run.within, run.facts = state.within, state.facts
                yield self.reach(partial(machine.resume, run, state.stack, answer), state.taken), weight
            return
        if (ends := self.solved.get(state[1:])) is None:
            run.within, run.facts = state.within, state.facts
            ends = self.solved[state[1:]] = self.ends(partial(machine.enter, run, state.event), state.taken)
        scale = lcm(*(chance.denominator for chance in ends.values()))
        for end, chance in ends.items():
            if not isinstance(end, str):
                run.within, run.facts = state.within, end.facts
                end = self.reach(partial(machine.resume, run, state.stack, end.event.value), end.taken)
            yield end, chance.numerator * (scale // chance.denominator)

    def reach(self, advance: Advance, taken: int) -> State | str:
        """The next state at which chance decides, a procedure is called or this one ends; or an unknown cell."""
        run = self.run
        run.fuel = limits.STEPS
        try:
            stack, event = advance()
            while isinstance(event, Choice):
                value, taken = self.policy.choose(run, event, taken)
                stack, event = machine.resume(run, stack, value)
            return State(stack, event, run.within, run.facts, taken)
        except Needs as lack:
            if not lack.args[0].startswith("cell:"):
                raise
            return str(lack.args[0].removeprefix("cell:"))
        finally:
            self.steps += limits.STEPS - run.fuel + _STEPS_A_STATE

    def report(self, odds: Odds) -> None:
        program, stop = self.program, self.stop
        odds.fired = program.fired(self.run.fired)
        if stop is None:
            try:
                report_distribution(program, self.values, self.unknown, odds)
            except STOPS as late:
                stop = late
        if stop is None:
            odds.loaded_cells = loaded_cells(self.run)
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
