"""Playing a game: acts, the referee's entries, sides' views, and play that goes on by itself."""

import json
from collections import Counter
from pathlib import Path

import pytest

from rulewright.interpreter import RulewrightError, load
from rulewright.interpreter.games import Game

MARCH = Path(__file__).parent / "books" / "march"


@pytest.fixture(scope="module")
def march():
    return load(MARCH)


@pytest.fixture
def game(march):
    """Red is to march."""
    game = Game.start(march, "border", seed=1)
    game.act(0)
    return game


@pytest.fixture
def start(make_book):
    def start(rules, situation=None, **options):
        return Game.start(load(make_book(rules)), situation or {}, question="play", seed=1, **options)

    return start


def failure(call, *arguments, **options):
    with pytest.raises(RulewrightError) as caught:
        call(*arguments, **options)
    return caught.value.diagnostics[0].name


def attack(game):
    """Red 2 attacks blue 1."""
    game.override({"armies": ["red 2 at 3", "blue 1 at 4"]}, "Skip the approach")
    return game.act({"army": "red 2 at 3", "to": 4})


def test_the_view_says_who_may_do_what_and_where(game):
    view = game.view()
    assert [(each["name"], each["rule"]) for each in view["where"]] == [
        ("war", "1.1"),
        ("march", "1.1"),
        ("marching", "1.2"),
    ]
    prompt = view["prompt"]
    assert (prompt["by"], prompt["type"], prompt["default"]) == ("red", "optional Order", None)
    assert any("{side} {size} at {town}" in line for line in prompt["spelling"])
    game.act()
    assert game.view()["prompt"]["among"] == [0, 1, 2, 3]


def test_a_ruling_tells_of_its_own_act_alone(game):
    game.act({"army": "red 3 at 1", "to": 2})
    ruling = game.act({"army": "Red 2 at 2", "to": "3"})
    assert ruling.entry["value"] == {"army": "red 2 at 2", "to": 3}
    change = {"removed": ["red 2 at 2"], "added": ["red 2 at 3"], "rules": ["1.2"]}
    assert ruling.changes[0] == {"fact": "armies", "path": "armies"} | change
    assert (ruling.writes[0]["rule"], ruling.writes[0]["under"]) == ("1.2", ["1.1", "1.2"])
    assert json.dumps(ruling.trace).count('"kind": "choice"') == 1


def test_a_refused_act_names_the_rules_and_changes_nothing(game):
    before = game.view()
    refused = game.act({"army": "blue 1 at 4", "to": 1})
    assert (refused.status, refused.logged, refused.forbidden_by) == ("forbidden", False, ["1.2", "1.2A", "1.2B"])
    assert game.act({"army": "red 2 at 2"}).needs == ["order.to"]
    assert failure(game.act, {"army": "green 2 at 2"}) == "bad-value"
    assert game.view() == before


def test_dice_are_typed_or_seeded_and_undo_gives_no_other_roll(game):
    attack(game)
    assert [failure(game.act, faces) for faces in ([3], [3, 7], [1, 2, 3])] == ["bad-dice"] * 3
    faces = game.act().entry["value"]
    game.undo()
    game.override({"year": 2}, "A try for other dice")
    assert game.act().entry["value"] == faces
    game.undo()
    game.act([6, 6])
    assert game.facts()["armies"] == ["red 2 at 4"]


def test_undo_returns_to_each_earlier_state(march):
    game, views = Game.start(march, "border", seed=4, values={"last_year": 20}), []
    game.play(130, "random", until=lambda game: views.append(game.view()))
    for view in reversed(views[:-1]):
        game.undo()
        assert game.view() == view
    assert len(views) == 131
    assert failure(game.undo) == "out-of-range"


def test_an_override_is_logged_and_the_prompt_is_put_again(game):
    game.act()
    ruling = game.override({"Gold.Red": 1}, "Bandits", remove=["armies[0]"])
    assert [(each["path"], each["rule"]) for each in ruling.writes] == [("armies", None), ("gold.red", None)]
    assert game.view()["prompt"]["among"] == [0, 1]
    assert game.log(1)[0].entry["reason"] == "Bandits"
    assert game.act(2).status == "forbidden"
    wrong = [({"golf": 1}, "Why"), ({"gold.red": "x"}, "Why"), ({"year": 2}, " "), ({}, "Why", ["armies[9]"])]
    assert [failure(game.override, *each) for each in wrong] == ["unknown-key", "bad-value", "usage", "bad-value"]


def test_the_referee_gives_a_lost_cell_once(game):
    attack(game)
    game.act([3, 3])
    assert (game.view()["status"], game.view()["prompt"]["name"]) == ("needs", "cell:wins[7]")
    assert failure(game.act) == "usage"
    assert game.act("yes").changes[0]["removed"] == ["blue 1 at 4"]
    attack(game)
    assert game.act([2, 4]).changes[0]["removed"] == ["blue 1 at 4"]


@pytest.mark.parametrize(("weather", "status"), [("fair", "answered"), ("foul", "forbidden")])
def test_a_choice_waits_for_a_fact_that_decides_whether_it_is_legal(game, weather, status):
    game.override({"armies": ["red 2 at 4"]}, "Skip the approach")
    game.act({"army": "red 2 at 4", "to": 5})
    assert game.view("red")["prompt"]["waiting"]
    ruling = game.act(weather)
    assert (ruling.status, ruling.logged, game.facts()["weather"]) == (status, True, weather)
    assert game.facts()["armies"] == ["red 2 at 5" if weather == "fair" else "red 2 at 4"]
    assert game.view()["prompt"]["name"] == "order"


def test_what_the_referee_gives_reaches_copies_keys_and_fields(start):
    game = start(
        """
        kind Side = red | blue
        kind Ship
          guns: int
        fact depth: int
        fact gold[side: Side]: int
        fact fleet: list of Ship = []
        rule 1 "Play"
          question procedure play(own: Ship): int
            let copy = depth
            choose ship: Ship
            set fleet = [ship]
            roll die = d6
            return copy + gold[blue] + first(fleet).guns + own.guns
        """,
        {"own": {}},
    )
    game.act({})
    game.act(1)
    asked = []
    while prompt := game.view()["prompt"]:
        asked.append(prompt["name"].partition("#")[0])
        game.act(10 ** len(asked))
    assert sorted(asked) == ["depth", "gold.blue", "own.guns", "ship"]
    assert game.view()["value"] == 11110


def test_an_option_that_lacks_a_field_can_be_chosen_and_drawn(start):
    rules = """
        kind Ship
          name: text
          guns: int
        rule 1 "Play"
          question procedure play(fleet: list of Ship): int
            choose ship: Ship among fleet
            draw lost = 1 from fleet
            return ship.guns
        """
    game = start(rules, {"fleet": [{"name": "a"}, {"name": "b"}]})
    assert game.act({"name": "b"}).logged
    assert game.act().logged
    assert game.view()["prompt"]["name"] == "fleet[1].guns"


def test_the_step_limit_is_for_each_entry(start, monkeypatch):
    monkeypatch.setattr("rulewright.grammar.limits.STEPS", 300)
    game = start("""
        rule 1 "Play"
          question procedure play
            repeat
              choose spins: int default 50
              let done = 0
              repeat
                set done = done + 1
                if done >= spins
                  break
        """)
    assert game.play(100) == {"played": 100, "stopped": "limit"}
    assert game.act(1000).errors[0]["name"] == "too-many-steps"


def seen_by(game, side):
    return [game.view(side), [each.to_json(trace=True) for each in game.log(side=side)]]


def test_a_side_cannot_tell_apart_games_that_differ_only_in_secrets(march):
    games = [Game.start(march, "border", seed=seed) for seed in (1, 2)]
    assert seen_by(games[0], "blue") == seen_by(games[1], "blue")
    games[0].act(1)
    games[1].act(5)
    games[1].override({"ambush.red": 2}, "A secret correction")
    for game in games:
        game.act({"army": "red 2 at 2", "to": 3})
        game.play(3)
    assert seen_by(games[0], "blue") == seen_by(games[1], "blue")
    assert seen_by(games[0], "red") != seen_by(games[1], "red")
    view, log = seen_by(games[0], "blue")
    assert (view["facts"]["ambush"], view["facts"]["gold"]) == ({"blue": 0}, {"red": 5, "blue": 4})
    assert (view["prompt"]["by"], log[1]["entry"]["value"]) == ("blue", {"army": "red 2 at 2", "to": 3})


def test_a_side_acts_and_undoes_only_for_itself(game):
    assert failure(game.act, None, "blue") == failure(game.undo, 1, "blue") == "out-of-turn"
    assert failure(game.view, "green") == "unknown-side"
    assert "1.2B" in game.act({"army": "red 2 at 2", "to": 4}, "red").forbidden_by
    assert game.undo(side="red") == [{"kind": "choice", "name": "town", "by": "red", "value": 0}]


def test_a_side_is_told_only_the_result_and_the_refusals_that_it_may_know(start):
    game = start("""
        kind Side = red | blue
        fact mines: int = 3 secret to blue
        rule 1 "Play"
          question procedure play: int
            choose depth: int by red
            let dug = depth
            require dug != mines else "It strikes a mine."
            return mines
          after play
            reveal result to blue
        """)
    refused = game.act(3, "red")
    assert (refused.withheld, "mine" in json.dumps(refused.to_json(trace=True))) == (True, False)
    game.act(1, "red")
    assert ("value" in game.view("red"), game.view("blue")["value"]) == (False, 3)


@pytest.mark.parametrize("seed", range(3))
def test_random_play_is_seeded_and_every_change_has_its_rule(march, seed):
    games = [Game.start(march, "border", seed=seed, values={"last_year": 12}) for _ in range(2)]
    armies, ways = Counter(games[0].facts()["armies"]), Counter()

    def follow(ruling):
        ways[ruling.entry.get("name"), ruling.entry["how"]] += 1
        for write in (each for each in ruling.writes if each["fact"] == "armies"):
            assert write["rule"] in ("1.2", "1.3", "1.5")
            armies.update(write.get("added", ()))
            armies.subtract(write.get("removed", ()))
        assert armies == Counter(games[0].facts()["armies"])

    assert games[0].play(by="random", each=follow, invariants=["gold[red] >= 0"])["stopped"] == "over"
    assert ways["order", "random"] > 10
    games[1].play(7, "random")
    games[1].play(by="random")
    assert games[0].view() == games[1].view()


def test_play_stops_at_a_condition_or_a_broken_invariant(game):
    assert game.play(by="dice") == {"played": 0, "stopped": "choice"}
    assert (game.play(until="year == 2")["stopped"], game.value("year * 10")) == ("until", 20)
    report = game.play(invariants=["gold[blue] < 6"])
    assert (report["stopped"], report["ruling"].changes[0]["after"]) == ("invariant", 6)
    assert [failure(game.play, until=each) for each in ("yaer == 2", "year", "weather == foul")] == [
        "unknown-name",
        "type-mismatch",
        "no-value",
    ]


@pytest.mark.parametrize(
    ("body", "stopped"),
    [
        ("choose n: int default 0\n      require n < 0 and n > 0", "dead_end"),
        ("choose n: int from 0 to 9 default 0\n      require n == 7", "over"),
        ("choose n: int default 1\n    let x = 1 / (n - n)", "error"),
        ("roll n = d6\n    let x = torn", "conflict"),
    ],
)
def test_random_play_reports_what_it_runs_into(start, body, stopped):
    rivals = 'rule 2 "A"\n  term torn: int = 0\n  define torn = 1\nrule 3 "B"\n  define torn = 2 when 1 > 0\n'
    game = start(
        f'rule 1 "Play"\n  question procedure play\n    {body}\n{rivals}'.replace("= 1\nrule", "= 1 when 2 > 0\nrule")
    )
    report = game.play(by="random")
    assert (report["stopped"], report["played"]) == (stopped, int(stopped == "over"))


@pytest.mark.parametrize("name", ["pearl-harbor", "coral-sea", "midway", "leyte-gulf"])
def test_a_shipped_battle_ends_as_ask_ends_it_on_the_same_inputs(name):
    book = load("rising-sun")
    game = Game.start(book, name, seed=2)
    assert game.play(by="random")["stopped"] == "over"
    entries = [each.entry for each in game.log()]
    given = {kind: [each["value"] for each in entries if each["kind"] == kind] for kind in ("roll", "choice", "draw")}
    situation = game._history.head["situation"] | {"draws": given["draw"]}
    dice = [face for faces in given["roll"] for face in faces]
    assert book.ask("battle_scenario", situation, dice=dice, choices=given["choice"]).value == game.view()["value"]


def test_on_a_map_hexes_go_by_any_name_and_random_orders_find_their_way(make_book):
    book = make_book("""
        kind Ground
          rough: bool = false
        kind Border
          river: bool = false
        kind Scout written "{serial} at {hex}"
          serial: int
          hex: hex
        kind Order
          scout: Scout
          hex: hex
        map
          hex: Ground
          hexside: Border
        fact scouts: bag of Scout = []
        rule 1 "Play"
          question procedure play
            repeat
              choose order: optional Order default none
                require order == none or (order.scout in scouts and adjacent(order.scout.hex, order.hex))
              if order != none
                set scouts = scouts - [order.scout] + [order.scout with {hex: order.hex}]
        """)
    board = {"hexes": {"A1..T20": {"rough": False}, "C3": {"name": "Home"}}}
    game = Game.start(load(book), {"map": board, "scouts": ["1 at J9"]}, question="play", seed=1)
    game.override({"scouts[0].hex": "home"}, "Recalled")
    assert game.facts()["scouts"] == ["1 at C3"]
    game.play(40, "random")
    assert sum(bool(each.changes) for each in game.log(40)) > 20


def test_play_gives_fixed_answers_by_name(game):
    game.play(by="random", answers={"Size": 0, "weather": "foul"})
    assert {each.entry["value"] for each in game.log() if each.entry.get("name") == "size"} == {0}


def test_a_side_sees_what_is_done_openly_but_not_the_secrets_behind_it():
    game = Game.start(load(MARCH.parent / "blind"), {}, question="raid", seed=1)
    for value in (2, 777, ..., 2):
        game.act(value)
    ruling = game.act(5, "blue")
    assert ("1.2" in ruling.fired, "1.3" in ruling.fired, ruling.revealed[0]["value"]) == (True, False, 10)
    assert "77" not in json.dumps(seen_by(game, "blue"))


def test_show_gives_one_line_of_help_and_repeats_what_was_last_told(make_book, cli, tmp_path):
    book = make_book("""
        kind Land = field | wall
        kind Ground written "{land}"
          land: Land
        map
          hex: Ground
        kind Order written "{goal}"
          goal: hex
          via: Land = field
        rule 1 "Play"
          question procedure play(start: hex)
            reveal start
            choose order: Order default Order(start)
        """)
    situation, file = tmp_path / "start.yaml", tmp_path / "game.json"
    situation.write_text("map: {hexes: {A1: field, A2: {land: wall, name: Gate}}}\nstart: A2\n")
    assert cli("game", "start", situation, file, "--book", book, "--question", "play").err == ""
    lines = [line.split(maxsplit=1) for line in cli("game", "show", file).out.splitlines() if line.startswith(" ")]
    assert dict(lines) == {
        "At:": "play (1)",
        "Told:": "start: Gate",
        "Type:": "Order",
        "Written:": "`{goal}`, or a map of goal, via",
        "Default:": "Gate",
    }
    assert "Land: one of field, wall" in cli("game", "show", file, "--forms").out
