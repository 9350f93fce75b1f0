"""No term or action may depend on itself. Procedures may."""

from collections.abc import Iterable
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from ..symbols import Symbols


def check_cycles(symbols: Symbols) -> None:
    if _is_acyclic(symbols):
        return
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


def _is_acyclic(symbols: Symbols) -> bool:
    """Much quicker than looking for the first cycle in a fixed order. It peels off the names that nothing calls."""
    callees: dict[str | None, list[str]] = {}
    callers = {name: 0 for name, each in symbols.signatures.items() if each.form != "procedure"}
    for caller, callee, _ in symbols.calls:
        if caller in callers and callee in callers:
            callees.setdefault(caller, []).append(callee)
            callers[callee] += 1
    peeled = [name for name, count in callers.items() if not count]
    for name in peeled:
        for callee in callees.get(name, ()):
            callers[callee] -= 1
            if not callers[callee]:
                peeled.append(callee)
    return len(peeled) == len(callers)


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
