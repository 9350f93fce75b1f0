"""The Python interface."""

import copy
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest

from rulewright.interpreter import RulewrightError, load

FORD = {
    "battle": {"attackers": ["5 infantry", "3 cavalry"], "defenders": ["1 infantry", "2 guns"], "across_river": True}
}


@pytest.fixture(scope="module")
def skirmish():
    return load("skirmish")


def test_answer(skirmish):
    answer = skirmish.ask("defense", FORD)
    assert (answer.status, answer.value, answer.fired) == ("answered", 6, ["2.2", "2.3", "2.3B"])
    assert [(node["rule"], node["value"], node["working"]) for node in answer.trace] == [("2.2", 6, "1 × 2 + 2 × 2")]


def test_situation_by_name_or_path(skirmish, tmp_path):
    (tmp_path / "fall.yaml").write_text("season: fall\nunit: 2 guns")
    assert skirmish.ask("defense", "ford").value == 6
    assert skirmish.ask("price", tmp_path / "fall.yaml").value == 6


@pytest.mark.parametrize("layers", [["errata", "veterans"], ("errata", "veterans"), "errata, veterans"])
def test_layers(layers):
    book = load("skirmish", layers=layers)
    assert (book.layers, book.ask("odds", FORD).value) == (["errata", "veterans"], 2)


def test_no_layers_is_the_printed_book():
    assert load("skirmish", layers=[]).layers == []


def test_layer_from_elsewhere(tmp_path):
    (tmp_path / "mine.rules").write_text('rule H1 "Mud"\n  add 1 to multiplier\n')
    book = load("skirmish", extra=[tmp_path / "mine.rules"])
    assert (book.layers, book.ask("defense", FORD).value) == (["errata", "mine"], 9)


def test_book_with_errors_raises_them_all(make_book):
    with pytest.raises(RulewrightError) as raised:
        load(make_book("rule 1.1\n  term one: int = x\n  term other: int = y"))
    assert [(each.name, each.place.line) for each in raised.value.diagnostics] == [("unknown-name", n) for n in (2, 3)]


@pytest.mark.parametrize(
    ("question", "situation", "inputs", "name"),
    [
        ("defence", FORD, {}, "unknown-question"),
        ("defense", "nowhere", {}, "unknown-situation"),
        ("defense", [FORD], {}, "bad-value"),
        ("defense", {1: 2}, {}, "unknown-key"),
        ("price", {"unit": {"arm": "guns", "factors": True}}, {}, "bad-value"),
        ("price", {"treasury": float("nan")}, {}, "bad-value"),
        ("price", {"treasury": Fraction(1, 2)}, {}, "bad-value"),
        ("price", {"treasury": 10**5000}, {}, "too-large"),
        ("fight", FORD, {"dice": [True]}, "bad-dice"),
        ("fight", FORD, {"dice": [4], "choices": [None]}, "bad-value"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_an_answer(skirmish, question, situation, inputs, name):
    answer = skirmish.ask(question, situation, **inputs)
    assert (answer.status, [each["name"] for each in answer.errors]) == ("error", [name])


def test_asking_changes_neither_the_situation_nor_the_book(skirmish):
    situation = FORD | {"dice": [4, 6], "choices": [True]}
    kept = copy.deepcopy(situation)
    skirmish.ask("fight", situation).fired.clear()
    answer = skirmish.ask("fight", situation)
    assert (situation, answer.facts, answer.fired[-1]) == (kept, {"treasury": 11}, "2.61")


def test_trace_is_of_the_situation_as_it_was_asked(skirmish):
    situation = copy.deepcopy(FORD) | {"dice": [6]}
    answer = skirmish.ask("fight", situation)
    situation["dice"][0], situation["battle"]["attackers"][:] = 1, []
    assert answer.trace[0]["value"] == "taken"


def test_fact_set_back_to_its_value_has_not_changed(make_book):
    book = make_book("""
        fact gold: int = 1000
        rule 1.1
          question procedure lend
            set gold = gold - 1
            set gold = gold + 1
        """)
    answer = load(book).ask("lend")
    assert (answer.status, answer.value, answer.facts) == ("answered", None, {})


def test_absent_fact_set_to_none_has_changed(make_book):
    book = make_book("fact leader: optional int\nrule 1.1\n  question procedure depose\n    set leader = none")
    assert load(book).ask("depose").facts == {"leader": None}


def test_threads_share_a_book(skirmish):
    with ThreadPoolExecutor(4) as pool:
        values = list(
            pool.map(lambda face: skirmish.ask("fight", FORD, dice=[face], choices=[False]).value, range(1, 7))
        )
    assert values == ["repulsed"] * 2 + ["stalled"] * 3 + ["taken"]


def test_a_books_words_are_never_python(make_book):
    book = make_book(r"""
        rule 1.1 "'''; raise SystemExit #"
          question term __import__(run: int, __class__: int): text = "\" + {run} + \""
        """)
    assert load(book).ask("__import__", {"run": 1, "__class__": 2}).value == '" + {run} + "'
