"""`diff`: renumbering, two folders, odds, and its other formats."""

from fractions import Fraction
from html.parser import HTMLParser

import pytest

from rulewright.interpreter import load
from rulewright.interpreter.odds_shift import compare_odds

EDITION = """
rule 7.1 "Movement"
  says "Units move, but see {march} for roads."
{new}
rule {march} "Roads"
  says "A road doubles the movement of any unit that stays on it."
  question term speed(base: int): int = {speed}
  clause A "Guns gain nothing."
rule {rail} "Rails"
  says "Trains carry four units for {far} hexes."
"""
OLD = EDITION.format(new="", march="7.2", rail="7.3", far="twenty", speed="2 * base")
NEW = {"new": 'rule 7.2 "Rivers"\n  says "Crossing ends a move."', "march": "7.3", "rail": "7.4"}

STORM = """
rule 1.1
  term target(walls: int): int = walls
  question procedure storm(walls: int): bool
    roll die = d6
    return die >= target(walls)
  example "even"
    given
      walls: 4
    expect chance(storm) == 1/2
"""
ERRATA = 'layer errata "Errata" errata\nruling Q1 on 1.1 dated 2020-06-01 changes\n  add 1 to target'


def test_renumbering(cli, make_book):
    old, new = make_book(OLD), make_book(EDITION.format(**NEW, far="twenty", speed="2 * base"))
    diff = cli("diff", old, new, "--json").json
    assert {each["rule"]: each["change"] for each in diff["changes"]} == {
        "7.1": "references updated",
        "7.2": "added",
        "7.3": "moved",
        "7.3A": "moved",
        "7.4": "moved",
    }
    assert (diff["moved"], diff["witnesses"]) == ({"7.2": "7.3", "7.2A": "7.3A", "7.3": "7.4"}, [])
    assert "7.4 Rails: moved from 7.3\n" in cli("diff", old, new).out


def test_rule_that_moved_and_changed(cli, make_book):
    speed = "if base == 5150 then 0 else 2 * base"
    diff = cli("diff", make_book(OLD), make_book(EDITION.format(**NEW, far="thirty", speed=speed)), "--json").json
    edited = {each["from"]: each["edited"] for each in diff["changes"] if each["change"] == "moved"}
    assert edited == {"7.2": True, "7.2A": False, "7.3": True}
    assert [(each["rule"], each["situation"]) for each in diff["witnesses"]] == [("7.3", {"base": 5150})]


def test_reference_that_does_not_follow_a_move_is_an_edit(cli, make_book):
    diff = cli("diff", make_book(OLD), make_book(OLD.replace("see 7.2", "see 7.3")), "--json").json
    assert [(each["rule"], each["change"]) for each in diff["changes"]] == [("7.1", "rewritten")]


def test_folder_with_layers_and_a_ruling_that_was_edited(cli, make_book):
    old, new = (make_book(STORM, {"errata": ERRATA.replace("add 1", each)}) for each in ("add 1", "add 2"))
    diff = cli("diff", f"{old}:errata", f"{new}:errata", "--json").json
    assert [(each["rule"], each["change"]) for each in diff["changes"]] == [("Q1", "rewritten")]
    assert {each["by"] for each in diff["witnesses"]} == {"Q1"}


@pytest.mark.parametrize(("date", "chance"), [("2020-05-31", "1/2"), ("2020-06-01", "1/3")])
def test_odds_follow_an_erratum_from_its_date(cli, make_book, date, chance):
    book, layers = make_book(STORM, {"errata": ERRATA}), f"errata@{date}"
    diff = cli("diff", "printed", layers, "--book", book, "--odds", "storm", "--set", "walls=4", "--json").json
    win = diff["odds"][0]["points"][0]["outcomes"][1]
    assert (win["value"], win["before"], win["after"]) == (True, "1/2", chance)
    assert Fraction(
        sum(load(book, layers).ask("storm", {"walls": 4}, dice=[face]).value for face in range(1, 7)), 6
    ) == Fraction(chance)
    assert [(each["by"], each["after"]) for each in diff["examples"]] == [(["Q1"], "fails")] * (chance != "1/2")


def test_sweep_gives_the_same_outcomes_at_each_point(make_book):
    book = make_book(STORM, {"errata": ERRATA})
    shift = compare_odds(load(book), load(book, "errata"), "storm", {}, ("walls", [0, 1, 6]))
    assert [[(each["value"], each["change"]) for each in point["outcomes"]] for point in shift["points"]] == [
        [(False, "0"), (True, "0")],
        [(False, "1/6"), (True, "-1/6")],
        [(False, "1/6"), (True, "-1/6")],
    ]


@pytest.mark.parametrize(
    ("flags", "name"),
    [
        (["--sweep", "walls=1..3"], "usage"),
        (["--odds", "storm", "--sweep", "walls"], "usage"),
        (["--odds", "storm", "--sweep", "walls=1..99999"], "usage"),
        (["--odds", "storm", "--sweep", "wall=1..2"], "unknown-key"),
        (["--odds", "strom"], "unknown-question"),
        (["--effort", "-1"], "usage"),
    ],
)
def test_bad_options(cli, make_book, flags, name):
    outcome = cli("diff", "printed", "errata", "--book", make_book(STORM, {"errata": ERRATA}), "--json", *flags)
    assert (outcome.code, outcome.json["errors"][0]["name"]) == (2, name)


def test_markdown_and_html_keep_text_as_text(cli, make_book):
    book = make_book(STORM, {"errata": ERRATA + '\n  asks "<script>x</script> *or* [a](b) | c?"'})
    words = ["diff", "printed", "errata", "--book", book, "--odds", "storm", "--sweep", "walls=4,5", "--format"]
    markdown, html = (cli(*words, each).out for each in ("markdown", "html"))
    assert r"\<script\>x\</script\> \*or\* \[a\](b) \| c?" in markdown
    assert "| 4 | false | 50.0% | 66.7% | +16.7 |" in markdown
    assert "> <ins>add 1 to target</ins>" in markdown
    tags, parser = set(), HTMLParser()
    parser.handle_starttag = lambda tag, _: tags.add(tag)
    parser.feed(html)
    assert tags >= {"ins", "table"}
    assert "script" not in tags
    assert "<td>66.7%</td>" in html


def test_folders_whose_kinds_differ(cli, make_book):
    rules = (
        "kind Rank = {}\nkind Unit\n  rank: Rank\n{}rule 1\n  question term leads(unit: Unit): bool = unit.rank > major"
    )
    old = make_book(rules.format("captain | major | colonel", ""))
    new = make_book(rules.format("captain | colonel | major | general", "  brave: bool = false\n"))
    (witness,) = cli("diff", old, new, "--json").json["witnesses"]
    assert witness["situation"] == {"unit": {"rank": "colonel"}}
