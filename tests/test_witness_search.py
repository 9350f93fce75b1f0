"""`diff` finds situations that show a change, with no example to start from."""

import json
from textwrap import dedent, indent

import pytest

from rulewright.interpreter import load

BASE = """
kind Arm = infantry | cavalry | guns | sappers | scouts | marines | guards | militia
kind Season = spring | summer | fall | winter
kind Unit written "{factors} {arm}"
  arm: Arm
  factors: int from 1 to 9
  supplied: bool = true
  number: int = 0
kind Date written "{year} {season}"
  year: int
  season: Season
kind Battle
  attackers: list of Unit
  defenders: list of Unit = []
  hex: int = 0
  height: int = 0
  share: number = 0
  name: text = ""
  night: bool = false
  leader: optional Unit = none
  arms: set of Arm = []
fact season: Season
fact today: Date
fact treasury: int = 10
fact morale[arm: Arm]: int = 0
rule 1
  term strength(battle: Battle): int = sum(unit.factors for unit in battle.attackers)
  term is_heavy(unit: Unit): bool = unit.arm == guns and unit.factors == 7 and unit.number == 4711
  term omens(battle: Battle): int = 0
  add 1 to omens when battle.hex == 911 and battle.night
  add 1 to omens when battle.height == -77
  add 1 to omens when season == fall and treasury == 3000
  add 1 to omens when battle.name == "Lodi"
rule 2
  question term cost(battle: Battle): int = 1
"""


def diff(cli, make_book, rules, change, *flags):
    """Every witness must replay."""
    book = make_book(dedent(rules), {"errata": change})
    result = cli("diff", "printed", "errata", "--book", book, "--json", *flags).json
    assert "errors" not in result
    for witness in result["witnesses"]:
        for layers, key in (("printed", "before"), ("errata", "after")):
            assert load(book, layers).ask(witness["question"], witness["situation"]).summary() == witness[key]
        assert witness["before"] != witness["after"]
    return result


@pytest.mark.parametrize(
    "condition",
    [
        "battle.hex == 7351942 and season == winter and treasury == -40404 and battle.night and strength(battle) > 40",
        "any(u.arm == marines and u.factors == 8 and not u.supplied and u.number == 90210 for u in battle.defenders)",
        "count(u for u in battle.attackers if is_heavy(u)) >= 5 and any(is_heavy(u) for u in battle.defenders)",
        "battle.hex + battle.height == 5000 and battle.hex - battle.height == 1234 and treasury mod 97 == 13",
        "battle.hex * battle.hex == 15129 and floor(battle.height / 7) == 1001 and battle.share * 3 == 2",
        "omens(battle) == 4",
        'battle.name == "Marengo" and sappers in battle.arms and guns in battle.arms and battle.hex in [4004, 5005]',
        "battle.leader != none and battle.leader.arm == guards and battle.leader.number in 7000..7002",
        'morale[scouts] == 555 and morale[militia] < -900 and today == "1812 fall" and season > summer',
        "strength(battle) == 63 and count(battle.attackers) == 9 and all(u.arm == militia for u in battle.attackers)",
        "a and b and c where a = battle.hex == 123456 where b = season == summer where c = treasury == 8 * battle.hex",
    ],
)
def test_change_behind_several_conditions_is_found(cli, make_book, condition):
    change = f"rule H1\n  term rare(battle: Battle): bool = {condition}"
    (witness,) = diff(cli, make_book, BASE, f"{change}\n  add 1 to cost when rare(battle)")["witnesses"]
    assert (witness["by"], witness["rule"], witness["before"]["value"], witness["after"]["value"]) == (
        "errata",
        "H1",
        1,
        2,
    )


def test_witness_is_shrunk(cli, make_book):
    change = "rule H1\n  add 1 to cost when battle.hex > 5000 and any(u.arm == guns for u in battle.defenders)"
    (witness,) = diff(cli, make_book, BASE, change)["witnesses"]
    assert witness["situation"] == {"battle": {"defenders": ["1 guns"], "hex": 5001}}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("add 1 to cost when battle.hex >= 4000 and battle.night and treasury == 77 and season == fall", (">=", ">")),
        ("add battle.hex * 3 + treasury to cost\nlimit cost at most 90000 when battle.night", ("90000", "90001")),
        ("add min(battle.hex, 70000) to cost when season == fall", ("70000", "70001")),
        ("add 1 to cost when battle.hex in [10, 2000, 30000]", (", 30000", "")),
        ("add t(battle.hex, season) to cost\ntable t(hex: int, s: Season): int\n  | | spring, summer, fall | winter |\n"
         "  | 0-7776 | 1 | 1 |\n  | 7777 | 1 | 5 |\n  | 7778+ | 1 | 1 |", ("| 5 |", "| 6 |")),
        ("fact tax: int = 3\nadd tax to cost", ("= 3", "= 4")),
    ],
)  # fmt: skip
def test_change_at_an_edge_is_found(cli, make_book, old, new):
    rules, change = BASE + "rule 3\n" + indent(old, "  "), "replace 3\n" + indent(old.replace(*new), "  ")
    assert [each["rule"] for each in diff(cli, make_book, rules, change)["witnesses"]] == ["3"]


def test_change_that_the_question_mostly_hides_is_found(cli, make_book):
    rules = """
        rule 1
          term score(a: int, b: int): int = a
          question term wins(a: int, b: int, c: int): bool = c == 31337 and score(a, b) > 123456
        """
    (witness,) = diff(cli, make_book, rules, "rule H1\n  add 1 to score when b == 999")["witnesses"]
    assert witness["situation"] == {"a": 123456, "b": 999, "c": 31337}


def test_dice_and_choices_are_steered(cli, make_book):
    rules = """
        kind Plan = feint | storm | siege | bribe
        rule 1
          question procedure assault(walls: int): int
            choose plan: Plan default feint
            choose ladders: int from 0 to 5000 default 0
            roll luck = 3d6
            roll fate = d100
            draw cards = 1 from [1, 2, 3, 4, 5, 6, 7, 8, 9]
            step tally
              let total = luck
            return total
        """
    change = """
        rule H1
          after assault.tally when plan == siege and ladders == 4321 and luck == 18 and fate == 97 and walls == 808
            and 7 in cards
            set total = 0
        """.replace("808\n           ", "808")
    (witness,) = diff(cli, make_book, rules, change)["witnesses"]
    assert (witness["before"]["value"], witness["after"]["value"]) == (18, 0)


def test_rewording_gives_no_witness_and_no_proof(cli, make_book, briefly):
    rules = BASE + "rule 3\n  add 2 to cost when battle.hex > 9 and season != winter"
    change = "replace 3\n  add 1 + 1 to cost when not (season == winter or battle.hex < 10)"
    result = diff(cli, make_book, rules, change)
    (search,) = result["search"]["searches"]
    assert (result["witnesses"], search["found"], search["took_effect"]) == ([], False, True)
    assert search["situations"] > 200
    out = " ".join(cli("diff", "printed", "errata", "--book", make_book(rules, {"errata": change})).out.split())
    assert f"No witness for 3 in {search['situations']:,} situations" in out
    assert "This is no proof" in out


LEGAL = """
rule 1
  question action attack(men: int)
  forbid attack when men < 1000 or men mod 10 != 3
  question term odds(men: int): int = 1
  question procedure fight(men: int): int
    require attack(men)
    return odds(men)
"""


def test_witness_is_legal(cli, make_book):
    (witness,) = diff(cli, make_book, LEGAL, "rule H1\n  add 1 to odds")["witnesses"]
    assert witness["situation"]["men"] >= 1000
    assert witness["situation"]["men"] % 10 == 3


@pytest.mark.parametrize("change", ["add 1 to odds when men == 7", "forbid attack when men == 7"])
def test_what_both_editions_refuse_is_no_witness(cli, make_book, briefly, change):
    assert diff(cli, make_book, LEGAL, f"rule H1\n  {change}")["witnesses"] == []


def test_each_witness_goes_to_its_own_ruling(cli, make_book, briefly):
    errata = """
        layer errata "Errata" errata
        ruling Q1 on 2 dated 1996 changes
          replace 2
            question term cost(battle: Battle): int = 2 - 1
        ruling Q2 on 2 dated 1997 changes
          add 1 to cost when battle.hex == 4242
        ruling Q3 on 2 dated 1998 changes
          add 5 to cost when battle.hex == 4242 and season == fall
        """
    result = diff(cli, make_book, BASE, errata)
    assert {each["by"]: each["after"]["value"] for each in result["witnesses"]} == {"Q2": 2, "Q3": 7}


def test_search_is_seeded_and_can_be_turned_off(cli, make_book):
    change = "rule H1\n  add 1 to cost when strength(battle) > 20 and battle.night"
    one, two, none = (diff(cli, make_book, BASE, change, *flags) for flags in ([], [], ["--effort", "0"]))
    assert json.dumps(one) == json.dumps(two)
    assert (len(one["witnesses"]), none["witnesses"], none["search"]["situations"]) == (1, [], 0)
