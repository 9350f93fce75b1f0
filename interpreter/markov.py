"""Where a finite Markov chain ends up, exactly. States are numbered from 0, the start; an end has no edges."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import gcd, lcm

from ..grammar import limits
from .signals import Fault

Edges = dict[int, int]  # the weight of each next state

_UNWIELDY = 2**512


def absorption(edges: Sequence[Edges]) -> dict[int, Fraction]:
    """The chance of each end. Chance flows down through the groups of states that lead to each other."""
    # Unreduced fractions: what flows into a state mostly has one denominator, and then adding takes no gcd.
    tops, bottoms = [1] + [0] * (len(edges) - 1), [1] * len(edges)

    def pour(top: int, bottom: int, targets: Edges) -> None:
        for target, weight in targets.items():
            if bottoms[target] == bottom:
                tops[target] += top * weight
            elif not tops[target]:
                tops[target], bottoms[target] = top * weight, bottom
            else:
                common = lcm(bottom, bottoms[target])
                tops[target] = tops[target] * (common // bottoms[target]) + top * weight * (common // bottom)
                bottoms[target] = common

    is_in_order = all(min(targets) > state for state, targets in enumerate(edges) if targets)
    for group in ([state] for state in range(len(edges))) if is_in_order else reversed(list(_components(edges))):
        state = group[0]
        if len(group) > 1 or state in edges[state]:
            mass = {each: Fraction(tops[each], bottoms[each]) for each in group}
            _drain(group, edges, mass)
            for target, chance in mass.items():
                pour(chance.numerator, chance.denominator, {target: 1})
        elif edges[state]:
            top, bottom = tops[state], bottoms[state] * sum(edges[state].values())
            common = gcd(top, bottom) if bottom > _UNWIELDY else 1
            pour(top // common, bottom // common, edges[state])
    return {state: Fraction(tops[state], bottoms[state]) for state, targets in enumerate(edges) if not targets}


def _drain(group: list[int], edges: Sequence[Edges], mass: dict[int, Fraction]) -> None:
    """Takes out the states of a loop one by one, joining what led into each to what it led to."""
    if len(group) > limits.ODDS_LOOP_STATES:
        message = f"A loop has more than {limits.ODDS_LOOP_STATES} states, too many for exact odds: use --samples."
        raise Fault("too-many-states", message)
    rows = {state: {target: Fraction(weight) for target, weight in edges[state].items()} for state in group}
    for state in group:
        row = rows.pop(state)
        row.pop(state, None)
        if not row:
            raise Fault("endless", "With these choices, play can reach a loop that it never leaves.")
        total = sum(row.values())
        for receiver in (mass, *rows.values()):
            if weight := receiver.pop(state, None):
                share = weight / total
                for target, part in row.items():
                    receiver[target] = receiver.get(target, 0) + share * part


def _components(edges: Sequence[Edges]) -> Iterator[list[int]]:
    """Tarjan's strongly connected components, last first, without recursion."""
    done = len(edges)
    order, low, open_states = {0: 0}, {0: 0}, [0]
    path = [(0, iter(edges[0]))]
    while path:
        state, targets = path[-1]
        for target in targets:
            if target not in order:
                order[target] = low[target] = len(order)
                open_states.append(target)
                path.append((target, iter(edges[target])))
                break
            low[state] = min(low[state], low[target])
        else:
            path.pop()
            if low[state] == order[state]:
                group = []
                while low[state] != done:
                    group.append(open_states.pop())
                    low[group[-1]] = done
                yield group
            elif path:
                low[path[-1][0]] = min(low[path[-1][0]], low[state])
