"""Jobs run in other processes, because only a process can be stopped in the middle of its work."""

import signal
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import get_context
from queue import Empty, LifoQueue
from typing import Any

from ...grammar.diagnostics import Diagnostic, RulewrightError
from ..bounds import cap_memory, refusing_excess
from .queries import Json, Query, Refusal
from .shelf import Shelf

Job = Callable[[Shelf, Query], Json]
Calls = dict[str, tuple[Job, tuple[str, ...]]]  # by name, each with the keys that it takes


class OutOfTime(Refusal):
    def __init__(self, seconds: float) -> None:
        message = f"This took more than {seconds:g} seconds and was stopped. `serve --time-limit` allows more."
        super().__init__(503, Diagnostic("too-many-steps", message))


class Workers:
    """A process starts when it is first needed. The one that worked last goes first, since it has the book open."""

    def __init__(self, shelf: Shelf, count: int) -> None:
        self.all = [_Worker(shelf) for _ in range(count)]
        self.idle = LifoQueue[_Worker]()
        for worker in self.all:
            self.idle.put(worker)

    def run(self, job: Job, query: Query, seconds: float) -> Json:
        deadline = time.monotonic() + seconds
        try:
            worker = self.idle.get(timeout=seconds)
        except Empty:
            raise OutOfTime(seconds) from None
        try:
            return worker.run(job, query, deadline)
        except TimeoutError:
            worker.stop()
            raise OutOfTime(seconds) from None
        except (EOFError, OSError):
            worker.stop()
            message = "The work broke off, perhaps for lack of memory. The desk's terminal may say more."
            raise Refusal(500, Diagnostic("too-large", message)) from None
        finally:
            self.idle.put(worker)

    def close(self) -> None:
        for worker in self.all:
            worker.is_dismissed = True
            if process := worker.process:
                process.kill()


class _Worker:
    def __init__(self, shelf: Shelf) -> None:
        self.shelf, self.is_dismissed = shelf, False
        self.process: Any = None

    def run(self, job: Job, query: Query, deadline: float) -> Json:
        if self.is_dismissed:
            raise EOFError
        if not (self.process and self.process.is_alive()):
            context = get_context("spawn")
            self.pipe, other_end = context.Pipe()
            process = context.Process(target=_work, args=(self.shelf, other_end), daemon=True)
            process.start()
            self.process = process
            other_end.close()
        self.pipe.send((job, query))
        if not self.pipe.poll(max(deadline - time.monotonic(), 0)):
            raise TimeoutError
        result: Json = self.pipe.recv()
        return result

    def stop(self) -> None:
        if process := self.process:
            self.process = None
            process.kill()
            process.join()
            self.pipe.close()


def _work(shelf: Shelf, pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the server ends its workers
    cap_memory()
    with suppress(EOFError, BrokenPipeError):
        while True:
            job, query = pipe.recv()
            try:
                with refusing_excess():
                    pipe.send(job(shelf, query))
            except RulewrightError as error:
                pipe.send(failure(*error.diagnostics))


def failure(*diagnostics: Diagnostic) -> Json:
    return {"status": "error", "errors": [each.to_json() for each in diagnostics]}
