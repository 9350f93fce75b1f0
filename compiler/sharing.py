"""Editions differ in a few rules, so each callable is compiled once for all that agree on it."""

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

from ..grammar import nodes as n
from ..grammar.diagnostics import Place
from .edition import Owner
from .report import Origins
from .secrets import Secrets
from .symbols import Symbols


class _Outcome(NamedTuple):
    """A compiled callable, and all that compiling it told the Symbols."""

    whole: Any
    calls: dict[tuple[str | None, str, Owner], Place]
    citations: list[tuple[Owner, n.Word]]
    secrets: Secrets


class Shared:
    """Its Books have one list of origins, and their Symbols lack what only editors and `--why-not` need."""

    def __init__(self) -> None:
        self.origins = Origins()
        self._outcomes: dict[Hashable, _Outcome] = {}

    def compiled(self, key: Hashable, symbols: Symbols, compile: Callable[[], Any]) -> Any:
        if (outcome := self._outcomes.get(key)) is None:
            report, earlier = symbols.report, (symbols.calls, symbols.citations, symbols.secrets)
            symbols.calls, symbols.citations, symbols.secrets, said = {}, [], Secrets(), report.said
            outcome = _Outcome(compile(), symbols.calls, symbols.citations, symbols.secrets)
            symbols.calls, symbols.citations, symbols.secrets = earlier
            if report.said == said and not report.failed:  # one error can silence the next
                self._outcomes[key] = outcome
        symbols.calls |= outcome.calls
        symbols.citations += outcome.citations
        symbols.secrets.adopt(outcome.secrets)
        return outcome.whole
