"""`show` and `search`."""

import pytest

DRILL = """
fact wet: bool = false
fact drilled: int = 0
rule 1.1 "Drill"
  question procedure drill
    step march "March"
      roll pace = d6
    step rest
      set drilled = drilled + 1
rule 1.2
  move drill.rest before drill.march
rule 1.3
  skip drill.march when wet
rule 1.4
  after drill.rest
    step count "Count heads" manual
"""


def test_steps_come_in_their_effective_order_with_the_rule_that_put_each_there(cli, make_book):
    rule = cli("show", "drill", "--book", make_book(DRILL), "--json").json
    assert [(each["kind"], each["rule"], each.get("name")) for each in rule["procedures"]["drill"]] == [
        ("move", "1.2", None),
        ("step", "1.1", "rest"),
        ("after", "1.4", None),
        ("skip", "1.3", None),
        ("step", "1.1", "march"),
    ]


def test_facts_count_for_the_rule_whose_statement_touches_them(cli, make_book):
    book = make_book(DRILL)
    facts = [
        (rule["reads"], rule["sets"])
        for id in ("1.1", "1.3")
        for rule in [cli("show", id, "--book", book, "--json").json]
    ]
    assert facts == [(["drilled"], ["drilled"]), (["wet"], [])]


def test_history_runs_by_date_and_takes_in_clauses_and_layers_that_are_not_selected(cli):
    history = cli("show", "2.3", "--book", "skirmish", "--json").json["history"]
    assert [(each["by"], each["date"], each["in_force"]) for each in history] == [
        ("Q1", "1996", False),
        ("Q3", "1998", True),
        ("veterans", None, False),
    ]


def test_a_rewritten_rule_shows_its_redline(cli):
    assert "[-floor-]{+ceil+}" in cli("show", "2.4", "--book", "skirmish", "--layers", "veterans").out


@pytest.mark.parametrize(
    ("words", "first"),
    [
        (["CAVALRY", "towns"], "2.31"),
        (["plundering"], "2.61"),
        (["plündér"], "2.61"),
        (["2.61"], "2.61"),
        (["unreadable"], "Q2"),
    ],
)
def test_search_puts_the_best_match_first(cli, words, first):
    assert cli("search", *words, "--book", "skirmish", "--json").json["results"][0]["id"] == first


@pytest.mark.parametrize("words", [["cavalry", "plunder"], ["(["]])
def test_search_needs_every_word(cli, words):
    assert cli("search", *words, "--book", "skirmish").out == "No rule has all of these words.\n"
