"""Text to syntax nodes, with every syntax error of the file."""

import re
from contextlib import suppress
from typing import NamedTuple

from .builder import build
from .diagnostics import Diagnostic
from .lalr import Parser, Unexpected
from .layout import LayoutError, Token, indent_of, is_blank, passage
from .nodes import Node
from .syntax_errors import expectations, explain
from .tables import tables_at

_MOST_ERRORS = 50


class Syntax(NamedTuple):
    nodes: tuple[Node, ...]
    errors: tuple[Diagnostic, ...]
    # What was dropped to parse the rest, so that later stages keep quiet about the consequences.
    damaged_lines: frozenset[int] = frozenset()
    lost_words: frozenset[str] = frozenset()


def parse(text: str, file: str, tables: str | None = None) -> Syntax:
    """Parses a rule file, dropping each statement that fails. `tables` is a file in which to keep the LALR tables."""
    lines = text.split("\n")
    errors: list[Diagnostic] = []
    damaged: set[int] = set()
    lost: set[str] = set()
    while len(errors) < _MOST_ERRORS:
        text = "\n".join(lines) + "\n"
        try:
            nodes = build(Parser(tables_at(tables), text).tree(), text, file)
            return Syntax(nodes, tuple(errors), frozenset(damaged), frozenset(lost))
        except (Unexpected, LayoutError) as failure:
            error = explain(failure, text, file, tables_at(tables))
        assert error.place
        start = _statement_start(lines, error.place.line - 1)
        owner = next((index for index in range(start, -1, -1) if lines[index][:1].isalpha()), start)
        heading = re.match(r"(?:rule|ruling|replace) +([\w.-]+)", lines[owner])
        errors.append(error._replace(rule=heading[1] if heading else None))
        damaged.update(index + 1 for index in passage(lines, owner))
        for index in _with_else(lines, start):
            lost.update(re.findall(r"\w+(?:\.\d\w*)*", lines[index]))
            lines[index] = ""
    return Syntax((), tuple(errors), frozenset(damaged), frozenset(re.findall(r"\w+(?:\.\d\w*)*", text)) | lost)


def tokens(text: str, tables: str | None = None) -> list[Token]:
    """Of a text without syntax errors. Only the parser can tell a keyword from a name."""
    return list(Parser(tables_at(tables), text + "\n").tokens())


def expected(text: str, position: int, tables: str | None = None) -> set[str]:
    """What could stand where the word at `position` does: keywords, and terminals in capitals, such as NAME."""
    parser = Parser(tables_at(tables), text + "\n")
    with suppress(Unexpected, LayoutError):
        for token in parser.tokens():
            if not token.type.startswith("_") and token.position + len(token) > position:
                accepted = {token.type} if token.position < position else parser.accepted()
                return accepted | set(expectations(accepted, parser.tables)[0])
    return set()


def _statement_start(lines: list[str], index: int) -> int:
    """The first line of the statement that holds `lines[index]`."""
    for above in range(index, -1, -1):
        word = re.match(r" *(\w+)", lines[above])
        if word and word[1] in _SIMPLE_STATEMENTS and index in passage(lines, above):
            return above
    return next((above for above in range(index, -1, -1) if not is_blank(lines[above])), index)


def _with_else(lines: list[str], start: int) -> range:
    span = passage(lines, start)
    following = next((index for index in range(span.stop, len(lines)) if not is_blank(lines[index])), None)
    if following and re.match(rf" {{{indent_of(lines[start])}}}else\b", lines[following]):
        return range(start, _with_else(lines, following).stop)
    return span


# Statements that open no block of statements: any deeper line belongs to them.
_SIMPLE_STATEMENTS = frozenset(
    re.findall(r"\w+", "term define add limit except forbid let set return require expect says table fill given fact")
)
