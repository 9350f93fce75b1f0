"""The shipped cards of A World at War, as a referee asks them."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rulewright.interpreter import load

BOOK = ("--book", "world-at-war")
CARDS = {
    "year_start": "year-1941",
    "murmansk_convoy": "arctic-convoy",
    "naval_interception": "two-task-forces",
    "naval_combat": {},
    "patrol": "carrier-patrol",
    "raiders": "atlantic-breakout",
}


@pytest.fixture(scope="module")
def book():
    return load("world-at-war")


def test_the_fixed_questions_need_only_their_own_fields(book):
    for target, base in {"raiders": 1, "patrol": 2, "sea_transport": 4, "lingering_patrol": 8}.items():
        for spotters, slow, factors in product(range(5), [False, True], [9, 10]):
            situation = {"target": target, "spotters": spotters, "slow_ships": slow, "enemy_factors": factors}
            dice = max(0, min(8, base + min(spotters, 3) - slow - (factors < 10)))
            assert book.ask("interception_dice", situation).value == dice
    for grant, sunk, transports, destroyers in product([5, 20], [0, 3, 8], range(3), [0, 2, 7]):
        situation = {"grant": grant, "light_factors_sunk": sunk, "transports": transports, "destroyers": destroyers}
        delivered = max(0, min(grant - sunk, 10 * transports, 3 * destroyers))
        assert book.ask("murmansk_delivery", situation).value == delivered


@pytest.mark.parametrize(("theater", "distance"), [("europe", 15), ("pacific", 8), ("pacific", 12)])
def test_the_odds_of_reaching_a_hex_are_those_of_every_roll(book, theater, distance):
    rolls = Counter(map(sum, product(range(1, 7), repeat=4)))
    hits = sum(ways for roll, ways in rolls.items() if (roll if theater == "europe" else (roll + 1) // 2) >= distance)
    situation = {"theater": theater, "target": "sea_supply", "enemy_factors": 10, "distance": distance}
    assert {"value": True, "probability": str(Fraction(hits, 6**4))} in book.odds("reaches_hex", situation).outcomes


@pytest.mark.parametrize("card", CARDS)
def test_a_card_plays_to_its_end_and_has_exact_odds(book, card):
    assert {book.ask(card, CARDS[card], seed=seed).status for seed in range(5)} == {"answered"}
    assert sum(Fraction(each["probability"]) for each in book.odds(card, CARDS[card]).outcomes) == 1


def test_a_table_is_asked_for_until_its_owner_loads_it(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("RULEWRIGHT_DATA", str(tmp_path / "data"))
    ask = ("ask", "strategic_bombing", "ruhr-raid", *BOOK, "--dice", "3,4,4,4,3,3,2,3", "--json")
    assert cli(*ask).json["needs"] == ["cell:air_combat_table[4,7]"]
    invented = {
        "air_combat_table": "strength,7,8\n4,1/1,\n6,,1/2\n",
        "sw_combat_table": "strength,5,6\n2,0/1,\n4,,2/1\n",
        "sw_defense": "type,strength\nkey economic area,2\n",
    }
    for table, cells in invented.items():
        (tmp_path / f"{table}.csv").write_text(cells)
        assert cli("tables", table, *BOOK, "--load", tmp_path / f"{table}.csv").code == 0
    assert cli(*ask).json["value"][0]["damage"]["brp_loss"] == 3 * 2 + 1 + 3 * (4 - 1)


def test_no_rule_survives_mutation(cli):
    result = cli("test", "--mutate", *BOOK, "--json")
    assert (result.code, result.json["survivors"]) == (0, [])
