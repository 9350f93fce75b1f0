"""The ways in which evaluation stops without a value. `Needs` is the fourth."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..compiler.types import Type

GENERATED_FILE = "<rules>"


class Ban(NamedTuple):
    origin: int
    offender: tuple[Any, Type] | None = None
    reason: str | None = None


class Forbidden(Exception):
    def __init__(self, bans: Sequence[Ban], choice: str | None = None) -> None:
        self.bans, self.choice = bans, choice


class Conflict(Exception):
    def __init__(self, origins: Sequence[int], subject: str) -> None:
        self.origins, self.subject = origins, subject


class Fault(Exception):
    """A rule cannot be computed."""

    def __init__(self, name: str, message: str, origin: int | None = None) -> None:
        self.name, self.message, self.origin = name, message, origin


def origin_of(error: BaseException) -> int | None:
    """The innermost statement that was running. Generated code has origins for line numbers."""
    origin, frame = None, error.__traceback__
    while frame:
        if frame.tb_frame.f_code.co_filename == GENERATED_FILE:
            origin = frame.tb_lineno - 1
        frame = frame.tb_next
    return origin
