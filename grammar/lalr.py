"""Runs the LALR tables over a text. It does what Lark's own parser would, several times as fast."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from .layout import Token, laid_out
from .tables import END, Tables

_compiled = cache(re.compile)


class Tree(NamedTuple):
    name: str
    start: Token | None  # None if it is empty
    children: list["Tree | Token | None"]


class Unexpected(Exception):
    def __init__(self, token: Token, accepted: set[str]) -> None:
        self.token, self.accepted = token, accepted


class Parser:
    """Of one text. It raises Unexpected or LayoutError at the first mistake."""

    def __init__(self, tables: Tables, text: str) -> None:
        self.tables, self.text, self.states = tables, text, [tables.start]
        self._values: list[Any] = []  # a token, a tree, or a list to splice
        self._starts: list[Token | None] = []  # the first token of each, even if that is a bracket which it has dropped

    def tree(self) -> Tree:
        position = 0
        for token in laid_out(self._read(), self.text):
            self._feed(token)
            position = token.position
        self._feed(Token.at(END, "", position))
        whole: Tree = self._values[-1]
        return whole

    def tokens(self) -> Iterator[Token]:
        """Each just before it is parsed."""
        for token in laid_out(self._read(), self.text):
            yield token
            self._feed(token)

    def accepted(self) -> set[str]:
        """The terminals that could come next."""
        return {symbol for symbol in self.tables.actions[self.states[-1]] if symbol.isupper() and self._accepts(symbol)}

    def _accepts(self, terminal: str) -> bool:
        actions, states = self.tables.actions, self.states[:]
        while isinstance(action := actions[states[-1]].get(terminal), tuple):
            del states[len(states) - action[1] :]
            states.append(actions[states[-1]][action[0]])  # type: ignore[arg-type]
        return action is not None or (terminal == END and states[-1] == self.tables.end)

    def _read(self) -> Iterator[Token]:
        """Looks only for what the parser can take by then, so a word is a keyword only where one can stand."""
        text, states, (_, _, actions, patterns, _, keywords) = self.text, self.states, self.tables
        position, line, margin = 0, 1, -1
        while True:
            match: Any = _compiled(patterns[states[-1]]).match(text, position)
            type, (start, position) = match.lastgroup, match.span(match.lastindex)
            word = text[start:position]
            if type == "NAME" and keywords.get(word) in actions[states[-1]]:
                type = keywords[word]
            elif type is None and start == len(text):
                return
            elif type is None:
                raise Unexpected(Token.at("", "", start), self.accepted())
            yield Token.at(type, word, start, line, start - margin)
            if type == "_NL":
                line, margin = line + word.count("\n"), start + word.rfind("\n")

    def _feed(self, token: Token) -> None:
        states, values, starts, type = self.states, self._values, self._starts, token.type
        actions: Any = self.tables.actions
        while (action := actions[states[-1]].get(type)).__class__ is tuple:
            symbol, size, name, collapses, picks = action
            if picks is None:
                states[-1] = actions[states[-2]][symbol]
                continue
            first = len(values) - size
            children: list[Any] = []
            for index, is_spliced in picks:
                if not is_spliced:
                    children.append(None if index is None else values[first + index])
                elif children:
                    children += values[first + index]
                else:  # a long list grows in place
                    children = values[first + index]
            start = starts[first] if size else None
            if start is None:
                start = next(filter(None, starts[first:]), None)
            value = children if name is None else children[0] if collapses and len(children) == 1 else None
            values[first:], starts[first:] = [Tree(name, start, children) if value is None else value], [start]
            states[first + 1 :] = [actions[states[first]][symbol]]
        if action is not None:
            states.append(action)
            values.append(token)
            starts.append(token)
        elif type != END or states[-1] != self.tables.end:
            raise Unexpected(token, self.accepted())
