"""A warm `land_odds` ruling on the shipped book, against the same ruling written by hand.

Rulewright checks its input, weighs every rule of the book and lists those that fired. The hand-written function
does none of that, and knows only the rules that these battles can meet.
"""

from random import Random
from typing import Any

from timing import Figure, each, race

from rulewright.interpreter import load

Json = dict[str, Any]

TERRAIN = {"clear": 0, "jungle": 1, "mountain": 1, "swamp": 1, "jungle_mountain": 2}


def by_hand(situation: Json) -> str:
    battle = situation["battle"]
    attackers, features = battle["attackers"], battle["features"]
    land = landed = marines = 0
    all_cross, has_armor = True, False
    for unit in attackers:
        land += unit["factors"]
        if unit["approach"] == "landing":
            landed += unit["factors"]
            marines += unit["factors"] * (unit["type"] == "marine")
        all_cross = all_cross and unit["approach"] in ("river", "strait")
        has_armor = has_armor or unit["type"] == "armor"
    shared = 2 + TERRAIN[battle["terrain"]] + (landed > 2 * marines) + all_cross
    exploited = battle["exploitation"] and has_armor and "objective" not in features
    defense = battle["defensive_air"]
    for unit in battle["defenders"]:
        multiplier = shared + ("fortification" in features and unit["nation"] == "japanese")
        if exploited and unit["type"] in ("infantry", "replacement"):
            multiplier -= 1
        if unit["nation"] == "nationalist" and situation["chinese_resistance"] < 1 and battle["country"] != "china":
            multiplier -= 1
        defense += unit["factors"] * max(multiplier, 1)
    attack = land + min(battle["air_support"], 3 * land)
    if attack >= defense:
        return f"{min(attack // defense, 5)}-1"
    return f"1-{-(-defense // attack)}" if 4 * attack >= defense else "below 1-4"


def random_situation(random: Random) -> Json:
    def unit(nation: str, types: list[str]) -> Json:
        return {"nation": nation, "factors": random.randint(1, 3), "movement": 2, "type": random.choice(types)}

    attacker, defender = random.choice([("japanese", "british"), ("japanese", "nationalist"), ("american", "japanese")])
    approach = random.choice(["land", "land", "river", "landing"])
    battle = {
        "attackers": [
            unit(attacker, ["infantry", "armor", "marine"]) | {"approach": approach}
            for _ in range(random.randint(1, 4))
        ],
        "defenders": [
            unit(defender, ["infantry", "infantry", "replacement", "marine"]) for _ in range(random.randint(1, 2))
        ],
        "terrain": random.choice(list(TERRAIN)),
        "country": random.choice(["burma", "china"]),
        "features": [feature for feature in ("objective", "fortification") if random.random() < 0.3],
        "exploitation": approach == "land" and random.random() < 0.3,
        "air_support": random.choice([0, 0, 2, 5]),
        "defensive_air": random.choice([0, 0, 0, 1]),
    }
    return {"turn": "fall 1942", "chinese_resistance": random.randint(-1, 1), "battle": battle}


def figures() -> list[Figure]:
    book, random = load("rising-sun"), Random(1942)

    def rulewright(situation: Json) -> Any:
        answer = book.ask("land_odds", situation)
        return answer.fired and answer.value

    engines = {"by hand": each(by_hand), "Rulewright": each(rulewright)}
    times = race("`land_odds` on the shipped book", engines, [random_situation(random) for _ in range(2000)])
    return [
        Figure("`land_odds` from a dict, against hand-written Python", times["Rulewright"] / times["by hand"], most=10)
    ]
