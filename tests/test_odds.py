"""Exact odds."""

import json

import pytest

from rulewright.grammar.schemas import violations
from rulewright.interpreter import load

HOPELESS = {"battle": {"attackers": ["1 infantry"], "defenders": ["2 infantry"]}}
TRENCH = """
    rule 1.1 "Storming"
      term modifier(trench: bool, empty_fort: bool): int = 0
      question procedure storm(trench: bool, empty_fort: bool): bool
        roll die = d6
        return die + modifier(trench, empty_fort) >= 4
    rule 1.2 "Trenches"
      add -1 to modifier when trench
    rule 1.3 "Empty forts"
      except 1.2 in modifier when empty_fort
    """


def chances(odds):
    assert [each.message for each in violations(odds, "answer")] == []
    return {each["value"]: each["probability"] for each in odds["outcomes"]}


def test_loop_is_solved_under_the_default_policy(cli):
    code, out, _ = cli("odds", "fight", "ford", "--book", "skirmish", "--json")
    odds = json.loads(out)
    assert (code, chances(odds), odds["unknown"]) == (0, {"repulsed": "2/3", "taken": "1/3"}, "0")
    assert odds["policy"] == [{"choice": "again", "rule": "2.6", "policy": "true", "source": "default"}]


@pytest.mark.parametrize(
    ("choices", "expected"),
    [
        ("again=no", {"repulsed": "1/3", "stalled": "1/2", "taken": "1/6"}),
        ("yes,no", {"repulsed": "1/2", "stalled": "1/4", "taken": "1/4"}),
    ],
)
def test_given_choices_replace_the_default(cli, choices, expected):
    assert chances(cli("odds", "fight", "ford", "--book", "skirmish", "--json", "--choices", choices).json) == expected


def test_terminal_shows_percentages_and_fractions(cli):
    lines = [line.split()[-3:] for line in cli("odds", "fight", "ford", "--book", "skirmish").out.splitlines()]
    assert ["66.7%", "2/3", "repulsed"] in lines
    assert ["33.3%", "1/3", "taken"] in lines


def test_unknown_cell_has_its_own_chance():
    odds = load("skirmish", "printed").odds("fight", HOPELESS).to_json()
    assert (chances(odds), odds["unknown"]) == ({"repulsed": "5/6"}, "1/6")
    assert odds["unknown_cells"] == [{"cell": "results[6,0]", "probability": "1/6"}]


def test_filled_cell_leaves_nothing_unknown():
    assert chances(load("skirmish").odds("fight", HOPELESS).to_json()) == {"repulsed": "1"}


def test_term_is_certain():
    assert chances(load("skirmish").odds("defense", "ford").to_json()) == {6: "1"}


@pytest.mark.parametrize(("season", "code"), [("spring", 1), ("", 3), ("sumer", 2)])
def test_odds_stop_as_asking_does(cli, season, code):
    words = ["fight", "ford", "--book", "skirmish", "--set", "battle.terrain=swamp", "--set", f"season={season}"]
    odds, asked = cli("odds", *words, "--json"), cli("ask", *words, "--json")
    assert (odds.code, odds.json) == (code, asked.json)


def test_batch(cli, tmp_path):
    (tmp_path / "many.jsonl").write_text(f"{json.dumps(HOPELESS)}\nnonsense\n")
    code, out, _ = cli("odds", "fight", tmp_path / "many.jsonl", "--book", "skirmish")
    good, bad = map(json.loads, out.splitlines())
    assert (code, chances(good), bad["status"]) == (2, {"repulsed": "1"}, "error")


@pytest.mark.parametrize(("empty_fort", "chance", "winning"), [(False, "1/3", [5, 6]), (True, "1/2", [4, 5, 6])])
def test_preview_and_play_agree(make_book, empty_fort, chance, winning):
    book, situation = load(make_book(TRENCH)), {"trench": True, "empty_fort": empty_fort}
    assert chances(book.odds("storm", situation).to_json())[True] == chance
    assert [face for face in range(1, 7) if book.ask("storm", situation, dice=[face]).value] == winning


def test_trace_says_which_rule_cancelled_which(cli, make_book):
    words = ["--set", "trench=yes", "--set", "empty_fort=yes", "--dice", "4", "--book", make_book(TRENCH)]
    assert "1.2 Trenches: cancelled by 1.3 Empty forts" in cli("ask", "storm", *words).out


def test_choice_without_a_default_is_needed(make_book):
    book = make_book("rule 1.1\n  question procedure pick: bool\n    choose go: bool\n    return go")
    assert load(book).odds("pick").needs == ["choice:go"]


def test_states_that_hold_absent_input_merge(make_book):
    book = make_book("""
        kind Unit
          size: int
          name: text
        fact weather: int
        rule 1.1
          question procedure wear(units: list of Unit): int
            for each round in 1..30
              roll die = d2
              set units = [unit with {size: max(unit.size - die + 1, 0)} for unit in units]
            return sum(unit.size for unit in units)
        """)
    odds = load(book).odds("wear", {"units": [{"size": 1}]})
    assert chances(odds.to_json()) == {0: f"{2**30 - 1}/{2**30}", 1: f"1/{2**30}"}
