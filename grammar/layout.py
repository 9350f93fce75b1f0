"""Indentation: which line breaks end a statement, and which lines belong to one."""

import re
from collections.abc import Iterator

_CONTINUING = re.compile(
    r'["“+*/=<>!-]|(when|and|or|in|then|else|where|overrides|following|supersedes|to|by|among|default|until'
    r"|secret|secretly|seen +through|because|but|against)\b"
)
_FIELD = re.compile(r"\w+ *:")
_OPENERS, _CLOSERS = {"LPAR", "LSQB", "LBRACE"}, {"RPAR", "RSQB", "RBRACE"}
_UNFINISHED = {"=", ",", "and", "or", "+", "-", "*", "/", "then", "when", "==", "!=", "<", "<=", ">", ">=", "in"}


class LayoutError(Exception):
    def __init__(self, name: str, message: str, position: int) -> None:
        self.name, self.message, self.position = name, message, position


class Token(str):
    """A word or a sign, with its terminal and where it starts."""

    __slots__ = ("column", "line", "position", "type")
    type: str
    position: int
    line: int
    column: int

    @staticmethod
    def at(type: str, text: str, position: int, line: int = 0, column: int = 0) -> "Token":
        token = Token(text)
        token.type, token.position, token.line, token.column = type, position, line, column
        return token

    @property
    def end_column(self) -> int:
        return self.column + len(self)


def laid_out(stream: Iterator[Token], text: str) -> Iterator[Token]:
    """Emits _NL, _INDENT and _DEDENT. It peeks at the text, never at the next token: lexing that early would lose
    the parser state that makes keywords contextual."""
    indents = [0]
    brackets: list[Token] = []
    statement: list[Token] = []
    for token in stream:
        if token.type != "_NL":
            if token.type in _OPENERS:
                brackets.append(token)
            elif token.type in _CLOSERS and brackets:
                brackets.pop()
            statement.append(token)
            yield token
            continue
        following = token.position + len(token)
        indent = len(token) - token.rfind("\n") - 1 if following < len(text) else 0
        if brackets:
            if indent > indents[-1] or text[following : following + 1] in (")", "]", "}"):
                continue
            opener = brackets[-1]
            raise LayoutError("unclosed-bracket", f"This `{opener}` is never closed.", opener.position)
        if statement and indent > indents[-1] and _continues(statement, text, following):
            continue
        statement = []
        yield token
        if indent > indents[-1]:
            indents.append(indent)
            yield Token.at("_INDENT", "", following)
        while indent < indents[-1]:
            indents.pop()
            if indent > indents[-1]:
                raise LayoutError("bad-indent", "This line is not level with any line above it.", following)
            yield Token.at("_DEDENT", "", following)


def _continues(statement: list[Token], text: str, following: int) -> bool:
    if statement[0].type in ("GIVEN", "INPUTS") or statement[-1] in _UNFINISHED:
        return True
    if any(token.type == "SEARCH" for token in statement):
        return True
    if text[following] == "|":
        return statement[0] in ("kind", "extend")
    return not _FIELD.match(text, following) and bool(_CONTINUING.match(text, following))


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
