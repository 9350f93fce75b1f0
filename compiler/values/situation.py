"""What a situation may hold."""

from collections.abc import Iterable
from typing import Any

from ..book import Fact, Slot
from ..identity import by_identity
from .spelling import fold

FORMAT = 1  # a situation with no `format` key has this one
INPUT_KEYS = ("dice", "choices", "draws", "cells")


def situation_slots(parameters: list[Slot], facts: Iterable[Fact]) -> list[Slot]:
    """The parameters, then the facts that they do not hide. A keyed fact is a map that starts empty."""
    hidden = {parameter["name"] for parameter in parameters}
    return [*parameters, *(fact_slot(fact) for fact in facts if fact["name"] not in hidden)]


def slots_named(data: Iterable[Any], parameters: list[Slot], facts: list[Fact]) -> list[Slot]:
    """Less the facts that the data does not give, of which a large book has hundreds. If a key is unknown, then all,
    so that the nearest can be suggested."""
    keys, positions = {fold(str(key)) for key in data}, fact_positions(facts)
    if any(key not in positions for key in keys.difference(INPUT_KEYS, (fold(each["name"]) for each in parameters))):
        return situation_slots(parameters, facts)
    return situation_slots(parameters, [facts[at] for at in sorted(positions[key] for key in keys if key in positions)])


@by_identity
def fact_positions(facts: list[Fact]) -> dict[str, int]:
    """By folded name."""
    return {fold(fact["name"]): position for position, fact in enumerate(facts)}


def fact_slot(fact: Fact) -> Slot:
    return Slot(name=fact["name"], type=fact["type"], default={}) if fact["keyed"] else fact
