"""Changes to a situation that aim to make one comparison come out another way."""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any

from ...compiler.types import COLLECTIONS, HEX, NUMBER, Type
from ...compiler.values.reader import Path
from ..answer import Json
from .bench import Bench, Trial
from .goals import Gap, gaps_of
from .probe import Play, Reading
from .space import number_data
from .taint import Source, sources_of

_MOST_STEPS = 14  # along one number
_MOST_SOURCES = 8
_MOST_ITEMS = 120
_FEW_VALUES = 12
_LARGEST = 10**18

Number = int | Fraction


class Aim:
    """One outcome that is wanted of one comparison, starting from a trial that gave another."""

    def __init__(
        self,
        bench: Bench,
        attempt: Callable[[Json], Trial],
        start: Trial,
        play: Play,
        reading: Reading,
        gap: Gap,
        wanted: int,
    ) -> None:
        self.bench, self.space, self.attempt = bench, bench.space, attempt
        self.start, self.play, self.reading, self.gap, self.wanted = start, play, reading, gap, wanted
        self.side = start.every_play.index(play)
        self.fixed: Path | None = None  # set while repairing, to what must not be changed back
        self.closest = start, gap

    def pursue(self) -> Trial | None:
        gap = self.gap
        if isinstance(gap.left, int | Fraction) and isinstance(gap.right, int | Fraction):
            sides = [(source, 1) for source in sources_of(gap.left)] + [
                (source, -1) for source in sources_of(gap.right)
            ]
            sides = [each for each in dict.fromkeys(sides) if each[0].path != self.fixed]
            for source, sign in self.bench.random.sample(sides, min(len(sides), _MOST_SOURCES)):
                if reached := self.slide(source, sign):
                    return reached
        for path, data in () if self.fixed else self.replacements():
            if self.start.has(path) and self.is_met(trial := self.moved(self.start, path, data)):
                return trial
        return None

    def moved(self, start: Trial, path: Path, data: Any) -> Trial:
        trial = self.attempt(start.changed(path, data))
        return trial if self.fixed or self.gaps(trial) else self.repaired(trial, path)

    def is_met(self, trial: Trial) -> bool:
        return any(gap.outcome == self.wanted for gap in self.gaps(trial))

    def gaps(self, trial: Trial) -> list[Gap]:
        readings = (each for each in trial.readings() if each.key == self.reading.key)
        return [gap for reading in readings for gap in gaps_of(reading) if gap.key == self.gap.key]

    def slide(self, source: Source, sign: int) -> Trial | None:
        """The secant method, on a number or on the positions of an enum. A die has few enough faces to try all."""
        scale = Scale(self.bench, source.type)
        start, gap = self.closest if self.closest[0].has(source.path) else (self.start, self.gap)
        if not scale.is_scalar or not start.has(source.path):
            return None
        origin = scale.position(start.holds(source.path))
        here, miss = origin, gap.size - self.wanted
        step: Number = -miss * sign
        tried = {here}
        for _ in range(_MOST_STEPS):
            there = scale.nearest(here + step, away_from=here)
            if there in tried and len(tried) < 3:
                there = scale.nearest(origin - step, away_from=origin)
            if there in tried:
                if not (untried := [each for each in scale.few() if each not in tried]):
                    return None
                there = untried[0]
            tried.add(there)
            trial = self.moved(start, source.path, scale.data(there))
            if self.is_met(trial):
                return trial
            if not (gaps := self.gaps(trial)):
                step = Fraction(there - here, 2) if len(tried) % 2 else Fraction(here - there, 2)
                continue
            own = [gap for gap in gaps if source in sources_of(gap.left) + sources_of(gap.right)]
            gap = min(own or gaps, key=lambda each: abs(each.size - self.wanted))
            new_miss = gap.size - self.wanted
            if source.path[0] != "choices" and abs(new_miss) < abs(self.closest[1].size - self.wanted):
                self.closest = trial, gap  # the next number carries on from here
            step = (there - here) * 4 if new_miss == miss else Fraction(new_miss * (there - here), miss - new_miss)
            here, miss = there, new_miss
        return None

    def repaired(self, trial: Trial, moved: Path) -> Trial:
        """The move spoiled an earlier condition. Another number may put that right again."""
        play = trial.every_play[min(self.side, len(trial.every_play) - 1)]
        for old, new in zip(self.play.readings, play.readings, strict=False):
            if old.key == new.key and old.truth != new.truth and old.site.operator not in ("min", "max"):
                repair = Aim(self.bench, self.attempt, trial, play, new, next(gaps_of(new)), next(gaps_of(old)).outcome)
                repair.fixed = moved
                return repair.pursue() or trial
        return trial

    def replacements(self) -> Iterator[tuple[Path, Any]]:
        gap, random = self.gap, self.bench.random
        is_membership = self.reading.site.operator == "in" and gap.key == self.reading.key
        if is_membership:
            yield from self.memberships()
        for own, other in () if is_membership else ((gap.left, gap.right), (gap.right, gap.left)):
            if own is None:
                yield from self.fillings(other)
            for path, type in () if isinstance(own, int | Fraction) and other is not None else sources_of(own):
                if other is None:
                    yield from [(path, None)] if self.is_optional(path) else []
                elif other is not True:
                    yield path, self.space.fresh(type, random, 0.3) if self.wanted else self.plain(other, type)
        visited = [*(self.play.visits[index] for index in self.reading.visits), *sources_of(gap.left)]
        for path, type in list(dict.fromkeys(visited or self.play.visits[: self.reading.visits.stop][-8:]))[
            :_MOST_SOURCES
        ]:
            if type[0] in (*COLLECTIONS, "map") and self.start.has(path):
                times = min(math.ceil(abs(gap.size - self.wanted)), _MOST_ITEMS // 2)
                for items in resized(self.bench, self.start.holds(path), type, times):
                    yield path, items
        if is_membership and self.wanted:
            yield from ((path, self.space.fresh(type, random)) for path, type in sources_of(gap.left) * 3)
        if "map" in self.start.complete and not sources_of(gap.left):  # what the map says carries no taint
            hexes = [path for path, slot in self.bench.places(self.start) if slot["type"] == HEX]
            yield from ((random.choice(hexes), self.space.fresh(HEX, random)) for _ in range(_MOST_SOURCES) if hexes)

    def memberships(self) -> Iterator[tuple[Path, Any]]:
        for path, type in sources_of(self.gap.right):
            if type[0] in COLLECTIONS and self.start.has(path):
                items, item = self.start.holds(path), self.plain(self.gap.left, type[1])
                yield path, [each for each in items if each != item] if self.wanted else [*items, item]
        if self.wanted and isinstance(self.gap.left, int):
            for path, type in sources_of(self.gap.left)[:1]:
                scale = Scale(self.bench, type)
                strangers = (each for each in scale.few(most=200) if each not in self.gap.right)
                yield from ((path, scale.data(each)) for each, _ in zip(strangers, range(2), strict=False))

    def fillings(self, other: Any) -> Iterator[tuple[Path, Any]]:
        """`none` carries no taint, so each value that is none gets a turn."""
        for path, slot in self.bench.places(self.start):
            if slot["type"][0] == "optional" and self.start.holds(path) is None:
                yield path, self.space.fresh(slot["type"][1], self.bench.random)

    def is_optional(self, path: Path) -> bool:
        return any(at == path and slot["type"][0] == "optional" for at, slot in self.bench.places(self.start))

    def plain(self, value: Any, type: Type) -> Any:
        return self.space.plain(value, type, self.play.kinds, self.bench.random)


def resized(bench: Bench, items: list[Any], type: Type, times: int = 1) -> Iterator[list[Any]]:
    some = bench.random.sample(range(len(items)), min(len(items), 4))
    if len(items) + times <= _MOST_ITEMS:
        for index in some if type[0] in ("list", "bag") else ():
            yield from ([*items, *[items[index]] * count] for count in dict.fromkeys([times, 1]))
        for variety in (0, 0.3):
            yield [*items, bench.space.item(type, bench.random, variety)]
    for index in some:
        yield items[:index] + items[index + 1 :]


class Scale:
    """A number, a bool or an enum, as positions on a line."""

    def __init__(self, bench: Bench, type: Type) -> None:
        self.words: list[Any] = [False, True] if type == ("bool",) else bench.space.options(type)
        inner, low, high = type[1:] if type[0] == "bounded" else (type, None, None)
        self.is_whole, self.is_scalar = inner != NUMBER, bool(self.words) or inner[0] in ("int", "number")
        self.low: Number = 0 if self.words else -_LARGEST if low is None else Fraction(low)
        self.high: Number = len(self.words) - 1 if self.words else _LARGEST if high is None else Fraction(high)

    def position(self, data: Any) -> Number:
        if self.words:
            return self.words.index(data) if data in self.words else 0
        return Fraction(data)

    def data(self, position: Number) -> Any:
        return self.words[int(position)] if self.words else number_data(position)

    def nearest(self, position: Number, away_from: Number | None = None) -> Number:
        if self.is_whole:
            rounded = round(position)
            position = rounded + (position > rounded) - (position < rounded) if rounded == away_from else rounded
        return min(max(Fraction(position).limit_denominator(1000), self.low), self.high)

    def few(self, most: int = _FEW_VALUES) -> range:
        return range(int(self.low), int(self.high) + 1) if self.high - self.low < most else range(0)
