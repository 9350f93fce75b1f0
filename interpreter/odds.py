"""Exact odds: every state at which a procedure waits for chance, with equal states merged, as a Markov chain.

A call is solved once for each set of arguments and facts, so its states are not multiplied by its callers'.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable
from fractions import Fraction
from functools import partial
from math import lcm
from typing import Any, NamedTuple

from ..compiler.values.model import Needs, known
from ..grammar import limits
from . import machine
from .answer import Odds
from .chances import chances, too_many_states
from .distribution import report_distribution
from .evaluation import Evaluation, loaded_cells, report_stop, run_warnings, value_of
from .events import Call, Choice, Return
from .machine import Stack
from .markov import Edges, absorption
from .policy import Policy
from .program import Program
from .run import STOPS, Run
from .signals import Fault, origin_of
from .situation import Situation

_STEPS_A_STATE = 20  # for finding it among the others
_STEPS_A_TALLY = 10_000


class State(NamedTuple):
    stack: Stack
    event: Any
    within: tuple[str, ...]
    facts: int  # their number in the Exploration, since hashing them takes as long as the book has facts
    taken: int  # of the choices given in order


Advance = Callable[[], tuple[Stack, Any]]
Step = tuple[Any, ...]  # what a block gives
Ends = dict[State | str, Fraction]  # a return, or the name of an unknown cell


class _Numbering:
    """Equal things get one number."""

    def __init__(self) -> None:
        self.things: list[Any] = []
        self._numbers: dict[Any, int] = {}

    def number(self, thing: Any) -> int:
        number = self._numbers.setdefault(thing, len(self.things))
        if number == len(self.things):
            self.things.append(thing)
        return number


class Exploration:
    """Afterwards it holds the chance of each raw value and of each unknown cell, or the `stop` that some play met."""

    stop: BaseException | None = None

    def __init__(self, program: Program, question: str, situation: Situation, strict: bool = False) -> None:
        self.program, self.question, self.situation = program, question, situation
        self.run = Run(program, situation.facts, situation.cells, strict)
        self.run.pauses_at_calls = True
        self.policy = Policy(situation.inputs)
        self.solved: dict[Hashable, Ends] = {}
        self.facts = _Numbering()
        self.facts.number(situation.facts)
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

    def ends(self, begin: Advance, taken: int, facts: int = 0) -> Ends:
        """How one call of one procedure can end."""
        states, edges = _Numbering(), list[Edges]()
        states.number(self.reach(begin, taken, facts))
        leads: dict[Hashable, dict[Step, int]] = defaultdict(dict)
        for state in states.things:  # which grows meanwhile
            if state.__class__ is str or state.event.__class__ is Return:
                edges.append({})
            elif state.event.__class__ is Call:
                edges.append(self.after_call(state, states))
            else:
                edges.append(self.after_chance(state, states, leads[state.stack[:-1], *state[2:]]))
        return {states.things[number]: chance for number, chance in absorption(edges).items()}

    def number(self, state: State | str, states: _Numbering) -> int:
        before = len(states.things)
        number = states.number(state)
        self.states += number == before
        self.keep_to_limits()
        return number

    def keep_to_limits(self) -> None:
        if self.states > limits.ODDS_STATES or self.steps > limits.ODDS_STEPS:
            raise too_many_states(self.program.signatures[self.question]["origin"])

    def after_chance(self, state: State, states: _Numbering, leads: dict[Step, int]) -> Edges:
        """Most rolls meet an earlier one after a single block, so `leads` says where each such step went on to."""
        run, facts, (block, locals) = self.run, self.facts.things[state.facts], state.stack[-1]
        edges: Edges = {}
        run.within, run.facts, run.fuel = state.within, facts, limits.STEPS
        resume, low_fuel = partial(block, run, *locals), limits.STEPS - _STEPS_A_TALLY
        for answer, weight in chances(state.event):
            try:
                step = resume(answer)
            except Needs as lack:
                number, run.facts = self.number(_unknown_cell(lack), states), facts
            else:
                try:
                    number = leads[step] if run.facts is facts else -1
                except (KeyError, Needs):  # which comparing two absent values raises
                    number = -1
                if number < 0:
                    number = self.follow(state, step, states, leads)
            edges[number] = edges.get(number, 0) + weight
            if run.fuel < low_fuel:
                self.tally()
        self.steps += limits.STEPS - run.fuel
        return edges

    def follow(self, state: State, step: Step, states: _Numbering, leads: dict[Step, int]) -> int:
        run, facts = self.run, self.facts.things[state.facts]
        # The default of a Choice is a new function each time, so no two of them are equal.
        is_reusable = run.facts is facts and step[2].__class__ is not Choice
        self.steps += limits.STEPS - run.fuel
        advance = partial(machine.resume, run, (*state.stack[:-1], (_given, ())), step)
        number = self.number(self.reach(advance, state.taken, state.facts), states)
        if is_reusable:
            try:  # noqa: SIM105 (`suppress` would take longer than all the rest)
                leads[step] = number
            except Needs:
                pass
        run.within, run.facts, run.fuel = state.within, facts, limits.STEPS
        return number

    def tally(self) -> None:
        self.steps += limits.STEPS - self.run.fuel
        self.run.fuel = limits.STEPS
        self.keep_to_limits()

    def after_call(self, state: State, states: _Numbering) -> Edges:
        run, edges = self.run, dict[int, int]()
        if (ends := self.solved.get(state[1:])) is None:
            run.within, run.facts = state.within, self.facts.things[state.facts]
            ends = self.solved[state[1:]] = self.ends(
                partial(machine.enter, run, state.event), state.taken, state.facts
            )
        scale = lcm(*(chance.denominator for chance in ends.values()))
        for end, chance in ends.items():
            if not isinstance(end, str):
                run.within, run.facts = state.within, self.facts.things[end.facts]
                end = self.reach(partial(machine.resume, run, state.stack, end.event.value), end.taken, end.facts)
            number = self.number(end, states)
            edges[number] = edges.get(number, 0) + chance.numerator * (scale // chance.denominator)
        return edges

    def reach(self, advance: Advance, taken: int, facts: int = 0) -> State | str:
        """The next state at which chance decides, a procedure is called or this one ends; or an unknown cell.
        `facts` are those that it most likely has."""
        run = self.run
        run.fuel = limits.STEPS
        try:
            stack, event = advance()
            while isinstance(event, Choice):
                value, taken = self.policy.choose(run, event, taken)
                stack, event = machine.resume(run, stack, value)
            facts = facts if run.facts is self.facts.things[facts] else self.facts.number(run.facts)
            return State(stack, event, run.within, facts, taken)
        except Needs as lack:
            return _unknown_cell(lack)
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


def _given(run: Run, step: Step) -> Step:
    """A block that stands for one that has already run."""
    return step


def _unknown_cell(lack: Needs) -> str:
    if not lack.args[0].startswith("cell:"):
        raise lack
    return str(lack.args[0].removeprefix("cell:"))
