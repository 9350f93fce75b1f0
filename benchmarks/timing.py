"""Measuring on a busy machine: CPU time, contestants in turns, and the least of several rounds."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

Batch = Callable[[Sequence[Any]], list[Any]]  # answers many cases

BOOK = os.path.join(os.path.dirname(__file__), "book")
# Linux counts a parent's memory in its child's peak, so a command is started by a small process, which reports on it.
_LAUNCHER = """
import os, sys
_, status, usage = os.wait4(os.posix_spawn(sys.executable, [sys.executable, *sys.argv[1:]], os.environ), 0)
print(os.waitstatus_to_exitcode(status), usage.ru_utime + usage.ru_stime, usage.ru_maxrss, file=sys.stderr)
"""


class Figure(NamedTuple):
    """One line of the summary, with its target if it has one."""

    work: str
    value: float
    most: float | None = None
    least: float | None = None

    @property
    def is_met(self) -> bool:
        return (self.most is None or self.value <= self.most) and (self.least is None or self.value >= self.least)


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def each(engine: Callable[[Any], Any]) -> Batch:
    return lambda cases: [engine(case) for case in cases]


def race(
    title: str, engines: Mapping[str, Batch], cases: Sequence[Any], rounds: int = 15, sizes: Mapping[str, int] = {}
) -> dict[str, float]:
    """Seconds a case, once all are seen to agree with the first. `sizes` lets a slow engine be timed on fewer."""
    verify(engines, cases)
    return in_turns(title, {name: (engine, cases[: sizes.get(name)]) for name, engine in engines.items()}, rounds)


def verify(engines: Mapping[str, Batch], cases: Sequence[Any]) -> None:
    expected = next(iter(engines.values()))(cases)
    for name, engine in engines.items():
        for case, answer, right in zip(cases, engine(cases), expected, strict=True):
            if answer != right:
                raise SystemExit(f"{name} gives {answer} and not {right} for {case}")


def in_turns(title: str, jobs: Mapping[str, tuple[Batch, Sequence[Any]]], rounds: int = 15) -> dict[str, float]:
    """Seconds a case, in the fastest round of each. It prints them, as multiples of the first too."""
    times = dict.fromkeys(jobs, float("inf"))
    for _ in range(rounds):
        for name, (engine, cases) in jobs.items():
            start = time.process_time()
            engine(cases)
            times[name] = min(times[name], (time.process_time() - start) / len(cases))
    floor = next(iter(times.values()))
    table([title, "µs", "multiple"], [[name, f"{t * 1e6:,.1f}", f"{t / floor:,.1f}"] for name, t in times.items()])
    return times


def python(*words: str, cache: str) -> Cost:
    """Runs Python as an installed copy would run, with its bytecode kept."""
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
    environment |= {"RULEWRIGHT_CACHE": cache, "RULEWRIGHT_DATA": "off"}
    with tempfile.TemporaryFile("w+", encoding="utf-8") as output:
        command = [sys.executable, "-S", "-c", _LAUNCHER, *words]
        report = subprocess.run(command, env=environment, stdout=output, stderr=subprocess.PIPE, text=True, check=True)
        output.seek(0)
        status, seconds, peak = report.stderr.split()[-3:]
        if status != "0":
            raise SystemExit(f"`{' '.join(words)}` failed:\n{output.read(2000)}{report.stderr}")
        return Cost(float(seconds), int(peak) / (2**20 if sys.platform == "darwin" else 2**10), output.read())


def rulewright(*words: str, cache: str) -> Cost:
    return python("-c", "import sys; from rulewright.app.cli import main; sys.exit(main())", *words, cache=cache)


def least(commands: Mapping[str, Callable[[], Cost]], rounds: int) -> dict[str, Cost]:
    """The fastest run of each. It prints them."""
    runs = [{name: command() for name, command in commands.items()} for _ in range(rounds)]
    costs = {name: min(run[name] for run in runs) for name in commands}
    rows = [[name, f"{cost.seconds:.3f}", f"{cost.megabytes:.0f}"] for name, cost in costs.items()]
    table(["command", "CPU seconds", "peak MB"], rows)
    return costs


def table(heads: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    lines = [heads, ["---", *["--:"] * (len(heads) - 1)], *rows]
    print(*(f"| {' | '.join(line)} |" for line in lines), "", sep="\n", flush=True)
