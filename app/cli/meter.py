"""One line on a terminal that shows how far a slow command has got, and is gone before anything else is printed."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from ...compiler import progress

_PATIENCE = 0.5  # seconds before the line first shows
_INTERVAL = 0.1


class _Meter:
    def __init__(self) -> None:
        self.due, self.is_shown = time.monotonic() + _PATIENCE, False

    def show(self, task: str, done: int, total: int) -> None:
        if done == total:
            self.clear()
        elif (now := time.monotonic()) >= self.due:
            self.due, self.is_shown = now + _INTERVAL, True
            print(f"\r{task}: {done:,} of {total:,}\x1b[K", end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self.is_shown:
            self.due, self.is_shown = 0, False
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)


@contextmanager
def metered(wanted: bool) -> Iterator[None]:
    meter = _Meter()
    if wanted and sys.stderr.isatty() and os.environ.get("TERM") != "dumb":
        progress.listeners.append(meter.show)
    try:
        yield
    finally:
        progress.listeners.clear()
        meter.clear()
