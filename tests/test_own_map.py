"""An owner enters the printed map on top of the book's gazetteer."""

import pytest

from rulewright.interpreter import load

RULES = """
    kind Land = field | wood | wooded_hill | water
    kind Ground
      land: Land
      port: bool = false
    kind Edge
      wall: bool = false
    map
      hex: Ground
      hexside: Edge
      default: known
      checked_by: sound
    rule 1 "Slips"
      question action sound(hex: hex)
      forbid sound when hex.port and hex.land == water because "A port is on land."
      question term ground(hex: hex): Ground = Ground(hex.land, hex.port)
"""
KNOWN = "format: 1\npartial: true\nhexes: {Dover: {port: true, name: Dubris}, Calais: {}}\n"
SHEETS = "sheets: {west: {numbers: 1..2}, east: {numbers: 2..3, join: {hex: A2, at: A3 west}}}\n"
WHOLE = f"format: 1\nbase: known\npartial: false\n{SHEETS}"
ROWS = """Hex;Sheet;NAME;Land;Port;Wall;Remarks
A1;West;Dubris;Field;;;"white; steep"
A2;West;;Water;;;
A2;East;Calais;Wooded/Hill;;;
B1;West;;Water;;;
;;;;;;
"""


@pytest.fixture
def book(make_book):
    errata = """
        layer errata "Answers" errata
        ruling Q1 on 1 dated 2001 changes
          says "Calais is a port."
          fill map
            | hex    | port |
            | ---    | ---  |
            | Calais | yes  |
    """
    folder = make_book(RULES, {"errata": errata})
    (folder / "maps").mkdir()
    (folder / "maps" / "known.yaml").write_text(KNOWN)
    return folder


@pytest.fixture
def enter(tmp_path):
    def write(heading=WHOLE, rows=ROWS):
        (tmp_path / "mine.csv").write_bytes(rows.replace("\n", "\r\n").encode("utf-8-sig"))
        (tmp_path / "mine.yaml").write_text(heading)
        return tmp_path / "mine.yaml"

    return write


@pytest.fixture
def found(book, cli):
    def check(path):
        report = cli("check", "--book", book, "--layers", "errata", "--with", path, "--json").json
        return report["errors"] + report["warnings"]

    return check


@pytest.mark.parametrize("heading", [WHOLE, WHOLE.replace("partial: false\n", "")])
def test_a_place_of_the_gazetteer_moves_to_the_hex_that_is_given_its_name(book, enter, heading):
    rules = load(book, "errata", enter(heading))
    assert [rules.ask("ground", {"hex": hex}).value for hex in ("A1", "Dover", "A2 east")] == [
        {"land": land, "port": True} for land in ("field", "field", "wooded_hill")
    ]


def test_a_whole_map_on_the_gazetteer_is_sound(enter, found):
    assert found(enter()) == []


def test_a_place_that_a_whole_map_leaves_out_is_reported_and_asked_for(book, enter, found):
    path = enter(rows=ROWS.replace("Calais", ""))
    assert [each["message"] for each in found(path)] == ["The rules name places that this map lacks: `Calais`."]
    assert load(book, "errata", path).ask("ground", {"hex": "Calais"}).needs == ["map.Calais"]


@pytest.mark.parametrize(
    ("heading", "rows", "message"),
    [
        (WHOLE.replace("partial: false\n", ""), ROWS, "write `partial: false`"),
        (WHOLE.replace("false", "true"), ROWS.replace("Field;", "Field;no"), "Dover has port false here"),
        (WHOLE.replace(", join: {hex: A2, at: A3 west}", ""), ROWS, "B1 and A2 east are not joined"),
        (WHOLE, ROWS + "D1..D2;West;;Water", "No hex is given in the rows between B1 and D1"),
        (WHOLE, ROWS + "B3;West;;Water", "That sheet has no number 3"),
    ],
)
def test_check_finds(enter, found, heading, rows, message):
    assert sum(message in each["message"] for each in found(enter(heading, rows))) == 1


def test_every_bad_row_is_reported_at_once_and_in_order(enter, found):
    rows = ROWS.replace("Field", "Feild") + "B1;West;;Water\n;;;Wood\nB1;West;;Wood\n"
    assert [each["line"] for each in found(enter(rows=rows))] == [2, 7, 8, 9]


def test_a_slip_at_an_amended_hex_names_both_the_row_and_the_erratum(enter, found):
    (slip,) = found(enter(rows=ROWS.replace("Wooded/Hill", "Water")))
    assert (slip["file"][-8:], slip["line"]) == ("mine.csv", 4)
    assert [each["file"][-12:] for each in slip["related"]] == ["errata.rules"]


def test_a_ruling_says_which_erratum_amended_the_hex_that_it_read(book, cli, enter):
    asked = ("ask", "ground", "--book", book, "--layers", "errata", "--with", enter(), "--set")
    cited = ["The map is as amended by Q1." in cli(*asked, f"hex={hex}").out for hex in ("Calais", "Dover")]
    assert cited == [True, False]


def test_an_exported_place_keeps_its_name_when_a_number_is_typed_over_it(book, cli, tmp_path):
    assert cli("map", "known", "--book", book, "--export", tmp_path / "mine").code == 0
    table = tmp_path / "mine.csv"
    table.write_text(table.read_text().replace("Calais,Calais,", "C4,Calais,wood"))
    assert cli("map", "mine", "Calais", "--book", book, "--with", tmp_path / "mine.yaml", "--json").json["hex"] == "C4"
