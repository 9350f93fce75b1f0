"""A `reach` or a `route`, as one loop over a Frontier."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...compiler.book import Code
from ...grammar import limits
from .quote import Body, Py

if TYPE_CHECKING:
    from .expressions import Expressions

# A place that is already reached as cheaply is passed over before any rule is asked about the step.
_SEARCH = """
FRONTIER = Frontier(run.sized(STARTS))
COSTS, FOUND = FRONTIER.costs, ()
for HERE, SPENT in FRONTIER:
    ARRIVE
    LOOK
    for THERE in STEPS:
        if THERE not in COSTS or COSTS[THERE] > SPENT:
            ASK
            if ALLOWED:
                PRICE
                OFFER
"""
# Where every step costs 1, a plain queue will do, and runs twice as fast.
_BREADTH_FIRST = """
FRONTIER = Frontier(run.sized(STARTS))
COSTS, FOUND, QUEUE, PREVIOUS = FRONTIER.costs, (), FRONTIER.buckets[0], FRONTIER.previous
for HERE in QUEUE:
    ARRIVE
    LEAST = COSTS[HERE] + 1
    if len(QUEUE) > MOST_PLACES: FRONTIER.overflow()
    LOOK
    for THERE in STEPS:
        if THERE not in COSTS:
            ASK
            if ALLOWED:
                COSTS[THERE], PREVIOUS[THERE] = LEAST, HERE
                QUEUE.append(THERE)
"""


def generate_search(expressions: Expressions, code: Code, out: Body) -> Py:
    _, (here_name, starts), (there_name, steps), condition, cost, most, goal = code
    unit, emit, value = expressions.unit, expressions.emit, expressions.value
    frontier, costs, found, spent, least, total = map(
        unit.fresh, ("frontier", "costs", "found", "spent", "least", "total")
    )
    first = expressions.saved(value(starts, out), out)
    limit = most and expressions.saved(value(most, out), out)
    here, there = expressions.write(here_name), expressions.write(there_name)
    outer, expressions.cost = expressions.cost, 1
    arrive, look, ask, price = Body(), Body(), Body(), Body()
    if goal:
        arrive += emit("THERE = HERE", THERE=there, HERE=here)
        template = "if GOAL:\n FOUND = FRONTIER.route_to(HERE)\n break"
        arrive += emit(template, GOAL=value(goal, arrive), FOUND=found, FRONTIER=frontier, HERE=here)
    if most and not cost:
        look += emit("if LEAST > LIMIT: continue", LEAST=least, LIMIT=limit)
    options = expressions.saved(value(steps, look), look)
    allowed = value(condition, ask)
    price += emit("TOTAL = SPENT + COST", TOTAL=total, SPENT=spent, COST=value(cost, price)) if cost else []
    offer = emit("FRONTIER.offer(HERE, THERE, TOTAL)", FRONTIER=frontier, HERE=here, THERE=there, TOTAL=total)
    weight, expressions.cost = 1 + expressions.cost // 60, outer
    look += expressions.spend(unit.expression("len(STEPS) // 3 + WEIGHT", STEPS=options, WEIGHT=weight))
    out += emit(
        _SEARCH if cost else _BREADTH_FIRST,
        QUEUE=unit.fresh("queue"),
        PREVIOUS=unit.fresh("previous"),
        FRONTIER=frontier,
        COSTS=costs,
        MOST_PLACES=limits.COLLECTION_ITEMS,
        FOUND=found,
        SPENT=spent,
        LEAST=least,
        STARTS=first,
        HERE=here,
        THERE=there,
        STEPS=options,
        ALLOWED=allowed,
        ARRIVE=arrive,
        LOOK=look,
        ASK=ask,
        PRICE=price,
        OFFER=emit("if TOTAL <= LIMIT: OFFER", TOTAL=total, LIMIT=limit, OFFER=offer) if most else offer,
    )
    return found if goal else unit.expression("FRONTIER.reached()", FRONTIER=frontier)
