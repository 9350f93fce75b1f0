"""`ask` on the command line. At the ford, 8 factors attack 3 that a river doubles: odds of 1."""

import json
import subprocess
import sys

import pytest

from rulewright.grammar.schemas import violations

HOPELESS = "battle={attackers: [1 infantry], defenders: [2 infantry]}"
RIVALS = """
    layer rivals "Rivals" house
    rule H9 "Dear guns"
      define price = 9 when unit.arm == guns
    """


@pytest.fixture
def ask(cli):
    def run(*words, book="skirmish", stdin=""):
        outcome = cli("ask", *words, "--book", book, "--json", stdin=stdin)
        assert [each.message for each in violations(outcome.json, "answer")] == []
        assert cli("ask", *words, "--book", book, "--trace", "full", stdin=stdin).code == outcome.code
        return outcome.json | {"exit": outcome.code}

    return run


def assert_holds(answer, **expected):
    assert {key: answer.get(key) for key in expected} == expected


def test_answered(ask):
    answer = ask("defense", "ford")
    assert_holds(answer, exit=0, status="answered", value=6, fired=["2.2", "2.3", "2.3B"], warnings=[], facts={})
    assert_holds(answer, book="skirmish", layers=["errata"])


def test_permitted_action_is_true(ask):
    assert_holds(ask("assault", "ford"), exit=0, value=True)


def test_forbidden(ask):
    changes = ["season=spring", "battle.terrain=swamp", "battle.attackers[1].supplied=no"]
    answer = ask("fight", "ford", *(word for change in changes for word in ("--set", change)))
    assert_holds(answer, exit=1, status="forbidden", forbidden_by=["2.1A", "2.1B"], value=None, facts={})


def test_ban_names_each_offender(ask, make_book):
    book = make_book("""
        rule 1.1
          question action board(sizes: list of int)
          forbid board for size in sizes when size > 2 because "Too big."
        """)
    answer = ask("board", "--set", "sizes=[3, 1, 4]", book=book)
    assert [(each["rule"], each["offender"]) for each in answer["reasons"]] == [("1.1", 3), ("1.1", 4)]
    assert {each["reason"] for each in answer["reasons"]} == {"Too big."}


def test_conflict(ask, make_book):
    layer = make_book("", {"rivals": RIVALS}) / "layers" / "rivals.rules"
    answer = ask("price", "--set", "unit=2 guns", "--set", "season=fall", "--with", layer)
    assert_holds(answer, exit=1, status="conflict", between=["1.2", "H9"], layers=["errata", "rivals"])


def test_error_names_its_rule(ask):
    answer = ask("odds", "ford", "--set", "battle.defenders=[]")
    assert_holds(answer, exit=2, status="error")
    assert [(each["name"], each["rule"]) for each in answer["errors"]] == [("division-by-zero", "2.4")]


@pytest.mark.parametrize(
    ("words", "need"),
    [
        (["price", "--set", "unit=2 guns"], "season"),
        (["defense", "--set", "battle={}"], "battle.defenders"),
        (["fight", "ford"], "roll:die"),
        (["fight", "ford", "--defaults"], "roll:die"),
        (["fight", "ford", "--dice", "4"], "choice:again"),
        (["fight", "--set", HOPELESS, "--dice", "6", "--layers", "printed"], "cell:results[6,0]"),
    ],
)
def test_needs(ask, words, need):
    assert_holds(ask(*words), exit=3, status="needs", needs=[need])


@pytest.mark.parametrize(
    "inputs",
    [
        ["--dice", "4,6", "--choices", "yes"],
        ["--dice", "4 6", "--defaults"],
        ["--dice", "die=[4,6]", "--choices", "again=true"],
        ["--set", "dice=[4, 6]", "--set", "choices={again: [yes]}"],
    ],
)
def test_dice_and_choices_in_order_or_by_name(ask, inputs):
    assert_holds(ask("fight", "ford", *inputs), value="taken", facts={"treasury": 11}, dice=[4, 6], warnings=[])


def test_seeded_answer_repeats_and_replays(ask):
    rolled = ask("fight", "ford", "--seed", "7")
    assert rolled == ask("fight", "ford", "--seed", "7")
    replayed = ask("fight", "ford", "--dice", ",".join(map(str, rolled["dice"])), "--defaults")
    assert replayed == rolled


def test_given_dice_come_before_seeded_ones(ask):
    assert_holds(ask("fight", "ford", "--dice", "6", "--seed", "7"), value="taken", dice=[6])


def test_options_may_stand_anywhere(cli):
    assert cli("--json", "--book", "skirmish", "ask", "defense", "--strict", "ford").json["value"] == 6


def test_set_adds_an_item_and_a_later_one_wins(ask):
    changes = ["--set", "battle.defenders[2]=4 cavalry", "--set", "battle.across_river=yes"]
    assert ask("defense", "ford", *changes, "--set", "Battle.Across River=no")["value"] == 7


def test_owner_gives_an_unknown_cell(ask):
    words = ["fight", "--set", HOPELESS, "--dice", "6", "--layers", "printed"]
    assert ask(*words, "--set", "cell:results[6,0]=taken")["value"] == "taken"


def test_owner_cannot_change_a_printed_cell(ask):
    answer = ask("fight", "ford", "--set", "cell:results[6,1]=repulsed")
    assert [each["name"] for each in answer["errors"]] == ["unknown-key"]


def test_reconstructed_cell_warns_and_strict_needs_it(ask, make_book):
    book = make_book("""
        rule 1.1
          question term hits(die: int): int = fire(die)
          table fire(die: int): int
            | die | hits |
            | 1   | 1    |
            | 2   | ~2   |
            reconstructed from "the row above"
        """)
    (warning,) = ask("hits", "--set", "die=2", book=book)["warnings"]
    assert (warning["table"], warning["cell"]) == ("fire", "fire[2]")
    assert ask("hits", "--set", "die=2", "--strict", book=book)["needs"] == ["cell:fire[2]"]
    assert_holds(ask("hits", "--set", "die=1", "--strict", book=book), value=1, warnings=[])


@pytest.mark.parametrize(
    ("layers", "defense"), [("printed", 6), ("errata@1995", 6), ("errata@1996", 4), ("errata@1997", 4), ("errata", 6)]
)
def test_dated_editions(ask, layers, defense):
    assert ask("defense", "ford", "--layers", layers)["value"] == defense


def test_house_layer_extends_the_situation(ask):
    words = ["odds", "ford", "--set", "battle.defenders[0].veteran=yes"]
    assert ask(*words)["exit"] == 2
    assert_holds(ask(*words, "--layers", "errata,veterans"), value=2, layers=["errata", "veterans"])  # 8 ÷ 7, up


def test_standard_input(ask):
    assert ask("price", "-", stdin='{"unit": "2 guns", "season": "winter"}')["value"] == 4


def test_book_in_the_current_folder_is_the_default(cli, make_book, monkeypatch):
    monkeypatch.chdir(make_book("rule 1.1\n  question term reach: int = 3"))
    assert cli("ask", "reach").out.startswith("Reach: 3\n")


def test_trace_says_what_overrode_what(ask):
    (term,) = ask("price", "--set", "unit=2 guns", "--set", "season=winter")["trace"]
    assert [(each["rule"], each["effect"], each["value"], each.get("by")) for each in term["children"]] == [
        ("1.20", "applied", 4, None),
        ("1.2", "overridden", 6, ["1.20"]),
    ]


def test_trace_shows_assumptions_and_restatements(cli, make_book):
    book = make_book("""
        rule 1.1 "Range"
          assumes "The firing hex is not counted."
          question term reach: int = 3
        rule 4.2 "Range again"
          restates 1.1
        """)
    out = cli("ask", "reach", "--book", book).out
    assert "1.1 assumes: The firing hex is not counted." in out
    assert "1.1 in 4.2" in out


def test_batch_answers_every_line_even_bad_ones(cli, tmp_path):
    lines = ['{"unit": "2 guns", "season": "fall"}', "{oops", "", '{"unit": "2 tanks"}', "[1]", '{"unit": "1 guns"}']
    (tmp_path / "many.jsonl").write_text("\n".join(lines))
    code, out, _ = cli("ask", "price", tmp_path / "many.jsonl", "--book", "skirmish")
    answers = [json.loads(line) for line in out.splitlines()]
    assert [each["status"] for each in answers] == ["answered", "error", "error", "error", "needs"]
    assert [each["errors"][0]["line"] for each in answers[1:4]] == [2, 4, 5]
    assert [error.message for each in answers for error in violations(each, "answer")] == []
    assert code == 2


def test_set_applies_to_each_line_of_a_batch(cli, tmp_path):
    (tmp_path / "many.jsonl").write_text('# two\n{"unit": "2 guns"}\n{"unit": "3 cavalry", "season": "fall"}\n')
    code, out, _ = cli("ask", "price", tmp_path / "many.jsonl", "--book", "skirmish", "--set", "season=winter")
    assert (code, [json.loads(line)["value"] for line in out.splitlines()]) == (0, [4, 6])


def test_control_characters_never_reach_the_terminal(cli, make_book):
    book = make_book('rule 1.1 "Red \x1b[31m"\n  question term echo(word: text): text = word')
    out = cli("ask", "echo", "-", "--book", book, stdin='word: "\\e[2J"').out
    assert "\x1b" not in out
    assert r"Echo: \x1b[2J" in out


def test_warm_ask_loads_neither_the_compiler_nor_its_libraries():
    script = (
        "import sys; from rulewright.app.cli import main;"
        "main(['ask', 'defense', 'ford', '--book', 'skirmish']); print(*sys.modules, file=sys.stderr)"
    )
    cold, warm = (subprocess.run([sys.executable, "-c", script], capture_output=True, check=True) for _ in range(2))
    assert warm.stdout == cold.stdout
    assert warm.stdout.startswith(b"Defense: 6")
    heavy = {"lark", "yaml", "jinja2", "jsonschema", "rulewright.compiler.compile", "rulewright.compiler.sources"}
    assert {*heavy, "rulewright.interpreter.generate"} & set(warm.stderr.decode().split()) == set()


@pytest.mark.parametrize("detail", ["short", "full"])
def test_a_repeated_term_shows_no_arithmetic_that_lacks_its_modifiers(cli, make_book, detail):
    rules = """
        rule 1.1 "Total"
          term total(base: int): int = base + 3
        rule 1.2 "Bonus"
          add 10 to total
        rule 1.3 "Twice"
          question term twice: int = total(2) + more
        rule 1.4 "More"
          term more: int = total(2) + 1
        """
    out = cli("ask", "twice", "--book", make_book(rules), "--trace", detail).out
    assert "15 = (2 + 3) + 10\n" in out
    assert ": 15 (as above)\n" in out
