"""Pairs of statements that nothing orders and that might apply at once. Only a situation shows that they do."""

from collections.abc import Iterator
from itertools import combinations, product
from typing import Any, NamedTuple

from .book import Code
from .domains import Domains
from .logic import inventory, tagged
from .satisfy import all_of, is_impossible, is_live


class Rivals(NamedTuple):
    origins: tuple[int, int]
    clash: Code | None  # for a term: the condition under which they disagree


def rivals_in(domains: Domains, name: str) -> list[Rivals]:
    whole: Any = domains.graph.callables[name]
    pairs = list(_of_term(whole) if whole["form"] == "term" else _of_procedure(whole))
    scope = domains.scope(name) if pairs else {}
    return [
        Rivals(origins, all_of(conditions) if whole["form"] == "term" else None)
        for origins, conditions in pairs
        if not is_impossible(domains, scope, *conditions)
    ]


def _unordered(contenders: list[Any]) -> Iterator[tuple[Any, Any]]:
    for one, other in combinations(contenders, 2):
        if one["origin"] not in other["overrides"] and other["origin"] not in one["overrides"]:
            yield one, other


def _of_term(term: Any) -> Iterator[tuple[tuple[int, int], list[Code]]]:
    for operator, pairs in (("!=", _unordered(term["defines"])), (">", product(term["least"], term["most"]))):
        for one, other in pairs:
            origins, values = (one["origin"], other["origin"]), [one["value"], other["value"]]
            above = [each for each in term["defines"] if not set(origins).isdisjoint(each["overrides"])]
            conditions = [is_live(one), is_live(other), *(("not", is_live(each)) for each in above)]
            if not any(tagged(values, "normal")):
                conditions.append(("compare", operator, *values))
            yield origins, conditions


def _of_procedure(procedure: Any) -> Iterator[tuple[tuple[int, int], list[Code]]]:
    """A hook may change what the next one's condition reads, so theirs are not compared."""
    for code in inventory(procedure).tagged("replace"):
        for one, other in _unordered(code[3]):
            if "instead" in (one["verb"], other["verb"]):
                yield (one["origin"], other["origin"]), [is_live(one), is_live(other)]
    claims = inventory(procedure).tagged("claim", "claim_changes")
    pairs = {
        (one[1], other[1]): None
        for one, other in combinations(claims, 2)
        if one[2] == other[2]
        and one[1] not in other[3]
        and (one[4] == other[4] or "claim_changes" in (one[0], other[0]))
    }
    yield from ((origins, []) for origins in pairs)
