"""Editions: dates, clashes and references that go stale."""

import pytest

from rulewright.interpreter import RulewrightError, load

RULES = """
    rule 1.1 "Storming"
      term target: int = 4
      clause A
        limit target at most 6
      table bonus(die: int): int
        | die | bonus |
        | 1-5 | 0     |
        | 6   | ?     |
      question procedure storm: bool
        step throw
          roll die = d6
        return die >= target
    """
JUNE = """
    layer errata "Errata" errata
    ruling E1 on 1.1 dated 2020-06-01 changes
      says "The target is 5."
      define target = 5
    """
FILL = "fill bonus\n  | die | bonus |\n  | 6 | {} |\n"
INSTEAD = "rule H{0}\n  instead of storm.throw\n    let die = {0}\n"


@pytest.mark.parametrize(
    ("date", "in_force"),
    [
        ("2019", False),
        ("2020-05", False),
        ("2020-05-31", False),
        ("2020-06-01", True),
        ("2020-06", True),
        ("2020", True),
    ],
)
def test_docs_odds_and_trace_agree_on_every_day(cli, make_book, tmp_path, date, in_force):
    folder, layers = make_book(RULES, {"errata": JUNE}), f"errata@{date}"
    book = load(folder, layers)
    cli("docs", "--book", folder, "--layers", layers, "--out", tmp_path / "site")
    answer = book.ask("storm", dice=[4])
    assert book.odds("storm").outcomes[1] == {"value": True, "probability": "1/3" if in_force else "1/2"}
    assert (answer.value, "E1" in answer.fired, "E1" in str(answer.trace)) == (not in_force, in_force, in_force)
    assert ("The target is 5." in (tmp_path / "site" / "section-rules.html").read_text("utf-8")) == in_force


def test_undated_ruling_counts_from_its_collections_date(make_book):
    errata = 'layer errata "Errata" errata dated 1999\nruling E1 changes\n  define target = 5'
    book = make_book(RULES, {"errata": errata})
    assert [load(book, f"errata@{year}").ask("storm", dice=[4]).value for year in (1998, 1999)] == [True, False]


@pytest.mark.parametrize("order", ["one,other", "other,one"])
@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("replace 1.1A\n  limit target at most 12", "repeal 1.1A"),
        ("replace 1.1A\n  limit target at most 12", "replace 1.1A\n  limit target at most 3"),
        ("replace 1.1A\n  limit target at most 12", "replace 1.1\n  term target: int = 2"),
        (FILL.format(1), FILL.format(2)),
        (INSTEAD.format(1), INSTEAD.format(2)),
    ],
    ids=["replace and repeal", "clause", "clause and its rule", "cell", "step"],
)
def test_layers_that_change_one_piece_clash_unless_one_builds_on_the_other(make_book, one, other, order):
    with pytest.raises(RulewrightError) as raised:
        load(make_book(RULES, {"one": one, "other": other}), order)
    (clash,) = raised.value.diagnostics
    assert clash.name == "layer-clash"
    assert "`one`" in clash.message
    assert "`other`" in clash.message
    building = 'layer other "Other" house builds on one\n' + other
    assert load(make_book(RULES, {"one": one, "other": building}), order).layers == order.split(",")


@pytest.mark.parametrize("same", ["repeal 1.1A", FILL.format(1)])
def test_layers_that_agree_do_not_clash(make_book, same):
    assert load(make_book(RULES, {"one": same, "other": same}), "one,other").ask("storm", dice=[4]).value is True


@pytest.mark.parametrize(("year", "stale"), [(2023, []), (2024, ["8.3"])])
def test_dangling_reference_is_always_reported_and_a_stale_one_from_its_date(cli, make_book, year, stale):
    rules = 'rule 5.4\n  says "See 8.3 and 8.9."\n  prose pointer\nrule 8.3\n  prose commentary'
    errata = 'layer errata "Errata" errata\nruling E1 dated 2024 changes\n  repeal 8.3'
    found = cli("check", "--book", make_book(rules, {"errata": errata}), "--layers", f"errata@{year}", "--json").json
    assert [each["message"].partition(" Did")[0] for each in found["errors"]] == ["There is no rule 8.9."]
    assert [each["message"].split()[0] for each in found["warnings"]] == stale


def test_check_says_what_a_repeal_breaks(cli, make_book):
    book = make_book(RULES + "\n    rule 1.2\n      add 1 to target", {"bare": "repeal 1.1"})
    (error,) = cli("check", "--book", book, "--layers", "bare", "--json").json["errors"]
    assert (error["name"], error["rule"]) == ("unknown-name", "1.2")


def test_a_ruling_cannot_supersede_one_of_another_layer(make_book, cli):
    layers = {"errata": "ruling Q1 dated 1995 confirms", "club": "ruling Q2 dated 2000 confirms supersedes Q1"}
    book = make_book("rule 1.1\n  question term one: int = 1", layers, manifest="rulings: [Q1]")
    errors = cli("check", "--book", book, "--layers", "errata,club", "--json").json["errors"]
    assert [each["message"] for each in errors] == ["This layer has no other ruling Q1 to supersede."]
