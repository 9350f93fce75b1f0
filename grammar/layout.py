"""Indentation: which line breaks end a statement, and which lines belong to one."""

import re
from collections.abc import Iterator

from lark import Token
from lark.lark import PostLex

_CONTINUING = re.compile(
    r'["“+*/=<>!-]|(when|and|or|in|then|else|where|overrides|following|supersedes|to|by|among|default|until'
    r"|secret|secretly|seen +through|because|but|against)\b"
)
_UNFINISHED = {"=", ",", "and", "or", "+", "-", "*", "/", "then", "when", "==", "!=", "<", "<=", ">", ">=", "in"}


class LayoutError(Exception):
    def __init__(self, name: str, message: str, position: int) -> None:
        self.name, self.message, self.position = name, message, position


class Layout(PostLex):
    """Emits _NL, _INDENT and _DEDENT. It peeks at the text, never at the next token: lexing that early would lose
    the parser state that makes keywords contextual."""

    always_accept = ("_NL", "NAME")
    text = ""

    def process(self, stream: Iterator[Token]) -> Iterator[Token]:
        indents = [0]
        brackets: list[Token] = []
        statement: list[Token] = []
        for token in stream:
            if token.type != "_NL":
                if token.type in ("LPAR", "LSQB", "LBRACE"):
                    brackets.append(token)
                elif token.type in ("RPAR", "RSQB", "RBRACE") and brackets:
                    brackets.pop()
                statement.append(token)
                yield token
                continue
            following = token.end_pos or 0
            indent = len(token) - token.rfind("\n") - 1 if following < len(self.text) else 0
            if brackets:
                if indent > indents[-1] or self.text[following : following + 1] in (")", "]", "}"):
                    continue
                opener = brackets[-1]
                raise LayoutError("unclosed-bracket", f"This `{opener}` is never closed.", opener.start_pos or 0)
            if statement and indent > indents[-1] and self.continues(statement, following):
                continue
            statement = []
            yield token
            if indent > indents[-1]:
                indents.append(indent)
                yield Token("_INDENT", "", following)
            while indent < indents[-1]:
                indents.pop()
                if indent > indents[-1]:
                    raise LayoutError("bad-indent", "This line is not level with any line above it.", following)
                yield Token("_DEDENT", "", following)

    def continues(self, statement: list[Token], following: int) -> bool:
        if statement[0].type in ("GIVEN", "INPUTS") or statement[-1] in _UNFINISHED:
            return True
        if any(token.type == "SEARCH" for token in statement):
            return True
        if self.text[following] == "|":
            return statement[0] in ("kind", "extend")
        is_field = re.compile(r"\w+ *:").match(self.text, following)
        return not is_field and bool(_CONTINUING.match(self.text, following))


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def is_blank(line: str) -> bool:
    return line.lstrip()[:1] in ("", "#")


def passage(lines: list[str], first: int) -> range:
    """The indexes of the statement that starts at `lines[first]`, with everything under it."""
    last = first
    for index in range(first + 1, len(lines)):
        if not is_blank(lines[index]):
            if indent_of(lines[index]) <= indent_of(lines[first]) and lines[index].lstrip()[0] not in ")]}":
                break
            last = index
    return range(first, last + 1)
