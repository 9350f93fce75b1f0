"""The nodes under a node of the syntax tree."""

from collections.abc import Iterable, Iterator

from .nodes import Name, Node, Word


def children(node: Node) -> Iterator[Node]:
    return _nodes_among(node.contents())


def descendants(node: Node) -> Iterator[Node]:
    """The node first."""
    yield node
    for child in children(node):
        yield from descendants(child)


def words_in(node: Node) -> Iterator[str]:
    """Every name and rule id, in the order written."""
    return (each.text for each in descendants(node) if isinstance(each, Name | Word))


def _nodes_among(parts: Iterable[object]) -> Iterator[Node]:
    for part in parts:
        if isinstance(part, Node):
            yield part
        elif type(part) is tuple or type(part) is list:
            yield from _nodes_among(part)
