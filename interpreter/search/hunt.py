"""Shares a fixed amount of work among the questions that could show something, the simplest first."""

from collections.abc import Callable, Collection, Iterable, Sequence
from random import Random
from typing import NamedTuple

from ...compiler.logic import closure
from ..answer import Json
from .bench import Bench, Trial
from .probe import Prober
from .shrink import shrink
from .steering import Search

# Work is counted in comparisons made, never in seconds, so that a search is the same on every machine.
_WORK_IN_ALL = 450_000
_MOST_WORK = 160_000  # for one thing sought
_LEAST_WORK = 4_000
_WORK_A_CALLABLE = 100  # with less, a long procedure could be played only a few times
_WORK_A_QUESTION = 8_000  # with less, it is better to ask fewer


class Effort(NamedTuple):
    level: int = 1  # 0 does not search; 2 works twice as hard as 1
    seed: int = 0

    def share(self, sought: int) -> int:
        return self.level * min(max(_WORK_IN_ALL // max(sought, 1), _LEAST_WORK), _MOST_WORK)


class Hunt:
    """For one thing sought. Afterwards it knows how hard it looked."""

    def __init__(self, probers: Sequence[Prober], targets: Collection[str] | None, effort: Effort) -> None:
        """`targets` are the callables that hold it, or None if any might."""
        self.probers, self.targets, self.effort = probers, targets, effort
        self.trials, self.reached = 0, False
        self.asked: list[str] = []
        self._leading = {
            name
            for each in probers
            for name in closure(each.graph.callables.keys() & (targets or ()), each.graph.callers)
        }
        graph = probers[-1].graph
        shared = set(graph.questions).intersection(*(each.graph.questions for each in probers))
        self.questions = sorted(
            (name for name in graph.questions if name in shared and self.leads_there(name)),
            key=lambda name: (name in graph.book["procedures"], graph.size(name)),
        )

    def leads_there(self, name: str) -> bool:
        return self.targets is None or name in self._leading

    def affordable(self, work: int) -> list[str]:
        graph, most = self.probers[-1].graph, max(work // _WORK_A_QUESTION, 2)
        return [each for each in self.questions if graph.size(each) * _WORK_A_CALLABLE <= work][:most]

    def run(
        self,
        work: int,
        seeds: Callable[[str], Iterable[Json]],
        accept: Callable[[Bench, Trial], bool],
        confirm: Callable[[Bench, Trial], Json | None],
    ) -> Json | None:
        """What `confirm` makes of the first trial that is accepted, once it is shrunk."""
        questions = self.affordable(work)
        for rank, question in enumerate(questions):
            bench = Bench(self.probers, question, Random(f"{self.effort.seed} {question}"))
            share = (
                work
                if rank == len(questions) - 1
                else max(work // 2 if not rank else 0, work // (len(questions) - rank))
            )
            found = self.search(bench, share, seeds(question), accept, confirm)
            self.asked.append(question)
            self.trials += bench.trials
            work -= bench.work
            if found or work <= 0:
                return found
        return None

    def search(
        self,
        bench: Bench,
        work: int,
        seeds: Iterable[Json],
        accept: Callable[[Bench, Trial], bool],
        confirm: Callable[[Bench, Trial], Json | None],
    ) -> Json | None:
        route = {name for each in self.probers for name in each.graph.reached(bench.question) if self.leads_there(name)}
        starts = filter(None, map(bench.adopt, seeds))
        while bench.work < work:
            search = Search(bench, route | set(bench.gates), lambda trial: accept(bench, trial))
            trial = search.run(starts, work - bench.work)
            self.reached = self.reached or search.reached or bool(trial)
            if trial and (found := confirm(bench, shrink(bench, trial, search.accept)) or confirm(bench, trial)):
                return found
        return None

    def report(self) -> Json:
        return {
            "questions": self.asked,
            "reached_by": len(self.questions),
            "situations": self.trials,
            "took_effect": self.reached,
        }
