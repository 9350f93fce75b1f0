"""No term or action may depend on itself. Procedures may."""

from collections.abc import Iterable
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from ..symbols import Symbols


def check_cycles(symbols: Symbols) -> None:
    edges = {
        (caller, callee): (owner, place)
        for (caller, callee, owner), place in symbols.calls.items()
        if caller and symbols.signatures[callee].form != "procedure"
    }
    while cycle := _find_cycle(edges):
        calls = [edges.pop(edge) for edge in pairwise(cycle)]
        symbols.report.owner, place = calls[0]
        message = f"`{cycle[0]}` depends on itself: {' → '.join(cycle)}."
        symbols.report.add("cycle", message, place, related=[other for _, other in calls[1:]])


def _find_cycle(edges: Iterable[tuple[str, str]]) -> list[str]:
    """Callers first, from the name that sorts first and back to it."""
    graph: TopologicalSorter[str] = TopologicalSorter()
    for caller, callee in sorted(edges):
        graph.add(callee, caller)
    try:
        graph.prepare()
    except CycleError as error:
        cycle: list[str] = error.args[1][:-1]
        start = cycle.index(min(cycle))
        return cycle[start:] + cycle[: start + 1]
    return []
