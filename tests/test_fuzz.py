"""Mangled files of every kind give an answer or a diagnostic, and rules on random maps agree however they are run."""

import json
import re
from collections import Counter
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest
from apart import SAMPLES, in_samples

from rulewright.app.cli import main
from rulewright.compiler.cache import parser_tables
from rulewright.compiler.folder import File, read_folder
from rulewright.grammar.formatter import format_rules
from rulewright.interpreter import Rulebook, load
from rulewright.interpreter.evaluation import Evaluation
from rulewright.interpreter.program import Program

ROUNDS = 8
# Each file, and the commands that read it.
READERS = {
    "raid/maps/island.yaml": ["map island Keep --book raid", "ask range march.yaml --book raid", "check --book raid"],
    "reef.csv": ["map reef A2 --book raid --with reef.csv", "check --book raid --with reef.csv"],
    "march.yaml": ["ask range march.yaml --book raid"],
    "raid/layers/errata.rules": ["ask range march.yaml --book raid"],
    "raid/rules/1.rules": ["ask raid landing --seed 1 --book raid", "check --book raid"],
    "raid/legend.yaml": ["check --book raid"],
    "raid/rulebook.yaml": ["check --book raid", "game list --book raid"],
    "landing.json": ["game log landing.json --all", "game act landing.json", "game replay landing.json"],
    "plunder.csv": ["tables --load plunder.csv --dry-run --book raid"],
    "battles.jsonl": ["ask defense battles.jsonl --book skirmish"],
    "printed.txt": ["import printed.txt --out imported"],
}
STRAYS = ["", "0", "-1", "1.5", "9" * 30, "null", "true", "[]", "{}", '""', "[[1]]", '{"a": 1}', '"\\ud800"', "²", "é"]
STRAYS += ["..", "-", ">", ",", ":", "/", "\n", "A1..", "Z9", "A1 west", "none", "map", "?"]
_PARTS = re.compile(r'("[^"\n]*"|\[[^\[\]\n]*\]|\{[^{}\n]*\}|[\w.]+)')


def mangled(text, random):
    """Mostly a whole value is changed, since a file that no longer parses tests little."""
    if random.random() < 0.2:
        lines = text.splitlines(keepends=True)
        at = random.randrange(len(lines))
        lines[at] = random.choice(["", lines[at] * 2, random.choice(lines), lines[at][: len(lines[at]) // 2]])
        return "".join(lines)
    parts = (_PARTS if random.random() < 0.5 else re.compile(r"([\w.]+)")).split(text)
    for _ in range(random.randint(1, 2)):
        parts[random.randrange(1, len(parts), 2)] = random.choice(random.choice([STRAYS, parts[1::2]]))
    return "".join(parts)


def commands_for(file):
    return [[*each.split(), *["--effort", "0"] * each.startswith("check")] for each in READERS[file]]


@pytest.mark.parametrize("file", READERS)
def test_a_mangled_file_never_gives_a_traceback(tmp_path, monkeypatch, capsys, file):
    in_samples(tmp_path / "copy", monkeypatch)
    text = Path(file).read_text("utf-8")
    for seed in range(ROUNDS):
        random = Random(seed)
        Path(file).write_text(mangled(text, random), "utf-8")
        words = [f"{word}{seed}" if word == "imported" else word for word in random.choice(commands_for(file))]
        assert main(words) in (0, 1, 2, 3)
        assert any(capsys.readouterr())


def positions():
    """Random maps of the frozen book, each with a party and some guards."""
    hexes = [f"{row}{number}" for row in "ABCD" for number in range(1, 5)]
    for seed in range(15):
        random = Random(seed)
        lands = {hex: {"land": random.choice(["field", "field", "wood", "water"])} for hex in hexes}
        lands[random.choice(hexes)]["loot"] = 3
        start, goal, *guards = random.sample(hexes, random.randint(2, 5))
        yield {"map": {"hexes": lands}, "guards": guards}, f"2 at {start}", goal


def rulings(book):
    for facts, party, goal in positions():
        yield book.ask("range", facts | {"party": party})
        yield book.ask("way", facts | {"party": party, "goal": goal})
        yield book.ask("raid", facts | {"parties": [party], "days": 2}, seed=1)


def outcomes(book):
    return [(each.summary(), sorted(each.fired)) for each in rulings(book)]


def rewritten(change):
    """The frozen book, with the texts that `change` makes of its rule file."""
    folder = read_folder(SAMPLES / "raid")
    texts = change(folder.rules[0].content.decode())
    rules = [File(f"{folder.path}/rules/{number}.rules", text.encode()) for number, text in enumerate(texts)]
    return Rulebook(Program(folder._replace(rules=rules), None))


@pytest.fixture(scope="module")
def expected():
    found = outcomes(load(SAMPLES / "raid"))
    assert len({json.dumps(summary) for summary, _ in found}) > 20
    return found


def test_searches_agree_with_the_cache_warm_and_off(expected, monkeypatch):
    assert outcomes(load(SAMPLES / "raid")) == expected
    tables = parser_tables()
    monkeypatch.setattr("rulewright.compiler.cache.parser_tables", lambda: tables)  # which take long to make
    monkeypatch.setenv("RULEWRIGHT_CACHE", "off")
    assert outcomes(load(SAMPLES / "raid")) == expected


def test_searches_agree_in_the_tracing_build(expected, monkeypatch):
    report = Evaluation.report
    monkeypatch.setattr(Evaluation, "report", lambda self, answer: report(self.traced(), answer))
    monkeypatch.setattr("rulewright.interpreter.rulebook.direct_way", lambda *_: lambda _: None)
    assert outcomes(load(SAMPLES / "raid")) == expected


def test_searches_agree_in_shuffled_files(expected):
    def shuffled(text):
        statements = re.split(r"\n(?=\w)", text)
        return Random(1).sample(statements, len(statements))

    assert outcomes(rewritten(shuffled)) == expected


def test_formatting_keeps_what_searches_mean(expected):
    def formatted(text):
        untidy = text.replace(" in ", "   in  ").replace(" = ", "=").replace(" costing", "\n        costing")
        untidy = re.sub(r"(?m)^( *(says|forbid sound).*)$", lambda line: " ".join(["", "", *line[1].split()]), untidy)
        tidy = format_rules(untidy, "file", parser_tables())
        assert tidy != untidy
        return [tidy]

    assert outcomes(rewritten(formatted)) == expected


def test_what_is_remembered_of_one_position_tells_nothing_of_the_next():
    book, random = load(SAMPLES / "raid"), Random(1)
    for _ in range(20):
        guards, board = random.sample(["A2", "B1", "B2", "A3"], 2), random.choice(["island", "winter"])
        situation = {"party": "2 at Cove", "guards": guards, "map": board}
        assert book.ask("range", situation).to_json() == load(SAMPLES / "raid").ask("range", situation).to_json()


def test_odds_on_a_map_equal_asking_face_by_face():
    book = load(SAMPLES / "raid")
    for facts, party, _ in list(positions())[:5]:
        goal = max((costs := book.ask("range", facts | {"party": party}).value), key=costs.get)
        situation, choices = facts | {"parties": [party], "days": 2}, [None, goal, goal, goal]
        dice = ([one, other] for one in range(1, 7) for other in range(1, 7))
        counts = Counter(book.ask("raid", situation, dice=each, choices=choices).value for each in dice)
        odds = book.odds("raid", situation, choices=choices).outcomes
        assert {each["value"]: Fraction(each["probability"]) * 36 for each in odds} == counts


@pytest.mark.parametrize(("ruling", "eve", "day"), [("Q1", "2000-12-31", "2001"), ("Q2", "2002-05-31", "2002-06-01")])
def test_a_ruling_changes_nothing_before_its_date(ruling, eve, day):
    folder = read_folder(SAMPLES / "raid")
    earlier = File(folder.layers[0].path, folder.layers[0].content.partition(f"ruling {ruling}".encode())[0])
    without = outcomes(Rulebook(Program(folder._replace(layers=[earlier]), None)))
    assert outcomes(load(SAMPLES / "raid", f"errata@{eve}")) == without
    assert outcomes(load(SAMPLES / "raid", f"errata@{day}")) != without
