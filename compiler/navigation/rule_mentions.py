"""Rule numbers: in statements, and in texts, comments and table cells."""

import re
from collections.abc import Iterator

from ...grammar import nodes as n
from ...grammar.diagnostics import Place
from ...grammar.walking import children
from ...grammar.words import RULE_ID
from ..checks.references import NUMBER_IN_TEXT, Catalogue
from ..sources import Source
from ..symbols import Symbols
from .mentions import Mention, Symbol

WORDING = re.compile(r'"(?:[^"\\]|\\.)*"?|“[^”]*”?|#.*')
_ID = re.compile(RULE_ID)
_ATTESTED = re.compile(r" by +([^\s|]+)")


def rule_mentions(source: Source, symbols: Symbols) -> Iterator[Mention]:
    resolve, knows = symbols.edition.resolve, Catalogue(symbols.edition, symbols.report).knows
    for node in source.syntax.nodes:
        for word, id, declares in _in_statement(node, ""):
            yield Mention(Symbol("rule", id if declares else resolve(id)), word.place, len(word.text), declares)
    for number, line in enumerate(source.lines, 1):
        for start, id in dict.fromkeys(_in_wording(line)):
            if knows(resolve(id)):
                yield Mention(Symbol("rule", resolve(id)), Place(source.path, number, start + 1), len(id))


def _in_statement(node: n.Node, parent: str) -> Iterator[tuple[n.Word, str, bool]]:
    cited: n.Words = ()
    match node:
        case n.Rule():
            parent = node.id_under(parent)
            yield node.id, parent, True
        case n.Section():
            yield node.id, node.id.text, True
        case n.Ruling():
            parent, cited = node.id.text, (*node.on, *node.supersedes)
            yield node.id, parent, True
        case n.Replace() | n.Repeal():
            parent, cited = node.id.text, (node.id,)
        case n.Restates(rules=cited) | n.Except(rules=cited) | n.Define(overrides=cited) | n.Patch(outranks=cited):
            pass
        case n.ExpectListed(what="fired" | "not fired"):
            cited = node.names
        case n.ExpectThat():
            cited = (*node.by, node.misprint.rule) if node.misprint else node.by
    yield from ((word, word.text, False) for word in cited)
    if isinstance(node, n.Rule | n.Ruling | n.Replace | n.Example):
        for child in children(node):
            yield from _in_statement(child, parent)


def _in_wording(line: str) -> Iterator[tuple[int, str]]:
    """A bare number or word in a sentence is never taken for a rule. Both ends of a range are."""
    if line.lstrip().startswith("|"):
        yield from ((cell.start(1), cell[1]) for cell in _ATTESTED.finditer(line))
    for text in WORDING.finditer(line):
        for pattern in (_ID, NUMBER_IN_TEXT):
            for word in pattern.finditer(line, *text.span()):
                if not (word[0].isdigit() or word[0].isalpha()):
                    yield word.start(), word[0]
