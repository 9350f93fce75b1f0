"""The four battle scenarios of Rising Sun, fought from set-up to score."""

from collections import Counter

import pytest

from rulewright.interpreter import load
from rulewright.interpreter.games import Game

# Counter by counter from Appendices IV to VII, and not from the situation files.
FLEETS = {
    "pearl-harbor": {"japanese fleet": 9, "japanese cv": 6, "american fleet": 45, "american cv": 3},
    "coral-sea": {
        "japanese fleet": 12,
        "japanese cv": 2,
        "japanese cvl": 1,
        "american fleet": 12,
        "american cv": 2,
        "australian fleet": 3,
    },
    "midway": {"japanese fleet": 54, "japanese cv": 4, "japanese cvl": 1, "american fleet": 24, "american cv": 3},
    "leyte-gulf": {
        "japanese fleet": 54,
        "japanese cv": 1,
        "japanese cvl": 3,
        "american fleet": 63,
        "american cv": 8,
        "american cvl": 8,
        "american cve": 18,
    },
}
# The ships that may never reach the battle: whole task forces, or whole squadrons.
ABSENT = {
    "pearl-harbor": [{"american cv": number, "american fleet": 6 * number} for number in (1, 2, 3)],
    "coral-sea": [{"australian fleet": 3}],
    "midway": [{}],
    "leyte-gulf": [{}, {"japanese fleet": 54, "japanese cv": 1, "japanese cvl": 3}],
}
SEEDS = (0, 2, 4)
LEVELS = {10: "decisive", 7: "tactical", 3: "marginal", 1: "pyrrhic", 0: "status_quo"}


@pytest.fixture(scope="module")
def book():
    return load("rising-sun")


@pytest.fixture(scope="module", params=[(name, seed) for name in FLEETS for seed in SEEDS], ids="{0[0]}-{0[1]}".format)
def battle(request, book):
    name, seed = request.param
    answer = book.ask("battle_scenario", name, seed=seed)
    assert answer.status == "answered", answer.summary()
    return name, answer


def losses(answer, how):
    return Counter(answer.value["axis_losses"][how] + answer.value["allied_losses"][how])


def test_it_is_fought_and_scored(battle):
    name, answer = battle
    score = answer.value
    lead = score["axis_points"] - score["allied_points"]
    assert answer.dice
    assert score["winner"] == ("axis" if lead > 0 else "allies" if lead < 0 else "neither")
    assert score["level"] == next(level for margin, level in LEVELS.items() if abs(lead) >= margin)
    if name == "leyte-gulf":
        assert abs(lead) in LEVELS


def test_it_replays_from_its_own_dice_and_choices(book, battle):
    name, answer = battle
    replay = book.ask("battle_scenario", name, dice=answer.dice, choices=answer.choices)
    assert replay.summary() == answer.summary()
    assert (replay.fired, replay.warnings) == (answer.fired, answer.warnings)


def test_every_ship_is_afloat_or_reported_lost(battle):
    name, answer = battle
    places = [*answer.facts["naval_forces"].values(), *answer.facts["shore_bases"].get("allies", [])]
    afloat = Counter(ship for place in places for ship in place["ships"] if "damaged" not in ship)
    found = afloat + losses(answer, "sunk") + losses(answer, "damaged")
    assert Counter(FLEETS[name]) in [found + Counter(ships) for ships in ABSENT[name]]


@pytest.mark.parametrize("name", ["coral-sea", "midway", "leyte-gulf"])
def test_on_the_map_the_printed_fleets_set_up_and_the_landing_is_made(book, name):
    game = Game.start(book, f"{name}-on-the-map", seed=1)
    game.play(100, "defaults", until=lambda game: game.view(facts=False)["prompt"]["name"] == "first_wave")
    assert game.view(facts=False)["prompt"]["default"]
    assert Counter(game.value("ship_faces(based_ships)")) == Counter(FLEETS[name])
    assert game.act([]).summary()["forbidden_by"] == ["BS6.invasion"]
    game.play(100, "defaults")
    assert game.view(facts=False)["value"]["level"] in LEVELS.values()
