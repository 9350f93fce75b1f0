"""A `when` taken apart at its `and`s, so that the one which failed can be named."""

from collections.abc import Iterator
from typing import NamedTuple

from ..grammar import nodes as n
from ..grammar.unparse import unparse
from ..grammar.walking import children
from .book import Code
from .symbols import Symbols
from .typed import Scope, Typed
from .types import bare


class Conjunct(NamedTuple):
    text: str
    code: Code
    inputs: dict[str, Typed]  # the parameters, facts and fields that it names


def conjuncts(node: n.Expression, code: Code, scope: Scope, symbols: Symbols) -> Iterator[Conjunct]:
    if isinstance(node, n.Binary) and node.operator == "and":
        yield from conjuncts(node.left, code[1], scope, symbols)
        yield from conjuncts(node.right, code[2], scope, symbols)
    else:
        yield Conjunct(unparse(node), code, dict(_inputs(node, scope, symbols, frozenset())))


def _inputs(part: n.Node, scope: Scope, symbols: Symbols, hidden: frozenset[str]) -> Iterator[tuple[str, Typed]]:
    if isinstance(part, n.Name | n.Field) and (path := _path(part, scope, symbols, hidden)):
        if path.type[0] != "record" or symbols.kinds[path.type[1]]["spellings"]:  # a whole battle would tell nothing
            yield unparse(part), path
        return
    if isinstance(part, n.Comprehension):
        hidden |= {each.name.text for each in part.loops if isinstance(each, n.Generator)}
    for each in children(part):
        yield from _inputs(each, scope, symbols, hidden)


def _path(node: n.Expression, scope: Scope, symbols: Symbols, hidden: frozenset[str]) -> Typed | None:
    if isinstance(node, n.Name) and node.text not in hidden:
        fact = symbols.facts.get(node.text)
        return scope.get(node.text) or (Typed(("fact", node.text), bare(fact["type"])) if fact else None)
    record = _path(node.record, scope, symbols, hidden) if isinstance(node, n.Field) else None
    if isinstance(node, n.Field) and record and record.type[0] == "record":
        for index, field in enumerate(symbols.kinds[record.type[1]]["fields"]):
            if field["name"] == node.name.text:
                return Typed(("field", record.code, index), bare(field["type"]))
    return None
