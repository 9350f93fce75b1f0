"""The syntax tree. Each node is named for the keyword that writes it."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from operator import attrgetter
from typing import Any, ClassVar, TypeVar, cast, dataclass_transform

from .diagnostics import Place

_T = TypeVar("_T")


@dataclass_transform(frozen_default=True)
def node(cls: type[_T]) -> type[_T]:
    """Only the type checker holds a node frozen. A book has very many, and so they are quicker to make and to load."""
    made: Any = dataclass(eq=False, repr=False, slots=True)(cls)
    made._class_and_contents = attrgetter("__class__", *made.__match_args__)
    return cast(type[_T], made)


@node
class Node:
    place: Place

    _class_and_contents: ClassVar[attrgetter[tuple[Any, ...]]]

    def contents(self) -> tuple[Any, ...]:
        """The values of its fields, in order."""
        return self._class_and_contents(self)[1:]

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._class_and_contents(self)[1:]


@node
class Word(Node):
    """A name or a rule id."""

    text: str


Words = tuple[Word, ...]

# Expressions


@node
class Expression(Node): ...


@node
class Number(Expression):
    value: int | Fraction


@node
class String(Expression):
    value: str


@node
class Name(Expression):
    text: str


@node
class Named(Expression):
    """`name: value` among arguments, or `name = value` after `where`."""

    name: Word
    value: Expression


@node
class Call(Expression):
    name: Word
    arguments: tuple[Expression, ...]


@node
class Do(Expression):
    name: Word
    arguments: tuple[Expression, ...]


@node
class Field(Expression):
    record: Expression
    name: Word


@node
class Index(Expression):
    collection: Expression
    key: Expression


@node
class Update(Expression):
    record: Expression
    fields: tuple[Named, ...]


@node
class Unary(Expression):
    operator: str
    operand: Expression


@node
class Binary(Expression):
    left: Expression
    operator: str
    right: Expression


@node
class Conditional(Expression):
    condition: Expression
    then: Expression
    otherwise: Expression


@node
class Within(Expression):
    procedure: Word


@node
class Where(Expression):
    body: Expression
    bindings: tuple[Named, ...]


@node
class ListOf(Expression):
    items: tuple[Expression, ...]


@node
class MapOf(Expression):
    pairs: tuple[tuple[Expression, Expression], ...]


@node
class Generator(Node):
    name: Word
    source: Expression


@node
class Comprehension(Expression):
    element: Expression
    loops: tuple[Generator | Expression, ...]  # an expression is a filter
    ordering: tuple[Expression, ...] = ()
    key: Expression | None = None  # of a map


@node
class Search(Expression):
    keyword: str  # reach or route
    starts: Generator
    steps: Generator
    condition: Expression | None
    cost: Expression | None
    most: Expression | None
    goal: Expression | None


# Types


@node
class NamedType(Node):
    name: Word
    low: Expression | None = None
    high: Expression | None = None


@node
class CompoundType(Node):
    shape: str  # list, set, bag, map or optional
    parts: tuple[TypeName, ...]


TypeName = NamedType | CompoundType


@node
class Slot(Node):
    """A field or a parameter."""

    name: Word
    type: TypeName
    default: Expression | None


# Procedures

Steps = tuple[Node, ...]


@node
class Step(Node):
    name: Word
    title: str | None
    manual: bool
    body: Steps


@node
class Let(Node):
    name: Word
    type: TypeName | None
    value: Expression


@node
class Set(Node):
    target: Expression
    value: Expression


@node
class Return(Node):
    value: Expression | None


@node
class Actor(Node):
    side: Expression
    secretly: bool


@node
class Roll(Node):
    name: Word
    count: Expression
    sides: int
    by: Actor | None


@node
class Draw(Node):
    name: Word
    count: Expression
    pool: Expression
    by: Actor | None


@node
class Choose(Node):
    name: Word
    type: TypeName
    among: Expression | None
    by: Actor | None
    prompt: str | None
    default: Expression | None
    conditions: Steps


@node
class Require(Node):
    condition: Expression
    reason: str | None


@node
class Reveal(Node):
    name: Word
    value: Expression | None
    to: Expression | None


@node
class Openly(Node):
    body: Steps


@node
class If(Node):
    condition: Expression
    then: Steps
    otherwise: Steps | None


@node
class Repeat(Node):
    body: Steps


@node
class ForEach(Node):
    name: Word
    source: Expression
    body: Steps


@node
class Break(Node): ...


@node
class End(Node):
    period: Word


# Declarations


@node
class EnumValue(Node):
    name: Word
    spellings: tuple[str, ...]


@node
class Kind(Node):
    name: Word
    spellings: tuple[str, ...]
    played_by: Word | None
    members: tuple[EnumValue | Slot, ...]


@node
class Fact(Node):
    name: Word
    key: Slot | None
    type: TypeName
    default: Expression | None
    secret_to: Word | None
    seen_through: Word | None
    until: Word | None


@node
class Period(Node):
    name: Word
    within: Word | None


@node
class Map(Node):
    members: tuple[Slot, ...]


@node
class Callable(Node):
    name: Word
    question: bool
    parameters: tuple[Slot, ...]
    type: TypeName | None


@node
class Term(Callable):
    default: Expression | None


@node
class Action(Callable): ...


@node
class Procedure(Callable):
    body: Steps


@node
class Grid(Node):
    rows: tuple[Words, ...]
    reconstructed_from: str | None


@node
class Table(Callable):
    grid: Grid


# What one rule does to another's term, action or procedure


@node
class Modifier(Node):
    target: Word
    when: Expression | None


@node
class Define(Modifier):
    value: Expression
    overrides: Words


@node
class Add(Modifier):
    value: Expression


@node
class Limit(Modifier):
    side: str  # least or most
    value: Expression


@node
class Except(Modifier):
    rules: Words


@node
class Forbid(Modifier):
    offenders: Generator | None
    reason: str | None


@node
class Point(Node):
    procedure: Word
    step: Word | None


@node
class Patch(Node):
    """`before`, `after`, `instead of` or `skip`."""

    verb: str
    points: tuple[Point, ...]
    when: Expression | None
    outranks: Words  # the rules that it follows or overrides
    body: Steps


@node
class Move(Node):
    point: Point
    side: str  # before or after
    anchor: Point
    when: Expression | None


# Examples


@node
class Data(Node):
    keyword: str  # given, dice, choices or draws
    text: str  # YAML
    start: Place


@node
class Misprint(Node):
    """`but printed`: the source's own example disagrees with a rule."""

    printed: str
    rule: Word
    reason: str | None


@node
class ExpectThat(Node):
    condition: Expression
    by: Words
    misprint: Misprint | None


@node
class ExpectNeeds(Node):
    subject: Word
    needs: str


@node
class ExpectListed(Node):
    what: str  # fired, not fired or steps
    names: Words


@node
class Example(Node):
    title: str
    body: tuple[Node, ...]


# The book's structure


@node
class Note(Node):
    keyword: str  # says, asks, assumes or missing
    text: str


@node
class Restates(Node):
    rules: Words


@node
class Prose(Node):
    reason: Word


@node
class Section(Node):
    id: Word
    title: str


@node
class Layer(Node):
    name: Word
    title: str
    kind: Word
    date: Word | None
    builds_on: Words
    body: tuple[Node, ...]


@node
class Rule(Node):
    keyword: str  # rule, clause or part
    id: Word
    title: str | None
    unnumbered: bool
    body: tuple[Node, ...]

    def id_under(self, parent: str | None) -> str:
        """Clause A of 1.2 is 1.2A, and its part `name` is 1.2.name."""
        return {"clause": f"{parent}", "part": f"{parent}."}.get(self.keyword, "") + self.id.text


@node
class Ruling(Node):
    id: Word
    on: Words
    date: Word | None
    effect: Word
    supersedes: Words
    body: tuple[Node, ...]


@node
class Replace(Node):
    id: Word
    title: str | None
    body: tuple[Node, ...]


@node
class Repeal(Node):
    id: Word
    reason: str | None


@node
class Extend(Node):
    name: Word
    members: tuple[EnumValue | Slot, ...]


@node
class Fill(Node):
    table: Word
    grid: Grid
