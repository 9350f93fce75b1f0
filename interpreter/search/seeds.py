"""The situations that a book's authors wrote, as places for a search to start."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from ..answer import Json

_MOST = 5


class _Seed(NamedTuple):
    situation: Json
    rule: str | None
    fired: Collection[str]


class Seeds:
    def __init__(self) -> None:
        self.by_question: dict[str, list[_Seed]] = defaultdict(list)

    def add(self, question: str, situation: Json, rule: str | None, fired: Collection[str] = ()) -> None:
        self.by_question[question].append(_Seed(situation, rule, fired))

    def near(self, question: str, rules: Collection[str | None]) -> list[Json]:
        """First those that stand beside the rules, and then those that made them fire."""

        def distance(seed: _Seed) -> tuple[bool, bool]:
            return seed.rule not in rules, not any(rule in seed.fired for rule in rules if rule)

        return [seed.situation for seed in sorted(self.by_question[question], key=distance)[:_MOST]]
