"""Expected values, and odds by simulation."""

from fractions import Fraction

import pytest

from rulewright.interpreter import load

RULES = """
kind Result = miss | hit
kind Ship = sloop | galleon
kind Raid
  result: Result
  planes_lost: int
  sunk: bag of Ship

rule 1.1 "Raid"
  question procedure raid: Raid
    roll die = d6
    if die <= 4
      return Raid(miss, die, [])
    return Raid(hit, 0, [sloop, sloop, galleon])

rule 1.2 "A walk with no bound"
  question procedure wander: int
    let steps = 0
    repeat
      roll die = d2
      if die == 1
        return steps
      set steps = steps + 1

rule 1.3 "A fault on one face"
  question procedure share: int
    roll die = d6
    return floor(6 / (die - 1))
"""


@pytest.fixture
def book(make_book):
    return load(make_book(RULES))


def test_exact_odds_give_a_headline_and_the_mean_of_each_number_and_bag(book):
    odds = book.odds("raid")
    assert [(each["value"], each["probability"]) for each in odds.headline] == [("miss", "2/3"), ("hit", "1/3")]
    assert {each["of"]: each["mean"] for each in odds.expected} == {
        "planes_lost": "5/3",
        "sunk[sloop]": "2/3",
        "sunk[galleon]": "1/3",
    }


def test_samples_sum_to_one_and_their_intervals_hold_the_exact_figures(book):
    odds = book.odds("raid", samples=2000, seed=1)
    assert sum(Fraction(each["probability"]) for each in odds.outcomes) == 1
    low, high = odds.headline[0]["interval"]
    assert low < 2 / 3 < high
    assert high - low == pytest.approx(2 * 1.96 * (2 / 9 / 2000) ** 0.5, rel=0.05)
    low, high = odds.expected[0]["interval"]
    assert low < 5 / 3 < high


def test_the_seed_decides_the_samples_and_the_number_of_workers_does_not(book):
    alone, shared, other = (
        book.odds("raid", samples=320, seed=seed, workers=workers) for seed, workers in [(1, 1), (1, 2), (2, 1)]
    )
    assert alone.to_json() == shared.to_json()
    assert alone.outcomes != other.outcomes


def test_progress_counts_up_to_the_number_of_samples(book):
    done = []
    book.odds("raid", samples=120, progress=done.append)
    assert done == [50, 100, 120]


def test_too_many_states_points_to_samples_which_then_work(book):
    (error,) = book.odds("wander").errors
    assert (error["name"], error["rule"], "--samples" in error["message"]) == ("too-many-states", "1.2", True)
    low, high = book.odds("wander", samples=2000).expected[0]["interval"]
    assert low < 1 < high


def test_a_fault_in_any_play_is_the_answer(book):
    assert [each["name"] for each in book.odds("share", samples=200).errors] == ["division-by-zero"]


@pytest.mark.parametrize("samples", [0, -5, 10**12])
def test_a_senseless_number_of_samples_is_refused(book, samples):
    assert [each["name"] for each in book.odds("raid", samples=samples).errors] == ["out-of-range"]
