"""The Book: one edition of a rulebook, checked and typed, as plain data. grammar/schemas/book.json describes it.

Expressions and statements are tuples that start with a tag. An `origin` is an index into `Book["origins"]`.
"""

from typing import Any, NotRequired, TypedDict

from ..grammar.diagnostics import Place
from .types import Type

FORMAT = 1

Code = tuple[Any, ...]


class Origin(TypedDict):
    rule: str | None  # the rule, clause, part or ruling that holds the statement
    ruling: str | None  # the ruling that put it there
    layer: str | None
    file: str
    line: int
    column: int


class Slot(TypedDict):
    """A field, a parameter or a fact."""

    name: str
    type: Type
    default: NotRequired[Any]  # written as a situation would give it


class Fact(Slot):
    keyed: bool  # then it is a map, and `default` is that of each key
    secret_to: NotRequired[str | None]  # a side, or None for the side that is the key
    seen_through: NotRequired[str]  # the term that gives what a side sees of it


def is_guarded(fact: Fact) -> bool:
    """Whether any of it can be hidden from a side."""
    return "secret_to" in fact or "seen_through" in fact


class EnumValue(TypedDict):
    name: str
    spellings: list[str]


class Kind(TypedDict):
    """An enum has `values`; a record has `fields` and perhaps `spellings`."""

    values: list[EnumValue]
    fields: list[Slot]
    spellings: list[str]
    played_by: NotRequired[str]  # the term that gives the side which plays each value, if they are roles


Kinds = dict[str, Kind]


class Guard(TypedDict):
    """When a statement takes effect: `when` holds and none of its exceptions does."""

    origin: int
    when: Code
    exceptions: list["Guard"]


class Effect(Guard):
    value: Code


class Define(Effect):
    overrides: list[int]  # origins of the other definitions that it beats, directly or not


class Forbid(Guard):
    offenders: tuple[str, Code, Type] | None  # a local, what it runs over, and its type
    reason: str | None


class Cell(TypedDict):
    value: Any
    source: str  # printed, attested, reconstructed, unknown or loaded
    basis: str | None  # the attesting rule, what it was reconstructed from, or the file it was loaded from
    origin: int


class Heading(TypedDict):
    label: str
    ranges: list[tuple[int | None, int | None]]  # of ints, or of positions in an enum


class Callable(TypedDict):
    form: str  # term, action, table or procedure
    question: bool
    origin: int
    parameters: list[Slot]
    type: Type


class Term(Callable):
    default: Code | None
    defines: list[Define]  # each before those that it overrides
    adds: list[Effect]
    least: list[Effect]
    most: list[Effect]


class Action(Callable):
    forbids: list[Forbid]


class Table(Callable):
    rows: list[Heading]
    columns: list[Heading]  # empty if the table has one parameter
    cells: list[list[Cell]]


class Procedure(Callable):
    body: list[Code]
    after: list[Code]  # runs once the body has set `result`


class Passage(TypedDict):
    """One statement as its author wrote it."""

    keyword: str
    text: str
    origin: int


class Discrepancy(TypedDict):
    """A figure in the source's own example that its rules do not give."""

    example: str
    subject: str
    printed: str
    computed: str
    rule: str
    reason: str | None
    origin: int


class Piece(TypedDict):
    """A rule, a clause, a part or a ruling."""

    id: str
    form: str
    title: str | None
    parent: str | None
    section: str | None
    origin: int
    state: str
    says: list[str]
    assumes: list[str]
    missing: list[str]
    restates: list[str]
    prose: str | None
    unnumbered: bool
    logic: list[Passage]
    examples: list[Passage]
    discrepancies: list[Discrepancy]
    cites: list[str]  # the rules that its words and statements name
    uses: list[str]  # the rules whose terms, actions, tables and procedures it calls
    affects: list[str]  # the rules whose terms, actions, tables and procedures it modifies


class Ruling(Piece):
    asks: list[str]
    on: list[str]
    date: str | None
    effect: str
    supersedes: list[str]
    superseded_by: list[str]


class Section(TypedDict):
    id: str
    title: str
    rules: list[str]  # encoded or not


class PlayAid(TypedDict):
    procedure: str
    title: str | None
    notes: list[str]  # the rules that are printed beside the chart


class Layer(TypedDict):
    name: str
    title: str
    kind: str
    selected_as: str


class Repeal(TypedDict):
    reason: str | None
    origin: int


class MapAmendment(TypedDict):
    key: str  # a hex, a range or a hexside, as a map file writes it
    data: dict[str, str]
    origin: int


class MapKinds(TypedDict):
    hex: str
    hexside: str | None
    default: str | None  # the map of a situation that names none
    checked_by: str | None  # an action that every hex of a sound map passes
    origin: int
    amendments: list[MapAmendment]


class Book(TypedDict):
    format: int
    name: str
    title: str
    credit: str | None
    layers: list[Layer]
    sections: list[Section]
    listed_rulings: list[str]
    play_aids: list[PlayAid]
    aliases: dict[str, str]
    pieces: dict[str, Piece]  # in book order
    rulings: dict[str, Ruling]
    repealed: dict[str, Repeal]
    declarations: list[Passage]  # those outside any rule
    origins: list[Origin]
    kinds: Kinds
    facts: list[Fact]
    map: MapKinds | None
    terms: dict[str, Term]
    actions: dict[str, Action]
    tables: dict[str, Table]
    procedures: dict[str, Procedure]
    sides: list[str]  # that can hold a secret
    secretive: list[str]  # the procedures that can reach a statement about secrets


def callables(book: Book) -> dict[str, Callable]:
    return {**book["terms"], **book["actions"], **book["tables"], **book["procedures"]}


def place_of(origin: Origin) -> Place:
    return Place(origin["file"], origin["line"], origin["column"])


def author(book: Book, origin: int) -> str | None:
    """The ruling or layer that wrote a statement, or None for the printed book."""
    return book["origins"][origin]["ruling"] or book["origins"][origin]["layer"]
