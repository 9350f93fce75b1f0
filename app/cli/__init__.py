"""The `rulewright` command. Each subcommand is a module that is imported only when it runs."""

import atexit
import gc
from collections.abc import Sequence

atexit.register(gc.freeze)  # or Python spends a tenth of a command's time taking the Book apart as it exits


def main(argv: Sequence[str] | None = None) -> int:
    gc.set_threshold(300_000)  # importing and compiling make many objects and few cycles
    from .dispatch import dispatch

    return dispatch(argv)
