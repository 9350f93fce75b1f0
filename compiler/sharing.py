"""Editions differ in a few rules, as a book's drafts do. Each callable is compiled once for all that agree on it."""

import marshal
import pickle
from collections.abc import Callable
from typing import Any, NamedTuple

from ..grammar import nodes as n
from ..grammar.diagnostics import Place
from . import cache
from .digests import Digests, Statement, digest_of
from .edition import Owner
from .logic import Inventory, inventory
from .report import Origins
from .secrets import Secrets
from .selection import Selected
from .symbols import Symbols

Compile = Callable[[Symbols, list[Statement]], Any]

_MOST_GROWTH = 2  # what is kept starts afresh once edits have made it this many times as large


class _Outcome(NamedTuple):
    """A compiled callable, and all that compiling it told the Symbols."""

    whole: Any
    inventory: Inventory
    calls: dict[tuple[str | None, str, Owner], Place]
    citations: list[tuple[Owner, n.Word]]
    secrets: Secrets | None


class Shared:
    """Its Books have one list of origins, which outlasts the run with the callables that point into it. Their Symbols
    lack what only editors and `--why-not` need."""

    def __init__(self, key: str) -> None:
        """`key` is its entry in the cache."""
        self.sound: list[Digests] = []  # of the editions that have no errors
        self._key, self._has_news = key, False
        self._outcomes: dict[str, _Outcome] = {}
        self._kept: dict[str, bytes] = {}
        self._first_size, self.origins = 0, Origins()
        if content := cache.fetch(key):
            self._first_size, self._kept, self.origins.listed, self.origins.indexes = marshal.loads(content)

    def nearest(self, selection: list[Selected]) -> Digests | None:
        """Of the sound edition that is most like this one."""
        wanted = _amendments(selection)
        return min(self.sound, key=lambda each: len(wanted ^ _amendments(each.edition.selection)), default=None)

    def compiled(self, digest: str, statements: list[Statement], symbols: Symbols, compile: Compile) -> Any:
        if (outcome := self._outcomes.get(digest)) is None:
            report, files = symbols.report, symbols.edition.sources.by_path
            said = report.said
            placed = digest_of(digest, [(files[each[1].place.file].digest, *each[1].place) for each in statements])
            outcome = self._recalled(placed) or _outcome(symbols, statements, compile)
            if report.said == said and not report.failed:  # one error can silence the next
                self._outcomes[digest] = outcome
                if placed not in self._kept:
                    self._kept[placed], self._has_news = pickle.dumps(outcome), True
        symbols.calls |= outcome.calls
        symbols.citations += outcome.citations
        if outcome.secrets:
            symbols.secrets.adopt(outcome.secrets)
        return outcome.whole

    def save(self) -> None:
        if self._has_news:
            size = len(self._kept) + len(self.origins.listed)
            self._first_size, self._has_news = self._first_size or size, False
            content = marshal.dumps((self._first_size, self._kept, self.origins.listed, self.origins.indexes))
            cache.store(self._key, content if size <= _MOST_GROWTH * self._first_size else b"")

    def _recalled(self, placed: str) -> _Outcome | None:
        if placed not in self._kept:
            return None
        outcome: _Outcome = pickle.loads(self._kept[placed])
        inventory(outcome.whole, outcome.inventory)
        return outcome


def _outcome(symbols: Symbols, statements: list[Statement], compile: Compile) -> _Outcome:
    earlier = symbols.calls, symbols.citations, symbols.secrets
    symbols.calls, symbols.citations, symbols.secrets = {}, [], Secrets()
    whole = compile(symbols, statements)
    secrets = symbols.secrets if any(vars(symbols.secrets).values()) else None
    outcome = _Outcome(whole, inventory(whole), symbols.calls, symbols.citations, secrets)
    symbols.calls, symbols.citations, symbols.secrets = earlier
    return outcome


def _amendments(selection: list[Selected]) -> set[object]:
    return {part for each in selection for part in (each.layer.name, *each.contents[2])}
