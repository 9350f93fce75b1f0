"""The search: it tries to make each comparison that it has met come out in each way, nearest the focus first."""

import heapq
from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable
from contextlib import suppress
from itertools import count
from typing import Any

from ...compiler.types import COLLECTIONS
from ..answer import Json
from .bench import Bench, Trial
from .goals import Gap, gaps_of
from .moves import Aim, resized
from .probe import Play, Reading

_SHAKES = 25  # random changes between one start and the next
_PATIENCE = 200  # aims from one start


class _Over(Exception):
    """Something was found, or the work is spent."""


class Search:
    """`route` names the callables that lead to the statements in the probers' focus."""

    def __init__(self, bench: Bench, route: Collection[str], accept: Callable[[Trial], bool]) -> None:
        self.bench, self.route, self.accept = bench, route, accept
        self.found: Trial | None = None
        self.reached = False  # whether any statement in focus took effect
        self.allowance = 0
        self.nearest: dict[Hashable, Any] = {}  # by phase, comparison and outcome: the least distance so far
        self.tries: Counter[Hashable] = Counter()
        self.aims: list[tuple[int, int, Hashable, Any, Aim]] = []
        self.serials = count()
        self.promising: list[Trial] = []

    def run(self, seeds: Iterable[Json], work: int) -> Trial | None:
        self.allowance = self.bench.work + work
        with suppress(_Over):
            for seed in seeds:
                self.attempt(seed)
            for start in count():
                self.attempt(self.bench.fresh(min(start * 0.1, 0.4)))
                self.pursue_aims(_PATIENCE * (start + 1))
                for _ in range(_SHAKES):
                    self.shake()
                    self.pursue_aims(5)
                self.nearest, self.tries, self.aims, self.promising = {}, Counter(), [], []
        return self.found

    def attempt(self, given: Json) -> Trial:
        if self.bench.work >= self.allowance:
            raise _Over
        trial = self.bench.run(given)
        if trial.is_legal and self.accept(trial):
            self.found = trial
            raise _Over
        phase, before = self.phase(trial), len(self.aims)
        for play in trial.every_play:
            self.learn(trial, play, play.readings, phase)
        if len(self.aims) > before or not self.promising:
            self.promising.append(trial)
        return trial

    def phase(self, trial: Trial) -> tuple[Any, ...]:
        """What a trial has achieved. Each new phase makes every comparison worth trying again, since the rest of the
        rules may hide an effect that the focus has had."""
        probers, plays = self.bench.probers, trial.plays
        fired = tuple(prober.focus & play.fired for prober, play in zip(probers, plays, strict=True))
        self.reached = self.reached or any(fired)
        if len(plays) == 1:
            return sum(map(len, fired)), fired
        old, new = ({each.site.shape: each.truth for each in play.readings if each.truth.__class__ is bool} for play in plays)
        parted = min(sum(new.get(shape, truth) != truth for shape, truth in old.items()), 2)
        edited = frozenset(
            (gap.key, gap.outcome)
            for play, other in zip(plays, reversed(probers), strict=True)
            if other.focus
            for reading in play.readings
            if reading.focused and reading.site.shape not in other.build.shapes
            for gap in gaps_of(reading)
            if gap.outcome == 0
        )
        return any(fired) + parted + bool(edited), fired, edited

    def learn(self, trial: Trial, play: Play, readings: list[Reading], phase: tuple[Any, ...], again: bool = False) -> None:
        """Sets an aim wherever this trial is the nearest yet to an outcome, or with `again` wherever it lacks one."""
        nearest = self.nearest.setdefault(phase, {})
        gaps = [(reading, gap) for reading in readings for gap in gaps_of(reading)]
        for _, gap in () if again else gaps:
            nearest[gap.key, gap.outcome] = 0
        renewed: set[Hashable] = set()
        for reading, gap in gaps:
            for wanted in gap.others():
                goal, distance = (gap.key, wanted), abs(gap.size - wanted) or 1
                if (again and goal not in renewed) or goal not in nearest or distance < nearest[goal]:
                    renewed.add(goal)
                    nearest[goal] = distance
                    self.schedule(trial, play, reading, gap, wanted, phase, again)

    def schedule(
        self, trial: Trial, play: Play, reading: Reading, gap: Gap, wanted: int, phase: tuple[Any, ...], again: bool
    ) -> None:
        in_the_way = play.status == "forbidden" and phase[0]
        tier = 0 if reading.focused else 1 if reading.site.within in self.route or in_the_way else 3
        rank = 2 * tier + again + self.tries[gap.key, wanted] // 4 - 3 * min(phase[0], 3)
        aim = Aim(self.bench, self.attempt, trial, play, reading, gap, wanted)
        heapq.heappush(self.aims, (rank, -next(self.serials), phase, again, aim))

    def pursue_aims(self, most: int) -> None:
        while self.aims and most:
            _, _, phase, again, aim = heapq.heappop(self.aims)
            goal, distance = (aim.gap.key, aim.wanted), abs(aim.gap.size - aim.wanted) or 1
            nearest = self.nearest[phase]
            if nearest[goal] < distance:
                continue
            most -= 1
            self.tries[goal] += 1
            if not aim.pursue() and nearest[goal] == distance and not again:
                self.reconsider(aim, phase)

    def reconsider(self, aim: Aim, phase: Any) -> None:
        """No input feeds this comparison directly, so it hangs on how other conditions came out."""
        if aim.reading.focused or aim.reading.site.within in self.route:
            readings = aim.play.readings
            end = next(index for index, each in enumerate(readings) if each is aim.reading)
            self.learn(aim.start, aim.play, (readings[aim.reading.first : end] or readings[:end])[-40:], phase, again=True)

    def shake(self) -> None:
        random, space = self.bench.random, self.bench.space
        trial = random.choice(self.promising[-8:] if random.random() < 0.5 else self.promising)
        places = self.bench.places(trial)
        given = trial.given | {"dice": {}, "draws": {}}
        if places and random.random() < 0.9:
            path, slot = random.choice(places)
            type, data = slot["type"], space.fresh(slot["type"], random, 0.3)
            if type[0] in COLLECTIONS and (sizes := list(resized(self.bench, trial.holds(path), type))):
                data = random.choice(sizes)
            given = trial.changed(path, data)
        self.attempt(given)
