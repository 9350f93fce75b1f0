"""Static types as plain data: a tag, then its parts.

("int",)  ("number",)  ("bool",)  ("text",)  ("hex",)  ("enum", name)  ("record", name)
("list", item)  ("set", item)  ("bag", item)  ("map", key, value)  ("optional", item)
("bounded", type, low, high)    an int or an enum with bounds on its input
"""

from collections.abc import Mapping
from typing import Any

Type = tuple[Any, ...]

INT: Type = ("int",)
NUMBER: Type = ("number",)
BOOL: Type = ("bool",)
TEXT: Type = ("text",)
HEX: Type = ("hex",)
BOARD: Type = ("board",)  # of the fact `map`
NOTHING: Type = ("nothing",)  # what a procedure without a result gives
ANY: Type = ("any",)  # an item of `[]`, or an expression whose error is already reported

SCALARS = {"int": INT, "number": NUMBER, "bool": BOOL, "text": TEXT}
COLLECTIONS = ("list", "set", "bag")


def bare(type: Type) -> Type:
    """The type without bounds, which expressions ignore."""
    if type[0] == "bounded":
        return bare(type[1])
    if type[0] in (*COLLECTIONS, "map", "optional"):
        return (type[0], *map(bare, type[1:]))
    return type


def names_in(*types: Type) -> set[str]:
    """Those of kinds, and the tag `hex`, which a kind of that name would hide."""
    names, waiting = set(), list(types)
    for shape, *parts in waiting:
        if shape in ("enum", "record", "hex"):
            names.add(parts[0] if parts else shape)
        else:
            waiting += [part for part in parts if isinstance(part, tuple)]
    return names


def required(type: Type) -> Type:
    return required(type[1]) if type[0] == "optional" else type


def fits(actual: Type, wanted: Type) -> bool:
    """Whether a value of one type serves as the other as it is."""
    if ANY in (actual, wanted) or actual == wanted or (actual, wanted) == (INT, NUMBER):
        return True
    if wanted[0] == "optional":
        return fits(required(actual), wanted[1])
    if actual[0] == wanted[0] == "map":
        return fits(actual[1], wanted[1]) and fits(actual[2], wanted[2])
    if actual[0] in COLLECTIONS and (wanted[0] in (actual[0], "list") or (actual[0], wanted[0]) == ("set", "bag")):
        return fits(actual[1], wanted[1])
    return False


def join(one: Type, other: Type) -> Type | None:
    """The narrowest type that holds both."""
    if ANY in (one, other):
        return other if one == ANY else one
    if "optional" in (one[0], other[0]):
        inner = join(required(one), required(other))
        return inner and ("optional", inner)
    if one[0] in COLLECTIONS and other[0] in COLLECTIONS:
        inner = join(one[1], other[1])
        return inner and (max(one[0], other[0], key=("list", "set", "bag").index), inner)
    if one[0] == other[0] == "map":
        key, value = join(one[1], other[1]), join(one[2], other[2])
        return key and value and ("map", key, value)
    return other if fits(one, other) else one if fits(other, one) else None


def describe(type: Type) -> str:
    """The type as a rule writes it."""
    match type:
        case ("enum" | "record", name):
            return str(name)
        case ("bounded", inner, low, high):
            return describe(inner) + f" from {low}" * (low is not None) + f" to {high}" * (high is not None)
        case ("map", key, value):
            return f"map of {describe(key)} to {describe(value)}"
        case ("optional", item):
            return "none" if item == ANY else f"optional {describe(item)}"
        case (shape, item):
            return f"{shape} of {describe(item)}"
    return "anything" if type == ANY else str(type[0])


def holds_hex(type: Type, kinds: Mapping[str, Any]) -> bool:
    waiting, seen = [type], set[str]()
    for each in waiting:
        if each == HEX:
            return True
        if each[0] in (*COLLECTIONS, "map", "optional"):
            waiting += each[1:]
        elif each[0] == "record" and each[1] not in seen:
            seen.add(each[1])
            waiting += [field["type"] for field in kinds[each[1]]["fields"]]
    return False
