"""Odds by simulation. Plays come in batches with seeds of their own, so the result does not depend on the cores."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from functools import partial
from random import Random
from typing import Any, NamedTuple

from ..compiler.folder import Folder
from ..compiler.values.model import Needs, as_bag, known
from ..grammar import limits
from . import machine
from .answer import Json, Odds
from .distribution import report_distribution
from .evaluation import loaded_cells, report_stop, run_warnings, value_of
from .events import Choice, Return, Roll
from .policy import Policy
from .program import Program
from .run import STOPS, Run
from .situation import BadInput, Situation

Progress = Callable[[int], None]  # is told how many plays are done

_BATCH = 50


class Job(NamedTuple):
    question: str
    situation: Situation
    strict: bool
    seed: int
    samples: int


class _Batch:
    """Plays until one stops short, whether by a ban, a conflict, a fault or a lack of input."""

    def __init__(self, program: Program, job: Job, start: int) -> None:
        run = Run(program, job.situation.facts, job.situation.cells, job.strict)
        self.policy, random = Policy(job.situation.inputs), Random(f"{job.seed} {start}")
        self.values: Counter[Any] = Counter()
        self.unknown: Counter[str] = Counter()
        self.failure: Odds | BadInput | None = None
        for _ in range(min(_BATCH, job.samples - start)):
            run.facts, run.fuel = job.situation.facts, limits.STEPS
            try:
                self.values[known(self.play(run, job, random))] += 1
            except BadInput as error:
                self.failure = error
            except STOPS as stop:
                if isinstance(stop, Needs) and stop.args[0].startswith("cell:"):
                    self.unknown[stop.args[0].removeprefix("cell:")] += 1
                else:
                    self.failure = Odds(program.outline.name, program.outline.layers, job.question)
                    report_stop(program, stop, self.failure)
            if self.failure:
                break
        self.fired, self.warnings, self.loaded_cells = run.fired, run_warnings(run), loaded_cells(run)

    def play(self, run: Run, job: Job, random: Random) -> Any:
        if run.program.signatures[job.question]["form"] != "procedure":
            return value_of(run, job.question, job.situation.arguments)
        (stack, event), taken = machine.start(run, job.question, job.situation.arguments), 0
        while not isinstance(event, Return):
            if isinstance(event, Choice):
                answer, taken = self.policy.choose(run, event, taken)
            elif isinstance(event, Roll):
                answer = sum(random.randint(1, event.sides) for _ in range(event.dice))
            else:
                answer = as_bag(random.sample(event.pool, event.size))
            stack, event = machine.resume(run, stack, answer)
        return event.value


def sample(program: Program, job: Job, odds: Odds, workers: int, progress: Progress | None) -> None:
    values, unknown, fired = Counter[Any](), Counter[str](), set[int]()
    warnings, policies, unused = dict[str, Json](), dict[tuple[int, str], Json](), None
    for batch in _batches(program, job, workers):
        if isinstance(batch.failure, BadInput):
            raise batch.failure
        if batch.failure:
            vars(odds).update(vars(batch.failure))
            return
        values.update(batch.values)
        unknown.update(batch.unknown)
        fired |= batch.fired
        odds.loaded_cells = {**odds.loaded_cells, **batch.loaded_cells}
        warnings |= {each["message"]: each for each in batch.warnings}
        policies |= batch.policy.used
        left = batch.policy.warnings()
        unused = left if unused is None else [each for each in unused if each in left]
        if progress:
            progress(values.total() + unknown.total())
    odds.samples, odds.seed, odds.fired = job.samples, job.seed, program.fired(fired)
    odds.policy, odds.warnings = list(policies.values()), [*warnings.values(), *(unused or [])]
    shares = ({key: Fraction(count, job.samples) for key, count in each.items()} for each in (values, unknown))
    try:
        report_distribution(program, next(shares), next(shares), odds)
    except STOPS as stop:
        report_stop(program, stop, odds)


def _batches(program: Program, job: Job, workers: int) -> Iterator[_Batch]:
    """The first runs here, which fills the cache for the workers and spares them a job that fails at once."""
    yield _Batch(program, job, 0)
    starts = range(_BATCH, job.samples, _BATCH)
    if workers < 2 or len(starts) < 2:
        yield from (_Batch(program, job, start) for start in starts)
        return
    from multiprocessing import get_context

    with _safe_path():
        pool = get_context("spawn").Pool(workers, _start_worker, (program.folder, program.selection))
    with pool:
        yield from pool.imap(partial(_work, job), starts, chunksize=min(len(starts) // (50 * workers) + 1, 20))


@contextmanager
def _safe_path() -> Iterator[None]:
    """A new Python would look for its own modules in the current folder first, which may be a stranger's book."""
    earlier, os.environ["PYTHONSAFEPATH"] = os.environ.get("PYTHONSAFEPATH"), "1"
    try:
        yield
    finally:
        if earlier is None:
            del os.environ["PYTHONSAFEPATH"]


_worker_programs: list[Program] = []


def _start_worker(folder: Folder, layers: Sequence[str] | None) -> None:
    import signal

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends the pool
    _worker_programs.append(Program(folder, layers))


def _work(job: Job, start: int) -> _Batch:
    return _Batch(_worker_programs[0], job, start)
