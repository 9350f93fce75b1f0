"""Which terms survey the board, and so are worth remembering and too long to trace."""

from typing import NamedTuple

from ...compiler.book import Book, callables
from ...compiler.logic import body_of, callees, tagged
from ...compiler.types import BOARD, COLLECTIONS, bare, holds_hex, required

_SMALL = ("int", "bool", "hex", "enum")


class Reach(NamedTuple):
    facts: frozenset[str]
    is_steady: bool  # its value depends on its arguments and those facts alone


class BoardTerms:
    def __init__(self, book: Book) -> None:
        self.book, self.callables = book, callables(book)
        self._reaches: dict[str, Reach] = {}
        self._board_facts = {
            fact["name"]
            for fact in (book["facts"] if book["map"] else ())
            if fact["type"] == BOARD or holds_hex(fact["type"], book["kinds"])
        }

    def reach(self, name: str) -> Reach:
        if name not in self._reaches:
            body = body_of(self.callables[name])
            below = [self.reach(each) for each in callees(body)]
            own = (use[1] for use in tagged(body, "fact", "entry") if isinstance(use[1], str))
            is_steady = self.callables[name]["form"] != "table" and not any(tagged(body, "within"))
            self._reaches[name] = Reach(
                frozenset(own).union(*(each.facts for each in below)),
                is_steady and all(each.is_steady for each in below),
            )
        return self._reaches[name]

    def is_remembered(self, name: str) -> bool:
        """It loops over the board, and few values can be passed to it."""
        term = self.book["terms"].get(name)
        return bool(
            self._board_facts
            and term
            and all(required(bare(each["type"]))[0] in _SMALL for each in term["parameters"])
            and any(tagged(body_of(term), "fold", "search"))
            and self.reach(name).is_steady
            and self.reach(name).facts & self._board_facts
        )

    def is_untraced(self, name: str) -> bool:
        """A search, or an index of the board. A trace gives its value, and not its thousands of steps."""
        if not (term := self.book["terms"].get(name)):
            return False
        body = body_of(term)
        loops = (loop[2] for fold in tagged(body, "fold") for loop in fold[3] if loop[0] == "for")
        is_index = bare(term["type"])[0] in (*COLLECTIONS, "map") and self.is_remembered(name)
        return is_index or any(tagged(body, "search")) or any(each[:2] == ("board", "hexes") for each in loops)
