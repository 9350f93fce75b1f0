"""`--as SIDE`: nothing in a side's view may depend on what is hidden from it."""

import json
from pathlib import Path

import pytest

from rulewright.interpreter import load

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
