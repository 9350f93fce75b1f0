"""An example's YAML, which moves as a whole with its keyword."""

import re

from ..layout import indent_of
from .code import STEP
from .statements import Statement

_BLOCK_SCALAR = re.compile(r"(^| )[|>][-+\d]* *(#.*)?$")


def data_lines(statement: Statement, source: list[str]) -> dict[int, str]:
    head, *rest = statement.lines
    keyword, *inline = head.tokens
    start = " " * STEP * statement.depth + keyword
    placed = {head.index: " ".join([start, *inline]).rstrip() + head.comment}
    if not rest:
        return placed
    margin, old_margin = STEP * (statement.depth + 1), min(line.indent for line in rest)
    if inline and old_margin >= (column := (inline[0].column or 1) - 1):  # lined up under the first value
        margin, old_margin = len(start) + 1, column
    verbatim = any(_BLOCK_SCALAR.search(line.source) for line in statement.lines)  # where trailing spaces count
    for index in range(head.index + 1 if inline else rest[0].index, rest[-1].index + 1):
        line = source[index]
        moved = " " * margin + line[min(old_margin, indent_of(line)) :]
        placed[index] = moved if verbatim and line.strip() else moved.rstrip()
    return placed
