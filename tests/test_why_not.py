"""`ask --why-not RULE`."""

import pytest

from rulewright.grammar.parser import parse
from rulewright.grammar.unparse import unparse
from rulewright.interpreter import load

SWAMP = {"attackers": ["4 infantry"], "defenders": ["2 guns"], "terrain": "swamp", "across_river": True}


def reasons(question, situation, rule, layers=None, **options):
    account = load("skirmish", layers).ask(question, situation, why_not=rule, **options).why_not
    return [(each["rule"], each["cause"], each["message"]) for each in account["reasons"]]


def test_it_names_the_first_false_conjunct_and_the_values_in_it():
    guns_in_the_clear = {"battle": SWAMP | {"terrain": "clear"}}
    assert reasons("defense", guns_in_the_clear, "Q3") == [
        ("Q3", "condition", "`battle.terrain == swamp` is false: battle.terrain is clear.")
    ]


@pytest.mark.parametrize(
    ("question", "situation", "rule", "layers", "cause", "words"),
    [
        ("defense", {"battle": SWAMP}, "2.3B", None, "excepted", "Q3 cancels it"),
        ("defense", {"battle": SWAMP}, "Q1", None, "superseded", "superseded by Q3"),
        ("defense", {"battle": SWAMP}, "2.1B", None, "not-reached", "`assault`, which this answer did not need"),
        ("defense", {"battle": SWAMP}, "2.1B", ["veterans"], "repealed", "repealed"),
        ("defense", {"battle": SWAMP}, "1.1", None, "prose", "nothing to run"),
        ("assault", {"battle": SWAMP}, "2.1B", None, "needs", "needs season"),
    ],
)
def test_each_cause(question, situation, rule, layers, cause, words):
    ((_, found, message),) = reasons(question, situation, rule, layers)
    assert (found, words in message) == (cause, True)


def test_an_overridden_definition_and_a_slack_limit(make_book):
    rules = """
    rule 1.1
      question term price: int = 1
    rule 1.2
      define price = 2
    rule 1.3
      define price = 3 overrides 1.2
    rule 1.4
      limit price at most 9
    """
    book = load(make_book(rules))
    found = [book.ask("price", why_not=rule).why_not["reasons"][0] for rule in ("1.2", "1.4")]
    assert [(each["cause"], each.get("by")) for each in found] == [("overridden", ["1.3"]), ("no-effect", None)]


def test_a_hook_that_did_nothing():
    assert [cause for _, cause, _ in reasons("fight", "ford", "2.61", dice=[1])] == ["no-effect"]


def test_a_rule_that_fired_is_said_to_have_and_the_answer_is_unchanged(cli):
    plain, asked = (
        cli("ask", "defense", "ford", "--book", "skirmish", "--json", *more).json
        for more in ([], ["--why-not", "2.3b"])
    )
    assert asked.pop("why_not") == {"rule": "2.3B", "fired": ["2.3B"], "reasons": []}
    assert asked == plain


def test_it_is_refused_to_a_side_and_for_a_rule_that_does_not_exist():
    book = load("skirmish")
    answers = book.ask("defense", "ford", why_not="2.3A", side="attacker"), book.ask("defense", "ford", why_not="9.9")
    assert [answer.errors[0]["name"] for answer in answers] == ["usage", "unknown-rule"]


@pytest.mark.parametrize(
    "text",
    [
        "(a or b) and not (c and d)",
        "a - (b - c) * -d mod 2 not in 1..n + 1",
        "(if a then b else c).x[1] with {y: 2}",
        'count(u for u in us if u.kind == "a \\"b\\"") > f(x: 1)',
        "[u for u in us for v in u.vs by u.a then -v]",
        "{k: m[k] for k in m} == {1: []} or within p",
    ],
)
def test_a_condition_is_shown_as_it_was_written(text):
    (term,) = parse(f"term t: int = {text}\n", "t.rules").nodes
    assert unparse(term.default) == text
