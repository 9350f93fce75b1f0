"""`new`, `import` and `--text`, as a user runs them."""

import random
import shlex
import shutil
from pathlib import Path

import pytest

from rulewright.compiler.folder import SHIPPED

RULES = """\
Iron Roads
3. Fighting
3.2 FIRE: Guns fire "at will". They never <b> miss \\ <script>, by 3.3 and 8.9.
3.3 Guns turn:
(a) in summer, 1.5 times;
(b) in winter.
3.4 Two guns stack.
3.5 Two horses stack.
3.5 Two wagons stack.
"""
ERRATA = """\
3.2 ~ delete the second sentence.
[3.3] (Clarification): Guns may pivot.
3.4 & 3.5 Change "two" to "three".
9.9 Delete this rule.
3.3(a), 3.4-3.5: Always? A: Yes. (2020-06-01)
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("rules.txt").write_text(RULES)
    Path("errata.txt").write_text(ERRATA)


def snapshot():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def follow(cli, *words):
    """Runs `new`, and then the commands that it suggests."""
    made = cli("new", *words, "--json").json
    for command in made["next"]:
        assert cli(*shlex.split(command)[1:]).code == 0, command
    assert cli("fmt", "--check", *(path for path in made["files"] if path.endswith(".rules"))).code == 0
    return made


def test_a_new_book_takes_a_layer_and_rulings(cli):
    follow(cli, "book", "my game", "--title", 'The "Game": 1')
    follow(cli, "layer", "night-fighting", "--book", "my game")
    follow(cli, "layer", "second", "--kind", "errata", "--book", "my game")
    assert follow(cli, "ruling", "--book", "my game", "--on", "1.1,1.2", "--says", 'Not "1.5".')["ruling"] == "Q1"
    assert follow(cli, "ruling", "--book", "my game", "--into", "second", "--dated", "1996")["ruling"] == "Q2"
    assert cli("check", "--book", "my game", "--json").json["errors"] == []
    assert cli("show", "1.2", "--book", "my game", "--json").json["rulings"] == ["Q1"]
    assert cli("show", "Q2", "--book", "my game", "--layers", "second", "--json").json["date"] == "1996"


def test_a_shipped_book_gets_files_of_the_users_own(cli):
    assert follow(cli, "layer", "mine", "--book", "skirmish")["files"] == ["mine.rules"]
    assert follow(cli, "ruling", "--on", "2.3B", "--book", "skirmish")["files"] == ["Q5.rules"]


def test_a_ruling_joins_a_layer_that_is_one_file(cli):
    shutil.copytree(Path(SHIPPED, "skirmish"), "copy")
    before = snapshot()
    follow(cli, "ruling", "--on", "2.4", "--book", "copy")
    assert before.items() < snapshot().items()
    assert cli("show", "Q5", "--book", "copy", "--json").json["layer"] == "errata"


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("book game", "file-exists"),
        ("game", "usage"),
        ("layer", "usage"),
        ("layer ../out", "usage"),
        ("layer mine --on 1.1", "usage"),
        ("layer Errata", "duplicate-layer"),
        ("ruling 1.1", "duplicate-rule"),
        ("ruling --on 7.7", "unknown-rule"),
        ("ruling --dated 2020-02-30", "bad-date"),
        ("ruling --into nowhere", "unknown-layer"),
    ],
)
def test_new_refuses_and_writes_nothing(words, name, cli):
    cli("new", "book", "game")
    before = snapshot()
    assert cli("new", *words.split(), "--book", "game", "--json").json["errors"][0]["name"] == name
    assert snapshot() == before


def assert_accepted(cli, book):
    for words in (["check"], ["docs", "--out", "site"], ["diff", "printed", "errata"], ["fmt", "--check"]):
        assert cli(*words, "--book", book).code == 0, words
    return cli("coverage", "--book", book, "--json").json


def test_an_imported_book_is_accepted_and_claims_nothing(cli):
    result = cli("import", "rules.txt", "--out", "book", "--json").json
    assert [each["name"] for each in result["warnings"]] == ["dangling-reference"] * 2 + ["duplicate-rule"]
    assert result["lines"] == {"read": 8, "skipped": 1}
    assert Path("book/skipped.txt").read_text() == "1\theading\tIron Roads\n"
    rules = assert_accepted(cli, "book")["rules"]
    assert [(each["id"], each["state"]) for each in rules] == [
        (id, "missing") for id in ("3.2", "3.3", "3.4", "3.5", "3.5bis")
    ]
    assert cli("show", "3.2", "--book", "book", "--json").json["says"][0].startswith('Guns fire "at will".')
    assert [each["message"] for each in cli("check", "--book", "book", "--json").json["warnings"]] == [
        "There is no rule 8.9.",
        "There is no rule 1.5.",
    ]


def test_errata_join_a_book_as_rulings(cli):
    cli("import", "rules.txt", "--out", "book")
    before = snapshot()
    result = cli("import", "errata.txt", "--out", "book", "--json").json
    assert before.items() < snapshot().items()
    assert {each["id"]: each["on"] for each in result["rulings"]} == {
        "E1": ["3.2"],
        "E2": ["3.3"],
        "E3": ["3.4", "3.5"],
        "E4": [],
        "Q1": ["3.3a", "3.4", "3.5"],
    }
    assert [(each["name"], each["line"]) for each in result["warnings"]] == [("stray-erratum", 4)]
    assert {each["state"] for each in assert_accepted(cli, "book")["rulings"]} == {"missing"}
    changes = cli("diff", "printed", "errata", "--book", "book", "--json").json["changes"]
    assert {each["rule"] for each in changes if each["by"] == "E3"} == {"3.4", "3.5"}
    assert cli("show", "3.4", "--book", "book", "--json").json["says"] == ["Two guns stack."]


def test_errata_alone_make_a_book_too(cli):
    cli("import", "errata.txt", "--out", "alone")
    assert "9.9" in [each["id"] for each in assert_accepted(cli, "alone")["rules"]]
    Path("faq.txt").write_text("2.3B: Guns too? A: No.\n7.7: And here? A: No.\n")
    result = cli("import", "faq.txt", "--out", "checked", "--book", "skirmish", "--json").json
    assert [(each["id"], each["on"]) for each in result["rulings"]] == [("Q5", ["2.3B"]), ("Q6", [])]
    assert cli("check", "--book", "checked").code == 0


def test_import_never_overwrites(cli):
    cli("import", "rules.txt", "--out", "book")
    cli("import", "errata.txt", "--out", "book")
    Path("notes/rules").mkdir(parents=True)
    before = snapshot()
    for text, out in (
        ("rules.txt", "book"),
        ("errata.txt", "book"),
        ("rules.txt", "notes"),
        ("rules.txt", "errata.txt"),
    ):
        assert cli("import", text, "--out", out).code == 2
    assert snapshot() == before


def test_numbers_only_copies_no_sentence(cli):
    Path("both.txt").write_text(RULES + ERRATA)
    cli("import", "both.txt", "--out", "book", "--numbers-only")
    assert not any("Guns" in path.read_text() for path in Path("book").rglob("*.*"))
    assert cli("check", "--book", "book").code == 0
    assert cli("show", "3.3b", "--book", "book", "--text", "both.txt", "--json").json["printed_text"] == ["in winter."]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_text_as_windows_saves_it(encoding, cli):
    Path("saved.txt").write_bytes(RULES.replace("3.4 ", "3.4\u00a0").replace("\n", "\r\n").encode(encoding))
    results = [cli("import", f"{name}.txt", "--out", name, "--json").json["rules"] for name in ("rules", "saved")]
    assert results[0] == results[1]


@pytest.mark.parametrize("seed", range(15))
def test_any_jumble_of_lines_gives_a_sound_book(seed, cli):
    odd = [
        "13.7(A) Odd.",
        "3.3a Own rule.",
        "# 4 Head",
        "A. Item",
        "Q: Why?",
        "A: So.",
        "Errata",
        "",
        "4.0 TOP",
        "Q1: 3.2?",
    ]
    odd += [
        "HR-5 “Quoted” \\",
        "3. Again",
        "text that runs on in",
        "**3.4**",
        "| 1 | 2 |",
        "3: What? A: That.",
        "\x1b[2J",
    ]
    lines = random.Random(seed).choices([*RULES.splitlines(), *ERRATA.splitlines(), *odd], k=25)
    Path("jumble.txt").write_text("\n".join(["1.1 First.", *lines]), encoding="utf-8")
    result = cli("import", "jumble.txt", "--out", "book", "--json").json
    assert sum(result["lines"].values()) == 1 + sum(map(bool, lines))
    assert cli("check", "--book", "book", "--json").json["errors"] == []


def test_an_owners_wording_stands_beside_each_rule(cli, make_book):
    book = make_book('rule 3.2\n  says "Ours."\nrule 3.9\nrule 3.7', manifest="aliases: {3.4: 3.9}")
    shown = cli("show", "3.2", "--book", book, "--text", "rules.txt").out
    assert "> Guns fire" in shown
    assert "Ours." in shown
    assert "Two guns stack." in cli("show", "3.9", "--book", book, "--text", "rules.txt").out
    assert "has nothing under this number" in cli("show", "3.7", "--book", book, "--text", "rules.txt").out
    cli("docs", "--book", book, "--text", "rules.txt", "--out", "site")
    page = Path("site/section-rules.html").read_text("utf-8")
    assert "&lt;script&gt;" in page
    assert "Two guns stack." in page


def test_a_question_is_shown_only_beside_a_ruling_on_the_same_rule(cli):
    Path("faq.txt").write_text("2.3B: Guns too? A: No.\n2.1: Another? A: Yes.\n")
    shown = [cli("show", id, "--book", "skirmish", "--text", "faq.txt", "--json").json for id in ("Q1", "Q2")]
    assert [each["printed_text"] for each in shown] == [["Q: Guns too?", "A: No."], []]


def test_another_books_text_is_refused(cli):
    assert (
        cli("show", "2.1", "--book", "skirmish", "--text", "rules.txt", "--json").json["errors"][0]["name"]
        == "no-rules"
    )
