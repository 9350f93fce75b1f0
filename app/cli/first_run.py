"""A first run spends most of its time parsing, so a large book's files are shared out among the cores."""

import gc
from contextlib import suppress

from ...compiler import cache
from ...compiler.folder import File, Folder
from ...compiler.progress import counting
from ...grammar.diagnostics import RulewrightError

COMPILING = 2_000_000, 50, 100  # thresholds of the garbage collector, so that it leaves the live trees alone
_MANY_FILES = 40


def parse_ahead(folder: Folder, workers: int) -> None:
    """Only fills the cache. Whatever goes wrong here is met again, and reported, when the book is read."""
    files = [*folder.rules, *folder.layers]
    if len(files) < _MANY_FILES or any(map(_is_parsed, files[:: len(files) // 4])):
        return
    gc.set_threshold(*COMPILING)
    if workers < 2:
        return
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
    from signal import SIG_IGN, SIGINT, signal

    _parse(files[0])  # which leaves the parser's tables for the workers, and shows whether the cache can be written
    if _is_parsed(files[0]):
        with suppress(OSError, NotImplementedError, BrokenExecutor):
            pool = ProcessPoolExecutor(min(workers, 8), initializer=signal, initargs=(SIGINT, SIG_IGN))
            try:
                for job in counting("Reading rule files", [pool.submit(_parse, file) for file in files[1:]]):
                    job.result()
            finally:
                pool.shutdown(cancel_futures=True)


def _is_parsed(file: File) -> bool:
    return cache.holds(cache.syntax_key(*file))


def _parse(file: File) -> None:
    from ...compiler.sources import parse_file

    with suppress(RulewrightError):
        parse_file(file)
