"""`tables`: listing, exporting, and loading an owner's own cells."""

import csv
import json

import pytest

from rulewright.grammar.schemas import violations
from rulewright.interpreter import load

RULES = """
kind Column = low "1-2" | even "1-1" | high "2-1"
kind Hits written "{sunk}/{hurt}", "{sunk}"
  sunk: int
  hurt: int = 0
kind Ratio = level "1:1" | ahead "4:3"
kind Sight
  near: int
  far: bool = false

rule 1.1 "Gunnery"
  table gunnery(die: int from 1 to 6, column: Column): Hits
    |     | 1-2 | 1-1        | 2-1  |
    | 1-2 | 0   | 1/0        | 1/2  |
    | 3-5 | 0/1 | 1/1 by 1.2 | ~2/2 |
    | 6   | ?   | ?          | ~2/3 |
    reconstructed from "the pattern"
  question term fire(die: int, column: Column): Hits = gunnery(die, column)
  question procedure salvo(column: Column): int
    roll die = d6
    return gunnery(die, column).sunk
  example "a guess"
    given
      die: 3
      column: 2-1
    expect fire.sunk == 2
  example "a gap"
    given
      die: 6
      column: 1-2
    expect fire needs cell:gunnery[6,1-2]

rule 1.2 "Edge"
  table edge(ratio: Ratio): int
    | ratio | bonus |
    | 1:1   | -1    |
    | 4:3   | ?     |

rule 1.3 "Sighting"
  table sighting(roll: int): Sight
    | roll | near | far |
    | 1    | 0    |     |
    | 2+   | ?    | ?   |
"""
LAYERS = {
    "errata": """
        layer errata "Errata" errata
        ruling Q1 on 1.1 fills
          fill gunnery
            |   | 1-1 |
            | 6 | 2/1 |
    """,
    "house": """
        fill gunnery
          |   | 2-1 |
          | 6 | 9   |
    """,
}
REAL = "die,1-2,1-1,2-1\n1-2,0,1/0,1/2\n3-5,0/1,1/1,3/2\n6,1/3,2/2,2/3\n"
REAL_ROWS = [["1-2", "0", "1", "1/2"], ["3-5", "0/1", "1/1", "3/2"], ["6", "1/3", "2/2", "2/3"]]


@pytest.fixture
def book(make_book, tmp_path, monkeypatch):
    monkeypatch.setenv("RULEWRIGHT_DATA", str(tmp_path / "data"))
    folder = make_book(RULES, LAYERS)
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def load_csv(book, cli):
    def run(content, *more, table="gunnery"):
        (book / "mine.csv").write_bytes(content.encode() if isinstance(content, str) else content)
        return cli("tables", table, "--load", "mine.csv", *more)

    return run


def rows(cli, table="gunnery", *more):
    return cli("tables", table, "--json", *more).json["tables"][0]["rows"][1:]


def fire(cli, die, column, *more):
    return cli("ask", "fire", "--set", f"die={die}", "--set", f"column={column}", *more)


def test_the_list_counts_cells_by_source(cli, load_csv):
    def counts():
        first = cli("tables", "--json").json["tables"][0]
        return [first[key] for key in ("printed", "attested", "reconstructed", "unknown", "loaded")]

    assert counts() == [4, 1, 2, 2, 0]
    load_csv(",1-2\n6,1/3\n")
    assert counts() == [4, 1, 2, 1, 1]
    assert "mine.csv" in cli("tables").out


def test_a_load_reports_each_cell_that_differs(load_csv):
    report = load_csv(REAL.replace("1-2,0,", "1-2,4,"), "--json", "--layers", "errata").json["loads"][0]
    assert [(each["cell"], each["ours"], each["yours"], each["applies"]) for each in report["differences"]] == [
        ("gunnery[1-2,1-2]", "0", "4", True),
        ("gunnery[3-5,2-1]", "2/2", "3/2", True),
        ("gunnery[6,1-2]", None, "1/3", True),
        ("gunnery[6,1-1]", "2/1", "2/2", False),
    ]


def test_loaded_cells_apply_from_then_on_and_can_be_removed(book, cli, load_csv):
    assert fire(cli, 3, "2-1", "--strict").code == 3  # which also fills the cache
    load_csv(REAL)
    answer = fire(cli, 3, "2-1", "--strict", "--json").json
    assert (answer["value"], answer["warnings"]) == ("3/2", [])
    assert answer["loaded_cells"] == {"gunnery[3-5,2-1]": "mine.csv"}
    assert answer["trace"][0]["children"][0]["source"] == "loaded"
    assert not list(violations(answer, "answer"))
    assert "From your own table (mine.csv)" in fire(cli, 3, "2-1").out
    assert load(book).ask("fire", {"die": 6, "column": "1-2"}).value == "1/3"
    for more in ([], ["--samples", "200"]):
        odds = cli("odds", "salvo", "--set", "column=1-2", "--json", *more).json
        assert (odds["unknown"], len(odds["loaded_cells"])) == ("0", 3)
        assert not list(violations(odds, "answer"))
    assert cli("tables", "gunnery", "--unload").code == 0
    assert fire(cli, 3, "2-1", "--json").json["warnings"][0]["name"] == "reconstructed-cell"
    assert cli("tables", "gunnery", "--unload").code == 2


def test_only_errata_win_over_a_loaded_cell(cli, load_csv):
    load_csv(REAL, "--layers", "errata")
    assert fire(cli, 6, "1-1", "--json", "--layers", "errata").json["value"] == "2/1"
    assert fire(cli, 6, "1-1", "--json", "--layers", "printed").json["value"] == "2/2"
    assert fire(cli, 6, "2-1", "--json", "--layers", "house").json["value"] == "2/3"
    assert "hidden-fill" in [each["name"] for each in cli("check", "--json", "--layers", "house").json["warnings"]]


def test_a_table_that_a_house_rule_replaces_is_another_table(book, cli, load_csv):
    load_csv("1:1,5\n4:3,6\n", table="edge")
    (book / "own.rules").write_text("replace 1.2\n  table edge(ratio: Ratio): int\n    | | n |\n    | 1:1, 4:3 | 7 |\n")
    assert rows(cli, "edge", "--with", "own.rules") == [["1:1, 4:3", "7"]]


def test_the_books_examples_still_pass(cli, load_csv):
    load_csv(REAL)
    assert cli("test", "--json").json["passed"] == 2
    assert cli("docs", "--out", "site").code == 0


def test_a_saved_example_carries_the_loaded_cell_that_it_needs(cli, load_csv):
    load_csv(REAL)
    assert fire(cli, 6, "1-2", "--save-example").code == 0
    cli("tables", "gunnery", "--unload")
    assert cli("test", "--json").json["passed"] == 3


def test_a_shipped_book_is_not_written_to(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("RULEWRIGHT_DATA", str(tmp_path / "data"))
    (tmp_path / "real.csv").write_text(",0\n6,taken\n")
    cli("tables", "--book", "skirmish", "--load", tmp_path / "real.csv")
    assert json.loads((tmp_path / "data/tables/skirmish.json").read_text())["format"] == 1
    assert rows(cli, "results", "--book", "skirmish", "--layers", "printed")[2][1] == "taken"
    monkeypatch.setenv("RULEWRIGHT_DATA", "off")
    assert rows(cli, "results", "--book", "skirmish", "--layers", "printed")[2][1] == "?"


def test_loading_an_export_makes_no_guess_or_erratum_real(cli, book):
    cli("tables", "--export", "out", "--layers", "errata")
    before = [rows(cli, table) for table in ("gunnery", "edge", "sighting")]
    loads = cli("tables", "--json", "--load", *sorted((book / "out").iterdir())).json["loads"]
    assert [(each["cells"], each["differences"]) for each in loads] == [(1, []), (4, []), (1, [])]
    assert [rows(cli, table) for table in ("gunnery", "edge", "sighting")] == before


def test_an_export_overwrites_nothing(cli, book):
    (book / "edge.csv").write_text("mine")
    assert cli("tables", "--export", ".").code == 2
    assert [path.read_text() for path in book.glob("*.csv")] == ["mine"]


def test_nothing_exported_is_a_formula(cli, make_book):
    texts = ["=1+1", "@SUM(A1)", "+A1", "-A1", "a;=1", "'quoted"]
    grid = "".join(f"    | {index - 2} | {text} |\n" for index, text in enumerate(texts))
    folder = make_book(f"rule 1.1\n  table words(n: int): text\n    | n | word |\n    | -5..-3 | x |\n{grid}")
    cli("tables", "words", "--book", folder, "--export", folder / "out.csv")
    cells = [cell for row in csv.reader((folder / "out.csv").read_text().splitlines()) for cell in row]
    assert [part for cell in cells for part in cell.split(";") if part[0] in "=+-@"] == ["-2", "-1"]
    report = cli("tables", "--book", folder, "--load", folder / "out.csv", "--dry-run", "--json").json["loads"][0]
    assert (report["cells"], report["differences"]) == (7, [])


SAVED = {
    "semicolons": REAL.replace(",", ";"),
    "tabs in UTF-16": REAL.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "a separator line": "\ufeffsep=;\n" + REAL.replace(",", ";"),
    "titles and notes": f"Gunnery table,,,\n,Odds,,\n,,,\n{REAL}\nFrom my copy,,,\n",
    "margins": "".join(f",{line},,\n" for line in REAL.splitlines()),
    "kept as text": REAL.replace("1-2", "'1-2").replace("2/3", '="2/3"'),
    "dashes and spaces": REAL.replace("-", "–").replace(",", " ,\u00a0").encode("cp1252"),
    "on its side": "\n".join(map(",".join, zip(*(line.split(",") for line in REAL.splitlines()), strict=True))),
    "headings last": "".join(",".join(line.split(",")[::-1]) + "\n" for line in REAL.splitlines()),
    "finer rows": REAL.replace("1-2,0,1/0,1/2", "2,0,1/0,1/2\n1.0,0.0,1/0,1/2"),
    "American dates": "die,2-Jan,1-Jan,1-Feb\n2-Jan,0,Jan-00,2-Jan\n5-Mar,0/1,1-Jan,2-Mar\n6,3-Jan,2-Feb,3-Feb\n",
    "German dates": "die;01. Feb;01. Jan;02. Jan\n01. Feb;0;Jan 00;01. Feb\n03. Mai;0/1;01. Jan;03. Feb\n"
    "6;01. Mrz;02. Feb;02. Mrz\n",
    "whole dates": REAL.replace("1/0", "1/1/2000").replace("3/2", "3/2/2026").replace("1-2", "01/02/26"),
    "ISO dates": REAL.replace("3/2", "2026-03-02 00:00:00").replace("3-5", "2026-03-05"),
    "day numbers": REAL.replace("1/2", "46024").replace("2/3", "46056"),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_file_as_a_spreadsheet_saves_it(form, cli, load_csv):
    assert load_csv(SAVED[form]).err == ""
    assert rows(cli) == REAL_ROWS


def test_a_date_that_could_go_either_way_is_not_guessed(cli, load_csv):
    error = load_csv(",1-2\n6,3-Feb\n", "--json").json["errors"][0]
    assert (error["name"], error["line"], error["column"]) == ("spreadsheet-date", 2, 2)
    assert "3-Feb → 3/2" in load_csv(",1-2\n6,3-Feb\n", "--dates", "day-first").out
    assert rows(cli)[2][1] == "3/2"


@pytest.mark.parametrize("content", ["ratio,bonus\n1:01,-1\n4:03:00 AM,+2\n", "Edge\nratio,1:1,4:3\nbonus,−1,2\n"])
def test_a_table_of_one_parameter(content, cli, load_csv):
    load_csv(content, table="edge")
    assert rows(cli, "edge") == [["1:1", "-1"], ["4:3", "2"]]


def test_columns_that_are_fields_go_by_their_names(cli, load_csv):
    load_csv("Roll,Far,Near\n2,TRUE,3\n", table="1.3")
    assert rows(cli, "sighting") == [["1", "0", "false"], ["2+", "3", "true"]]


def test_a_table_may_be_loaded_in_parts(cli, load_csv):
    load_csv(",1-2\n6,5\n")
    load_csv(",1-1\n6,7\n")
    assert rows(cli)[2][1:3] == ["5", "7"]


@pytest.mark.parametrize(
    ("content", "name", "words"),
    [
        (REAL.replace("3/2", "lots"), "bad-value", "gunnery[3-5,2-1]"),
        (REAL.replace("3/2", "#NAME?"), "bad-value", "formula"),
        (REAL.replace("3/2", "3:02"), "spreadsheet-date", "as text"),
        (REAL + "7,0,0,0\n", "unknown-heading", "no row `7`"),
        (REAL.replace("3-5", "3-4"), "unknown-heading", "only a part"),
        (REAL + "6,0,0,0\n", "bad-csv", "given as both"),
        (REAL.replace("2/3", "2/3,4"), "bad-csv", "under no heading"),
        ("a,b\nc,d\n", "bad-csv", "column headings"),
        ("", "bad-csv", "empty"),
        (b"PK\x03\x04\x00", "not-text", "as CSV"),
    ],
)
def test_a_bad_file_loads_nothing(content, name, words, load_csv, tmp_path):
    error = load_csv(content, "--json").json["errors"][0]
    assert error["name"] == name
    assert words in error["message"]
    assert not (tmp_path / "data").exists()


def test_cells_that_a_changed_table_no_longer_takes_are_left_out(book, cli, load_csv):
    load_csv(REAL)
    (book / "rules/book.rules").write_text(RULES.replace("| 3-5 |", "| 3..5 |"))
    assert [each["name"] for each in cli("tables", "--json").json["warnings"]] == ["stale-loaded-cell"]
    assert fire(cli, 3, "2-1", "--json").json["value"] == "2/2"
