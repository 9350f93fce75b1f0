"""Files as people, Windows and other programs save them."""

import json
import shutil
from pathlib import Path
from unicodedata import normalize

import pytest
from apart import in_samples

from rulewright.compiler.folder import locate
from rulewright.interpreter import load
from rulewright.interpreter.legend import legend_of

FORMS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a bom": lambda text: text.encode("utf-16-le"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "no-break spaces": lambda text: text.replace(" ", "\N{NO-BREAK SPACE}").encode(),
    "tabs": lambda text: text.replace("  ", "\t").encode(),
    "separate accents": lambda text: normalize("NFD", text).encode(),
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "no final newline": lambda text: text.rstrip().encode(),
    "end-of-file mark": lambda text: text.encode() + b"\x1a",
}
RULES = """\
kind Ground = clear | forêt

rule 15.70 "Forêt"
  question term cover(ground: Ground, size: int): int = size + bonus(ground)
  table bonus(ground: Ground): int
    | ground | bonus |
    | clear | 0 |
    | forêt | 2 |
  example "trees"
    given
      ground: forêt
      size: 1
    expect cover == 3
"""
FILES = {
    "rules/book.rules": RULES,
    "rulebook.yaml": "format: 1\nname: été\nsections:\n  - {id: 15, title: Terrain, rules: [15.70]}\n",
    "situations/wood.yaml": "ground: forêt\nsize: 3\n",
    "situations/wood.json": '{\n  "ground": "forêt",\n  "size": 3\n}\n',
    "situations/wood.jsonl": '{"ground": "forêt", "size": 3}\n',
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("name", FILES)
def test_every_form_of_every_file_gives_the_same_answer(cli, tmp_path, name, form):
    for path, text in FILES.items():
        (tmp_path / path).parent.mkdir(exist_ok=True)
        (tmp_path / path).write_bytes(FORMS[form](text) if path == name else text.encode())
    situation = tmp_path / (name if name.startswith("situations") else "situations/wood.yaml")
    answer = cli("ask", "cover", situation, "--book", tmp_path, "--json").json
    assert (answer["value"], answer["fired"], answer["book"]) == (5, ["15.70"], "été")


@pytest.mark.parametrize("form", FORMS)
def test_maps_legends_and_games_read_alike_however_saved(cli, tmp_path, monkeypatch, form):
    monkeypatch.chdir(shutil.copytree(Path(__file__).parent / "compatibility" / "format-1", tmp_path / "samples"))
    shutil.copy("reef.csv", "raid/maps")
    for path in map(Path, ["raid/legend.yaml", "raid/maps/island.yaml", "raid/maps/reef.csv"]):
        path.write_bytes(FORMS[form](path.read_text("utf-8")))
    legend = legend_of(load("raid")._program)
    assert (legend.problems, legend.questions[0]["label"]) == ([], "Where can it go?")
    for name, place, hex, loot in (("island", "Keep", "B3", 5), ("reef", "Côte", "A2", 2)):
        shown = cli("map", name, place, "--book", "raid", "--json").json
        assert (shown["hex"].split()[0], shown["fields"]["loot"]) == (hex, loot)
    Path("landing.json").write_bytes(FORMS[form](Path("landing.json").read_text("utf-8")))
    assert cli("game", "show", "landing.json", "--json").json["facts"]["booty"] == 13


@pytest.mark.parametrize("form", ["crlf", "utf-16", "tabs", "no-break spaces", "blank lines"])
def test_a_whole_book_passes_its_examples_however_saved(cli, tmp_path, form):
    book = shutil.copytree(locate("skirmish"), tmp_path / "book")
    for path in book.rglob("*.rules"):
        path.write_bytes(FORMS[form](path.read_text("utf-8")))
    assert cli("test", "--book", book) == cli("test", "--book", "skirmish")


@pytest.mark.parametrize(
    ("type", "written", "value"),
    [
        ("text", "15.70", "15.70"),
        ("text", "NO", "NO"),
        ("text", "2024-01-01", "2024-01-01"),
        ("text", json.dumps("flag \N{TRIANGULAR FLAG ON POST}"), "flag \N{TRIANGULAR FLAG ON POST}"),
        ("Column", "3:1", "3:1"),
        ("Ground", "Deep Woods", "deep_woods"),
        ("Ground", "DEEP-WOODS", "deep_woods"),
        ("bool", "Yes", True),
        ("bool", "NO", False),
        ("int", "010", 10),
        ("int", "+3", 3),
        ("int", "3.0", 3),
        ("int", "\N{MINUS SIGN}3", -3),
        ("number", "0.1", "1/10"),
        ("number", "1e-07", "1/10000000"),
        ("number", "2/4", "1/2"),
        ("int = 7", "", 7),
        ("optional int = 7", "null", None),
    ],
)
def test_values_are_read_by_their_declared_type(cli, make_book, type, written, value):
    book = make_book(f"""
        kind Ground = clear | deep_woods
        kind Column = even "1:1" | good "3:1"
        rule 1.1
          question term echo(given_value: {type}): {type.partition(" =")[0]} = given_value
        """)
    answer = cli("ask", "echo", "-", "--book", book, "--json", stdin=f"Given Value: {written}\n").json
    assert (answer["status"], answer["value"]) == ("answered", value)


@pytest.mark.parametrize("written", ["1,200", "1 200", "1e999", "0x10", "NaN", "n/a", "12.", "true"])
def test_a_doubtful_number_is_refused_and_not_guessed(cli, written):
    code, _, err = cli("ask", "price", "-", "--book", "skirmish", stdin=f"treasury: {written}\n")
    assert code == 2
    assert f"<input>:1:1: error: treasury: `{written}` is not a whole number." in err


def test_separate_accents_from_python_are_read(make_book):
    situation = {"ground": normalize("NFD", "forêt"), "size": 3}
    assert load(make_book(RULES)).ask("cover", situation).value == 5


def test_tabs_among_spaces_are_refused_in_rules(cli, make_book):
    book = make_book("rule 1.1\n  procedure play\n    if true\n      let x = 1\n\tlet y = 2\n")
    (error,) = cli("check", "--book", book, "--json").json["errors"]
    assert (error["name"], error["line"]) == ("bad-indent", 5)


def test_tabs_among_spaces_do_no_harm_in_json(cli):
    text = '{\n\t"season": "winter",\n  "unit": "2 guns"\n}'
    assert cli("ask", "price", "-", "--book", "skirmish", "--json", stdin=text).json["value"] == 4


def test_curly_quotes_in_rules(make_book):
    book = make_book("rule 1.1 “Range”\n  question term reach: int = 3\n")
    assert load(book).ask("reach").trace[0]["title"] == "Range"


def test_yaml_anchors_and_merges(cli):
    text = """
        battle:
          attackers: [&foot {arm: infantry, factors: 4}]
          defenders: [*foot, {<<: *foot, factors: 1}]
        """
    assert cli("ask", "defense", "-", "--book", "skirmish", "--json", stdin=text).json["value"] == 5


def test_litter_in_a_books_folder_is_passed_over(make_book):
    book = make_book(RULES)
    for name in ("._book.rules", "book.rules~", "book.rules.bak"):
        (book / "rules" / name).write_bytes(b"\0\5\x16")
    assert load(book).questions == ["cover"]


def test_a_tab_that_starts_a_spreadsheets_row_is_an_empty_cell(cli, tmp_path, monkeypatch):
    in_samples(tmp_path / "copy", monkeypatch)
    Path("plunder.tsv").write_text("\t1-2\t3+\n1-3\t0\t4\n4+\t2\t9\n")
    Path("bay.tsv").write_text("name\thex\tland\nCove\tA1\tfield\n\tA2\twood\n")
    assert cli("tables", "--load", "plunder.tsv", "--book", "raid").code == 0
    assert cli("tables", "plunder", "--export", "-", "--book", "raid").out.endswith("1-3,0,4\n4+,2,9\n")
    assert cli("map", "bay", "A2", "--with", "bay.tsv", "--book", "raid", "--json").json["fields"] == {"land": "wood"}
