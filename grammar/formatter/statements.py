"""A file's tokens, grouped into statements and their lines."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from lark import Token

from ..layout import indent_of


@dataclass
class Line:
    index: int
    source: str
    tokens: list[Token] = field(default_factory=list)

    @property
    def indent(self) -> int:
        return indent_of(self.source)

    @property
    def comment(self) -> str:
        """What follows the last token, with the space that sets it off."""
        comment = self.source[(self.tokens[-1].end_column or 1) - 1 :].strip()
        return comment and f"  {comment}"


@dataclass
class Statement:
    """One that opens a block ends where the block starts. Each row of a table is a statement."""

    depth: int
    lines: list[Line] = field(default_factory=list)
    opens_block: bool = False

    @property
    def keyword(self) -> str:
        return self.lines[0].tokens[0].type


def statements(tokens: Iterable[Token], lines: list[str]) -> list[Statement]:
    found: list[Statement] = []
    depth, ended = 0, True
    for token in tokens:
        if token.type in ("_NL", "_INDENT", "_DEDENT"):
            depth += (token.type == "_INDENT") - (token.type == "_DEDENT")
            if token.type == "_INDENT":
                found[-1].opens_block = True
            ended = True
            continue
        if ended:
            found.append(Statement(depth))
        own, index = found[-1].lines, (token.line or 1) - 1
        if ended or own[-1].index != index:
            own.append(Line(index, lines[index]))
        own[-1].tokens.append(token)
        ended = False
    return found
