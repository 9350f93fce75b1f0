"""Which values must be weighed as a rule makes or compares them.

Values share their parts, so `[x, x]` takes one step to make, and twice as long as `x` to compare, hash or write. A
count of items bounds a flat collection, and nothing else.
"""

from ..grammar import nodes as n
from .book import Code, Kinds
from .identity import by_identity
from .typed import Typed, builtin
from .types import COLLECTIONS, INT, Type, bare, required

_MOST_FIELDS = 1_000  # of a record and the records in it
_ENDLESS = 1_000_000  # the depth of a kind that holds itself, or too many fields
_UNWEIGHED = {1: 100, 2: 1_000, 3: 20}  # by depth: weighing as few items as real play has would slow it by a third


def made(node: n.Expression, value: Typed, kinds: Kinds) -> Typed:
    """The value of an expression, weighed if it can be heavier than what it was made from."""
    if value.code[0] not in ("list", "fold", "builtin") or not _builds(node, value):
        return value
    return Typed(changed(value, kinds), value.type)


def changed(value: Typed, kinds: Kinds) -> Code:
    """A record of a few fields outweighs them by little, unless it can hold its own kind."""
    depth = _depth(value.type, kinds)
    if depth < (_ENDLESS if value.type[0] == "record" else 2):
        return value.code
    unweighed = _UNWEIGHED.get(depth, 0)
    return (
        value.code if value.code[0] == "list" and len(value.code[1]) <= unweighed else _weighed(value.code, unweighed)
    )


def compared(one: Code, other: Code, type: Type, kinds: Kinds) -> Code:
    """The first of two values, paid for if comparing them can take long."""
    depth = _depth(type, kinds)
    if depth < (_ENDLESS if required(type)[0] == "record" else 1) or {"const", "list"} & {one[0], other[0]}:
        return one
    return _weighed(one, _UNWEIGHED.get(depth, 0))


def _weighed(code: Code, unweighed: int) -> Code:
    return builtin("weighed", code, ("const", unweighed, INT))


def _builds(node: n.Expression, value: Typed) -> bool:
    match node:
        case n.Comprehension(key=None, element=n.Name(text=name), loops=[n.Generator() as first, *rest]):
            return name != first.name.text or any(isinstance(each, n.Generator) for each in rest)  # or it only picks
        case n.Comprehension() | n.MapOf() | n.Update() | n.Binary(operator="+" | "*"):
            return True
        case n.ListOf():
            return len(node.items) > 1
        case n.Call():
            return value.code[0] == "list" or node.name.text == "subsets"
    return False


def _depth(type: Type, kinds: Kinds) -> int:
    return _measure(type, kinds)[0]


def _measure(type: Type, kinds: Kinds) -> tuple[int, int]:
    """How many long collections lie one within another, and how many fields there are around them."""
    shape, *parts = required(bare(type))
    if shape == "record":
        known = _measures(kinds)
        if parts[0] not in known:
            known[parts[0]] = _ENDLESS, 1  # as its own fields will find it
            fields = [_measure(each["type"], kinds) for each in kinds[parts[0]]["fields"]]
            width = min(sum(width for _, width in fields), _MOST_FIELDS)
            known[parts[0]] = (
                max((depth for depth, _ in fields), default=0) if width < _MOST_FIELDS else _ENDLESS,
                width,
            )
        return known[parts[0]]
    if shape not in (*COLLECTIONS, "map"):
        return 0, 1
    depths, widths = zip(*(_measure(each, kinds) for each in parts), strict=True)
    is_short = shape in ("set", "map") and parts[0][0] in ("enum", "bool") and max(depths) == 0
    return min(max(depths) + (not is_short), _ENDLESS), sum(widths)


@by_identity
def _measures(kinds: Kinds) -> dict[str, tuple[int, int]]:
    return {}
