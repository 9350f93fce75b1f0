"""Finds the next entry of a game that plays on by itself."""

import sys
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

from ...compiler.values.model import Absent, Needs
from ..events import Choice
from ..inputs import default_of
from ..run import STOPS
from ..signals import Forbidden
from .candidates import Candidates
from .engine import Engine, Outcome
from .gaps import type_needed
from .history import attempt
from .moves import entry_of, left_to_itself, written
from .state import State

WAYS = ("dice", "defaults", "random")

_BY_DEFAULT = 0.15  # of the choices, so that a loop of orders which ends on the default does end
_BY_MENDING = 0.35  # of the candidates
_PERSISTENCE = 10  # times as many tries, where there is no default to fall back on


class _Miss(NamedTuple):
    bans: int
    value: Any
    outcome: Outcome


class Player:
    """By `dice` it only rolls and draws, and by `defaults` it also takes them. By `random` it makes legal choices, and
    answers for the referee. An outcome with no `after` is what stopped it."""

    def __init__(self, engine: Engine, way: str, dice_seed: int, seed: int, tries: int) -> None:
        self.engine, self.way, self.dice_seed, self.seed, self.tries = engine, way, dice_seed, seed, tries

    def move(self, state: State, number: int) -> Outcome | None:
        """None where it may not decide."""
        if not state.held and not isinstance(state.request, Choice):
            return left_to_itself(self.engine, state, self.dice_seed)
        if self.way != "random":
            return left_to_itself(self.engine, state, self.dice_seed) if self.way == "defaults" else None
        random = Random(f"{self.seed} play {number}")
        candidates = Candidates(self.engine.table, state.facts, random)
        outcome = None
        if state.held or random.random() >= _BY_DEFAULT:
            outcome = self.search(state, candidates, self.tries)
        if outcome is None or _is_refused(outcome):
            fallback = left_to_itself(self.engine, state, self.dice_seed)
            outcome = fallback and (self.given_for_default(state, fallback, candidates) or fallback)
            if outcome is None or _is_refused(outcome):
                further = self.search(state, candidates, self.tries * _PERSISTENCE)
                outcome = further if further and (outcome is None or not _is_refused(further)) else outcome
        return outcome

    def search(self, state: State, candidates: Candidates, tries: int) -> Outcome | None:
        """The first candidate that is not refused, or else the one with the fewest bans. Some are small changes to
        that one. The default is none of them, or it would end a loop of orders before a real one was found."""
        engine, choice = self.engine, state.request
        default: Any = Absent("default")
        seen: set[str] = set()
        if isinstance(choice, Choice) and choice.default:
            with suppress(*STOPS):
                default = default_of(engine.run_at(state), choice)
                if choice.among is None and default in (None, ()):
                    seen.add(repr(written(engine, default, choice.type)))
        nearest: _Miss | None = None
        for _ in range(tries):
            try:
                if not isinstance(choice, Choice):
                    assert state.held
                    value = candidates.value(state.held.type)
                elif nearest and choice.among is None and candidates.random.random() < _BY_MENDING:
                    value = candidates.near(nearest.value, choice.type)
                else:
                    value = candidates.for_choice(choice, default)
                entry = entry_of(engine, state, value, "random")
            except STOPS:  # it took in something that is not given
                continue
            if (mark := repr(entry["value"])) in seen:
                continue
            seen.add(mark)
            if isinstance(outcome := attempt(engine, state, entry), Outcome):
                if not _is_refused(outcome):
                    return outcome
                bans = len(outcome.stop.bans) if isinstance(outcome.stop, Forbidden) else sys.maxsize
                nearest = _Miss(bans, value, outcome) if not nearest or bans <= nearest.bans else nearest
        return nearest.outcome if nearest else None

    def given_for_default(self, state: State, fallback: Outcome, candidates: Candidates) -> Outcome | None:
        need = fallback.stop.args[0] if isinstance(fallback.stop, Needs) else ""
        if not (type := type_needed(self.engine.program, state, need)):
            return None
        value = written(self.engine, candidates.value(type), type)
        return self.engine.apply(state, {"kind": "give", "name": need, "value": value, "how": "random"})


def _is_refused(outcome: Outcome) -> bool:
    return outcome.after is None and isinstance(outcome.stop, Forbidden | Needs)
