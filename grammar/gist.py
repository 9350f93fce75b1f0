"""What a statement says, wherever it stands: moving it, or changing a comment, leaves its gist alone."""

from hashlib import blake2b
from typing import Any, NamedTuple

from . import nodes as n
from .example_data import as_yaml


class Gist(NamedTuple):
    digest: str
    words: tuple[str, ...]  # every name and rule id in it


def gist_of(statement: n.Node) -> Gist:
    said: list[Any] = []
    words: set[str] = set()
    waiting: list[Any] = [statement]
    while waiting:
        part = waiting.pop()
        if (shape := part.__class__) is n.Word or shape is n.Name:
            said += shape.__name__, part.text
            words.add(part.text)
        elif shape is tuple or shape is list:
            said.append([len(part)])
            waiting += part
        elif shape is n.Data:
            said += part.keyword, as_yaml(part)
        elif isinstance(part, n.Node):
            said.append(shape.__name__)
            waiting += part.contents()[1:]  # all but its place
        else:
            said.append(part)
    return Gist(blake2b(ascii(said).encode(), digest_size=16).hexdigest(), tuple(sorted(words)))


def gists_in(nodes: tuple[n.Node, ...]) -> dict[n.Node, Gist]:
    """Of the logic and the examples of a file."""
    found: dict[n.Node, Gist] = {}
    for node in nodes:
        if isinstance(node, n.Rule | n.Ruling | n.Replace):
            found |= gists_in(node.body)
        elif isinstance(node, n.Callable | n.Modifier | n.Patch | n.Move | n.Fill | n.Example):
            found[node] = gist_of(node)
    return found
