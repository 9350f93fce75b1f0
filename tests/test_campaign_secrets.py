"""Two campaigns that differ only in one side's secrets look alike to the other, at every moment of a turn."""

import pytest

from rulewright.app.desk.game_views import game_view
from rulewright.interpreter import load
from rulewright.interpreter.games import Game

CARRIER_AIR = {"based_air": "japanese elite at Truk", "aboard": True}
AXIS = [
    {"ships": ["18 x japanese fleet"], "air": [], "cards": ["jv1", "jv5"]},
    {"ships": ["3 x japanese cv", "2 x japanese fleet"], "air": [CARRIER_AIR] * 7, "cards": ["jv6", "jv9"]},
]


@pytest.fixture(scope="module")
def book():
    return load("rising-sun")


def opened(book):
    """As Japan's first player turn begins."""
    game = Game.start(book, "1942", seed=1)
    game.play(until=lambda game: is_at(game, "option", "axis"), answers={"variants_played": []})
    return game


def is_at(game, name, side):
    prompt = game.view(facts=False)["prompt"]
    return (prompt["name"], prompt.get("by")) == (name, side)


def play_alike(games, watcher, orders, until):
    """Each game has its own `orders`, by prompt. Gives the views that the watcher had."""
    shown = [[], []]
    for game, own, views in zip(games, orders, shown, strict=True):
        while not is_at(game, *until):
            name = game.view(facts=False)["prompt"]["name"]
            ruling = game.act(own[name].pop(0) if own.get(name) else [] if name == "variants_played" else ...)
            assert ruling.logged, (name, ruling.reasons, ruling.needs)
            views.append(game.view(watcher))
        assert not any(own.values())
    assert shown[0] == shown[1]
    one, other = (
        [
            [[each.to_json(trace=True), each.writes] for each in game.log(len(shown[0]), watcher)],
            game_view(game, watcher, 1),
        ]
        for game in games
    )
    assert one == other
    return shown[0]


def test_the_allies_cannot_tell_what_a_task_force_holds_or_which_cards_japan_has(book):
    games, orders = [opened(book), opened(book)], []
    for game, secret in zip(games, AXIS, strict=True):
        ships = [f"{each} at Truk" for each in secret["ships"]]
        air = [each for each in game.facts()["based_air"] if "japanese" not in str(each) or "aboard" not in str(each)]
        fleet = [each for each in game.facts()["based_ships"] if "japanese" not in str(each)]
        changes = {"based_ships": fleet + ships, "based_air": air + secret["air"], "task_force_ports.axis": ["Truk"]}
        game.override(changes | {"variants_held.axis": secret["cards"]}, "What Japan really has")
        sailing = {"sea_order": "base change from Truk to Palau", "ships": secret["ships"]}
        back = {"ships": [f"{each} at Palau" for each in secret["ships"]], "destination": "Truk"}
        orders.append({"sea_order": [sailing], "redeployment": [back]})
    shown = play_alike(games, "allies", orders, ("option", "allies"))
    markers = {str(each) for view in shown for each in view["facts"]["markers"]}
    hexes = {name: hex for hex, name in games[0].places.items()}
    assert markers >= {f"japanese task_force at {hexes[name]}" for name in ("Truk", "Palau")}
    assert games[0].facts("axis")["based_ships"] != games[1].facts("axis")["based_ships"]


def test_japan_cannot_tell_whether_the_americans_have_magic(book):
    situations = [{"magic_counters": [0, 0, 0, each], "magic_points": each, "use": "search"} for each in (0, 1)]
    one, other = (Game.start(book, each, question="spend_magic").view("axis") for each in situations)
    assert (one, one["prompt"]["by"]) == (other, "allies")
