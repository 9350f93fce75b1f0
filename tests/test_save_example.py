"""`ask --save-example`."""

import shutil
from pathlib import Path

import pytest

from rulewright.compiler.folder import locate

GUNS = "battle={attackers: [4 infantry], defenders: [2 guns], terrain: swamp, across_river: yes}"


@pytest.fixture
def book(tmp_path):
    return Path(shutil.copytree(locate("skirmish"), tmp_path / "skirmish"))


@pytest.mark.parametrize(
    ("words", "rule", "line"),
    [
        (["fight", "ford", "--dice", "4,6", "--choices", "yes"], "2.6", "expect treasury == 11"),
        (["fight", "ford", "--seed", "3"], "2.6", "dice "),
        (["fight", "ford"], "2.6", "expect fight needs roll:die"),
        (["assault", "--set", GUNS, "--set", "Season=Spring"], "2.1", "expect assault == forbidden by 2.1B"),
        (["defense", "--set", GUNS], "Q3", "expect defense == 2"),
        (["defense", "ford", "--under", "2.3B"], "2.3B", "expect defense == 6"),
    ],
)
def test_the_example_goes_where_it_holds_and_then_passes(cli, book, words, rule, line):
    example = cli("ask", *words, "--book", book, "--save-example", 'a "new" case', "--json").json["example"]
    assert (example["rule"], example["saved"], line in example["text"]) == (rule, True, True)
    assert cli("test", "--book", book, "--json").json["passed"] == 10


def test_an_example_that_would_fail_where_it_is_wanted_is_not_saved(cli, book):
    before = (book / "rules" / "2-combat.rules").read_bytes()
    outcome = cli("ask", "defense", "--set", GUNS, "--book", book, "--save-example", "--under", "2.2")
    assert (outcome.code, "nothing is saved" in outcome.err, (book / "rules" / "2-combat.rules").read_bytes()) == (
        2,
        True,
        before,
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_the_rest_of_the_file_keeps_its_bytes(cli, book, encoding):
    file = book / "rules" / "2-combat.rules"
    text = ("# café\n" + file.read_text()).replace("\n", "\r\n").rstrip()
    file.write_bytes(text.encode(encoding))
    cli(
        "ask",
        "fight",
        "ford",
        "--dice",
        "4,6",
        "--choices",
        "yes",
        "--book",
        book,
        "--save-example",
        "é",
        "--under",
        "2.61",
    )
    assert file.read_bytes().startswith((text + '\r\n  example "é"\r\n').encode(encoding))


def test_a_shipped_book_is_left_alone(cli):
    file = Path(locate("skirmish"), "rules", "2-combat.rules")
    before = file.read_bytes()
    example = cli("ask", "defense", "ford", "--book", "skirmish", "--save-example", "--json").json["example"]
    assert (example["saved"], file.read_bytes()) == (False, before)


def test_a_linked_rule_file_stays_a_link_and_keeps_its_permissions(cli, book, tmp_path):
    link = book / "rules" / "2-combat.rules"
    real = link.rename(tmp_path / "real.rules")
    real.chmod(0o640)
    link.symlink_to(real)
    cli("ask", "defense", "ford", "--book", book, "--save-example", "the ford")
    assert (link.is_symlink(), real.stat().st_mode & 0o777, 'example "the ford"' in real.read_text()) == (
        True,
        0o640,
        True,
    )
