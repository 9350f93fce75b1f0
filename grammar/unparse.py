"""An expression as one line of rule text."""

from . import nodes as n
from .words import quoted

_BINDING = {"or": 1, "and": 2, "+": 6, "-": 6, "*": 7, "/": 7, "mod": 7}
_NOT, _COMPARISON, _RANGE, _SIGN, _ATOM = 3, 4, 5, 8, 9


def unparse(node: n.Node, at_least: int = 0) -> str:
    """In brackets, if it binds more loosely than its place needs."""
    text, binding = _text(node)
    return f"({text})" if binding < at_least else text


def _text(node: n.Node) -> tuple[str, int]:
    match node:
        case n.Unary(operator="not", operand=n.Binary(operator="in", left=left, right=right)):
            return f"{unparse(left, _COMPARISON + 1)} not in {unparse(right, _COMPARISON + 1)}", _COMPARISON
        case n.Unary(operator="not"):
            return f"not {unparse(node.operand, _NOT)}", _NOT
        case n.Unary():
            return node.operator + unparse(node.operand, _SIGN), _SIGN
        case n.Binary(operator=".."):
            return f"{unparse(node.left, _RANGE + 1)}..{unparse(node.right, _RANGE + 1)}", _RANGE
        case n.Binary():
            binding = _BINDING.get(node.operator, _COMPARISON)
            chains = binding != _COMPARISON
            return (
                f"{unparse(node.left, binding + (not chains))} {node.operator} {unparse(node.right, binding + 1)}",
                binding,
            )
        case n.Conditional():
            return f"if {unparse(node.condition)} then {unparse(node.then)} else {unparse(node.otherwise)}", 0
        case n.Search():
            places = (f"{each.name.text} in {unparse(each.source, 1)}" for each in (node.starts, node.steps))
            clauses = {"if": node.condition, "costing": node.cost, "at most": node.most, "until": node.goal}
            rest = (f" {word} {unparse(each, 1)}" for word, each in clauses.items() if each)
            return f"{node.keyword} from {' to '.join(places)}{''.join(rest)}", 0
    return _atom(node), _ATOM


def _atom(node: n.Node) -> str:
    match node:
        case n.Number(value=value):
            return str(value if isinstance(value, int) else float(value))
        case n.String():
            return quoted(node.value)
        case n.Named():
            return f"{node.name.text}: {unparse(node.value)}"
        case n.Call(arguments=[n.Comprehension(key=None) as only]):
            return f"{node.name.text}({_atom(only)[1:-1]})"
        case n.Call():
            return f"{node.name.text}({', '.join(map(unparse, node.arguments))})"
        case n.Field():
            return f"{unparse(node.record, _ATOM)}.{node.name.text}"
        case n.Index():
            return f"{unparse(node.collection, _ATOM)}[{unparse(node.key)}]"
        case n.Update():
            return f"{unparse(node.record, _ATOM)} with {{{', '.join(map(unparse, node.fields))}}}"
        case n.Within():
            return f"within {node.procedure.text}"
        case n.ListOf():
            return f"[{', '.join(map(unparse, node.items))}]"
        case n.MapOf():
            return f"{{{', '.join(f'{unparse(key)}: {unparse(value)}' for key, value in node.pairs)}}}"
        case n.Comprehension():
            loops = (
                f"for {each.name.text} in {unparse(each.source, 1)}"
                if isinstance(each, n.Generator)
                else f"if {unparse(each, 1)}"
                for each in node.loops
            )
            ordering = f" by {' then '.join(unparse(key, 1) for key in node.ordering)}" if node.ordering else ""
            body = f"{unparse(node.element)} {' '.join(loops)}{ordering}"
            return f"{{{unparse(node.key)}: {body}}}" if node.key else f"[{body}]"
    assert isinstance(node, n.Name)
    return node.text
