"""A statement that is being typed, patched until it parses, and checked on its own against a compiled edition."""

import re
from collections.abc import Iterator
from contextlib import suppress
from copy import copy, deepcopy
from dataclasses import replace

from ...grammar import nodes as n
from ...grammar.diagnostics import Place, RulewrightError
from ...grammar.layout import indent_of, is_blank, passage
from ...grammar.parser import expected, parse
from ...grammar.walking import children
from .. import cache
from ..book import Callable, Slot
from ..edition import Owner
from ..examples import Found, compile_example
from ..guards import Guards
from ..pieces import targets
from ..procedures import compile_procedure
from ..report import Report
from ..sources import Source
from ..symbols import Signature, Symbols
from ..terms import compile_action, compile_term
from ..typed import parameter_scope
from ..types import NOTHING
from .rule_mentions import WORDING

HOLE = "word_being_typed"

_CONTAINER = re.compile(r" *(rule|clause|part|ruling|replace)\b")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_ENDINGS = ("", ": 0", " else 0", " then 0 else 0", " = 0", " at least 0")


class Draft:
    """The statement around a cursor, with HOLE in place of the word there. Every other line is blank."""

    def __init__(self, lines: list[str], start: Place, end: int) -> None:
        self.file, self.row = start.file, start.line - 1
        self.before, self.after = lines[self.row][: start.column - 1], lines[self.row][end - 1 :]
        whole = [*lines[: self.row], self.before + HOLE + self.after, *lines[self.row + 1 :]]
        kept = _around(whole, self.row)
        self.lines = [line if index in kept else "" for index, line in enumerate(whole[: max(kept) + 1])]
        self.head = "\n".join([*self.lines[: self.row], self.before])

    def expected(self) -> set[str]:
        return expected(self.head + HOLE, len(self.head), cache.parser_tables())

    def readings(self, symbols: Symbols) -> Iterator[tuple[list[n.Node], Symbols]]:
        """Of the first patch that parses: the nodes from the statement to the hole, and what checking found."""
        for text in dict.fromkeys(self._patched()):
            source = Source(self.file, text, parse(text, self.file, cache.parser_tables()))
            if path := next(filter(None, map(_path, source.syntax.nodes)), None):
                path = [node for node in path if not isinstance(node, n.Rule | n.Ruling | n.Replace)]
                scratch = _scratch(symbols, source)
                _check(path[0], scratch)
                yield path, scratch
                if not isinstance(path[-1], n.Data):  # any YAML parses here, even if it is not valid
                    return

    def _patched(self) -> Iterator[str]:
        """As it stands, then with its line finished, then with nothing after that line."""
        below = "\n".join(["", *self.lines[self.row + 1 :]])
        yield self.head + HOLE + self.after + below
        for ending in _ENDINGS:
            yield self.head + HOLE + ending + self.after + _closers(self.before + self.after) + below
            yield self.head + HOLE + ending + _closers(self.head)
        for ending in (*_ENDINGS, ": int"):
            yield self.head + HOLE + _closers(self.head) + ending


def _around(lines: list[str], row: int) -> set[int]:
    """The rule's member that holds the row, and the headings that it stands under."""
    chain: list[int] = []
    for index in range(row, -1, -1):
        line = lines[index]
        inside = is_blank(line) or line.lstrip()[0] in ")]}"
        if not inside and (not chain or indent_of(line) < indent_of(lines[chain[0]])):
            chain.insert(0, index)
    member = next((index for index in chain if not _CONTAINER.match(lines[index])), None)
    return {row, *chain, *(() if member is None else passage(lines, member))}


def _closers(code: str) -> str:
    wanted: list[str] = []
    for line in code.split("\n"):
        for mark in WORDING.sub("", line):
            if mark in _CLOSERS:
                wanted.append(_CLOSERS[mark])
            elif wanted[-1:] == [mark]:
                wanted.pop()
    return "".join(reversed(wanted))


def _path(node: n.Node) -> list[n.Node]:
    if isinstance(node, n.Name | n.Word | n.Data):
        return [node] * (HOLE in node.text)
    below = next(filter(None, map(_path, children(node))), None)
    return [node, *below] if below else []


def _scratch(symbols: Symbols, source: Source) -> Symbols:
    """Checking adds to the symbols, which other requests share."""
    scratch, sources = copy(symbols), copy(symbols.edition.sources)
    sources.by_path = sources.by_path | {source.path: source}
    scratch.edition, scratch.report = replace(symbols.edition, sources=sources), Report(sources)
    scratch.report.lost_words = {HOLE}
    scratch.calls, scratch.inferred, scratch.secrets = {}, {}, deepcopy(symbols.secrets)
    return scratch


def _check(statement: n.Node, symbols: Symbols) -> None:
    owner = Owner()
    if isinstance(statement, n.Example):
        with suppress(RulewrightError):
            compile_example(Found(owner, statement, ()), symbols)
        return
    signature = _signature(statement, symbols)
    guards = Guards(symbols, signature.node.name.text, [])
    head = Callable(form=signature.form, question=False, origin=0, parameters=signature.parameters, type=signature.type)
    match statement, signature.node:
        case n.Term() | n.Add() | n.Limit() | n.Define(), n.Term():
            compile_term(head, signature, [(owner, statement)] if isinstance(statement, n.Modifier) else [], guards)
        case n.Forbid(), _:
            compile_action(head, signature, [(owner, statement)], guards)
        case n.Procedure(), _:
            compile_procedure(head, signature, [], guards)
        case n.Patch(), n.Procedure():
            compile_procedure(head, signature, [(owner, statement, statement.points[0])], guards)
        case n.Modifier() | n.Move(), _:
            guards.checker.condition(statement.when, parameter_scope(signature.parameters))


def _signature(statement: n.Node, symbols: Symbols) -> Signature:
    """Of what the statement declares or changes."""
    if isinstance(statement, n.Callable):
        parameters = [Slot(name=each.name.text, type=symbols.type(each.type)) for each in statement.parameters]
        return Signature(statement, Owner(), parameters, symbols.type(statement.type) if statement.type else NOTHING)
    known = (symbols.signatures[word.text] for word in targets(statement) if word.text in symbols.signatures)
    unknown = n.Action(statement.place, n.Word(statement.place, HOLE), False, (), None)
    return next(known, Signature(unknown, Owner(), [], NOTHING))
