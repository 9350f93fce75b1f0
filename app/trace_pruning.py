"""Cuts a trace down to what a referee would read out."""

from collections import Counter
from typing import Any

from ..compiler.values.phrases import phrase

Json = dict[str, Any]

CALLS = ("term", "action", "table", "procedure")
LONGEST_VALUE = 70
_MOST_ALIKE = 3


def pruned(nodes: list[Json]) -> list[Json]:
    """Drops what changed nothing, what has been said, and a rule's own bookkeeping."""
    return _without_repeats(_significant(nodes, None, {}), None, set())


def abridged(nodes: list[Json], around: Json | None = None) -> list[Json]:
    """Of a finished trace. A search that lists what is permitted need not permit each thing again, and a term whose
    value is too long to show says nothing unless it has reasons."""
    is_search = around is not None and isinstance(around.get("value"), dict | list)
    kept, permitted = list[Json](), Counter[str]()
    for node in nodes:
        if is_search and node["kind"] == "action" and node.get("value") is True:
            permitted[node["name"]] += 1
            if permitted[node["name"]] > _MOST_ALIKE:
                continue
        children = abridged(node["children"], node)
        if children or not around or node["kind"] != "term" or len(phrase(node.get("value"))) <= LONGEST_VALUE:
            kept.append(node | {"children": children})
    more = sum(max(0, count - _MOST_ALIKE) for count in permitted.values())
    cut: Json = {"kind": "cut", "effect": "idle", "rule": None, "text": f"… and {more} more permitted", "children": []}
    return kept + [cut] * bool(more)


def _significant(nodes: list[Json], around: Json | None, calls: dict[int, Json]) -> list[Json]:
    """A repeated call gets its reasons back, since its first showing may be dropped."""
    kept: list[Json] = []
    for node in nodes:
        if node.get("repeated"):
            node = node | calls[node["call"]]
        else:
            node = node | {"modified": _is_modified(node), "children": _significant(node["children"], node, calls)}
            calls[node.get("call", 0)] = {"modified": node["modified"], "children": node["children"], "repeated": False}
        children = node["children"]
        if around and node["kind"] == "term" and isinstance(node.get("value"), dict | list):
            children = [each for each in children if each["kind"] not in CALLS or _exceptions([each])]
        if node["effect"] == "idle" or (around and _is_blank(node)):
            kept += _exceptions(children)
        elif around and _is_bookkeeping(node, around):
            kept += [each for each in children if node["kind"] != "term" or each["kind"] in CALLS]
        elif not node.get("unchanged") and (node["kind"] != "step" or children or node.get("manual")):
            kept.append(node | {"children": children})
    return _without_echoes(kept)


def _without_repeats(nodes: list[Json], around: Json | None, seen: set[int]) -> list[Json]:
    """One that is part of a sum stays, without its reasons."""
    kept = []
    for node in nodes:
        if node.get("call") not in seen:
            seen |= {node["call"]} if "call" in node else set()
            kept.append(node | {"children": _without_repeats(node["children"], node, seen)})
        elif around and "working" in around:
            kept.append(node | {"children": [], "repeated": bool(node["children"])})
    return kept


def _is_modified(node: Json) -> bool:
    return any(child["effect"] != "idle" and child["kind"] not in CALLS for child in node["children"])


def _is_blank(node: Json) -> bool:
    """A term that came to nothing, though no rule made it so."""
    return node["kind"] == "term" and node.get("value", 1) in (0, "0", [], None) and not node["modified"]


def _is_bookkeeping(node: Json, around: Json) -> bool:
    """Figures and verdicts are read out. Sorting counters into piles is not, unless another rule has a hand in it."""
    value = node.get("value")
    if node["kind"] == "procedure" and "value" in node and not node["children"]:
        return isinstance(value, list) or node["rule"] == around.get("rule")
    if node["kind"] == "term" and not node["modified"]:
        is_verdict = (value is True or isinstance(value, dict)) and around["kind"] in ("procedure", "step")
        is_figure = type(value) in (int, str) or is_verdict
        if "value" in node and not (is_figure and node["rule"]):
            return True
    if node["rule"] not in (None, around.get("rule")):
        return False
    if node["kind"] == "term":
        is_operand = type(node.get("value")) is int and "working" in around
        return not ("working" in node or node["modified"] or is_operand)
    if node["kind"] == "action":
        return node.get("value") is True
    patches = ("before", "after")
    return node["kind"] in patches or (node["kind"] == "assign" and around["kind"] not in patches)


def _exceptions(nodes: list[Json]) -> list[Json]:
    """The nodes that hold a statement which another rule kept from applying."""
    return [node for node in nodes if node["effect"] in ("excepted", "overridden") or _exceptions(node["children"])]


def _without_echoes(nodes: list[Json]) -> list[Json]:
    """Of terms side by side, one that reads the same goes, and one with the same reasons loses them."""
    kept: list[Json] = []
    for node in nodes:
        twins = [each for each in kept if node["kind"] in ("term", "action") and _look(each) == _look(node)]
        if not twins:
            kept.append(node)
        elif all(each.get("arguments") != node.get("arguments") for each in twins):
            kept.append(node | {"children": [], "repeated": bool(node["children"])})
    return kept


def _look(node: Json) -> Any:
    keys = ("kind", "effect", "rule", "name", "value", "offender")
    return [node.get(key) for key in keys], [_look(child) for child in node["children"]]
