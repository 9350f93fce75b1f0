"""Times engines in turns, so that a busy machine slows them all alike."""

import os
import platform
import time
from collections.abc import Callable, Mapping, Sequence
from statistics import median
from typing import Any

Engine = Callable[[Any], Any]

_ROUNDS = 15


def compare(engines: Mapping[str, Engine], cases: Sequence[Any]) -> dict[str, float]:
    """Checks that all agree with the first, prints a table, and gives each one's time as a multiple of the first's."""
    floor = next(iter(engines))
    expected = [engines[floor](case) for case in cases]
    for name, engine in engines.items():
        for case, answer in zip(cases, expected, strict=True):
            if engine(case) != answer:
                raise SystemExit(f"{name} gives {engine(case)} and not {answer} for {case}")
    times: dict[str, list[float]] = {name: [] for name in engines}
    for _ in range(_ROUNDS):
        for name, engine in engines.items():
            start = time.process_time()
            for case in cases:
                engine(case)
            times[name].append((time.process_time() - start) / len(cases) * 1e6)
    ratios = {name: median(times[name]) / median(times[floor]) for name in engines}
    print("| engine | µs | multiple |\n|---|--:|--:|")
    for name in engines:
        print(f"| {name} | {median(times[name]):,.1f} | {ratios[name]:,.1f} |")
    print(
        f"\nMedian of {_ROUNDS} rounds of {len(cases):,}. Python {platform.python_version()}, {os.cpu_count()} cores.\n"
    )
    return ratios
