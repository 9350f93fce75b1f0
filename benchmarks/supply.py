"""The supply of 300 units under the Rising Sun rules, beside a hand-written search, on invented maps of two sizes."""

import math
import tempfile
from collections import deque
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from timing import Batch, Figure, each, in_turns, verify

from rulewright.interpreter import load

UNITS, ENEMIES, SEA_LEG = 300, 60, 10
SOURCES = ["Tokyo", "Seoul", "Truk", "Brunei", "Palembang"]

Position = dict[str, Any]


class World(NamedTuple):
    around: dict[str, list[str]]
    terrain: dict[str, str]
    country: dict[str, str]  # of each land hex
    coast: set[str]
    ports: set[str]
    sources: list[str]


def name(row: int, number: int) -> str:
    return chr(65 + row % 26) * (row // 26 + 1) + str(number)


def world_of(rows: int, numbers: int, random: Random) -> World:
    """Half of it is land, in islands of a few hundred hexes. A fifth of the land is China, which the enemy holds."""
    spots = {(row, number): name(row, number) for row in range(rows) for number in range(1, numbers + 1)}
    steps = [(0, 1), (0, -1), (-1, 0), (-1, 1), (1, 0), (1, -1)]
    around = {
        hex: [spots[other] for down, along in steps if (other := (row + down, number + along)) in spots]
        for (row, number), hex in spots.items()
    }
    country = {
        hex: "china" if math.sin(row / 2.3) * math.sin(number / 3.1) > 0.4 else "burma"
        for (row, number), hex in spots.items()
        if math.sin(row / 4) + math.sin(number / 5) + random.random() > 0.6
    }
    terrain = {hex: random.choice(["clear", "clear", "jungle"]) if hex in country else "sea" for hex in around}
    coast = [hex for hex in country if any(other not in country for other in around[hex])]
    ports = random.sample(coast, len(coast) // 12)
    sources = [hex for hex in ports if country[hex] == "burma"][: len(SOURCES)]
    return World(around, terrain, country, set(coast), set(ports), sources)


def write_map(world: World, folder: str) -> Path:
    names = dict(zip(world.sources, SOURCES, strict=True))
    rows = (
        f"{hex},{names.get(hex, '')},{terrain},{world.country.get(hex, '')},pacific,{hex in world.coast},"
        f"{int(hex in world.ports)}"
        for hex, terrain in world.terrain.items()
    )
    Path(folder, "world.csv").write_text("\n".join(["hex,name,terrain,country,front,coast,ports", *rows]))
    Path(folder, "world.yaml").write_text("format: 1\ninvented: true\ngrid: {pattern: slanted, shift: right}\n")
    return Path(folder, "world.yaml")


def position_on(world: World, random: Random) -> Position:
    """No enemy stands beside a source, so the hand-written search can leave out 29.321."""
    near = {hex for source in world.sources for hex in [source, *world.around[source]]}
    hexes = random.sample([hex for hex in world.country if hex not in near], UNITS + ENEMIES)
    # Written field by field: the engine would remember a spelling from one round to the next.
    counters = [
        {"nation": "japanese", "factors": 2, "movement": 2, "type": "infantry", "hex": hex} for hex in hexes[:UNITS]
    ]
    counters += [
        {"nation": "british", "factors": 2, "movement": 3, "type": "armor", "hex": hex} for hex in hexes[UNITS:]
    ]
    held = dict.fromkeys(hexes[:UNITS], "japan") | dict.fromkeys(hexes[UNITS:], "britain")
    countries = {"china": "china", "burma": "japan"}
    return {"side": "axis", "turn": "fall 1942", "counters": counters, "held_hexes": held, "held_countries": countries}


def by_hand(world: World, position: Position) -> dict[str, str]:
    """Breadth first, over land and then at most ten hexes by sea from each port that is reached."""
    around, terrain, country, coast, ports, sources = world
    units = position["counters"]
    armor = [unit["hex"] for unit in units if unit["type"] == "armor" and terrain[unit["hex"]] == "clear"]
    zones = {other for hex in armor for other in around[hex] if terrain[other] == "clear"}
    held, countries = position["held_hexes"], position["held_countries"]
    ours = {hex for hex, land in country.items() if (held.get(hex) or countries[land]) == "japan"}
    supplied, ashore, sailed = set(sources), deque(sources), dict[str, int]()
    while ashore:
        afloat = deque[str]()
        while ashore:
            if (hex := ashore.popleft()) not in zones:
                if hex in ports:
                    sailed[hex] = 0
                    afloat.append(hex)
                for other in around[hex]:
                    if other in ours and other not in supplied:
                        supplied.add(other)
                        ashore.append(other)
        while afloat:
            hex = afloat.popleft()
            run = sailed[hex] + 1
            for other in around[hex] if run <= SEA_LEG else ():
                if run < sailed.get(other, SEA_LEG + 1) and (other in coast or other not in country):
                    sailed[other] = run
                    afloat.append(other)
                    if other in ports and other in ours and other not in supplied:
                        supplied.add(other)
                        ashore.append(other)
    return {
        unit["hex"]: "full" if unit["hex"] in supplied else "none" for unit in units if unit["nation"] == "japanese"
    }


def jobs_on(rows: int, numbers: int) -> dict[str, tuple[Batch, list[Position]]]:
    random = Random(1)
    world = world_of(rows, numbers, random)
    with tempfile.TemporaryDirectory() as folder:
        book = load("rising-sun", extra=write_map(world, folder))

    def by_rules(position: Position) -> dict[str, str]:
        return {each["unit"].split()[-1]: each["supply"] for each in book.ask("supply_of_side", position).value}

    engines = {"by hand": each(lambda position: by_hand(world, position)), "Rulewright": each(by_rules)}
    positions = [position_on(world, random) for _ in range(3)]
    verify(engines, positions)
    return {f"{name}, {rows * numbers:,} hexes": (engine, positions) for name, engine in engines.items()}


def figures() -> list[Figure]:
    floor, small, _, large = in_turns("supply", jobs_on(50, 60) | jobs_on(100, 300)).values()
    return [
        Figure("supply, times a hand-written search", small / floor, most=10),
        Figure("supply on ten times the map, times as long", large / small, most=15),
    ]
