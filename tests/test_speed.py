"""The short cuts give what the long way does, and a slow command shows its progress only to a person."""

import io
import sys
import tracemalloc
from random import Random

import pytest

from rulewright.app.cli import meter
from rulewright.app.cli.first_run import parse_ahead
from rulewright.compiler.folder import read_folder
from rulewright.grammar.files import read_lines
from rulewright.interpreter import load

RULES = """
    kind Arm = foot | horse
    kind Unit written "{size} {arm}"
      size: int from 1 to 9
      arm: Arm
      tired: bool = false
    fact wind: int = 0
    fact season: Arm
    rule 1.1
      question term strength(units: list of Unit, wind: int = 1): int = sum(unit.size for unit in units) + gust + wind
      term gust: int = wind
    rule 1.2
      add bonus(wind) to strength when any(unit.tired for unit in units) and season == horse
      table bonus(wind: int): int
        | wind | bonus |
        | ..1  | 1     |
        | 2    | ~2    |
        | 3    | ?     |
        reconstructed from "the pattern"
    rule 1.3
      question action march(units: list of Unit, wind: int = 1)
      forbid march when count(units) > wind
"""
UNITS = ["2 foot", {"size": 3, "arm": "Horse"}, {"unit": "1 horse", "tired": True}, {"size": "4", "arm": "foot"}]
ODD_UNITS = [{"size": True, "arm": "foot"}, {"size": 10, "arm": "foot"}, {"arm": "foot"}, {"size": 1, "arms": "foot"}]


@pytest.mark.parametrize("question", ["strength", "march"])
def test_the_thousandth_ruling_is_as_the_first(make_book, question):
    folder, random = make_book(RULES), Random(3)
    book, statuses, direct = load(folder), set(), 0
    for _ in range(150):
        situation = {
            "units": random.choices(UNITS * 9 + ODD_UNITS, k=random.randint(0, 3)),
            "wind": random.randint(0, 4),
            "season": "horse",
        }
        situation = {key: value for key, value in situation.items() if random.random() < 0.8}
        strict = random.random() < 0.3
        answer = book.ask(question, situation, strict=strict)
        assert answer.to_json() == load(folder).ask(question, situation, strict=strict).to_json()
        statuses.add(answer.status)
        direct += bool(question in book._direct and book._direct[question](situation))
    assert {"answered", "needs", "error"} <= statuses
    assert direct > 30


def test_a_batch_is_never_held_whole(tmp_path):
    path = tmp_path / "long.jsonl"
    path.write_text(f'{{"name": "{"x" * 1000}"}}\n' * 3000)
    tracemalloc.start()
    count = sum(1 for _ in read_lines(str(path)))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (count, peak < path.stat().st_size // 10) == (3000, True)


@pytest.mark.parametrize("is_terminal", [True, False])
def test_progress_shows_on_a_terminal_and_is_wiped(cli, monkeypatch, is_terminal):
    screen = io.StringIO()
    screen.isatty = lambda: is_terminal
    monkeypatch.setattr(meter, "_PATIENCE", 0)
    monkeypatch.setenv("TERM", "xterm")
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stderr", screen)
        assert cli("test", "--book", "skirmish", "--json").json["status"] == "ok"
    shown = screen.getvalue()
    assert shown.startswith("\rReading rule files: 0 of 2") and shown.endswith("\r\x1b[K") if is_terminal else not shown


def test_files_parsed_ahead_are_not_parsed_again_and_a_bad_one_waits_to_be_reported(make_book, cli, monkeypatch):
    book = make_book("rule 0.1\n  question term reach: int = 0\n")
    for number in range(1, 45):
        (book / f"rules/{number}.rules").write_text(f"rule {number}.1\n  add 1 to reach\n")
    (book / "rules/7.rules").write_bytes(b"rule 7.1\n\0")
    parse_ahead(read_folder(book), workers=2)
    monkeypatch.setattr("rulewright.compiler.sources.parse", None)
    assert cli("ask", "reach", "--book", book, "--json").json["errors"][0]["name"] == "not-text"
    (book / "rules/7.rules").unlink()
    assert cli("ask", "reach", "--book", book, "--json").json["value"] == 43
