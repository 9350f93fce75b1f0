"""The commands that describe and check a book."""

import pytest
from jsonschema import Draft202012Validator

LISTED = """
    sections:
      - {id: 1, title: Play, rules: [1.9, 1.10, 1.11, 1.12, 1.13]}
    aliases: {1.8: 1.9}
    rulings: [Q1]
    """
EVERY_STATE = """
    rule 1.10
      restates 1.8
    rule 1.9
      question term reach: int = 3
      example "right"
        expect reach == 3
    rule 1.11
      procedure seat
        step agree manual
      example "wrong"
        expect reach == 4
    rule 1.12
      prose etiquette
    """


@pytest.mark.parametrize(
    "words",
    [
        ["questions"],
        ["show", "2.3"],
        ["check"],
        ["test"],
        ["coverage"],
        ["ask", "odds", "ford"],
        ["odds", "odds", "ford"],
    ],
    ids=lambda words: words[0],
)
def test_json_names_the_edition(cli, words):
    outcome = cli(*words, "--book", "skirmish", "--layers", "errata@1996,veterans", "--json")
    assert (outcome.code, outcome.json["book"], outcome.json["layers"]) == (0, "skirmish", ["errata@1996", "veterans"])


def test_help_lists_the_commands(cli):
    code, out, _ = cli("--help")
    assert code == 0
    assert {"ask", "odds", "show", "questions", "schema", "check", "test", "coverage", "diff", "docs"} <= set(
        out.split()
    )


def test_questions_in_book_order(cli):
    listed = cli("questions", "--book", "skirmish", "--json").json
    assert [each["name"] for each in listed["questions"]] == ["price", "assault", "defense", "odds", "fight"]
    assert "ford" in listed["situations"]
    assert "fight(battle: Battle) → Result\n  2.6 Fighting" in cli("questions", "--book", "skirmish").out


def test_show_links_both_ways(cli):
    rule = cli("show", "2.3", "--book", "skirmish", "--json").json
    assert (rule["used_by"], rule["cited_by"]) == (["2.2"], ["2.2"])
    assert [(each["id"], each["cited_by"], each["rulings"]) for each in rule["pieces"]] == [
        ("2.3A", ["2.31"], []),
        ("2.3B", ["Q1", "Q3"], ["Q1", "Q3"]),
        ("2.3C", [], []),
    ]


@pytest.mark.parametrize(
    ("written", "id"), [("1.2", "1.2"), ("1.20", "1.20"), ("2.3b", "2.3B"), ("fight", "2.6"), ("q1", "Q1")]
)
def test_show_finds(cli, written, id):
    assert cli("show", written, "--book", "skirmish").out.split()[0] == id


def test_show_a_repealed_clause(cli):
    out = cli("show", "2.1B", "--book", "skirmish", "--layers", "veterans").out
    assert out.startswith("2.1B [repealed, veterans]\n  Swamps may be attacked all year.")


def test_misnumbered_rule_answers_to_its_intended_number(cli, make_book):
    rule = cli("show", "1.8", "--book", make_book(EVERY_STATE, manifest=LISTED), "--json").json
    assert (rule["id"], rule["restated_by"]) == ("1.9", ["1.10"])


def test_coverage_follows_the_manifest(cli, make_book):
    book = make_book(EVERY_STATE, manifest=LISTED)
    coverage = cli("coverage", "--book", book, "--json").json
    states = {"1.9": "executable", "1.10": "restates", "1.11": "manual", "1.12": "prose", "1.13": "missing"}
    assert [(each["id"], each["state"]) for each in coverage["rules"]] == list(states.items())
    assert coverage["rulings"] == [{"id": "Q1", "state": "missing"}]
    assert [tuple(line.split()) for line in cli("coverage", "1", "--book", book).out.splitlines()[2:]] == [
        *states.items()
    ]


def test_a_rule_may_have_the_id_of_its_section(cli, make_book):
    rules = 'section A "Appendix"\nrule A "All of it" unnumbered\n  prose commentary\n'
    book = make_book(rules, manifest="sections: [{id: A, title: Appendix}]")
    assert cli("coverage", "--book", book, "--json").json["rules"] == [{"id": "A", "state": "prose", "section": "A"}]


def test_failed_example_exits_1(cli, make_book):
    book = make_book(EVERY_STATE, manifest=LISTED)
    outcome = cli("test", "--book", book, "--json")
    assert (outcome.code, outcome.json["passed"], outcome.json["failed"]) == (1, 1, 1)
    assert cli("test", "1.9", "--book", book)[:2] == (0, "1 example: 1 passed, 0 failed\n")


@pytest.mark.parametrize(
    "wrong",
    [
        "play == 2",
        "play == forbidden",
        "play == conflict",
        "play == error",
        "play needs roll:die",
        "chance(play == 1) == 1/2",
        "not fired 1.1",
        "fired 1.2",
        "steps last, first",
        "1 / (play - 1) == 0",
    ],
)
def test_every_kind_of_expectation_can_fail(cli, make_book, wrong):
    book = make_book(f"""
        rule 1.1
          procedure play: int
            step first manual
            step last
              return 1
          example "wrong"
            expect play == 1
            expect {wrong}
        rule 1.2
          skip play.first when false
        """)
    (example,) = cli("test", "--book", book, "--json").json["examples"]
    assert [(each["name"], each["line"]) for each in example["failures"]] == [("failed-example", 8)]


@pytest.mark.parametrize(("command", "code"), [(["check"], 1), (["test"], 1), (["ask", "reach"], 2), (["docs"], 2)])
def test_book_with_an_error(cli, make_book, command, code):
    outcome = cli(*command, "--book", make_book("rule 1.1\n  question term reach: int = far"), "--json")
    assert (outcome.code, outcome.json["status"], outcome.json["errors"][0]["name"]) == (code, "error", "unknown-name")


def test_check_warns_of_a_shipped_situation_that_fits_nothing(cli, make_book):
    book = make_book("rule 1.1\n  question term reach(size: int): int = size", situations={"old": "sise: 3"})
    outcome = cli("check", "--book", book, "--json")
    assert (outcome.code, [each["suggestion"] for each in outcome.json["warnings"]]) == (0, ["size"])


def test_schema_of_a_question(cli):
    generated = cli("schema", "price", "--book", "skirmish").json
    Draft202012Validator.check_schema(generated)
    fits = Draft202012Validator(generated).is_valid
    assert fits({"unit": "2 guns", "season": "fall", "dice": [1]})
    assert not any(map(fits, [{"unit": "2 tanks"}, {"unit": {"factors": 10}}, {"season": "wet"}, {"battle": {}}]))


def test_test_takes_a_section_by_any_id_and_says_which_names_have_no_example(cli, make_book):
    book = make_book('section IV "Variants"\nrule V1\n  term one: int = 1\n  example "one"\n    expect one == 1\n')
    code, out, error = cli("test", "IV", "9", "--book", book)
    assert (code, out) == (0, "1 example: 1 passed, 0 failed\n")
    assert "warning: No example stands under 9." in error
    assert cli("test", "9", "--book", book)[0] == 2
