"""What one side can see of the facts."""

from typing import Any

from ..compiler.types import COLLECTIONS, bare
from ..compiler.values.model import Absent
from ..compiler.values.spelling import usual_words
from .library import without
from .program import Program
from .run import STOPS, Run
from .tracer import Glimpse, Node

Facts = tuple[Any, ...]

_HIDDEN = Absent("")


class Viewer:
    """A `wary` one takes each fact that is seen through a term to hide something, since that it hides nothing can
    itself be a secret."""

    def __init__(self, program: Program, side: str, wary: bool = False) -> None:
        self.program, self.side, self.wary = program, side, wary
        self.veiled = {
            index: fact["seen_through"] for index, fact in enumerate(program.facts) if "seen_through" in fact
        }
        self._clear: dict[Glimpse, bool] = {}

    def facts(self, facts: Facts) -> Facts:
        """With each that is seen through a term as the side sees it. Secret facts are still among them."""
        run = Run(self.program, facts, {}, False)
        return tuple(self._seen(run, index) if index in self.veiled else each for index, each in enumerate(facts))

    def is_own_view(self, term: str, arguments: tuple[Any, ...]) -> bool:
        """Whether this asks what the side sees of a fact."""
        return term in self.veiled.values() and dict(enumerate(self._sides(term))).get(arguments[0]) == self.side

    def may_see(self, name: str, key: str | None) -> bool:
        """A secret fact, or one key of it."""
        holder = next(fact.get("secret_to", self.side) for fact in self.program.facts if fact["name"] == name)
        return self.side == (key if holder is None else holder)

    def knows(self, node: Node) -> bool:
        """Whether nothing that the node read was hidden from the side."""
        return all(each == self.side if isinstance(each, str) else self._is_clear(each) for each in node.secrets)

    def _is_clear(self, glimpse: Glimpse) -> bool:
        if self.wary:
            return False
        if glimpse not in self._clear:
            run = Run(self.program, glimpse.facts, {}, False)
            self._clear[glimpse] = self._is_whole(run, glimpse.fact, self._seen(run, glimpse.fact))
        return self._clear[glimpse]

    def _seen(self, run: Run, index: int) -> Any:
        """A side that the term does not take sees the fact only if it is hidden from nobody."""
        sides = self._sides(self.veiled[index])
        if self.side in sides:
            return self._through(run, index, sides.index(self.side))
        is_public = all(self._is_whole(run, index, self._through(run, index, each)) for each in range(len(sides)))
        return run.facts[index] if is_public else _HIDDEN

    def _sides(self, term: str) -> list[str]:
        return usual_words(self.program.kinds[bare(self.program.signatures[term]["parameters"][0]["type"])[1]])

    def _through(self, run: Run, index: int, side: int) -> Any:
        try:
            return self.program.entries[self.veiled[index]](run, side)
        except STOPS:
            return _HIDDEN

    def _is_whole(self, run: Run, index: int, seen: Any) -> bool:
        """A term that only adds items hides nothing."""
        whole, is_collection = run.facts[index], bare(self.program.facts[index]["type"])[0] in COLLECTIONS
        if seen is _HIDDEN or whole.__class__ is Absent:
            return False
        if index in self.program.entry_defaults:
            usual = self.program.entry_defaults[index]
            return bool(
                run.quietly(lambda: all(seen.get(key, usual) == whole.get(key, usual) for key in [*whole, *seen]))
            )
        return bool(run.quietly(lambda: seen == whole or (is_collection and not without(whole, seen))))
