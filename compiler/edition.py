"""One edition as syntax: the rules in force, and who put each statement there."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from functools import cached_property
from itertools import chain
from typing import NamedTuple, TypeVar

from ..grammar import nodes as n
from ..grammar.diagnostics import Place
from .selection import Selected
from .sources import Sources

_N = TypeVar("_N", bound=n.Node)


class Owner(NamedTuple):
    rule: str | None = None  # a rule, clause, part or ruling
    ruling: str | None = None
    layer: str | None = None

    @property
    def amender(self) -> str:
        return self.ruling or self.layer or "the printed book"


class Amendment(NamedTuple):
    target: str
    owner: Owner
    place: Place
    date: str | None
    repeals: bool
    reason: str | None = None


@dataclass
class Piece:
    """A rule, clause, part or ruling. `body` holds its own statements, without its clauses and parts."""

    id: str
    form: str
    title: str | None
    parent: str | None
    section: str | None
    owner: Owner
    place: Place
    body: list[n.Node]
    unnumbered: bool = False
    cited: list[str] | None = None  # kept by checks/references.py, since editions share their printed pieces

    @cached_property
    def statements(self) -> list[tuple[Owner, n.Node]]:
        return [(self.owner, node) for node in self.body]


@dataclass
class RulingPiece:
    node: n.Ruling
    piece: Piece
    date: str | None
    superseded_by: list[str] = field(default_factory=list)


@dataclass
class Edition:
    sources: Sources
    selection: list[Selected]
    pieces: dict[str, Piece] = field(default_factory=dict)
    rulings: dict[str, RulingPiece] = field(default_factory=dict)
    loose: list[tuple[Owner, n.Node]] = field(default_factory=list)
    sections: dict[str, str] = field(default_factory=dict)
    repealed: dict[str, Amendment] = field(default_factory=dict)  # and the clauses that a replacement dropped
    dates: dict[Owner, str | None] = field(default_factory=dict)
    bases: dict[str | None, list[str]] = field(default_factory=dict)
    parents: dict[str, str | None] = field(default_factory=dict)  # of every piece, repealed or not
    layered: set[str] = field(default_factory=set)  # the pieces that layers have added or replaced

    def copy(self, selection: list[Selected]) -> "Edition":
        """To lay those layers over."""
        tables = {each.name: getattr(self, each.name).copy() for each in fields(self)[2:]}
        return Edition(self.sources, selection, **tables)

    @property
    def listed(self) -> frozenset[str]:
        return self.sources.listed

    def statements(self, *forms: type[_N]) -> list[tuple[Owner, _N]]:
        """Those in force, lowest layer and earliest date first."""
        groups = [group for kind, group in self._groups.items() if issubclass(kind, forms)]
        return [self._statements[position] for position in sorted(chain(*groups))]  # type: ignore[misc]

    @cached_property
    def _groups(self) -> dict[type, list[int]]:
        groups = defaultdict(list)
        for position, (_, node) in enumerate(self._statements):
            groups[type(node)].append(position)
        return groups

    @cached_property
    def _statements(self) -> list[tuple[Owner, n.Node]]:
        rulings = [ruling.piece for ruling in self.rulings.values() if not ruling.superseded_by]
        by_author = {owner[1:]: list[tuple[Owner, n.Node]]() for owner in self.dates}
        for statement in self.loose:
            by_author[statement[0][1:]].append(statement)
        for piece in [*self.pieces.values(), *rulings]:
            by_author[piece.owner[1:]] += piece.statements
        return list(chain(*by_author.values()))

    def resolve(self, id: str) -> str:
        """A misnumbered rule also answers to its intended number, and so do its clauses."""
        aliases = self.sources.manifest.aliases
        if id not in aliases and id[-1].isupper() and id[:-1] in aliases:
            return aliases[id[:-1]] + id[-1]
        return aliases.get(id, id)

    def lineage(self, id: str | None) -> Iterator[str]:
        """The piece, then each piece that holds it."""
        while id:
            yield id
            id = self.parents.get(id)

    def is_under(self, owner: Owner, id: str) -> bool:
        return id == owner.ruling or id in self.lineage(owner.rule)

    def supplants(self, later: Owner, earlier: Owner) -> bool:
        """Whether one amendment may undo another without a clash."""
        if earlier.layer is None or earlier.layer in self.bases[later.layer]:
            return True
        dates = [self.dates[owner._replace(rule=None)] for owner in (later, earlier)]
        return later.layer == earlier.layer and dates[0] != dates[1]
