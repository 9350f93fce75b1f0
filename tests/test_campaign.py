"""The Rising Sun scenarios on the training map: a year by written orders, and many turns at random."""

import re
from collections import defaultdict

import pytest
from rash_player import RashPlayer

from rulewright.interpreter import load
from rulewright.interpreter.games import Game

# By turn and side: the prompt, and what is answered. Every other prompt takes its default.
ORDERS = {
    ("winter 1941", "axis"): [
        ("option", "japan offensive southeast asia"),
        ("air_move", {"air_move": "Tokyo to Osaka", "air": ["4 x japanese army"]}),
        ("sea_order", "base change from Osaka to Taipei"),
        ("move", "japanese 2-2 infantry at Saigon to N9"),
        ("sea_order", {"sea_order": "landing from Taipei to Brunei", "troops": ["japanese 2-2 infantry at Taipei"]}),
    ],
    ("spring 1942", "axis"): [
        ("option", "japan offensive asia"),
        ("attack", "G12"),
        ("new_unit", "japanese 2-2 infantry at Tokyo"),
        ("new_air", "japanese army at Osaka"),
        ("redeployment", "japanese 2-2 infantry at Tokyo to Kagoshima"),
    ],
    ("spring 1942", "allies"): [
        ("option", "britain attrition southeast asia"),
        ("move", "indian 1-2 infantry at Dacca to Ledo"),
        ("redeployment", "american 3-2 infantry at Pearl Harbor to Midway"),
    ],
    ("summer 1942", "allies"): [
        ("option", "united states offensive pacific"),
        ("sea_order", "patrol from Pearl Harbor to J36"),
    ],
}
PHASES = {
    *("options_phase", "air_movement_phase", "naval_movement_phase", "initial_supply_phase", "land_movement_phase"),
    *("land_combat_phase", "attrition_phase", "exploitation_phase", "construction_phase", "redeployment_phase"),
    "strategic_warfare_phase",
}
BATTLES = {"land_combat", "make_landing", "naval_patrol"}
FIGHTS_ON = {"japanese_resistance_reading": 9}

# Every factor in the game, wherever it is: on the map, in a pool, on a slip or on its way.
UNDER_WAY = "[built_in_britain, sailing_from_britain]"
STOCKS = {
    "land": "sum(each.factors for each in counters) + sum(each.factors for each in land_pool)"
    " + sum(each.factors for move in southbound for each in move.units)"
    f" + sum(each.factors for forces in {UNDER_WAY} for each in forces.land)",
    "air": "count(based_air) + count(air_pool) + sum(count(sw_box_air[side]) for side in Alliance)"
    f" + sum(count(move.air) for move in southbound) + sum(count(forces.air) for forces in {UNDER_WAY})",
    "ships": "count(based_ships) + count(ship_pool) + count(hulls) + sum(count(move.ships) for move in southbound)"
    " + count(ship for side in Alliance for ship in sw_box[side] if ship.type not in [submarine, asw])"
    f" + sum(count(forces.ships) for forces in {UNDER_WAY})",
}
HOLDERS = {"counters", "land_pool", "based_air", "air_pool", "based_ships", "ship_pool", "sailing_from_britain"}
# Set-up, additions to the pools, the scenarios' reinforcements, variant cards, kamikazes, and interceptors.
MAKES_UNITS = re.compile(r"7\.\d+|(CG|SA|SB|JV|AV)\d+.*|26\.8\d+.*|42\.53\d*.*")
# Opening levels, the year start, gains of territory, refunds, and grants.
MAKES_BRPS = re.compile(r"7\.26|33\.\d+.*|35\.1.*|36\.2.*")


@pytest.fixture(scope="module")
def book():
    return load("rising-sun")


class Books:
    """After each entry: a stock has changed, or BRPs have grown, only by a rule that is meant to do that."""

    def __init__(self, game):
        self.game = game
        self.stocks = self.counted()

    def counted(self):
        return {name: self.game.value(formula) for name, formula in STOCKS.items()}

    def __call__(self, ruling):
        earlier, self.stocks = self.stocks, self.counted()
        rules = {
            rule for each in ruling.writes if each["fact"] in HOLDERS for rule in [each["rule"], *each["under"][-2:]]
        }
        is_meant = any(MAKES_UNITS.fullmatch(rule or "") for rule in rules)
        assert self.stocks == earlier or is_meant, (ruling.entry, earlier, self.stocks)
        for write in ruling.writes:
            if write["fact"] == "brps":
                assert write["rule"], write
                assert write["after"] <= write.get("before", 0) or MAKES_BRPS.fullmatch(write["rule"]), write


def test_a_year_is_played_by_written_orders(book, tmp_path):
    game = Game.start(book, "campaign", seed=1)
    orders, steps, books = {key: list(each) for key, each in ORDERS.items()}, defaultdict(set), Books(game)
    while (turn := game.value("turn")) != "spring 1943":
        view = game.view(facts=False)
        waiting = orders.get((turn, view["prompt"].get("by")))
        ruling = game.act(waiting.pop(0)[1]) if waiting and waiting[0][0] == view["prompt"]["name"] else game.act()
        assert ruling.logged, (turn, view["prompt"]["name"], ruling.reasons, ruling.needs)
        books(ruling)
        steps[turn] |= {each["name"] for each in view["where"]}
    assert not any(orders.values())
    assert all(steps[f"{season} 1942"] >= PHASES for season in ("spring", "summer", "fall"))
    assert "year_start" in set.union(*steps.values()) and game.value("brp_base[japan]") > 120
    assert game.value('holder("Brunei")') == "japan"
    game.save(tmp_path / "year.json")
    assert Game.open(tmp_path / "year.json", afresh=True).facts() == game.facts()


def test_random_play_meets_no_fault_and_keeps_every_unit(book):
    game = Game.start(book, "1944", seed=2)
    until = 'turn_number(turn) >= turn_number("spring 1946")'
    played = game.play(3000, "random", until=until, each=Books(game), answers=FIGHTS_ON, seed=2, tries=8)
    assert played["stopped"] == "until", played


def test_rash_play_fights_by_land_and_sea_and_keeps_every_unit(book):
    game = Game.start(book, "1942", seed=3)
    player, books, met = RashPlayer(game, seed=3), Books(game), set()
    while game.value("turn.year") < 1943 or not met >= BATTLES:
        view = game.view(facts=False)
        assert view["entries"] < 2000, BATTLES - met
        met |= {each["name"] for each in view["where"]}
        if ruling := player.order(view["prompt"]):
            books(ruling)
        else:
            played = game.play(1, "random", each=books, answers=FIGHTS_ON, seed=3, tries=8)
            assert played["stopped"] == "limit", played
