"""Which terms survey the board, and so are worth remembering and too long to trace."""

from typing import Any, NamedTuple

from ...compiler.book import Book, callables
from ...compiler.identity import by_identity
from ...compiler.logic import body_of, inventory, tagged
from ...compiler.types import BOARD, COLLECTIONS, bare, holds_hex, required

_SMALL = ("int", "bool", "hex", "enum")


class Memory(NamedTuple):
    """How a term is evaluated, apart from its own code."""

    facts: frozenset[str]  # all that it can read
    is_remembered: bool
    is_untraced: bool
    is_lasting: bool  # it reads the map alone, so its value holds for every situation on that map


class _Shape(NamedTuple):
    facts: frozenset[str]
    is_steady: bool  # its value depends on its arguments and those facts alone
    loops: bool
    surveys: bool  # it searches, or runs over every hex


class BoardTerms:
    def __init__(self, book: Book) -> None:
        self.book, self.callables = book, callables(book)
        self._reaches: dict[str, _Shape] = {}
        self._board_facts = {
            fact["name"]
            for fact in (book["facts"] if book["map"] else ())
            if fact["type"] == BOARD or holds_hex(fact["type"], book["kinds"])
        }

    def memory(self, name: str) -> Memory | None:
        """A term is remembered if it loops over the board and few values can be passed to it. A trace gives the
        value of a search or of an index of the board, and not its thousands of steps."""
        if not (term := self.book["terms"].get(name)) or (not self._board_facts and not _shape(term).surveys):
            return None
        shape = self._reach(name)
        is_small = all(required(bare(each["type"]))[0] in _SMALL for each in term["parameters"])
        remembered = shape.loops and is_small and shape.is_steady and bool(shape.facts & self._board_facts)
        untraced = shape.surveys or (remembered and bare(term["type"])[0] in (*COLLECTIONS, "map"))
        is_dear = shape.loops or bool(inventory(term).callees)
        lasting = is_small and shape.is_steady and shape.facts == {"map"} and is_dear
        return Memory(shape.facts, remembered, untraced, lasting) if remembered or untraced or lasting else None

    def _reach(self, name: str) -> _Shape:
        if name not in self._reaches:
            own, below = _shape(self.callables[name]), [*map(self._reach, inventory(self.callables[name]).callees)]
            self._reaches[name] = own._replace(
                facts=own.facts.union(*(each.facts for each in below)),
                is_steady=all(each.is_steady for each in (own, *below)),
            )
        return self._reaches[name]


@by_identity
def _shape(callable: Any) -> _Shape:
    found = list(tagged(body_of(callable), "fact", "entry", "within", "fold", "search"))
    tags = {each[0] for each in found}
    sources = (loop[2] for each in found if each[0] == "fold" for loop in each[3] if loop[0] == "for")
    return _Shape(
        frozenset(each[1] for each in found if each[0] in ("fact", "entry") and isinstance(each[1], str)),
        callable["form"] != "table" and "within" not in tags,
        bool(tags & {"fold", "search"}),
        "search" in tags or any(each[:2] == ("board", "hexes") for each in sources),
    )
