"""What a situation may hold."""

from collections.abc import Iterable

from ..book import Fact, Slot

FORMAT = 1  # a situation with no `format` key has this one
INPUT_KEYS = ("dice", "choices", "draws", "cells")


def situation_slots(parameters: list[Slot], facts: Iterable[Fact]) -> list[Slot]:
    """The parameters, then the facts that they do not hide. A keyed fact is a map that starts empty."""
    hidden = {parameter["name"] for parameter in parameters}
    return [*parameters, *(fact_slot(fact) for fact in facts if fact["name"] not in hidden)]


def fact_slot(fact: Fact) -> Slot:
    return Slot(name=fact["name"], type=fact["type"], default={}) if fact["keyed"] else fact
