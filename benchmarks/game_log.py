"""How a saved game's cost grows with its log, on an invented war of 300 counters and 100 facts."""

import os
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from unittest.mock import patch

from timing import Figure, table

from rulewright.interpreter import load
from rulewright.interpreter.games import Game

SHORT, LONG = 500, 5000
MOST_TIMES = 12
_ROUNDS = 5

RULES = """
kind Side = red | blue
kind Counter written "{side} {serial} at {place}"
  side: Side
  serial: int
  place: int
kind Order
  counter: Counter
  step: int from -2 to 2
fact counters: bag of Counter
fact turn: int = 0

rule 1 "The war"
  question procedure war
    repeat
      set turn = turn + 1
      for each side in Side
        step orders "Orders"
          repeat
            choose order: optional Order by side default none
              require order == none or (order.counter.side == side and order.counter in counters)
            if order == none
              break
            roll die = d6 by side
            let moved = order.counter with {place: order.counter.place + order.step * die}
            set counters = counters - [order.counter] + [moved]
"""


def write_book(folder: Path) -> None:
    facts = "".join(f"fact stock_{number}: int = 0\n" for number in range(98))
    upkeep = "".join(f"    set stock_{number} = stock_{number} + turn\n" for number in range(0, 98, 7))
    (folder / "rules").mkdir(parents=True)
    (folder / "rules/war.rules").write_text(f'{facts}{RULES}\nrule 2 "Upkeep"\n  after war.orders\n{upkeep}')
    (folder / "rulebook.yaml").write_text("format: 1\nname: war\n")


def tasks(folder: Path, entries: int) -> dict[str, Callable[[], object]]:
    book, file = load(folder), folder / f"{entries}.json"
    situation = {"counters": [f"{('red', 'blue')[serial % 2]} {serial} at {serial}" for serial in range(300)]}

    def played() -> Game:
        game = Game.start(book, situation, question="war", seed=entries)
        assert game.play(entries, "random") == {"played": entries, "stopped": "limit"}
        return game

    def act_and_undo() -> None:
        assert Game.open(file).act().trace
        Game.open(file).undo()

    played().save(file)
    return {
        "random play": played,
        "open with no snapshot": lambda: Game.open(file, afresh=True),
        "open, act with a trace, open, undo": act_and_undo,
    }


def seconds(task: Callable[[], object]) -> float:
    start = time.process_time()
    task()
    return time.process_time() - start


def figures() -> list[Figure]:
    with tempfile.TemporaryDirectory() as name, patch.dict(os.environ, RULEWRIGHT_CACHE=os.path.join(name, "cache")):
        write_book(folder := Path(name, "book"))  # a cache inside a book is not trusted
        short, long, times = tasks(folder, SHORT), tasks(folder, LONG), {}
        for task in short:
            rounds = [(seconds(short[task]), seconds(long[task])) for _ in range(_ROUNDS)]
            times[task] = tuple(map(min, zip(*rounds, strict=True)))
    rows = [[task, f"{few:.3f}", f"{many:.3f}", f"{many / few:.1f}"] for task, (few, many) in times.items()]
    table(["CPU seconds", f"{SHORT:,} entries", f"{LONG:,} entries", "multiple"], rows)
    return [
        Figure(f"ten times a game's log: {task}", many / few, most=MOST_TIMES) for task, (few, many) in times.items()
    ]


if __name__ == "__main__":
    sys.exit(not all(figure.is_met for figure in figures()))
