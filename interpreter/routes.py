"""The bookkeeping of a search for cheapest routes. Generated code decides which steps there are."""

from collections.abc import Iterable, Iterator
from heapq import heappop, heappush
from typing import Any, NoReturn

from ..compiler.values.model import Map, as_map, known
from ..grammar import limits
from .signals import Fault


class Frontier:
    """Dijkstra's, with a bucket for each cost. Of equally cheap routes, the first that is found stays."""

    def __init__(self, starts: Iterable[Any]) -> None:
        self.costs: dict[Any, int] = dict.fromkeys(map(known, starts), 0)
        self.previous: dict[Any, Any] = {}
        self.buckets, self.pending = {0: list(self.costs)}, [0]

    def __iter__(self) -> Iterator[tuple[Any, int]]:
        """Each place once, cheapest first, with its cost."""
        costs = self.costs
        while self.pending:
            cost = heappop(self.pending)
            for place in self.buckets[cost]:
                if costs[place] == cost:
                    yield place, cost
                    if len(costs) > limits.COLLECTION_ITEMS:
                        self.overflow()
            del self.buckets[cost]

    def overflow(self) -> NoReturn:
        raise Fault("too-large", f"A search reaches more than {limits.COLLECTION_ITEMS:,} places.")

    def offer(self, here: Any, there: Any, cost: int) -> None:
        if cost < self.costs.get(there, cost + 1):
            if cost < self.costs[here]:
                raise Fault("no-value", "A step of a route cannot cost less than 0.")
            self.costs[there], self.previous[there] = cost, here
            if cost in self.buckets:
                self.buckets[cost].append(there)
            else:
                self.buckets[cost] = [there]
                heappush(self.pending, cost)

    def reached(self) -> Map:
        return as_map(self.costs)

    def route_to(self, place: Any) -> tuple[Any, ...]:
        route = [place]
        while route[-1] in self.previous:
            route.append(self.previous[route[-1]])
        return tuple(reversed(route))
