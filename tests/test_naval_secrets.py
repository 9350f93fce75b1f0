"""A naval battle seen from one side: games that differ only in the enemy's secrets look alike until a rule tells."""

import json
from copy import deepcopy

import pytest

from rulewright.interpreter import load

NATION = {"axis": "japanese", "allies": "american"}
ENEMY = {"axis": "allies", "allies": "axis"}
each_side = pytest.mark.parametrize("side", NATION)


@pytest.fixture(scope="module")
def book():
    return load("rising-sun")


def counters(side, **counts):
    return [f"{NATION[side]} {kind}" for kind, count in counts.items() for _ in range(count)]


class Battle:
    """`side` watches, with one group of nine factors. Its enemy has the given groups, and air in the first of them."""

    def __init__(self, side, *groups, cap=0, strike=0):
        self.side, self.enemy = side, ENEMY[side]
        groups = [counters(self.enemy, **group) for group in groups]
        own_air = counters(side, naval=3)
        orders = {side: {1: {"strike": own_air}}}
        if cap + strike:
            orders[self.enemy] = {
                1: {"cap": counters(self.enemy, naval=cap), "strike": counters(self.enemy, naval=strike)}
            }
        self.situation = {
            "turn": "summer 1942",
            "interceptor": side,
            "naval_forces": {
                side: {"ships": counters(side, cv=1, fleet=6), "air": own_air},
                self.enemy: {
                    "ships": [ship for group in groups for ship in group],
                    "air": counters(self.enemy, naval=cap + strike),
                },
            },
        }
        self.choices = {"air_orders": [orders[each] for each in NATION if each in orders]}
        if len(groups) > 1:
            self.choices["groups"] = [[{"ships": group} for group in groups]]
        self.dice = {}

    def searching(self, own_die, enemy_die):
        self.dice["search_die"] = [own_die, enemy_die] if self.side == "axis" else [enemy_die, own_die]
        return self

    def given(self, **facts):
        self.situation |= facts
        return self

    def rolling(self, **dice):
        self.dice |= dice
        return self

    def choosing(self, **choices):
        self.choices |= choices
        return self

    def carrying(self, unit):
        cargo = {"land": [f"{NATION[self.enemy]} {unit}"]}
        self.situation["naval_forces"][self.enemy]["cargo"] = cargo
        if "groups" in self.choices:
            self.choices["groups"][0][-1]["cargo"] = cargo
        return self

    def view(self, book, side=None):
        answer = book.ask(
            "naval_battle",
            deepcopy(self.situation),
            dice=self.dice,
            choices=self.choices,
            side=side or self.side,
        ).to_json()
        assert answer["status"] in ("needs", "answered"), answer
        return answer


def nodes(trace):
    for node in trace:
        yield node
        yield from nodes(node["children"])


def told(view, name):
    return [node["value"] for node in nodes(view["trace"]) if (node["kind"], node.get("name")) == ("reveal", name)]


def assert_alike(book, one, other):
    """Gives the view that the two games share. That the enemy can tell them apart shows that they do differ."""
    view = one.view(book)
    assert view == other.view(book)
    assert one.view(book, one.enemy) != other.view(book, one.enemy)
    return view


CARRIERS = {"cv": 2, "fleet": 3}
LIGHT_CARRIERS = {"cvl": 2, "fleet": 8}
FLEETS = {"fleet": 9}


@each_side
def test_forces_groups_and_air_orders_are_hidden_before_the_search(book, side):
    view = assert_alike(
        book, Battle(side, CARRIERS, FLEETS, cap=3, strike=3), Battle(side, LIGHT_CARRIERS, {"fleet": 30}, strike=1)
    )
    assert view["needs"] == ["roll:search_die"]


@each_side
def test_the_search_modifier_tells_how_many_groups_search(book, side):
    view = Battle(side, CARRIERS, FLEETS, FLEETS).searching(1, 1).view(book)
    assert dict(zip(told(view, "searching"), told(view, "search_drm"), strict=True)) == {side: 1, ENEMY[side]: 3}


@each_side
def test_a_search_of_6_locates_groups_and_no_more(book, side):
    view = assert_alike(
        book,
        Battle(side, CARRIERS, FLEETS, cap=3, strike=3).searching(5, 1),
        Battle(side, {"fleet": 20}, LIGHT_CARRIERS).searching(5, 1),
    )
    assert view["request"]["among"] == [1, 2]


@each_side
def test_a_search_of_4_leaves_a_group_unlocated(book, side):
    assert Battle(side, CARRIERS, FLEETS).searching(3, 1).view(book)["request"]["among"] == [1]


@each_side
def test_a_search_of_7_counts_the_first_groups_carriers_but_does_not_name_them(book, side):
    view = assert_alike(
        book,
        Battle(side, CARRIERS, FLEETS, cap=1, strike=5).searching(6, 1),
        Battle(side, LIGHT_CARRIERS, {"cv": 4}).searching(6, 1),
    )
    assert told(view, "sightings")[0] == ["group 1 with 2 fast carriers", "group 2"]


@pytest.mark.parametrize(("magic", "shown"), [(3, False), (4, True)])
def test_only_a_search_of_12_shows_ships_and_cargo(book, magic, shown):
    battle = Battle("allies", CARRIERS, FLEETS).carrying("1-2 marine").given(magic_points=magic).searching(6, 1)
    seen = json.dumps(battle.choosing(magic_for_allies=[magic]).view(book))
    assert ("japanese 1-2 marine" in seen, "japanese cv" in seen) == (shown, shown)


@each_side
def test_a_convoy_helps_the_search_without_showing_its_cargo(book, side):
    view = assert_alike(
        book,
        Battle(side, CARRIERS, FLEETS).carrying("1-2 marine").searching(5, 1),
        Battle(side, CARRIERS, FLEETS).carrying("3-2 infantry").searching(5, 1),
    )
    assert told(view, "search_drm") == [2, 2]


def attacking(battle):
    return battle.searching(5, 1).choosing(target_group=[1], air_sent=[counters(battle.side, naval=3)])


@each_side
def test_an_attack_shows_its_target_and_the_cap_but_no_other_group_and_no_strike_air(book, side):
    view = assert_alike(
        book,
        attacking(Battle(side, CARRIERS, FLEETS, cap=2, strike=4)),
        attacking(Battle(side, CARRIERS, LIGHT_CARRIERS, cap=2, strike=2)),
    )
    assert [len(force["ships"]) for force in told(view, "target_force")] == [5]
    assert [len(air) for air in told(view, "patrol_over_target")] == [2]


@each_side
def test_the_defender_sees_the_raid_but_not_the_force_that_sent_it(book, side):
    def raided(*groups, **air):
        battle = Battle(side, *groups, **air).searching(1, 4)
        return battle.choosing(target_group=[1], air_sent=[counters(ENEMY[side], naval=3)])

    view = assert_alike(book, raided(CARRIERS, FLEETS, cap=3, strike=3), raided(LIGHT_CARRIERS, CARRIERS, strike=3))
    assert [len(wave["air"]) for wave in told(view, "raids_on_ships")[0]] == [3]


def test_unspent_magic_is_hidden_and_spent_magic_is_announced(book):
    def spending(points, spent):
        battle = Battle("axis", FLEETS).given(magic_points=points).searching(5, 1)
        return battle.choosing(magic_for_allies=[spent], **({"magic_against_japan": [0]} if points > spent else {}))

    assert_alike(book, spending(1, 0), spending(4, 0))
    assert spending(2, 0).view(book) == Battle("axis", FLEETS).searching(5, 1).view(book)
    assert told(assert_alike(book, spending(1, 1), spending(3, 1)), "magic_on_searches") == [{"axis": 0, "allies": 1}]


@each_side
def test_submarines_that_are_driven_off_learn_nothing_of_the_ships(book, side):
    def hunted(*groups):
        battle = Battle(side, *groups).given(submarines_ready={side: 1}).searching(5, 1)
        battle.choosing(target_group=[None], submarine_target=[1], submarines_attacking=[1])
        return battle.rolling(submarine_defense_dice=[6, 6])

    view = assert_alike(book, hunted(CARRIERS, FLEETS), hunted(FLEETS, LIGHT_CARRIERS))
    assert told(view, "submarine_defense_roll")


@each_side
def test_a_whole_battle_hides_a_group_that_is_never_found_or_engaged(book, side):
    def fought(reserve):
        battle = Battle(side, FLEETS, reserve).rolling(search_die=[1] * 6, fleet_combat_dice=[3, 3])
        return battle.choosing(air_orders=battle.choices["air_orders"] * 3, group_order=[[1, 2]] * 2, break_off=[True])

    view = assert_alike(book, fought({"cv": 3}), fought({"fleet": 30}))
    assert (view["status"], view["value"], told(view, "winner")) == ("answered", None, [ENEMY[side]])
    assert len(told(view, "fleets_engaged")[0][ENEMY[side]]["ships"]) == 9
    (report,) = told(view, "battle_report")
    assert NATION[ENEMY[side]] not in json.dumps([report, view["facts"]])
    assert report["sunk"]


@each_side
def test_renumbering_is_secret(book, side):
    def renumbered(order):
        battle = Battle(side, CARRIERS, FLEETS).searching(1, 1)
        return battle.choosing(air_orders=battle.choices["air_orders"] * 2, group_order=[order])

    assert told(assert_alike(book, renumbered([1, 2]), renumbered([2, 1])), "round_number") == [1, 2]
