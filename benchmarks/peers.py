"""Rulewright beside other engines, on invented rules that all of them can hold (book/rules/1.rules).

Needs `pip install zen-engine panzi-json-logic icepool`.
"""

import json
import os
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import product
from random import Random
from typing import Any

import icepool
import zen
from json_logic import jsonLogic
from timing import Engine, compare

from rulewright.interpreter import load

Json = dict[str, Any]
Raids = tuple[int, int]

BOOK = load(os.path.join(os.path.dirname(__file__), "book"))
TERRAIN = {"clear": 0, "jungle": 1, "mountain": 1, "swamp": 1, "jungle_mountain": 2}
ROUGH, FOOT = ["jungle", "mountain", "swamp"], ["infantry", "replacement"]
BONUSES = ["landing", "across_river", "fortified"]


def random_battle(random: Random) -> Json:
    types = [*FOOT, "armor", "partisan", "marine"]
    return {
        "attackers": [{"factor": random.randint(1, 4)} for _ in range(random.randint(1, 4))],
        "defenders": [
            {"type": random.choice(types), "factor": random.randint(1, 3)} for _ in range(random.randint(1, 3))
        ],
        "terrain": random.choice(list(TERRAIN)),
        **{flag: random.random() < 0.3 for flag in [*BONUSES, "exploitation", "objective"]},
    }


def odds_by_hand(battle: Json) -> int:
    base = 2 + TERRAIN[battle["terrain"]] + battle["landing"] + battle["across_river"] + battle["fortified"]
    attack = defence = 0
    for unit in battle["defenders"]:
        exploited = battle["exploitation"] and unit["type"] in FOOT and not battle["objective"]
        defence += unit["factor"] * max(1, base - exploited)
    for unit in battle["attackers"]:
        attack += unit["factor"]
    return min(5, attack // defence) if attack >= defence else -defence // attack


def json_logic_engine() -> Engine:
    """JsonLogic has no named results and no rounding, so the host chains its rules and `%` stands in."""

    def floor_of(top: Any, bottom: Any) -> Json:
        return {"/": [{"-": [top, {"%": [top, bottom]}]}, bottom]}

    terrain, attack, defence = {"var": "terrain"}, {"var": "attack"}, {"var": "defence"}
    rough = {"if": [{"===": [terrain, "jungle_mountain"]}, 2, {"in": [terrain, ROUGH]}, 1, 0]}
    base = {"+": [2, rough, *({"if": [{"var": flag}, 1, 0]} for flag in BONUSES)]}
    exploited = {"and": [{"var": "exploitation"}, {"in": [{"var": "unit.type"}, FOOT]}, {"!": {"var": "objective"}}]}
    strength = {"*": [{"var": "unit.factor"}, {"max": [1, {"-": [{"var": "base"}, {"if": [exploited, 1, 0]}]}]}]}
    total = {"reduce": [{"var": "attackers"}, {"+": [{"var": "accumulator"}, {"var": "current.factor"}]}, 0]}
    against = {"-": [-1, floor_of({"-": [defence, 1]}, attack)]}
    odds = {"if": [{">=": [attack, defence]}, {"min": [5, floor_of(attack, defence)]}, against]}

    def rule(battle: Json) -> Any:
        scope = battle | {"base": jsonLogic(base, battle)}
        defending = sum(jsonLogic(strength, scope | {"unit": unit}) for unit in battle["defenders"])
        return jsonLogic(odds, {"attack": jsonLogic(total, battle), "defence": defending})

    return rule


def zen_engine() -> Engine:
    bonuses = " + ".join(f"({flag} ? 1 : 0)" for flag in BONUSES)
    exploited = f"(exploitation and #.type in {FOOT} and not objective)"
    rows = {
        "base": f"2 + {bonuses} + (terrain == 'jungle_mountain' ? 2 : (terrain in {ROUGH} ? 1 : 0))",
        "defence": f"sum(map(defenders, #.factor * max([1, $.base - ({exploited} ? 1 : 0)])))",
        "attack": "sum(map(attackers, #.factor))",
        "odds": "$.attack >= $.defence ? min([5, floor($.attack / $.defence)]) : -ceil($.defence / $.attack)",
    }
    expressions = {"expressions": [{"id": key, "key": key, "value": value} for key, value in rows.items()]}
    chain = {"inputNode": {}, "expressionNode": expressions, "outputNode": {}}
    nodes = [{"id": kind, "name": kind, "type": kind, "content": content} for kind, content in chain.items()]
    edges = [{"id": str(end), "sourceId": nodes[end - 1]["id"], "targetId": nodes[end]["id"]} for end in (1, 2)]
    decision = zen.ZenEngine().create_decision(zen.ZenDecisionContent(json.dumps({"nodes": nodes, "edges": edges})))
    return lambda battle: decision.evaluate(battle)["result"]["odds"]


def strike(state: Raids, flak: int, bombs: int) -> Raids:
    planes = max(0, state[0] - (flak - 2) // 3)
    return planes, state[1] + max(0, planes - flak // 2) * bombs // 8


def strikes_by_hand(rounds: int) -> dict[Raids, Fraction]:
    ways, states = Counter(map(sum, product(range(1, 7), repeat=2))), {(12, 0): 1}
    for _ in range(rounds):
        after: dict[Raids, int] = defaultdict(int)
        for (state, weight), flak, bombs in product(states.items(), ways, ways):
            after[strike(state, flak, bombs)] += weight * ways[flak] * ways[bombs]
        states = after
    return {state: Fraction(weight, 36 ** (2 * rounds)) for state, weight in states.items()}


def strikes_by_icepool(rounds: int) -> dict[Raids, Fraction]:
    die = icepool.map(strike, (12, 0), 2 @ icepool.d6, 2 @ icepool.d6, star=False, repeat=rounds)
    return {state: Fraction(weight, die.denominator()) for state, weight in die.items()}


def strikes_by_rulewright(rounds: int) -> dict[Raids, Fraction]:
    outcomes = BOOK.odds("strikes", {"rounds": rounds}).outcomes
    return {(each["value"]["planes"], each["value"]["damage"]): Fraction(each["probability"]) for each in outcomes}


if __name__ == "__main__":
    random = Random(1942)
    print("One ruling with seven modifiers\n")
    rulings: dict[str, Engine] = {
        "by hand": odds_by_hand,
        "Rulewright": lambda battle: BOOK.ask("odds", {"battle": battle}).value,
    }
    compare(
        rulings | {"JsonLogic": json_logic_engine(), "GoRules ZEN": zen_engine()},
        [random_battle(random) for _ in range(2000)],
    )
    print("Exact odds of four air strikes in a row\n")
    compare({"by hand": strikes_by_hand, "Rulewright": strikes_by_rulewright, "icepool": strikes_by_icepool}, [4])
