"""Map files, their mistakes, and routes against a search of our own."""

import json
import re
from itertools import pairwise, product
from random import Random
from textwrap import dedent, indent

import pytest

from rulewright.interpreter import load

RULES = """
    kind Land = field | wood | water
    kind Side = north | south
    kind Ground written "{land}"
      land: Land
      port: bool = false
      edges: set of Side = []
    kind Edge
      wall: bool = false
    map
      hex: Ground
      hexside: Edge
      default: known
      checked_by: sound
    kind Leg
      hex: hex
      afloat: int
    rule 1 "Slips"
      question action sound(hex: hex)
      forbid sound when hex.port and hex.land == water because "A port is on land."
      question term ground(hex: hex): Land = hex.land
      question term walled(one: hex, other: hex): bool = hexside(one, other).wall
    rule 2 "Routes"
      term legs(here: Leg, most: int): list of Leg =
        [Leg(hex, if hex.land == water then here.afloat + 1 else 0) for hex in neighbours(here.hex)
          if not hexside(here.hex, hex).wall and (hex.land != water or here.afloat < most)]
      term toll(hex: hex): int = if hex.land == wood then 3 else if hex.land == water then 0 else 1
      question term costs(start: hex, most: int, budget: int): map of Leg to int =
        reach from here in [Leg(start, 0)] to there in legs(here, most) costing toll(there.hex) at most budget
      question term way(start: hex, most: int, goal: hex): list of Leg =
        route from here in [Leg(start, 0)] to there in legs(here, most) costing toll(there.hex) until there.hex == goal
"""
KNOWN = "format: 1\npartial: true\nhexes: {Dover: {port: true}, Calais: {}}\n"
ERRATA = """
    layer errata "Answers" errata
    ruling Q1 on 1 dated 2001 changes
      says "Dover is wooded, and a wall was left out."
      fill map
        | hex   | land | wall |
        | Dover | wood |      |
        | Dover-A2 |      | yes  |
        | Deal  | wood |      |
        | Z9    | wood |      |
"""
CLEAN = "hex,name,land,port,edges,wall\nA1,Dover,field,x,north;south,\nA2,Calais,field,,,\nB1,,water,,,\nA2-B1,,,,,x\n"
TOLLS = {"field": 1, "wood": 3, "water": 0}


@pytest.fixture
def book(make_book):
    folder = make_book(RULES, {"errata": ERRATA})
    (folder / "maps").mkdir()
    (folder / "maps" / "known.yaml").write_text(KNOWN)
    return folder


def written(folder, name, text, encoding="utf-8"):
    (folder / name).write_bytes(text.encode(encoding))
    return folder / name


def touching(row, number, pattern):
    """As on paper: each row lies half a hex right of the last, or every other one does."""
    above, below = ((0, 1), (-1, 0)) if pattern == "slanted" else ((0, 1), (0, 1)) if row % 2 else ((-1, 0), (-1, 0))
    beside = [(row, number - 1), (row, number + 1)]
    return beside + [(row - 1, number + each) for each in above] + [(row + 1, number + each) for each in below]


def name(spot):
    return f"{chr(65 + spot[0])}{spot[1]}"


def cheapest(lands, walls, pattern, start, most):
    """Bellman and Ford's, which shares nothing with the engine's search."""
    costs, changed = {(start, 0): 0}, True
    while changed:
        changed = False
        for (spot, afloat), cost in list(costs.items()):
            for other in touching(*spot, pattern):
                if other in lands and (spot, other) not in walls:
                    leg = other, afloat + 1 if lands[other] == "water" else 0
                    if leg[1] <= most and cost + TOLLS[lands[other]] < costs.get(leg, 999):
                        costs[leg], changed = cost + TOLLS[lands[other]], True
    return {(name(spot), afloat): cost for (spot, afloat), cost in costs.items()}


def test_routes_agree_with_an_independent_search_on_random_maps(book):
    rules, found = load(book), 0
    for seed in range(60):
        random = Random(seed)
        pattern, most, budget = random.choice(["slanted", "staggered"]), random.randint(0, 3), random.randint(0, 12)
        lands = {spot: random.choice([*TOLLS, "water"]) for spot in product(range(7), range(1, 9))}
        pairs = [(spot, other) for spot in lands for other in touching(*spot, pattern) if other in lands]
        walls = set(random.sample(pairs, 50))
        start, goal = random.sample(list(lands), 2)
        drawn = {
            "grid": {"pattern": pattern},
            "hexes": {name(spot): land for spot, land in lands.items()},
            "hexsides": {f"{name(one)}>{name(other)}": {"wall": True} for one, other in sorted(walls)},
        }
        asked, expected = (
            {"map": drawn, "start": name(start), "most": most},
            cheapest(lands, walls, pattern, start, most),
        )
        reached = rules.ask("costs", asked | {"budget": budget}).value
        assert {tuple(each["key"].values()): each["value"] for each in reached} == {
            leg: cost for leg, cost in expected.items() if cost <= budget
        }
        way = rules.ask("way", asked | {"goal": name(goal)}).value
        best = min((cost for (hex, _), cost in expected.items() if hex == name(goal)), default=None)
        spots = [next(spot for spot in lands if name(spot) == leg["hex"]) for leg in way]
        assert (sum(TOLLS[lands[spot]] for spot in spots[1:]) if way else None) == best
        assert all(pair in pairs and pair not in walls for pair in pairwise(spots))
        assert spots[:1] + spots[-1:] in ([start, goal], [])
        found += bool(way)
    assert 10 < found < 60


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN.replace("\n", "\r\n"), "utf-8-sig"),
        (CLEAN.replace(",", "\t"), "utf-16"),
        ("My map,,,,,\n\n" + CLEAN.replace("hex,name", " Hex ,NAME") + ",,,,,\n", "cp1252"),
        (CLEAN.replace("north;south", "north/south").replace(",", ";").replace(";x", ";TRUE"), "utf-8"),
        (CLEAN.replace("A1,", "a1,").replace("A2-B1", "B1 – A2").replace("field", "Field"), "utf-8"),
    ],
)
def test_a_spreadsheet_as_people_save_it_gives_the_clean_map(book, cli, tmp_path, text, encoding):
    shown = [
        [
            cli("map", "mine", hex, "--book", book, "--with", written(tmp_path, "mine.csv", *each), "--json").json
            for hex in ("A1", "A2")
        ]
        for each in ((CLEAN,), (text, encoding))
    ]
    assert shown[0] == shown[1]
    assert shown[0][0]["fields"] == {"name": "Dover", "land": "field", "port": True, "edges": ["north", "south"]}
    assert shown[0][1]["neighbours"] == {"A1": {}, "B1": {"wall": True}}


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("water", "watter", 4, "`watter` is not a value of Land"),
        ("B1,", "A1,", 4, "A1 already has a row, on line 2"),
        ("Calais", "dover", 3, "dover is already the name of A1"),
        ("A2-B1", "A2-B7", 5, "The map has no hex `B7`"),
        ("B1,,water,,,\nA2-B1", "C1,,water,,,\nA2-C1", 5, "A2 and C1 do not touch"),
        ("water,,", "water,x,", 4, "B1: A port is on land."),
        ("B1,,water", "B1,,", 4, "B1 has no `land`"),
        ("B1,,water,,,", "B1,,water,,,\nB3,,water,,,", 3, "B2 is left out"),
        ("B1,,water,,,", "B1,,water,,,\nK9,,water,,,", 5, "K9 touches no other hex"),
        ("field,x", "field,", 2, "Dover has port false here, but true in `known`"),
        ("Calais", "Callais", 3, "The rules know no Callais"),
        ("B1,", ",", 4, "This row names no hex"),
    ],
)
def test_check_finds_a_mistake_and_its_line(book, cli, tmp_path, old, new, line, message):
    path = written(tmp_path, "mine.csv", CLEAN.replace(old, new, 1))
    report = cli("check", "--book", book, "--with", path, "--json").json
    assert [each["line"] for each in report["errors"] + report["warnings"] if message in each["message"]] == [line]


def test_a_sound_map_passes(book, cli, tmp_path):
    report = cli("check", "--book", book, "--with", written(tmp_path, "mine.csv", CLEAN), "--json").json
    assert (report["errors"], report["warnings"]) == ([], [])


def test_errata_amend_the_printed_map_from_their_date_and_no_invented_one(book, tmp_path):
    path = written(tmp_path, "mine.csv", CLEAN)
    asked = [load(book, layers, path).ask("ground", {"hex": "Dover"}) for layers in ("errata@2000", "errata")]
    assert [(each.value, each.fired) for each in asked] == [("field", ["1"]), ("wood", ["1", "Q1"])]
    amended = load(book, "errata", path)
    assert amended.ask("walled", {"one": "A2", "other": "A1"}).value is True
    assert amended.ask("ground", {"hex": "A2"}).fired == ["1"]
    assert amended.ask("ground", {"hex": "Z9"}).needs == ["map.Z9"]
    assert amended.ask("ground", {"hex": "Dover", "map": {"base": "mine", "invented": True}}).value == "field"


def test_what_a_map_lacks_is_asked_for_under_a_name_that_can_be_set(book, cli):
    asked = ["ask", "ground", "--book", book, "--set", "hex=Dover", "--json"]
    assert cli(*asked).json["needs"] == ["map.Dover.land"]
    assert cli(*asked, "--set", "map.Dover.land=wood").json["value"] == "wood"
    assert cli(*asked, "--set", "map=known", "--set", "map.Dover.land=water").json["value"] == "water"


def test_a_loaded_map_is_kept_until_it_is_unloaded(book, cli, tmp_path):
    path, asked = written(tmp_path, "My Map.csv", CLEAN), {"map": "my map", "hex": "B1"}
    assert cli("map", "--book", book, "--load", path).code == 0
    assert cli("map", "--book", book, "--load", written(tmp_path, "My Map.csv", CLEAN.replace("water", "?"))).code == 2
    path.unlink()
    assert load(book).ask("ground", asked).value == "water"
    assert cli("map", "my-map", "--unload", "--book", book).code == 0
    assert load(book).ask("ground", asked).errors[0]["name"] == "unknown-map"


@pytest.mark.parametrize("shipped", ["training", "gazetteer"])
def test_an_exported_map_reads_back_the_same(cli, tmp_path, shipped):
    assert cli("map", shipped, "--layers", "printed", "--export", tmp_path / "copy").code == 0
    atlas = load("rising-sun", "printed", tmp_path / "copy.yaml")._program.atlas
    drawn = [
        re.sub("<[^>]*>", "?", json.dumps([sorted(each.grounds.items()), sorted(each.sides.items())], default=repr))
        + repr([sorted(part.items()) for part in (each.spots, each.place_names, each.aliases)])
        + json.dumps(each.link_lengths, sort_keys=True)
        for each in map(atlas.board, (shipped, "copy"))
    ]
    assert drawn[0] == drawn[1]


def test_the_training_map_has_every_kind_of_ground_and_every_place_of_the_gazetteer():
    program = load("rising-sun")._program
    training, gazetteer = map(program.atlas.board, ("training", "gazetteer"))
    assert training.heading.invented
    for kind, records in (("Ground", training.grounds), ("Border", training.sides)):
        for index, field in enumerate(program.kinds[kind]["fields"]):
            used = {record[index] for record in records.values()}
            assert len(used) > 1, field["name"]
            if field["name"] in ("terrain", "front", "island_group"):
                assert len(used - {None}) == len(program.kinds[re.findall(r"\w+", str(field["type"]))[-1]]["values"])
    names = [name for each in gazetteer.place_names.values() for name in each]
    assert [name for name in names if training.named[name] not in training.grounds] == []


def test_the_search_for_a_witness_moves_about_the_map_of_an_example(make_book, cli):
    example = """
        question term is_dry(hex: hex): bool = hex.land != water
        example "a field"
          given {map: {hexes: {A1..C5: field, B4: wood}}, hex: A1}
          expect is_dry
    """
    rules = dedent(RULES).replace("  default: known\n", "") + indent(dedent(example), "  ")
    house = 'layer bog "Bogs" house\nrule H1 "Wet woods"\n  define is_dry = false when hex.land == wood\n'
    (witness,) = cli("diff", "printed", "bog", "--book", make_book(rules, {"bog": house}), "--json").json["witnesses"]
    assert witness["situation"]["hex"] == "B4"
