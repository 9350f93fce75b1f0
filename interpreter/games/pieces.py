"""The values that are on the table, by type, for random choices to be made of."""

from collections import defaultdict
from typing import Any

from ...compiler.types import COLLECTIONS, Type, bare, required
from ...compiler.values.model import Absent, Map
from ..program import Program
from .gaps import parts_of

Pool = dict[Type, list[Any]]


class Pieces:
    """A piece is a record or an entry of a map, with all that it holds."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self._facts: dict[int, tuple[Any, dict[Any, Pool]]] = {}

    def pieces(self, facts: tuple[Any, ...]) -> list[list[Pool]]:
        """Those of each fact that has any."""
        for index, value in enumerate(facts):
            old, known = self._facts.get(index, (self, {}))
            if old is not value:
                self._facts[index] = value, self._split(value, self.program.facts[index]["type"], known)
        return [list(pools.values()) for _, pools in self._facts.values() if pools]

    def _split(self, value: Any, type: Type, known: dict[Any, Pool]) -> dict[Any, Pool]:
        """Each pool holds on to its piece, so that the identities stay its own."""
        plain = required(bare(type))
        pieces: list[list[tuple[Any, Type]]] = [[(value, plain)]]
        if isinstance(value, Map):
            pieces = [
                [(key, plain[1]), part]
                for key, item in value.items()
                for part in _items(item, plain[2]) or [(item, plain[2])]
            ]
        elif isinstance(value, tuple) and plain[0] in COLLECTIONS:
            pieces = [[part] for part in _items(value, plain)]
        keys = [tuple(id(part) for part, _ in piece) for piece in pieces]
        return {key: known.get(key) or self.pool(piece) for key, piece in zip(keys, pieces, strict=True)}

    def pool(self, values: list[tuple[Any, Type]]) -> Pool:
        pool: Pool = defaultdict(list)
        for whole, type in values:
            for part, own in parts_of(whole, type, self.program.kinds):
                if part is not None and part.__class__ is not Absent:
                    pool[required(bare(own))].append(part)
        pool[("kept",)] = [values]
        return dict(pool)


def _items(value: Any, type: Type) -> list[tuple[Any, Type]]:
    is_collection = isinstance(value, tuple) and required(type)[0] in COLLECTIONS
    return [(item, required(type)[1]) for item in value] if is_collection else []
