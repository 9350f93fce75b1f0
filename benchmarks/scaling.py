"""Ten times the rules, and ten times the lines of a batch, on invented books."""

import json
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import Figure, each, least, race, rulewright

from rulewright.interpreter import Rulebook, load

CHAPTERS, LINES = 40, 2_000
CHAPTER = """section {n} "Chapter {n}"
kind Arm{n} = foot{n} | horse{n}
fact wind{n}: int = 0
rule {n}.1
  question term reach{n}(arm: Arm{n}, load: int from 0 to 9): int = base + load
  example "on foot"
    given arm: foot{n}, load: 2
    expect reach{n} == 5
rule {n}.2
  add 2 to reach{n} when arm == horse{n}
rule {n}.3
  says "A gale stops horses (see {n}.2)."
  except {n}.2 in reach{n} when wind{n} > 5
rule {n}.4
  limit reach{n} at most 12
rule {n}.5
  question procedure charge{n}(arm: Arm{n}): bool
    roll die = d6
    return die + reach{n}(arm, 0) > 7
  example "a six"
    given arm: horse{n}
    dice 6
    expect charge{n}
"""


def write_book(folder: Path, chapters: int) -> str:
    (folder / "rules").mkdir(parents=True)
    (folder / "rulebook.yaml").write_text("format: 1\nname: scaling\n")
    (folder / "rules/0.rules").write_text("rule 0.1\n  term base: int = 3\n")
    for number in range(1, chapters + 1):
        (folder / f"rules/{number}.rules").write_text(CHAPTER.format(n=number))
    return str(folder)


def situation(number: int) -> dict[str, object]:
    return {"arm": "foot1", "load": number % 9, "wind1": number}


def reach(book: Rulebook, given: dict[str, object]) -> object:
    return book.ask("reach1", given).value


def write_batch(path: Path, lines: int) -> str:
    path.write_text("".join(json.dumps(situation(line)) + "\n" for line in range(lines)))
    return str(path)


def figures() -> list[Figure]:
    found = []
    with TemporaryDirectory() as folder:
        books = {5 * size: write_book(Path(folder, str(size)), size) for size in (CHAPTERS, 10 * CHAPTERS)}
        for verb in ("check", "test"):
            runs = {
                f"`{verb}`, {rules:,} rules": partial(rulewright, verb, "--book", books[rules], cache="off")
                for rules in books
            }
            small, large = least(runs, 2).values()
            found.append(Figure(f"ten times the rules: time of `{verb}`", large.seconds / small.seconds, most=12))
        loaded = {f"{rules:,} rules": load(book) for rules, book in books.items()}
        engines = {name: each(partial(reach, book)) for name, book in loaded.items()}
        few, many = race("one ruling", engines, [situation(line % 50) for line in range(LINES)]).values()
        found.append(Figure("ten times the rules and facts: time of a ruling", many / few, most=1.2))
        ask = partial(rulewright, "ask", "reach1", "--book", books[5 * CHAPTERS], cache=f"{folder}/cache")
        batches = {lines: write_batch(Path(folder, f"{lines}.jsonl"), lines) for lines in (LINES, 10 * LINES)}
        small, large = least({f"a batch of {lines:,}": partial(ask, batches[lines]) for lines in batches}, 3).values()
    if [json.loads(line)["value"] for line in large.output.splitlines()] != [
        3 + line % 9 for line in range(10 * LINES)
    ]:
        raise SystemExit("The batch gives wrong answers.")
    return [
        *found,
        Figure("ten times the batch: time", large.seconds / small.seconds, most=12),
        Figure("ten times the batch: peak memory", large.megabytes / small.megabytes, most=1.1),
    ]
