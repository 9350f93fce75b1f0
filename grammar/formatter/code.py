"""One statement: the spaces between its words, and the indentation of the lines that continue it."""

from collections.abc import Iterator

from lark import Token

from .statements import Line, Statement

STEP = 2

_OPENERS = {"LPAR", "LSQB", "LBRACE"}
_CLOSERS = {"RPAR", "RSQB", "RBRACE"}
_VALUE_ENDS = {"NAME", "NUMBER", "STRING", *_CLOSERS}
_NO_SPACE_AFTER = {"DOT", "RANGE", "SIGN", *_OPENERS}
_NO_SPACE_BEFORE = {"DOT", "RANGE", "COMMA", "COLON", *_CLOSERS}


def code_lines(statement: Statement) -> dict[int, str]:
    """The new text of each line, by its index in the file."""
    placed, hanging = {}, _hanging(statement)
    for line, level, text in zip(statement.lines, _levels(statement), _spaced(statement), strict=True):
        placed[line.index] = " " * STEP * (statement.depth + level + (line in hanging)) + text + line.comment
    return placed


def _spaced(statement: Statement) -> Iterator[str]:
    previous = ""
    for line in statement.lines:
        text, fractions = "", _fractions(line.tokens)
        for index, token in enumerate(line.tokens):
            apart = index > 0 and _stands_apart(previous, token) and not fractions & {index - 1, index}
            text += " " * apart + token.rstrip()
            previous = "SIGN" if token.type in ("PLUS", "MINUS") and previous not in _VALUE_ENDS else token.type
        yield text


def _fractions(tokens: list[Token]) -> set[int]:
    """The stroke of each fraction such as 7/36, unless another operator takes its numerator first."""
    types = ["", *(token.type for token in tokens), ""]
    return {
        index
        for index, token in enumerate(tokens)
        if token == "/" and types[index] == types[index + 2] == "NUMBER" and types[index - 1] not in ("TIMES", "MOD")
    }


def _stands_apart(previous: str, token: Token) -> bool:
    if token.type in ("LPAR", "LSQB") and previous in _VALUE_ENDS:  # a call or an index
        return False
    return previous not in _NO_SPACE_AFTER and token.type not in _NO_SPACE_BEFORE


def _levels(statement: Statement) -> Iterator[int]:
    """A line goes one level under the nearest that its author indented less, and under any open bracket's line.
    One that starts by closing a bracket is level with the line that opened it."""
    above: list[int] = []  # the old indentation of the line, and of each that it is under
    brackets: list[list[int]] = []  # the same, for the line of each open bracket
    for line in statement.lines:
        if line.tokens[0].type in _CLOSERS:
            above = brackets[-1]
        else:
            least = len(brackets[-1]) if brackets else 1
            above = [*above[:least], *(indent for indent in above[least:] if indent < line.indent), line.indent]
        yield len(above) - 1
        for token in line.tokens:
            if token.type in _OPENERS:
                brackets.append(above)
            elif token.type in _CLOSERS:
                brackets.pop()


def _hanging(statement: Statement) -> list[Line]:
    """The rest of a heading, which goes a step deeper so as not to look like the start of the body."""
    lines = statement.lines
    if not statement.opens_block or statement.keyword == "CHOOSE":
        is_term = any(token.type == "TERM" for token in lines[0].tokens)
        ends = (index for index, line in enumerate(lines[:-1]) if is_term and line.tokens[-1].type == "EQUAL")
        lines = lines[: next(ends, 0) + 1]
        if any(token.type == "WHERE" for line in lines for token in line.tokens):
            return []
    return [] if lines[-1].tokens[0].type in _CLOSERS else lines[1:]
