"""The whole file: its statements, and the comments and blank lines between them."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from ..layout import indent_of
from .code import STEP, code_lines
from .data import data_lines
from .statements import Statement
from .tables import table_lines

_SET_APART = {"SECTION", "LAYER", "RULE", "RULING", "REPLACE"}


def lay_out(statements: list[Statement], source: list[str]) -> str:
    placed = _placed(statements, source)
    page: list[str] = []
    enclosing: list[Statement] = []  # the last statement, and each that it is under
    end = 0
    for statement in statements:
        first, last = statement.lines[0].index, statement.lines[-1].index
        page += _gap(source[end:first], enclosing, statement)
        page += _with_inner_comments([index for index in range(first, last + 1) if index in placed], placed, source)
        enclosing[statement.depth :], end = [statement], last + 1
    page += _gap(source[end:], enclosing, None)
    text = "\n".join(page).strip("\n")
    return text and text + "\n"


def _placed(statements: list[Statement], source: list[str]) -> dict[int, str]:
    placed: dict[int, str] = {}
    for keyword, group in groupby(statements, key=lambda each: each.keyword):
        if keyword == "ROW":
            placed |= table_lines(list(group))
        else:
            for each in group:
                placed |= data_lines(each, source) if keyword in ("GIVEN", "INPUTS") else code_lines(each)
    return placed


def _with_inner_comments(indexes: list[int], placed: dict[int, str], source: list[str]) -> Iterator[str]:
    yield placed[indexes[0]]
    for above, index in pairwise(indexes):
        line = placed[index]
        indent = indent_of(line) + STEP * line.lstrip().startswith((")", "]", "}"))
        yield from (" " * indent + comment.strip() for comment in source[above + 1 : index] if comment.strip())
        yield line


def _gap(lines: list[str], enclosing: list[Statement], following: Statement | None) -> list[str]:
    """A comment goes with the statement below it, unless it is indented further: then it ends the block above."""
    depth, indent = (following.depth, following.lines[0].indent) if following else (0, 0)
    gap: list[str] = []
    for line in lines:
        if line.strip():
            under = sum(each.lines[0].indent < indent_of(line) for each in enclosing) if indent_of(line) > indent else 0
            gap.append(" " * STEP * max(depth, under) + line.strip())
        elif gap[-1:] != [""]:
            gap.append("")
    if not (following and enclosing):
        return gap
    if gap[:1] == [""] and (depth > enclosing[-1].depth or following.keyword == "ROW"):
        del gap[0]
    if depth == 0 and {enclosing[0].keyword, following.keyword} & _SET_APART:
        block_end = max((index + 1 for index, line in enumerate(gap) if line.startswith(" ")), default=0)
        if "" not in gap[block_end:]:
            gap.insert(block_end, "")
    return gap
