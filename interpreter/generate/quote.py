"""Builds Python syntax trees from fixed templates, so that no word of a rulebook is ever parsed as Python.

An UPPER-CASE name in a template is a hole. It takes a tree, an Identifier, a list to splice in, or a constant.
"""

import ast
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any


class Identifier(str):
    """A Python name. Any other string is a constant."""


Py = ast.expr | Identifier | str | int | tuple[Any, ...] | None
Body = list[ast.stmt]
Hole = Py | Sequence[Py] | Body
_Builder = Callable[[dict[str, Hole], int], Any]

_PLACE = "lineno=line, col_offset=0"


class Quoter:
    def __init__(self) -> None:
        self.origin = 0  # becomes the line number, so that a traceback tells which rule was at fault

    def expression(self, template: str, **holes: Hole) -> ast.expr:
        tree: ast.expr = _template(template, "eval")(holes, self.origin + 1)
        return tree

    def statements(self, template: str, **holes: Hole) -> Body:
        body: Body = _template(template, "exec")(holes, self.origin + 1)
        return body

    def function(self, name: Identifier, parameters: Sequence[Identifier], body: Body) -> Body:
        (definition,) = self.statements("def function(run): BODY", BODY=body)
        assert isinstance(definition, ast.FunctionDef)
        definition.name = str(name)
        definition.args.args += [ast.arg(str(each), lineno=self.origin + 1, col_offset=0) for each in parameters]
        return [definition]


@cache
def _template(text: str, mode: str) -> _Builder:
    """Written out as one expression, which builds a tree three times as fast as a walk over the template would."""
    tree = ast.parse(text, mode=mode)
    assert isinstance(tree, ast.Module | ast.Expression)
    builder: _Builder = eval(f"lambda holes, line: {_construction(tree.body)}", globals())
    return builder


def _construction(part: Any) -> str:
    match part:
        case ast.Expr(value=ast.Name(id=name)) if name.isupper():
            return f"*(holes[{name!r}] or [ast.Pass({_PLACE})])"
        case ast.Name(id=name, ctx=context) if name.isupper():
            return f"_filling(holes[{name!r}], {_construction(context)}, line)"
        case ast.AST():
            fields = [_construction(value) for _, value in ast.iter_fields(part)]
            return f"ast.{type(part).__name__}({', '.join([*fields, _PLACE] if part._attributes else fields)})"
        case list():
            items = f"[{', '.join(map(_construction, part))}]"
            return f"_spliced({items})" if any(isinstance(item, ast.Name) for item in part) else items
    return repr(part)


def _filling(value: Any, context: ast.expr_context, line: int) -> Any:
    if isinstance(value, ast.AST):
        return value
    if isinstance(value, list):
        return [_filling(item, context, line) for item in value]
    if isinstance(value, Identifier):
        return ast.Name(str(value), context, lineno=line, col_offset=0)
    return ast.Constant(value, lineno=line, col_offset=0)


def _spliced(items: list[Any]) -> list[Any]:
    return [each for item in items for each in (item if isinstance(item, list) else [item])]
