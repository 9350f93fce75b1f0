"""Text to syntax nodes, with every syntax error of the file."""

import io
import os
import re
from contextlib import suppress
from functools import cache
from threading import Lock
from typing import Any, NamedTuple

from lark import Lark, Token, UnexpectedInput
from lark import __version__ as lark_version

from .builder import build
from .diagnostics import Diagnostic
from .layout import Layout, LayoutError, indent_of, is_blank, passage
from .nodes import Node
from .sealed import read_sealed, write_sealed
from .syntax_errors import expectations, explain

_MOST_ERRORS = 50
_lock = Lock()  # the layout holds the text being parsed


class Syntax(NamedTuple):
    nodes: tuple[Node, ...]
    errors: tuple[Diagnostic, ...]
    # What was dropped to parse the rest, so that later stages keep quiet about the consequences.
    damaged_lines: frozenset[int] = frozenset()
    lost_words: frozenset[str] = frozenset()


@cache
def _lark(tables: str | None) -> Lark:
    """Lark's own cache would load any pickle that it found."""
    path = tables and f"{tables}-{lark_version}"
    if path and (content := read_sealed(path)):
        return Lark.load(io.BytesIO(content))
    with open(os.path.join(os.path.dirname(__file__), "rules.lark"), encoding="utf-8") as grammar:
        lark = Lark(grammar.read(), parser="lalr", postlex=Layout(), propagate_positions=True)
    if path:
        lark.save(saved := io.BytesIO())
        write_sealed(path, saved.getvalue())
    return lark


def _laid_out(text: str, lark: Lark) -> str:
    """Shows the text to the parser's layout."""
    assert isinstance(lark.options.postlex, Layout)
    lark.options.postlex.text = text
    return text


def parse(text: str, file: str, tables: str | None = None) -> Syntax:
    """Parses a rule file, dropping each statement that fails. `tables` is a file in which to keep the LALR tables."""
    lark = _lark(tables)
    lines = text.split("\n")
    errors: list[Diagnostic] = []
    damaged: set[int] = set()
    lost: set[str] = set()
    while len(errors) < _MOST_ERRORS:
        text = "\n".join(lines) + "\n"
        try:
            with _lock:
                nodes = build(lark.parse(_laid_out(text, lark)), text, file)
            return Syntax(nodes, tuple(errors), frozenset(damaged), frozenset(lost))
        except (UnexpectedInput, LayoutError) as failure:
            error = explain(failure, text, file, lark)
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
    lark = _lark(tables)
    with _lock:
        parser = lark.parse_interactive(_laid_out(text + "\n", lark))
        parser.parser_state.parse_conf.callbacks = {}  # builds no tree
        return list(parser.iter_parse())


def expected(text: str, position: int, tables: str | None = None) -> set[str]:
    """What could stand where the word at `position` does: keywords, and terminals in capitals, such as NAME."""
    lark = _lark(tables)
    with _lock, suppress(UnexpectedInput, LayoutError):
        parser: Any = lark.parse_interactive(_laid_out(text + "\n", lark))
        for token in parser.iter_parse():
            if not token.type.startswith("_") and (token.end_pos or 0) > position:
                accepted = {token.type} if (token.start_pos or 0) < position else parser.accepts()
                return accepted | set(expectations(accepted, lark)[0])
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
