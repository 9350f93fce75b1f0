"""The last bounds on a process that runs a stranger's rules. Those on steps and sizes come first, but a step on a huge
value can be slow, and many values can each be within their limit."""

import atexit
import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import FrameType

from ..grammar import limits
from ..grammar.diagnostics import Diagnostic, RulewrightError
from ..interpreter.signals import GENERATED_FILE, Fault


def keep_within_bounds(is_server: bool) -> None:
    """A server may start a browser, which would inherit a cap."""
    os.environ["PYTHONSAFEPATH"] = "1"  # or a worker would first look for Python's own modules in the current folder
    if not is_server:
        cap_memory()
    if hasattr(signal, "setitimer"):
        signal.signal(signal.SIGVTALRM, _Watch())
        signal.setitimer(signal.ITIMER_VIRTUAL, 1, 1)
        atexit.register(signal.setitimer, signal.ITIMER_VIRTUAL, 0)  # Python drops its handlers before it ends


def cap_memory() -> None:
    """A cap that the user has set stands, higher or lower."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if soft == resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_DATA, (limits.MEMORY_BYTES, hard))


@contextmanager
def refusing_excess() -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise RulewrightError(Diagnostic("too-large", "This takes more memory than there is for it.")) from None
    except RecursionError:
        raise RulewrightError(Diagnostic("too-deep", "Something in the book is nested too deeply.")) from None
    except ValueError as error:
        if "integer string conversion" not in str(error):
            raise
        raise RulewrightError(Diagnostic("too-large", "A number has too many digits to write.")) from None


class _Watch:
    """Is called after each second of the processor's time, and counts those that find the same run in its rules."""

    run: object = None
    seconds = 0

    def __call__(self, _: int, frame: FrameType | None) -> None:
        run = None
        while frame:
            run = frame.f_locals.get("run", run) if frame.f_code.co_filename == GENERATED_FILE else run
            frame = frame.f_back
        if run is not None:
            self.run, self.seconds = run, self.seconds + 1 if run is self.run else 1
            if self.seconds >= limits.RULING_SECONDS:
                raise Fault("too-many-steps", f"This takes more than {limits.RULING_SECONDS} seconds.")
