"""A log and the states along it. Snapshots in the cache spare a replay from the start."""

import io
import pickle
from collections.abc import Callable, Iterator, Sequence
from hashlib import blake2b
from typing import Any, NamedTuple

from ...compiler import cache
from ...compiler.values.phrases import summary_text
from ...grammar.diagnostics import RulewrightError
from ..answer import Answer
from ..evaluation import report_stop
from ..events import Choice
from ..run import STOPS
from ..situation import BadInput
from .engine import Engine, Outcome
from .record import line_of
from .rulings import check_of
from .state import Entry, Json, State

_STRIDE = 50  # entries from one snapshot to the next
_NEAR = 4  # strides that are all kept; further back they thin out


class Mark(NamedTuple):
    state: State
    first_changed: int | None  # the first entry so far whose result is not the one that was logged


class Misfit(NamedTuple):
    """An entry that no longer stands. The game is where it was before it."""

    number: int
    cause: str


class History:
    def __init__(self, engine: Engine, head: Json, log: Sequence[Entry]) -> None:
        self.engine, self.head = engine, head
        self.log = [entry | {"n": number} for number, entry in enumerate(log)]
        self.lines = [line_of(entry) for entry in self.log]
        self.misfit: Misfit | None = None
        self._marks: dict[int, Mark] = {}  # by the count of entries behind each
        self._stored: dict[int, bytes] = {}

    def __len__(self) -> int:
        """The entries that stand."""
        return self.misfit.number if self.misfit else len(self.log)

    def load(self, validate: Callable[[int], None], afresh: bool = False) -> None:
        """`validate` is told where the entries start that no snapshot vouches for."""
        stored = {} if afresh or not (content := cache.fetch(self._key)) else pickle.loads(content)
        seals = self._seals(stored)
        self._stored = {count: state for count, (seal, state) in stored.items() if seals.get(count) == seal}
        if (known := max(self._stored, default=0)) < len(self.log):
            validate(known)
        self.mark(len(self.log))
        if known < len(self):
            self.store()

    @property
    def latest(self) -> Mark:
        return self.mark(len(self))

    def mark(self, count: int) -> Mark:
        if count not in self._marks:
            for _ in self.replay(count, count):
                pass
        return self._marks[min(count, len(self))]

    def replay(self, start: int, end: int) -> Iterator[tuple[int, Outcome]]:
        """The outcome of each of these entries, run from the nearest snapshot before them."""
        count, mark = self._nearest(start)
        for number in range(count, end):
            outcome = attempt(self.engine, mark.state, self.log[number])
            if isinstance(outcome, str) or not outcome.after:
                self.misfit = Misfit(number, outcome if isinstance(outcome, str) else why_not(self.engine, outcome))
                self._marks[number] = mark
                return
            logged, changed = self.log[number].get("check"), mark.first_changed
            if changed is None and logged and logged != check_of(self.engine.program, self.engine.question, outcome):
                changed = number
            mark = Mark(outcome.after, changed)
            if (number + 1) % _STRIDE == 0 or number + 1 == end:
                self._marks[number + 1] = mark
            if number >= start:
                yield number, outcome

    def append(self, outcome: Outcome) -> Outcome:
        assert outcome.after
        number, mark = len(self.log), Mark(outcome.after, self.latest.first_changed)
        entry = {"n": number} | {key: value for key, value in outcome.entry.items() if key != "n"}
        entry |= {"cells": cells} if (cells := outcome.cells()) else {}
        entry["check"] = check_of(self.engine.program, self.engine.question, outcome)
        self.log.append(entry)
        self.lines.append(line_of(entry))
        if number % _STRIDE:
            self._marks.pop(number, None)
        self._marks[number + 1] = mark
        return outcome._replace(entry=entry)

    def until(self, count: int) -> "History":
        """A history of the first entries alone."""
        shorter = History(self.engine, self.head, [])
        shorter.log, shorter.lines = self.log[:count], self.lines[:count]
        shorter._marks = {each: mark for each, mark in self._marks.items() if each <= count}
        shorter._stored = {each: state for each, state in self._stored.items() if each <= count}
        shorter.mark(count)
        return shorter

    def store(self) -> None:
        if cache.folder():
            counts = [each for each in {*self._marks, *self._stored} if _is_kept(each, len(self))]
            self._stored = {each: self._stored.get(each) or _frozen(self._marks[each]) for each in counts}
            seals = self._seals(self._stored)
            cache.store(self._key, pickle.dumps({each: (seals[each], self._stored[each]) for each in counts}))

    @property
    def _key(self) -> str:
        return cache.digest("game", self.engine.program.identity, line_of(self.head))

    def _seals(self, counts: Any) -> dict[int, bytes]:
        """A digest of the log up to each count."""
        hasher, seals, done = blake2b(digest_size=16), {}, 0
        for count in sorted(each for each in counts if each <= len(self.lines)):
            hasher.update("".join(self.lines[done:count]).encode())
            seals[count], done = hasher.digest(), count
        return seals

    def _nearest(self, count: int) -> tuple[int, Mark]:
        for each in sorted((each for each in {*self._marks, *self._stored} if each <= count), reverse=True):
            if mark := self._marks.get(each) or _thawed(self.engine, self._stored[each]):
                self._marks[each] = mark
                return each, mark
        self._marks[0] = Mark(self.engine.opening(self.head["situation"]), None)
        return 0, self._marks[0]


def attempt(engine: Engine, state: State, entry: Entry, traced: bool = False) -> Outcome | str:
    """Or why the entry cannot even be tried."""
    try:
        return engine.apply(state, entry, traced)
    except BadInput as error:
        return error.problems[0][1].text
    except RulewrightError as error:
        return error.diagnostics[0].text


def why_not(engine: Engine, outcome: Outcome) -> str:
    assert outcome.stop
    answer = Answer("", [], engine.question)
    report_stop(engine.program, outcome.stop, answer)
    lead = {"error": "", "needs": "It ", "conflict": "It meets "}.get(answer.status, "It is ")
    reasons = "".join(f" {each['reason']}" for each in answer.reasons[:1] if "reason" in each)
    return f"{lead}{summary_text(answer.summary(), 'procedure').rstrip('.')}.{reasons}"


def _is_kept(count: int, length: int) -> bool:
    """Going back some distance then costs about that distance again."""
    spacing = _STRIDE << ((length - count) // (_STRIDE * _NEAR)).bit_length()
    return 0 < count <= length and (count == length or count % spacing == 0)


class _Pickler(pickle.Pickler):
    """Hooks tell a changed fact by its identity, which pickle does not keep for numbers."""

    def persistent_id(self, value: Any) -> Any:
        return f"{value} {id(value)}" if value.__class__ is int and not -5 <= value <= 256 else None


class _Unpickler(pickle.Unpickler):
    def __init__(self, content: bytes) -> None:
        super().__init__(io.BytesIO(content))
        self.numbers: dict[str, int] = {}

    def persistent_load(self, key: str) -> int:
        return self.numbers.setdefault(key, int(key.partition(" ")[0]))


def _with_default(mark: Mark, default: Any) -> Mark:
    pause = mark.state.pause
    assert pause and isinstance(pause.request, Choice)
    return mark._replace(
        state=mark.state._replace(pause=pause._replace(request=pause.request._replace(default=default)))
    )


def _has_default(mark: Mark) -> bool:
    return bool(mark.state.pause and getattr(mark.state.pause.request, "default", None))


def _frozen(mark: Mark) -> bytes:
    """A choice's default is code, which thawing gets back by putting the choice again."""
    _Pickler(buffer := io.BytesIO()).dump(_with_default(mark, True) if _has_default(mark) else mark)
    return buffer.getvalue()


def _thawed(engine: Engine, content: bytes) -> Mark | None:
    mark: Mark = _Unpickler(content).load()
    if not (mark.state.pause and _has_default(mark)):
        return mark
    try:
        return _with_default(mark, engine.prompted(engine.run_at(mark.state), mark.state.pause)[1].default)
    except STOPS:
        return None
