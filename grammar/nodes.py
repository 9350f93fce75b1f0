"""The syntax tree. Each node is named for the keyword that writes it."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import TypeVar, dataclass_transform

from .diagnostics import Place

_T = TypeVar("_T")


@dataclass_transform(frozen_default=True)
def _node(cls: type[_T]) -> type[_T]:
    return dataclass(frozen=True, eq=False, repr=False)(cls)


@_node
class Node:
    place: Place


@_node
class Word(Node):
    """A name or a rule id."""

    text: str


Words = tuple[Word, ...]

# Expressions


@_node
class Expression(Node): ...


@_node
class Number(Expression):
    value: int | Fraction


@_node
class String(Expression):
    value: str


@_node
class Name(Expression):
    text: str


@_node
class Named(Expression):
    """`name: value` among arguments, or `name = value` after `where`."""

    name: Word
    value: Expression


@_node
class Call(Expression):
    name: Word
    arguments: tuple[Expression, ...]


@_node
class Do(Expression):
    name: Word
    arguments: tuple[Expression, ...]


@_node
class Field(Expression):
    record: Expression
    name: Word


@_node
class Index(Expression):
    collection: Expression
    key: Expression


@_node
class Update(Expression):
    record: Expression
    fields: tuple[Named, ...]


@_node
class Unary(Expression):
    operator: str
    operand: Expression


@_node
class Binary(Expression):
    left: Expression
    operator: str
    right: Expression


@_node
class Conditional(Expression):
    condition: Expression
    then: Expression
    otherwise: Expression


@_node
class Within(Expression):
    procedure: Word


@_node
class Where(Expression):
    body: Expression
    bindings: tuple[Named, ...]


@_node
class ListOf(Expression):
    items: tuple[Expression, ...]


@_node
class MapOf(Expression):
    pairs: tuple[tuple[Expression, Expression], ...]


@_node
class Generator(Node):
    name: Word
    source: Expression


@_node
class Comprehension(Expression):
    element: Expression
    loops: tuple[Generator | Expression, ...]  # an expression is a filter
    ordering: tuple[Expression, ...] = ()
    key: Expression | None = None  # of a map


@_node
class Search(Expression):
    keyword: str  # reach or route
    starts: Generator
    steps: Generator
    condition: Expression | None
    cost: Expression | None
    most: Expression | None
    goal: Expression | None


# Types


@_node
class NamedType(Node):
    name: Word
    low: Expression | None = None
    high: Expression | None = None


@_node
class CompoundType(Node):
    shape: str  # list, set, bag, map or optional
    parts: tuple[TypeName, ...]


TypeName = NamedType | CompoundType


@_node
class Slot(Node):
    """A field or a parameter."""

    name: Word
    type: TypeName
    default: Expression | None


# Procedures

Steps = tuple[Node, ...]


@_node
class Step(Node):
    name: Word
    title: str | None
    manual: bool
    body: Steps


@_node
class Let(Node):
    name: Word
    type: TypeName | None
    value: Expression


@_node
class Set(Node):
    target: Expression
    value: Expression


@_node
class Return(Node):
    value: Expression | None


@_node
class Actor(Node):
    side: Expression
    secretly: bool


@_node
class Roll(Node):
    name: Word
    count: Expression
    sides: int
    by: Actor | None


@_node
class Draw(Node):
    name: Word
    count: Expression
    pool: Expression
    by: Actor | None


@_node
class Choose(Node):
    name: Word
    type: TypeName
    among: Expression | None
    by: Actor | None
    prompt: str | None
    default: Expression | None
    conditions: Steps


@_node
class Require(Node):
    condition: Expression
    reason: str | None


@_node
class Reveal(Node):
    name: Word
    value: Expression | None
    to: Expression | None


@_node
class Openly(Node):
    body: Steps


@_node
class If(Node):
    condition: Expression
    then: Steps
    otherwise: Steps | None


@_node
class Repeat(Node):
    body: Steps


@_node
class ForEach(Node):
    name: Word
    source: Expression
    body: Steps


@_node
class Break(Node): ...


@_node
class End(Node):
    period: Word


# Declarations


@_node
class EnumValue(Node):
    name: Word
    spellings: tuple[str, ...]


@_node
class Kind(Node):
    name: Word
    spellings: tuple[str, ...]
    members: tuple[EnumValue | Slot, ...]


@_node
class Fact(Node):
    name: Word
    key: Slot | None
    type: TypeName
    default: Expression | None
    secret_to: Word | None
    until: Word | None


@_node
class Period(Node):
    name: Word
    within: Word | None


@_node
class Map(Node):
    members: tuple[Slot, ...]


@_node
class Callable(Node):
    name: Word
    question: bool
    parameters: tuple[Slot, ...]
    type: TypeName | None


@_node
class Term(Callable):
    default: Expression | None


@_node
class Action(Callable): ...


@_node
class Procedure(Callable):
    body: Steps


@_node
class Grid(Node):
    rows: tuple[Words, ...]
    reconstructed_from: str | None


@_node
class Table(Callable):
    grid: Grid


# What one rule does to another's term, action or procedure


@_node
class Modifier(Node):
    target: Word
    when: Expression | None


@_node
class Define(Modifier):
    value: Expression
    overrides: Words


@_node
class Add(Modifier):
    value: Expression


@_node
class Limit(Modifier):
    side: str  # least or most
    value: Expression


@_node
class Except(Modifier):
    rules: Words


@_node
class Forbid(Modifier):
    offenders: Generator | None
    reason: str | None


@_node
class Point(Node):
    procedure: Word
    step: Word | None


@_node
class Patch(Node):
    """`before`, `after`, `instead of` or `skip`."""

    verb: str
    points: tuple[Point, ...]
    when: Expression | None
    outranks: Words  # the rules that it follows or overrides
    body: Steps


@_node
class Move(Node):
    point: Point
    side: str  # before or after
    anchor: Point
    when: Expression | None


# Examples


@_node
class Data(Node):
    keyword: str  # given, dice, choices or draws
    text: str  # YAML
    start: Place


@_node
class Misprint(Node):
    """`but printed`: the source's own example disagrees with a rule."""

    printed: str
    rule: Word
    reason: str | None


@_node
class ExpectThat(Node):
    condition: Expression
    by: Words
    misprint: Misprint | None


@_node
class ExpectNeeds(Node):
    subject: Word
    needs: str


@_node
class ExpectListed(Node):
    what: str  # fired, not fired or steps
    names: Words


@_node
class Example(Node):
    title: str
    body: tuple[Node, ...]


# The book's structure


@_node
class Note(Node):
    keyword: str  # says, asks, assumes or missing
    text: str


@_node
class Restates(Node):
    rules: Words


@_node
class Prose(Node):
    reason: Word


@_node
class Section(Node):
    id: Word
    title: str


@_node
class Layer(Node):
    name: Word
    title: str
    kind: Word
    date: Word | None
    builds_on: Words
    body: tuple[Node, ...]


@_node
class Rule(Node):
    keyword: str  # rule, clause or part
    id: Word
    title: str | None
    unnumbered: bool
    body: tuple[Node, ...]

    def id_under(self, parent: str | None) -> str:
        """Clause A of 1.2 is 1.2A, and its part `name` is 1.2.name."""
        return {"clause": f"{parent}", "part": f"{parent}."}.get(self.keyword, "") + self.id.text


@_node
class Ruling(Node):
    id: Word
    on: Words
    date: Word | None
    effect: Word
    supersedes: Words
    body: tuple[Node, ...]


@_node
class Replace(Node):
    id: Word
    title: str | None
    body: tuple[Node, ...]


@_node
class Repeal(Node):
    id: Word
    reason: str | None


@_node
class Extend(Node):
    name: Word
    members: tuple[EnumValue | Slot, ...]


@_node
class Fill(Node):
    table: Word
    grid: Grid
