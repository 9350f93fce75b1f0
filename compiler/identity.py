"""Remembers results by the identity of an argument, for the parts of a Book, which cannot be hashed."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

_Result = TypeVar("_Result")

_MOST_REMEMBERED = 10_000


def by_identity(function: Callable[[Any], _Result]) -> Callable[..., _Result]:
    """For a function of something that is no longer changed. Nor may its result be. A second argument tells it a
    result that is known from an earlier run."""
    results: dict[int, tuple[_Result, Any]] = {}

    @wraps(function, updated=())
    def remembering(subject: Any, known: Any = None) -> _Result:
        if (entry := results.get(id(subject))) is None:
            if len(results) >= _MOST_REMEMBERED:
                results.clear()
            entry = results[id(subject)] = known or function(subject), subject  # held, so that its id stays its own
        return entry[0]

    return remembering
