"""`--as SIDE`: nothing in a side's view may depend on what is hidden from it."""

import json
from pathlib import Path

import pytest

from rulewright.grammar.diagnostics import RulewrightError
from rulewright.interpreter import load
from rulewright.interpreter.games import Game

BLIND = Path(__file__).parent / "books" / "blind"


@pytest.fixture(scope="module")
def book():
    return load(BLIND)


def view(book, side, *choices, tip=41, dice=(5,)):
    return book.ask("raid", {"draws": [[tip]]}, choices=list(choices), dice=list(dice), side=side).to_json()


def test_the_referee_sees_everything(book):
    assert view(book, None, 2, 777, 2)["facts"] == {"troops": {"red": 777}, "spy": 41, "round": 1}


@pytest.mark.parametrize(
    ("one", "other"), [((2, 777, 2), (2, 501, 2)), ((2, 777, 1), (3, 899, 1)), ((2, 777), (1, 601))]
)
def test_games_that_differ_only_in_reds_secrets_look_the_same_to_blue(book, one, other):
    assert view(book, "blue", *one) == view(book, "blue", *other)
    assert view(book, "red", *one) != view(book, "red", *other)


def test_a_secret_draw_is_hidden_from_the_other_side(book):
    assert view(book, "red", 2, 777, 2, tip=41) == view(book, "red", 2, 777, 2, tip=42)


def test_a_side_sees_its_own_secrets_what_is_revealed_and_what_is_done_openly(book):
    answer = view(book, "blue", 2, 777, 2)
    told = [(node["kind"], node["name"], node["value"]) for node in answer["trace"][0]["children"]]
    assert told == [
        ("set", "round", 1),
        ("draw", "tip", [41]),
        ("set", "spy", 41),
        ("reveal", "large", True),
        ("choice", "guess", 2),
        ("roll", "die", 5),
        ("term", "damage", 10),
        ("reveal", "hits", 10),
        ("reveal", "result", 10),
    ]
    assert (answer["value"], answer["facts"], answer["fired"]) == (10, {"spy": 41, "round": 1}, ["1.1", "1.2"])


def test_the_other_sides_prompt_says_only_who_is_awaited(book):
    assert view(book, "blue", 2)["request"] == {
        "kind": "choice",
        "name": "secret",
        "rule": None,
        "by": "red",
        "waiting": True,
    }
    assert view(book, "red", 2)["request"]["default"] == 777


def test_a_side_cannot_tell_which_secret_is_awaited(book):
    assert view(book, "blue") == view(book, "blue", 2)


def test_a_refused_secret_choice_gives_its_reason_to_the_chooser_alone(book):
    assert view(book, "red", 2, 776)["reasons"][0]["reason"] == "The strength must be odd."
    assert "odd" not in json.dumps(view(book, "blue", 2, 776))


@pytest.mark.parametrize(("side", "value"), [("blue", 17), ("red", None)])
def test_the_answer_goes_only_to_whom_it_is_revealed(book, side, value):
    answer = book.ask("scout", dice=[17], side=side)
    assert (answer.value, answer.withheld, "17" in json.dumps(answer.to_json())) == (value, not value, bool(value))


@pytest.mark.parametrize(("side", "value", "fired"), [("red", 61, ["1.3", "1.3.large"]), ("blue", None, [])])
def test_a_term_that_reads_a_secret_fact_is_secret(book, side, value, fired):
    answer = book.ask("entrenchment", {"troops": {"red": 600}}, side=side)
    assert (answer.value, answer.fired) == (value, fired)


def test_a_question_without_secrets_reads_the_same_for_a_side():
    skirmish = load("skirmish")
    whole, seen = (skirmish.ask("defense", "ford", side=side) for side in (None, "Defender"))
    assert (seen.value, seen.fired, seen.trace) == (6, whole.fired, whole.trace)


def test_a_misspelt_side_is_an_error_that_shows_nothing(book):
    answer = book.ask("raid", seed=1, side="bleu")
    assert [each["message"] for each in answer.errors] == [
        "There is no side `bleu`: use `blue` or `red`. Did you mean `blue`?"
    ]
    assert (answer.value, answer.trace, answer.facts, answer.fired) == (None, [], {}, [])


def test_check_shows_a_known_discrepancy_as_a_note(cli):
    code, out, _ = cli("check", "--book", BLIND)
    assert code == 0
    assert "“a right guess” prints 9 for `revealed(hits)`, but 1.2 gives [10]." in out


def test_the_site_shows_a_known_discrepancy_under_the_rule_that_it_breaks(cli, tmp_path):
    cli("docs", "--book", BLIND, "--out", tmp_path)
    rule = (tmp_path / "section-1.html").read_text().split('id="1.2"')[1].split("</section>")[0]
    assert "prints <del>9</del>" in rule
    assert "gives <ins>[10]</ins>" in rule


FOG = """
    kind Side = red | blue
    kind Role played by side_playing = raider | guard
    kind Ship written "{side} {guns} at {port}"
      side: Side
      guns: int
      port: int
    fact ships: bag of Ship = [] seen through ships_seen_by
    fact powder[side: Side]: int = 0 seen through powder_seen_by
    fact fog: set of int = [1]
    fact raiding: Side
    term ships_seen_by(viewer: Side): bag of Ship =
      [ship for ship in ships if ship.side == viewer or ship.port not in fog]
    term powder_seen_by(viewer: Side): map of Side to int = {viewer: powder[viewer]}
    term side_playing(role: Role): Side = if (role == raider) == (raiding == red) then red else blue
    rule 1 "Sail"
      question term broadside: int = sum(ship.guns for ship in ships)
      question term shots: int = powder[blue]
      question procedure shift
        set powder[red] = powder[red] + broadside
        set ships = [ship with {port: ship.port + 1} for ship in ships]
        set fog = [port + 1 for port in fog]
      question procedure play
        choose ready: bool by raider default true
        do shift
        openly
          roll die = d6 by guard
          let total = broadside + die
        choose lift: bool by guard default true
        set fog = []
        choose again: bool
    """


def harbor(guns):
    return {"ships": [f"red {guns} at 1", "red 2 at 5"], "raiding": "red"}


@pytest.fixture
def fog(make_book):
    return load(make_book(FOG))


def test_an_answer_holds_only_the_part_of_a_fact_that_the_side_sees(fog):
    for question in ("broadside", "shift"):
        one, other = (fog.ask(question, harbor(guns), side="blue").to_json() for guns in (77, 88))
        assert one == other
    assert (one["facts"], one["withheld"]) == ({"ships": ["red 2 at 6"], "fog": [2]}, True)
    assert [fog.ask("shots", {"powder": {"red": red, "blue": 2}}, side="blue").value for red in (0, 1)] == [2, None]
    assert fog.ask("broadside", harbor(77), side="red").value == 79
    assert fog.ask("broadside", harbor(77) | {"fog": []}, side="blue").value == 79


def test_a_side_may_ask_for_its_own_view_of_a_fact(make_book):
    book = load(make_book(FOG.replace("term ships_seen_by", "question term ships_seen_by")))
    views = [book.ask("ships_seen_by", harbor(77) | {"viewer": each}, side="blue").value for each in ("blue", "red")]
    assert views == [["red 2 at 5"], None]


def test_a_game_hides_part_of_a_fact_until_it_comes_into_view(fog):
    games = [Game.start(fog, harbor(guns), question="play", seed=1) for guns in (77, 88)]
    for game, guns in zip(games, (55, 66), strict=True):
        game.play(2)
        game.override({"ships": [f"red {guns} at 2", "red 3 at 6"]}, "A recount")
    one, other = (
        [game.view("blue"), [[each.to_json(trace=True), each.writes] for each in game.log(side="blue")]]
        for game in games
    )
    assert one == other
    assert games[0].log(side="blue")[1].changes[0] == {
        "fact": "ships",
        "path": "ships",
        "removed": ["red 2 at 5"],
        "added": ["red 2 at 6"],
        "rules": ["1"],
    }
    assert (games[0].facts("red")["powder"], games[0].facts("blue")["powder"]["red"]) == ({"red": 79, "blue": 0}, 0)
    assert games[0].act(side="blue").changes[0]["added"] == ["red 55 at 2"]


def test_a_view_that_cannot_be_computed_shows_nothing(make_book):
    book = load(
        make_book(FOG.replace("set of int = [1]", "set of int").replace("{viewer: powder[viewer]}", "{raiding: 1}"))
    )
    game = Game.start(book, {"ships": ["red 77 at 1"]}, question="play")
    game.override({"raiding": "red"}, "Forgotten")
    assert "77" not in json.dumps([game.view("blue")["facts"], [each.to_json() for each in game.log(side="blue")]])


@pytest.mark.parametrize(("raider", "guard"), [("red", "blue"), ("blue", "red")])
def test_a_role_is_answered_by_the_side_that_plays_it(fog, raider, guard):
    game = Game.start(fog, harbor(7) | {"raiding": raider}, question="play", seed=1)
    with pytest.raises(RulewrightError, match=f"waits for {raider}"):
        game.act(side=guard)
    assert [game.act(side=side).entry["by"] for side in (raider, guard, guard)] == [raider, guard, guard]
    with pytest.raises(RulewrightError, match="waits for the referee"):
        game.act(True, raider)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("through ships_seen_by", "through broadside", "`broadside` must take a side, and give bag of Ship."),
        ("through ships_seen_by", "through ships_sen_by", "There is no term `ships_sen_by`."),
        ("seen through ships_seen_by", "secret to red seen through ships_seen_by", "but not both"),
        ("by side_playing", "by ships_seen_by", "must take one of the values of Role, and give a side."),
    ],
)
def test_a_term_that_does_not_fit_its_fact_or_kind_is_an_error(make_book, cli, old, new, message):
    code, out, err = cli("check", "--book", make_book(FOG.replace(old, new)))
    assert code and message in out + err
