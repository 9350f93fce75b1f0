"""`check` finds conflicts, dead rules, and layers that do not suit each other."""

from textwrap import indent

import pytest

from rulewright.interpreter import load

BASE = """
kind Season = spring | summer | winter
kind Unit
  factors: int from 1 to 9
  leader: optional Season = none
fact season: Season
fact gold: int = 0
rule 1.1
  question term cost(unit: Unit, hex: int, share: number): int = 1
  question action march(units: list of Unit)
  question procedure raid(hex: int): int
    step loot
      roll die = d6
    return die
"""


def book_of(make_book, *statements, **layers):
    rules = "".join(f"rule 2.{number}\n{indent(text, '  ')}\n" for number, text in enumerate(statements, 1))
    return make_book(BASE + rules, layers)


def found(cli, book, *flags, level="warnings"):
    result = cli("check", "--book", book, "--json", *flags).json
    assert result["errors"] == []
    return result[level]


@pytest.mark.parametrize(
    "pair",
    [
        (
            "define cost = 2 when hex == 40404 and season == winter",
            "define cost = 3 when unit.factors == 7 and gold > 900",
        ),
        ("define cost = hex", "define cost = min(hex, 77777)"),
        ("limit cost at least hex when season == spring", "limit cost at most 50000 when gold == 12"),
        ("after raid.loot when die == 6\n  set gold = 1", "after raid.loot when hex == 1812\n  set gold = 2"),
        ("instead of raid.loot when hex > 7000\n  let die = 1", "instead of raid.loot when gold == -5\n  let die = 2"),
    ],
)
def test_conflict_comes_with_a_situation(cli, make_book, pair):
    book = book_of(make_book, *pair)
    (warning,) = found(cli, book)
    witness = warning["witness"]
    answer = load(book).ask(witness["question"], witness["situation"])
    assert (warning["name"], answer.status, answer.between) == ("possible-conflict", "conflict", ["2.1", "2.2"])
    assert found(cli, book, "--effort", "0") == []


@pytest.mark.parametrize(
    "statements",
    [
        ("define cost = 2 when hex > 5", "define cost = 3 when hex <= 5"),
        ("define cost = 2 when hex mod 2 == 0", "define cost = 3 when hex mod 4 == 1"),
        ("define cost = 2 when hex > 5", "define cost = 2 when season == winter"),
        ("define cost = 2 when hex > 5", "define cost = 3 when season == winter overrides 2.1"),
        ("define cost = 2 when hex > 5", "define cost = normal + 1 overrides 2.1"),
        ("add 1 to cost when share > 3 and share < 4",),
        ("add 1 to cost when unit.leader != spring and unit.leader != summer and unit.leader != winter",),
        ("add 1 to cost when hex > 5", "except 2.1 in cost", "except 2.2 in cost when season == winter"),
        ("term big(n: int from 1 to 9): int = 0\nadd 1 to big when n > 9", "add big(hex) to cost"),
        ("add 1 to cost when unit.factors > 9", "question term twice(u: Unit): int = cost(u with {factors: 18}, 0, 0)"),
    ],
)
def test_sound_rules_get_no_warning(cli, make_book, briefly, statements):
    assert found(cli, book_of(make_book, *statements)) == []


@pytest.mark.parametrize(
    "statements",
    [
        ("add 1 to cost when hex > 5 and season == winter and hex < 3",),
        ("add 1 to cost when hex > 3 and hex < 4",),
        ("add 1 to cost when season == winter and season in [spring, summer]",),
        ("add 1 to cost when season != winter and not (season == spring or season == summer)",),
        ("add 1 to cost when unit.factors >= 10",),
        ("add 1 to cost when hex > gold and gold >= hex",),
        ("forbid march for unit in units when unit.factors == 0",),
        ("forbid march when any(unit.factors > 9 for unit in units) or count(units) < 0",),
        ("after raid.loot when die == 7\n  set gold = 1",),
        ("add 1 to cost when hex > 5", "except 2.1 in cost"),
        ("add 1 to cost when hex > 5", "except 2.1 in cost when hex > 2"),
        ("define cost = 2 when hex > 5", "define cost = 3 overrides 2.1"),
        ("except 2.2 in cost when season == spring", "add 1 to cost when season == winter"),
    ],
)
def test_rule_that_can_never_fire(cli, make_book, statements):
    assert [(each["name"], each["rule"]) for each in found(cli, book_of(make_book, *statements))] == [
        ("dead-rule", "2.1")
    ]


def test_term_that_no_question_reaches(cli, make_book):
    book = book_of(make_book, "term idle: int = 1", "term spare: int = 2", extra="rule H1\n  add spare to cost")
    assert [(each["name"], each["rule"]) for each in found(cli, book)] == [("unreached-rule", "2.1")]


def test_what_a_layer_ends_on_purpose_is_a_note(cli, make_book):
    book = book_of(make_book, "add 1 to cost", free="rule H1\n  except 2.1 in cost")
    assert found(cli, book) == []
    assert [(each["name"], each["rule"]) for each in found(cli, book, level="notes")] == [("dead-rule", "2.1")]


@pytest.mark.parametrize(
    ("double", "free"),
    [
        ("replace 2.1\n  limit cost at most 8", "repeal 2.1"),
        ("rule H1\n  except 2.1 in cost\n  limit cost at most 8", "repeal 2.1"),
        ("rule H1\n  add 1 to cost", "rule H1\n  add 2 to cost"),
    ],
)
def test_options_collide_though_neither_is_selected(cli, make_book, double, free):
    book = book_of(make_book, "limit cost at most 4", double=double, free=free, mild="rule H9\n  add 1 to cost")
    (warning,) = found(cli, book)
    assert warning["name"] == "layer-clash"
    assert ["double" in warning["message"], "free" in warning["message"], "mild" in warning["message"]] == [
        True,
        True,
        False,
    ]
    assert found(cli, book, "--layers", "double,mild") == []


def test_two_layers_that_conflict_only_together(cli, make_book):
    book = book_of(make_book, dear="rule H1\n  define cost = 2 when hex == 900", free="rule H2\n  define cost = 0")
    (warning,) = found(cli, book)
    assert (warning["witness"]["between"], warning["witness"]["layers"]) == (["H1", "H2"], ["dear", "free"])


ERRATA = """
layer errata "Errata" errata
ruling Q1 on 2.1 dated 2020-06-01 changes
  except 2.1 in cost when hex > 5
ruling Q2 on 2.1 dated 2023 confirms
  says "As printed."
"""


@pytest.mark.parametrize(
    ("header", "is_stale"),
    [
        ("", True),
        ("builds on errata", False),
        ("dated 2020-05-31", True),
        ("dated 2020-05-31 builds on errata", True),
        ("dated 2020-06-01", False),
    ],
)
def test_house_rule_whose_target_an_erratum_has_since_changed(cli, make_book, header, is_stale):
    mine = f'layer mine "Mine" house {header}\nrule H1\n  except 2.1 in cost when season == winter'
    warnings = found(cli, book_of(make_book, "add 1 to cost", errata=ERRATA, mine=mine))
    assert [(each["name"], "Q1 (2020-06-01)" in each["message"]) for each in warnings] == [
        ("stale-target", True)
    ] * is_stale
