"""One ruling with seven modifiers (rules 1.1 and 1.2 of book/), in each engine. Only Rulewright checks its input."""

import json
from collections.abc import Callable
from random import Random
from typing import Any

import zen
from json_logic import jsonLogic
from openfisca_peer import openfisca_batch
from timing import BOOK, Figure, each, race

from rulewright.interpreter import load

Json = dict[str, Any]
Engine = Callable[[Json], Any]

TERRAIN = {"clear": 0, "jungle": 1, "mountain": 1, "swamp": 1, "jungle_mountain": 2}
ROUGH, FOOT = ["jungle", "mountain", "swamp"], ["infantry", "replacement"]
BONUSES = ["landing", "across_river", "fortified"]
TYPES, FLAGS = [*FOOT, "armor", "partisan", "marine"], [*BONUSES, "exploitation", "objective"]


def random_battle(random: Random) -> Json:
    return {
        "attackers": [{"factor": random.randint(1, 4)} for _ in range(random.randint(1, 4))],
        "defenders": [
            {"type": random.choice(TYPES), "factor": random.randint(1, 3)} for _ in range(random.randint(1, 3))
        ],
        "terrain": random.choice(list(TERRAIN)),
        **{flag: random.random() < 0.3 for flag in FLAGS},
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


def figures() -> list[Figure]:
    book, random = load(BOOK), Random(1942)
    battles = [random_battle(random) for _ in range(10_000)]
    batches = {
        "by hand": each(odds_by_hand),
        "Rulewright": lambda battles: [book.ask("odds", {"battle": battle}).value for battle in battles],
        "OpenFisca, one batch": openfisca_batch(list(TERRAIN), TYPES, FLAGS),
    }
    singles = {"JsonLogic": each(json_logic_engine()), "GoRules ZEN": each(zen_engine())}
    times = race("one ruling with seven modifiers", batches | singles, battles, sizes=dict.fromkeys(singles, 500))
    return [
        Figure(f"the peers' ruling: times as fast as {name}", times[name] / times["Rulewright"], least=least)
        for name, least in (("GoRules ZEN", 20), ("OpenFisca, one batch", 1))
    ]
