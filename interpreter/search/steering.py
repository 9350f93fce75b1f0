"""The search: it tries to make each comparison that it has met come out in each way, nearest the focus first."""

import heapq
from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable
from contextlib import suppress
from functools import partial
from itertools import count
from typing import Any

from ...compiler.types import COLLECTIONS
from ..answer import Json
from .bench import Bench, Trial
from .goals import gaps_of
from .moves import Aim, resized
from .probe import Play, Reading
from .script import FACES

_SHAKES = 25  # random changes between one start and the next
_MOST_CAUSES = 60
_PATIENCE = 200  # aims from one start

Goal = tuple[int, int]  # a comparison, and an outcome


class _Over(Exception):
    """Something was found, or the work is spent."""


class _Ledger:
    """By comparison and outcome, the least distance so far. One that has a `subject` is a fresh start for the
    conditions on which that comparison hangs."""

    def __init__(self, progress: int, subject: int | None = None) -> None:
        self.progress, self.subject = progress, subject
        self.nearest: dict[Goal, Any] = {}


class Search:
    """`route` names the callables that lead to the statements in the probers' focus."""

    def __init__(self, bench: Bench, route: Collection[str], accept: Callable[[Trial], bool]) -> None:
        self.bench, self.route, self.accept = bench, route, accept
        self.found: Trial | None = None
        self.reached = False  # whether any statement in focus took effect
        self.allowance, self.serials = 0, count()
        self.forget()

    def forget(self) -> None:
        self.ledgers: dict[Hashable, _Ledger] = {}  # by phase
        self.tries: Counter[Goal] = Counter()
        self.aims: list[tuple[int, int, _Ledger, Aim]] = []
        self.promising: list[Trial] = []

    def run(self, seeds: Iterable[Json], work: int) -> Trial | None:
        self.allowance = self.bench.work + work
        with suppress(_Over):
            for seed in seeds:
                self.attempt(None, seed)
            for start in count():
                self.attempt(None, self.bench.fresh(min(start * 0.1, 0.4)))
                self.pursue_aims(_PATIENCE * (start + 1))
                for _ in range(_SHAKES):
                    self.shake()
                    self.pursue_aims(5)
                self.forget()
        return self.found

    def attempt(self, ledger: _Ledger | None, given: Json) -> Trial:
        if self.bench.work >= self.allowance:
            raise _Over
        trial = self.bench.run(given)
        if trial.is_legal and self.accept(trial):
            self.found = trial
            raise _Over
        phase, before = self.phase(trial), len(self.aims)
        for play in trial.every_play:
            if ledger and ledger.subject is not None:
                self.learn(trial, play, _causes(play, ledger.subject), ledger)
            self.learn(trial, play, play.readings, self.ledgers.setdefault(phase, _Ledger(phase[0])))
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
        old, new = (
            {each.site.shape: each.truth for each in play.readings if each.truth.__class__ is bool} for play in plays
        )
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

    def learn(self, trial: Trial, play: Play, readings: list[Reading], ledger: _Ledger) -> None:
        """Sets an aim wherever this trial is the nearest yet to an outcome."""
        nearest = ledger.nearest
        gaps = [(reading, gap, gap.outcome) for reading in readings for gap in gaps_of(reading)]
        for _, gap, outcome in gaps if ledger.subject is None else ():
            nearest[gap.key, outcome] = 0
        for reading, gap, outcome in gaps:
            for wanted in (1, -1, 0) if gap.is_ordered else (1, 0):
                least = nearest.get((gap.key, wanted))
                if wanted != outcome and (least is None or (least and gap.distance(wanted) < least)):
                    nearest[gap.key, wanted] = gap.distance(wanted)
                    self.schedule(
                        Aim(self.bench, partial(self.attempt, ledger), trial, play, reading, gap, wanted), ledger
                    )
        for _, gap, outcome in () if ledger.subject is None else gaps:
            nearest.setdefault((gap.key, outcome), 0)

    def schedule(self, aim: Aim, ledger: _Ledger) -> None:
        """The newest of the best rank goes first, so that a chain of conditions is followed to its end."""
        is_in_the_way = aim.play.status == "forbidden" and ledger.progress
        tier = 0 if aim.reading.focused else 1 if aim.reading.site.within in self.route or is_in_the_way else 3
        rank = 2 * tier + self.tries[aim.gap.key, aim.wanted] // 4 - 3 * min(ledger.progress, 3)
        heapq.heappush(self.aims, (rank + (ledger.subject is not None), -next(self.serials), ledger, aim))

    def pursue_aims(self, most: int) -> None:
        while self.aims and most:
            _, _, ledger, aim = heapq.heappop(self.aims)
            goal, distance = (aim.gap.key, aim.wanted), aim.gap.distance(aim.wanted)
            if ledger.nearest[goal] < distance:
                continue
            most -= 1
            self.tries[goal] += 1
            if not aim.pursue() and ledger.nearest[goal] == distance and ledger.subject is None:
                self.reconsider(aim, ledger)

    def reconsider(self, aim: Aim, ledger: _Ledger) -> None:
        """No input moves this comparison directly, so it hangs on how other conditions came out."""
        if aim.reading.focused or aim.reading.site.within in self.route:
            self.learn(
                aim.start, aim.play, _causes(aim.play, aim.reading.key), _Ledger(ledger.progress, aim.reading.key)
            )

    def shake(self) -> None:
        random, space = self.bench.random, self.bench.space
        trial = random.choice(self.promising[-8:] if random.random() < 0.5 else self.promising)
        places = self.bench.places(trial)
        given: Json = trial.given | {"dice": {}, "draws": {}, FACES: ()}
        if places and random.random() < 0.9:
            path, slot = random.choice(places)
            type, data = slot["type"], space.fresh(slot["type"], random, 0.3)
            if type[0] in COLLECTIONS and (sizes := list(resized(self.bench, trial.holds(path), type))):
                data = random.choice(sizes)
            given = trial.changed(path, data)
        self.attempt(None, given)


def _causes(play: Play, key: int) -> list[Reading]:
    """The comparisons made in computing this one's operands, or failing those the last few before it."""
    for index, reading in enumerate(play.readings):
        if reading.key == key:
            return (play.readings[reading.first : index] or play.readings[:index])[-_MOST_CAUSES:]
    return []
