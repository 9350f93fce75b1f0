"""The peers' ruling in OpenFisca, which computes a whole batch of battles at once. A battle is a group of units."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy
from openfisca_core.entities import build_entity
from openfisca_core.indexed_enums import Enum
from openfisca_core.periods import DateUnit, period
from openfisca_core.simulations import SimulationBuilder
from openfisca_core.taxbenefitsystems import TaxBenefitSystem
from openfisca_core.variables import Variable

SIDES = ("attackers", "defenders")
WHEN = period("1942")


def openfisca_batch(terrains: list[str], types: list[str], flags: list[str]) -> Callable[[Sequence[Any]], list[int]]:
    terrain, arm = Enum("Terrain", {each: each for each in terrains}), Enum("Arm", {each: each for each in types})
    unit = build_entity("unit", "units", "", is_person=True)
    battle = build_entity("battle", "battles", "", roles=[{"key": side[:-1], "plural": side} for side in SIDES])
    system = TaxBenefitSystem([unit, battle])

    def declare(name: str, entity: Any, kind: type, **more: Any) -> None:
        fields = {"entity": entity, "value_type": kind, "definition_period": DateUnit.YEAR}
        system.add_variable(type(name, (Variable,), fields | more))

    def shared(battles: Any, when: Any) -> Any:
        ground = battles("terrain", when)
        rough = (ground != terrain.clear).astype(int) + (ground == terrain.jungle_mountain)
        return 2 + rough + battles("landing", when) + battles("across_river", when) + battles("fortified", when)

    def strength(units: Any, when: Any) -> Any:
        on_foot = (units("arm", when) == arm.infantry) | (units("arm", when) == arm.replacement)
        exploited = on_foot & units.battle("exploitation", when) & ~units.battle("objective", when)
        return units("factor", when) * numpy.maximum(1, units.battle("shared", when) - exploited)

    def odds(battles: Any, when: Any) -> Any:
        attack = battles.sum(battles.members("factor", when), role=battle.ATTACKER)
        defence = battles.sum(battles.members("strength", when), role=battle.DEFENDER)
        return numpy.where(attack >= defence, numpy.minimum(5, attack // defence), -defence // attack)

    declare("factor", unit, int)
    declare("arm", unit, Enum, possible_values=arm, default_value=arm.infantry)
    declare("terrain", battle, Enum, possible_values=terrain, default_value=terrain.clear)
    for flag in flags:
        declare(flag, battle, bool)
    for formula, entity in ((shared, battle), (strength, unit), (odds, battle)):
        declare(formula.__name__, entity, int, formula=formula)

    def run(battles: Sequence[Any]) -> list[int]:
        units = [
            (number, role, each["factor"], each.get("type", "infantry"))
            for number, given in enumerate(battles)
            for role, side in enumerate(SIDES)
            for each in given[side]
        ]
        numbers, roles, factors, arms = map(numpy.array, zip(*units, strict=True))
        builder = SimulationBuilder()
        builder.create_entities(system)
        builder.declare_person_entity("unit", range(len(units)))
        builder.join_with_persons(builder.declare_entity("battle", range(len(battles))), numbers, roles)
        simulation = builder.build(system)
        columns = {key: numpy.array([given[key] for given in battles]) for key in ("terrain", *flags)}
        columns |= {"factor": factors, "arm": arm.encode(arms), "terrain": terrain.encode(columns["terrain"])}
        for name, column in columns.items():
            simulation.set_input(name, WHEN, column)
        return list(simulation.calculate("odds", WHEN).tolist())

    return run
