"""Runs every benchmark, or those named, and ends with each figure beside its target. Exits 1 if one is missed.

A benchmark is a module of this folder with `figures() -> list[Figure]`, which checks its answers as it goes.
"""

import os
import platform
import sys
from importlib import import_module

from timing import Figure, table

BENCHMARKS = [
    "land_odds",
    "peers",
    "strikes",
    "commands",
    "scaling",
    "jobs",
    "game_log",
    "supply",
]


def row(figure: Figure) -> list[str]:
    target = f"at most {figure.most}" if figure.most else f"at least {figure.least}" if figure.least else ""
    value = f"{figure.value:,.{2 if figure.value < 2 else 1 if figure.value < 20 else 0}f}"
    return [figure.work, value, target + ("" if figure.is_met else ": MISSED")]


def main(names: list[str]) -> int:
    if not set(names) <= set(BENCHMARKS):
        raise SystemExit(f"Name any of: {', '.join(BENCHMARKS)}.")
    try:
        modules = [import_module(name) for name in names or BENCHMARKS]
    except ModuleNotFoundError as error:
        raise SystemExit(f"{error}. Install the peers with: pip install '.[bench]'") from None
    figures = [figure for module in modules for figure in module.figures()]
    table(["work", "measured", "target"], list(map(row, figures)))
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores.")
    return not all(figure.is_met for figure in figures)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
