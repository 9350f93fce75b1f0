"""Exact odds of air strikes in a row (rule 1.3 of book/), beside icepool and a hand-written merge of equal states."""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import partial
from itertools import product

import icepool
from timing import BOOK, Figure, each, race

from rulewright.interpreter import Rulebook, load

Raids = tuple[int, int]  # the planes left, and the damage done

KILLED = dict(enumerate([0, 0, 0, 1, 1, 1, 2, 2, 3, 3, 4], 2))
ABORTED = dict(enumerate([0, 1, 2, 2, 3, 4, 4, 5, 5, 6, 6], 2))


def strike(state: Raids, flak: int, bombs: int) -> Raids:
    planes = max(0, state[0] - KILLED[flak])
    return planes, state[1] + max(0, planes - ABORTED[flak]) * bombs // 8


def by_hand(rounds: int) -> dict[Raids, Fraction]:
    ways, states = Counter(map(sum, product(range(1, 7), repeat=2))), {(12, 0): 1}
    for _ in range(rounds):
        after: dict[Raids, int] = defaultdict(int)
        for (state, weight), flak, bombs in product(states.items(), ways, ways):
            after[strike(state, flak, bombs)] += weight * ways[flak] * ways[bombs]
        states = after
    return {state: Fraction(weight, 36 ** (2 * rounds)) for state, weight in states.items()}


def by_icepool(rounds: int) -> dict[Raids, Fraction]:
    die = icepool.map(strike, (12, 0), 2 @ icepool.d6, 2 @ icepool.d6, star=False, repeat=rounds)
    return {state: Fraction(weight, die.denominator()) for state, weight in die.items()}


def by_rulewright(book: Rulebook, rounds: int) -> dict[Raids, Fraction]:
    outcomes = book.odds("strikes", {"rounds": rounds}).outcomes
    return {(one["value"]["planes"], one["value"]["damage"]): Fraction(one["probability"]) for one in outcomes}


def figures() -> list[Figure]:
    engines = {"by hand": by_hand, "Rulewright": partial(by_rulewright, load(BOOK)), "icepool": by_icepool}
    found = []
    for rounds in (3, 6):
        times = race(
            f"exact odds of {rounds} air strikes", {name: each(engines[name]) for name in engines}, [rounds], 7
        )
        found.append(
            Figure(
                f"exact odds of {rounds} air strikes: times as fast as icepool",
                times["icepool"] / times["Rulewright"],
                least=3,
            )
        )
    return found
