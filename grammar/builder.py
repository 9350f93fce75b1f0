"""Lark's parse tree to typed nodes."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import cache, partial
from sys import intern
from typing import Any

from lark import Token, Tree

from . import limits
from . import nodes as n
from .diagnostics import Place
from .layout import LayoutError

# For most grammar rules the children are the node's fields, in order.
_DIRECT: dict[str, Callable[..., n.Node]] = {
    "action": lambda at, question, name, parameters: n.Action(at, name, bool(question), parameters, None),
    "actor": lambda at, side, secretly: n.Actor(at, side, bool(secretly)),
    "add": lambda at, value, target, when: n.Add(at, target, when, value),
    "assign": n.Set,
    "binary": lambda at, left, operator, right: n.Binary(at, left, operator.text, right),
    "binding": n.Named,
    "branch": n.If,
    "call": n.Call,
    "choose": n.Choose,
    "collection_type": lambda at, shape, item: n.CompoundType(at, shape.text, (item,)),
    "comprehension": lambda at, element, loops, ordering: n.Comprehension(at, element, loops, ordering or ()),
    "conditional": n.Conditional,
    "define": lambda at, target, value, when, overrides: n.Define(at, target, when, value, overrides or ()),
    "define_overriding": lambda at, target, value, overrides, when: n.Define(at, target, when, value, overrides),
    "do": lambda at, name, arguments: n.Do(at, name, arguments or ()),
    "draw": n.Draw,
    "each": n.ForEach,
    "end": n.End,
    "enum_value": lambda at, name, *spellings: n.EnumValue(at, name, tuple(map(_unquoted, spellings))),
    "example": lambda at, title, *body: n.Example(at, title, body),
    "exception": lambda at, rules, target, when: n.Except(at, target, when, rules),
    "expect_fired": lambda at, rules: n.ExpectListed(at, "fired", rules),
    "expect_needs": lambda at, subject, needs: n.ExpectNeeds(at, subject, needs.text.partition(" #")[0].strip()),
    "expect_not_fired": lambda at, rules: n.ExpectListed(at, "not fired", rules),
    "expect_steps": lambda at, steps: n.ExpectListed(at, "steps", steps),
    "expect_that": lambda at, condition, by, misprint: n.ExpectThat(at, condition, by or (), misprint),
    "extend": n.Extend,
    "fact": n.Fact,
    "field": n.Field,
    "fill": n.Fill,
    "finish": n.Return,
    "forbid": lambda at, target, offenders, when, reason: n.Forbid(at, target, when, offenders, reason),
    "generator": n.Generator,
    "hook": lambda at, verb, points, when, rules, body: n.Patch(at, verb.text, points, when, rules or (), body),
    "index": n.Index,
    "instead": lambda at, points, when, rules, body: n.Patch(at, "instead", points, when, rules or (), body),
    "kind": lambda at, name, spellings, player, members: n.Kind(at, name, spellings or (), player, members),
    "layer": lambda at, name, title, kind, date, on, *body: n.Layer(at, name, title, kind, date, on or (), body),
    "leave": n.Break,
    "let": n.Let,
    "limit": lambda at, target, side, value, when: n.Limit(at, target, when, side.text, value),
    "list_of": lambda at, *items: n.ListOf(at, items),
    "map": n.Map,
    "map_comprehension": lambda at, pair, loops: n.Comprehension(at, pair[1], loops, key=pair[0]),
    "map_of": lambda at, *pairs: n.MapOf(at, pairs),
    "map_type": lambda at, key, value: n.CompoundType(at, "map", (n.NamedType(key.place, key), value)),
    "misprint": lambda at, printed, rule, reason: n.Misprint(at, _unquoted(printed), rule, reason),
    "move": lambda at, point, side, anchor, when: n.Move(at, point, side.text, anchor, when),
    "name": lambda at, word: n.Name(at, word.text),
    "named": n.Named,
    "named_type": n.NamedType,
    "negated": lambda at, operand: n.Unary(at, "not", operand),
    "negative": lambda at, _, operand: n.Unary(at, "-", operand),
    "not_in": lambda at, left, right: n.Unary(at, "not", n.Binary(at, left, "in", right)),
    "note": lambda at, keyword, text: n.Note(at, keyword.text, text),
    "number": lambda at, word: n.Number(at, Fraction(word.text) if "." in word.text else int(word.text)),
    "openly": n.Openly,
    "optional_type": lambda at, item: n.CompoundType(at, "optional", (item,)),
    "period": n.Period,
    "point": n.Point,
    "positive": lambda at, _, operand: n.Unary(at, "+", operand),
    "procedure": lambda at, question, name, *rest: n.Procedure(at, name, bool(question), *rest),
    "prose": n.Prose,
    "repeal": n.Repeal,
    "repeat": n.Repeat,
    "replace": n.Replace,
    "require": n.Require,
    "restates": n.Restates,
    "reveal": n.Reveal,
    "rule": lambda at, id, title, unnumbered, body: n.Rule(at, "rule", id, title, bool(unnumbered), body),
    "ruling": lambda at, id, on, date, effect, old, body: n.Ruling(at, id, on or (), date, effect, old or (), body),
    "search": lambda at, keyword, *rest: n.Search(at, keyword.text, *rest),
    "section": n.Section,
    "skip": lambda at, points, when, rules: n.Patch(at, "skip", points, when, rules or (), ()),
    "slot": n.Slot,
    "step": lambda at, name, title, manual, body: n.Step(at, name, title, bool(manual), body),
    "string": lambda at, word: n.String(at, _unquoted(word)),
    "subrule": lambda at, keyword, id, title, body: n.Rule(at, keyword.text, id, title, False, body),
    "table": lambda at, name, *rest: n.Table(at, name, False, *rest),
    "term": lambda at, question, name, *rest: n.Term(at, name, bool(question), *rest),
    "update": lambda at, record, *fields: n.Update(at, record, fields),
    "where": lambda at, body, *bindings: n.Where(at, body, bindings),
    "within": n.Within,
}


def build(tree: Tree[Token], text: str, file: str) -> tuple[n.Node, ...]:
    lines = text.split("\n")
    place_at = cache(partial(Place, file))  # nodes that start together share one

    def convert(part: Tree[Token] | Token | None, depth: int) -> Any:
        if part is None:
            return None
        if isinstance(part, Token):
            return n.Word(place_at(part.line or 0, part.column or 0), intern(str(part)))
        name, meta = str(part.data), part.meta
        if depth > limits.SYNTAX_DEPTH and not meta.empty:
            raise LayoutError(
                "too-deep", f"This is nested more than {limits.SYNTAX_DEPTH} levels deep.", meta.start_pos
            )
        children = [convert(child, depth + 1) for child in part.children]
        at = place_at() if meta.empty else place_at(meta.line or 0, meta.column or 0)
        if name in _DIRECT:
            return _DIRECT[name](at, *children)
        match name:
            case "text":
                return " ".join(map(_unquoted, children))
            case "perform" | "builds_on":
                return children[0]
            case "roll":
                return _roll(at, *children)
            case "grid":
                return n.Grid(children[0].place, tuple(map(_cells, children[:-1])), children[-1])
            case "data":
                return _data(at, lines, *children)
        return tuple(children)

    return tuple(convert(tree, 0))


def _unquoted(word: n.Word) -> str:
    return re.sub(r'\\(["\\])', r"\1", word.text[1:-1])


def _roll(at: Place, name: n.Word, count: n.Expression | None, dice: n.Word, by: n.Actor | None) -> n.Roll:
    digits, sides = dice.text.split("d")
    written = n.Number(dice.place, int(digits or 1))
    return n.Roll(at, name, n.Binary(at, count, "*", written) if count else written, int(sides), by)


def _cells(row: n.Word) -> n.Words:
    text = re.sub(r"\|\s*(#[^|]*)?$", "", row.text)
    return tuple(
        n.Word(row.place._replace(column=row.place.column + cell.start(1)), cell[1].strip())
        for cell in re.finditer(r"\| *([^|]*)", text)
    )


def _data(at: Place, lines: list[str], keyword: n.Word, *parts: n.Word) -> n.Data:
    """The YAML with its columns kept, so that a place within it is a place in the file."""
    start = parts[0].place
    first, *others = lines[start.line - 1 : parts[-1].place.line]
    return n.Data(at, keyword.text, "\n".join([" " * (start.column - 1) + first[start.column - 1 :], *others]), start)
