"""`diff`: what changes in words and in play."""

import json

import pytest


def spans(change, kind):
    return [span["text"].strip() for span in change["redline"] if span["change"] == kind]


@pytest.mark.parametrize(
    ("before", "after", "changes"),
    [
        ("errata", "errata", []),
        ("printed", "errata@1996", [("2.3B", "Q1")]),
        ("printed", "errata", [("2.3B", "Q3"), ("2.5", "Q2")]),
        ("errata@1997", "errata", [("2.3B", "Q3")]),
        ("errata", "errata,veterans", [("2.1B", "veterans"), ("2.4", "veterans"), ("H1", "veterans")]),
        ("veterans", "printed", [("2.1B", "veterans"), ("2.4", "veterans"), ("H1", "veterans")]),
    ],
)
def test_changes_and_witnesses_that_replay(cli, briefly, before, after, changes):
    diff = cli("diff", before, after, "--book", "skirmish", "--json").json
    assert [(each["rule"], each["by"]) for each in diff["changes"]] == changes
    assert bool(diff["witnesses"]) == bool(changes)
    for witness in diff["witnesses"]:
        assert witness["before"] != witness["after"]
        for layers, expected in ((before, witness["before"]), (after, witness["after"])):
            words = ["ask", witness["question"], "-", "--book", "skirmish", "--layers", layers, "--json"]
            answer = cli(*words, stdin=json.dumps(witness["situation"])).json
            assert {key: answer[key] for key in expected} == expected


def test_situation_shown_on_the_terminal_replays(cli):
    lines = cli("diff", "printed", "errata@1996", "--book", "skirmish").out.splitlines()
    start = lines.index("  Witness: defense, “guns behind a river”")
    situation, before, after = lines[start + 1 : start + 4]
    assert (before.split(), after.split()) == (["printed:", "4"], ["errata@1996:", "2"])
    assert (
        cli("ask", "defense", "-", "--book", "skirmish", "--layers", "printed", "--json", stdin=situation).json["value"]
        == 4
    )


def test_with_adds_to_the_second_edition_only(cli, tmp_path):
    (tmp_path / "mine.rules").write_text('rule H1 "Dear units"\n  add 1 to price\n')
    diff = cli("diff", "errata", "errata", "--with", tmp_path / "mine.rules", "--book", "skirmish", "--json").json
    assert (diff["from"], diff["to"]) == (["errata"], ["errata", "mine"])
    assert [(each["before"]["value"], each["after"]["value"]) for each in diff["witnesses"]] == [(6, 7), (4, 5)]
    assert [(each["rule"], each["after"]) for each in diff["examples"]] == [("1.2", "fails"), ("1.20", "fails")]


def test_hidden_changes_all_show(cli, make_book):
    rules = """
        rule 4.2 "Range"
          says "Guns reach two hexes."
          term reach: int = 2
          example "two"
            expect reach == 2
        rule 4.3 "Cover"
          clause c "Woods give cover."
          clause d "Towns give cover."
        rule 4.4 "Speed"
          says "Horses move four hexes in a turn."
        """
    errata = """
        replace 4.2
          says "Guns reach two hexes."
          term reach: int = 2
        replace 4.3
          clause c "Towns give cover."
        replace 4.4
          says "Horses move five hexes in a turn."
        """
    book = make_book(rules, {"errata": errata})
    changes = cli("diff", "printed", "errata", "--book", book, "--json").json["changes"]
    assert [(each["rule"], each["change"], spans(each, "removed"), spans(each, "added")) for each in changes] == [
        ("4.2", "rewritten", ['example "two"\n  expect reach == 2'], []),
        ("4.3c", "removed", ["Woods give cover."], []),
        ("4.3c", "moved", [], []),
        ("4.4", "rewritten", ["four"], ["five"]),
    ]
    assert changes[2]["from"] == "4.3d"
    assert "Horses move [-four-]{+five+} hexes" in cli("diff", "printed", "errata", "--book", book).out


def test_example_dropped_along_with_another_change_shows(cli, make_book):
    rules = 'rule 4.2\n  term reach: int = 2\n  example "two hexes"\n    expect reach > 1'
    book = make_book(rules, {"errata": "replace 4.2\n  term reach: int = 3"})
    (change,) = cli("diff", "printed", "errata", "--book", book, "--json").json["changes"]
    assert "two hexes" in " ".join(spans(change, "removed"))


def test_witness_is_found_by_rolling(cli, make_book):
    rules = """
        rule 1.1
          term target: int = 4
          question procedure storm: bool
            roll die = d6
            return die >= target
          example "even"
            expect chance(storm) == 1/2
        """
    book = make_book(rules, {"harder": "rule H1\n  add 1 to target"})
    (witness,) = cli("diff", "printed", "harder", "--book", book, "--json").json["witnesses"]
    assert (witness["situation"], witness["before"]["value"], witness["after"]["value"]) == ({"dice": [4]}, True, False)


HILLS = """
    kind Land = clear | hill
    kind Ground written "{land}"
      land: Land
    map
      hex: Ground
    rule 1.1
      question term cost(hex: hex): int = if hex.land == hill then 2 else 1
      question term title(hex: hex): text = label(hex)
      example "a plain"
        given map: {hexes: {A1: clear}}, hex: A1
        expect cost == 1 and title == "A1"
    """


@pytest.mark.parametrize(
    ("column", "cell", "question", "values"),
    [("land", "hill", "cost", [1, 2]), ("name", "Kop", "title", ["A1", "Kop"])],
)
def test_amendment_of_the_map_has_a_witness(cli, make_book, column, cell, question, values):
    errata = (
        f'layer errata "Errata" errata\nruling Q1 on 1.1 fills\n  fill map\n    | hex | {column} |\n    | A1 | {cell} |'
    )
    book = make_book(HILLS, {"errata": errata})
    for editions, order in ((("printed", "errata"), 1), (("errata", "printed"), -1)):
        diff = cli("diff", *editions, "--book", book, "--effort", "0", "--json").json
        (witness,) = diff["witnesses"]
        assert (witness["by"], witness["question"]) == ("Q1", question)
        assert [witness["before"]["value"], witness["after"]["value"]] == values[::order]


RAID = """
    kind Haul
      gold: int
    rule 1.1
      term loot(town: int): int = town
      term spies: int = 0
      question procedure raid(town: int): Haul
        let seen = spies
        roll die = d6
        return Haul(loot(town) + die)
    """
ANSWERS = """
    layer errata "Errata" errata
    ruling Q1 on 1.1 dated 1995 changes
      add 1 to spies
      extend Haul
        captives: int = 0
      example "a small town"
        given town: 1
        dice 1
        expect raid.gold == 2
      example "a large town"
        given town: 9
        dice 1
        expect raid.gold == 10
    ruling Q2 on 1.1 dated 1996 changes
      add 5 to loot when town == 9
    ruling Q3 on 1.1 dated 1996 fills
      prose components
    ruling Q4 on 1.1 dated 1996 changes
      add 1 to loot
    ruling Q5 on 1.1 dated 1997 confirms supersedes Q4
    """


def test_witness_with_dice_goes_to_the_ruling_that_decides_it(cli, make_book, briefly):
    """Q1 takes effect in both of its examples, and adds a field to the result, but changes neither."""
    diff = cli("diff", "printed", "errata", "--book", make_book(RAID, {"errata": ANSWERS}), "--json").json
    assert [(each["by"], each["example"]) for each in diff["witnesses"]] == [("Q2", "a large town")]


@pytest.mark.parametrize("format", ["text", "markdown", "html"])
def test_rulings_with_no_witness_are_named(cli, make_book, briefly, format):
    words = "diff", "printed", "errata", "--book", make_book(RAID, {"errata": ANSWERS})
    assert cli(*words, "--json").json["rulings"] == [
        {"id": "Q1", "effect": "changes", "witnesses": 0},
        {"id": "Q2", "effect": "changes", "witnesses": 1},
        {"id": "Q3", "effect": "fills", "witnesses": 0, "prose": "components"},
        {"id": "Q4", "effect": "changes", "witnesses": 0, "superseded_by": ["Q5"]},
    ]
    out = cli(*words, "--format", format).out
    for sentence in ("rule: 4, 1 with a witness.", "No witness: Q1.", "nothing to play: Q3.", "Superseded: Q4."):
        assert sentence in out
