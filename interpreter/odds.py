"""Exact odds: every state at which a procedure waits for chance, with equal states merged, as a Markov chain."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction
from functools import cache, partial
from math import comb
from typing import Any

from ..compiler.values.model import Needs, known, rank
from ..compiler.values.phrases import phrase
from ..grammar import limits
from . import machine
from .answer import Json, Odds
from .evaluation import Evaluation, report_stop, run_warnings, unused_warnings, value_of, written_value
from .events import Choice, Draw, Request, Return, Roll
from .inputs import Supply, check_choice, default_of, read_given
from .machine import Stack
from .markov import Edges, absorption
from .program import Program
from .run import STOPS, Run
from .signals import Fault
from .situation import Situation

_MOST_FACES = 2_000  # dice times sides


class Exploration:
    """Afterwards it holds the chance of each raw value and of each unknown cell, or the `stop` that some play met."""

    stop: BaseException | None = None

    def __init__(self, program: Program, question: str, situation: Situation, strict: bool = False) -> None:
        self.program, self.question, self.situation = program, question, situation
        self.run = Run(program, situation.facts, situation.cells, strict)
        self.choices = Supply("choices", situation.inputs.get("choices"))
        self.choices_taken = 0  # the most that any play took from a list in order
        self.policy: dict[tuple[int, str], Json] = {}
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
                value, taken = self.choose(event, taken)
                check_choice(run, event, value)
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

    def choose(self, choice: Choice, taken: int) -> tuple[Any, int]:
        """A choice given by name holds every time. Those in a list are used up, and then the default holds."""
        queue, policy = self.choices.queue(choice.name, choice.type), None
        if taken < len(queue):
            given = queue[-1 - taken]
            value, policy = read_given(self.run, given, choice.type), phrase(given[0])
            taken += not self.choices.is_named
            self.choices_taken = max(self.choices_taken, taken)
        elif choice.default:
            value = default_of(self.run, choice)
        else:
            raise Needs(f"choice:{choice.name}")
        if (choice.origin, policy or "") not in self.policy:
            self.policy[choice.origin, policy or ""] = {
                "choice": choice.name,
                "rule": self.program.citation(choice.origin)["rule"],
                "policy": policy or choice.policy,
                "source": "given" if policy else "default",
            }
        return value, taken

    def report(self, odds: Odds) -> None:
        program = self.program
        odds.fired, stop = program.fired(self.run.fired), self.stop
        try:
            ranked = sorted(self.values.items(), key=lambda pair: rank(pair[0]))
            odds.outcomes = [
                {"value": written_value(program, self.question, value), "probability": str(chance)}
                for value, chance in ranked
            ]
        except STOPS as late:
            stop = late
        if isinstance(stop, Fault) and stop.name in ("endless", "too-many-states"):
            stop.origin = program.signatures[self.question]["origin"]
        if stop:
            report_stop(program, stop, odds)
            if len(self.states) == 0:  # before any dice, so that asking shows the same
                odds._explain = Evaluation(program, self.question, self.situation, None, True, self.run.strict).trace
            return
        odds.unknown = str(sum(self.unknown.values(), Fraction()))
        odds.unknown_cells = [
            {"cell": cell, "probability": str(chance)} for cell, chance in sorted(self.unknown.items())
        ]
        odds.policy = list(self.policy.values())
        odds.warnings = run_warnings(self.run)
        for key in ("dice", "draws"):
            odds.warnings += unused_warnings(key, Supply(key, self.situation.inputs.get(key)).unused())
        for queue in self.choices.queues.values():
            del queue[max(len(queue) - (1 if self.choices.is_named else self.choices_taken), 0) :]
        odds.warnings += unused_warnings("choices", self.choices.unused())


def _too_many(origin: int) -> Fault:
    message = f"There are too many states for exact odds: over {limits.ODDS_STATES:,}, or {limits.ODDS_STEPS:,} steps."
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
