"""The desk's calls for the map, and the legend."""

import shutil
from math import dist, isclose, sqrt

import pytest
from serving import ROOT

from rulewright.app.desk.board.calls import CALLS
from rulewright.app.desk.queries import Query
from rulewright.app.desk.shelf import Shelf
from rulewright.grammar.diagnostics import RulewrightError
from rulewright.interpreter import load
from rulewright.interpreter.legend import check_legend

VALLEY = ROOT / "tests/books/valley"
RED = {"hex": "C2", "counter": "red 3 at C2"}


def call(name, book=VALLEY, **query):
    return CALLS[name][0](Shelf(str(book), [], None), Query(**query))


def marks(question, situation="raid", **query):
    answer = call("map_ask", question=question, situation=situation, **query)
    return {(mark["form"], mark["label"]): mark["hexes"] for mark in answer["marks"]}


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(VALLEY, tmp_path / "valley")


@pytest.mark.parametrize("lines", ["rows", "columns"])
@pytest.mark.parametrize("pattern", ["slanted", "staggered"])
def test_hexes_are_drawn_touching_exactly_when_they_do(lines, pattern):
    shift = "left" if lines == "rows" else "up"
    source = {"grid": {"lines": lines, "pattern": pattern, "shift": shift}, "hexes": {"A1..D4": "field"}}
    points = {each["hex"]: (each["x"], each["y"]) for each in call("map", situation={"map": source})["places"]}
    for hex, point in points.items():
        near = {other for other in points if isclose(dist(point, points[other]), sqrt(3), abs_tol=0.01)}
        troop = {"side": "red", "size": 1, "hex": hex}
        reached = marks("range_of", {"map": source, "pace": 1, "troop": troop})["shade", "range of"]
        assert near == set(reached) - {hex}


def test_a_map_has_its_styles_lines_and_boxes():
    chart = call("map")
    places = {each["hex"]: each for each in chart["places"]}
    assert chart["invented"]
    assert [chart["styles"][at]["label"] for at in places["C6"]["styles"]] == ["field", "well"]
    brook, shire = (each["sides"] for each in chart["hexsides"])
    assert brook == [("B2", "B3", True)]
    assert len(shire) == 9
    assert all({one[1], other[1]} == {"3", "4"} for one, other, _ in shire)
    assert places["Reserve"]["x"] + places["Reserve"]["size"][0] / 2 < places["C1"]["x"] - 1


def test_a_partial_map_shows_its_gaps_and_its_unplaced_names():
    places = {each["hex"]: each for each in call("map", situation={"map": "rumour"})["places"]}
    assert places["0202"]["unknown"]
    assert places["Far Well"]["y"] > places["0303"]["y"] + 2
    situation = {"map": "rumour", "pace": 1, "troop": "red 1 at 0303"}
    assert [form for form, _ in marks("range_of", situation)] == ["gap"]


def test_a_position_is_saved_as_a_situation_that_ask_reads(tmp_path):
    troop = {"side": "red", "size": 1, "hex": "reserve", "name": 'a: "b" # c'}
    given = {"troops": ["red 3 at c2", "red 3 at C2", troop], "flags": {"a1": "blue"}, "side": "red"}
    position = call("position", situation=given)
    assert [(each["hex"], each["count"]) for each in position["counters"]] == [("Reserve", 1), ("C2", 2)]
    assert position["control"] == [{"holder": "blue", "colour": "#2222cc", "hexes": ["A1"]}]
    assert position["arguments"] == {"side": "red"}
    assert call("position", text=position["text"])["counters"] == position["counters"]
    (file := tmp_path / "saved.yaml").write_text(position["text"] + "side: red\n")
    assert load(VALLEY).ask("held_by", file).value == ["C2", "Reserve"]


def test_answers_are_drawn_by_their_types():
    assert marks("water", click=RED) == {("route", "line"): ["C2", "C3", "C4", "C5", "C6"], ("fault", "cuts"): ["C4"]}
    assert marks("set_out", click=RED | {"target": "C3"}) == {("route", "way"): ["C2", "C3"]}
    assert marks("set_out", click=RED | {"target": "C4"}) == {
        ("fault", "at fault under 1.1"): ["C4"],
        ("broken", "refused"): ["C2", "C4"],
    }
    held = {"troops": ["blue 2 at C4"], "flags": {"A1": "red"}}
    assert marks("held_by", held, click={"hex": "A1"}) == {("zone", "held by"): ["C4"]}
    [shade] = call("map_ask", question="range_of", situation="raid", click=RED)["marks"]
    costs = {hex: value["amount"] for hex, value in zip(shade["hexes"], shade["values"], strict=True)}
    assert (costs["C3"], costs["B3"], "C4" in costs) == (1, 2, False)


@pytest.mark.parametrize(
    ("question", "click", "message"),
    [
        ("held_by", {"hex": "A1"}, "This hex has no holder"),
        ("set_out", RED, "needs a `target`"),
        ("water", {"counter": "green 1 at A1"}, "`green` is not a value of Side"),
        ("way", RED, "does not offer `way`"),
    ],
)
def test_a_click_that_cannot_be_asked_says_why(question, click, message):
    with pytest.raises(RulewrightError, match=message):
        marks(question, click=click)


def test_the_page_starts_on_a_map_from_the_command_line(tmp_path):
    (file := tmp_path / "mine.csv").write_text("hex,land\nA1..B2,field\n")
    tools = CALLS["map_tools"][0](Shelf(str(VALLEY), [str(file)], None), Query())
    assert (tools["start"], call("map_tools")["start"]) == ("mine", "valley")


def test_types_stand_in_for_a_legend(copy):
    (copy / "legend.yaml").unlink()
    offered = {(each["for"], each["ask"]) for each in call("map_tools", copy)["questions"]}
    assert {("troops", "range_of"), ("scouts", "water")} <= offered
    assert [style["label"] for style in call("map", copy)["styles"]] == ["field", "wood", "lake", "well"]
    assert len({each["face"]["colour"] for each in call("position", copy, situation="raid")["counters"]}) == 2


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("{land: wood}", "{land: wod}", "`wod` is not a value of Land"),
        ('"#cc2222"', "red", "expected a colour in quotes"),
        ("between: shire, ", "", "either `when` or `between`"),
        ("term: holder", "term: other", "no term of one hex called `other`"),
        ("fact: flags", "fact: pace", "no fact that maps hexes"),
        ("goal: $target", "goal: $counter", "gives Troop, and hex is wanted"),
        ("$hex.holder", "$counter.side", "no click `counter`"),
        ("drawn_by: way", "drawn_by: water", "no parameter or field `march`"),
        ("answers:", "counters: {troops: {text: '{sise}'}}\nanswers:", "no field `sise`"),
        ("format: 1", "format: [", "not valid YAML"),
    ],
)
def test_a_mistake_in_the_legend_is_placed_and_the_map_still_opens(copy, old, new, message):
    file = copy / "legend.yaml"
    file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")
    first = call("map_tools", copy)["warnings"][0]
    assert message in first["message"]
    assert (first["file"], first["line"] > 0) == (str(file), True)
    assert call("map", copy)["places"]
    assert call("position", copy, situation="raid")["counters"]


def test_the_shipped_legend_fits_its_book():
    assert check_legend(Shelf("rising-sun", [], None).program(Query())) == []


def test_a_book_without_a_map_says_so():
    assert call("map_tools", "skirmish") == {"maps": None}
    with pytest.raises(RulewrightError, match="no map"):
        call("position", "skirmish")
