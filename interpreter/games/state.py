"""Where a game stands between two entries. A state is immutable, and holds no history."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ...compiler.types import Type
from ..events import Request

Json = dict[str, Any]
Entry = dict[str, Any]  # a line of the log, as grammar/schemas/game.json describes it
Resumption = tuple[str, tuple[Any, ...]]  # a block, by name so that it can be stored, and its locals


class Frame(NamedTuple):
    """A procedure, step or hook that is under way."""

    kind: str
    origin: int
    effect: str
    name: str | None
    details: Json


class Pause(NamedTuple):
    request: Request
    prompt: Resumption  # puts the request again
    stack: tuple[Resumption, ...]  # whose top takes the answer
    within: tuple[str, ...]
    frames: tuple[Frame, ...]


class Held(NamedTuple):
    """An input that cannot be ruled on until the referee gives a fact or a cell. It then runs again from its start."""

    entry: Entry | None  # None if it is the prompt itself that lacks something
    need: str
    type: Type
    given: tuple[str, ...]  # the needs that have been met for it, and that a rule may yet have undone


class Ending(NamedTuple):
    value: Any
    told: frozenset[str | None]  # the sides that it was revealed to; None stands for all


class State(NamedTuple):
    arguments: tuple[Any, ...]
    facts: tuple[Any, ...]
    cells: dict[str, Any]  # given where the book lacks them
    gaps: Mapping[str, Type]  # the type of each piece of input that was left out, by its path
    edits: Mapping[int, Any]  # each fact that the referee has changed, as it was left
    chances: int = 0  # rolls and draws so far
    pause: Pause | None = None
    held: Held | None = None
    ending: Ending | None = None

    @property
    def request(self) -> Request | None:
        return self.pause.request if self.pause and not self.held else None
