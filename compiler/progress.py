"""Long loops say how far they have got, to a front end that listens."""

from collections.abc import Callable, Collection, Iterator
from typing import TypeVar

_Item = TypeVar("_Item")

listeners: list[Callable[[str, int, int], None]] = []  # each is told the task, how much is done, and of how much


def counting(task: str, items: Collection[_Item]) -> Iterator[_Item]:
    try:
        for done, item in enumerate(items):
            for listener in listeners:
                listener(task, done, len(items))
            yield item
    finally:
        for listener in listeners:
            listener(task, len(items), len(items))
