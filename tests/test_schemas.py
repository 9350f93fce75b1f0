"""The published schemas, beyond what the conformance corpus holds to them."""

import json
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from rulewright.compiler.folder import read_folder
from rulewright.grammar.schemas import schema, violations
from rulewright.interpreter import load
from rulewright.interpreter.program import Program

BLIND = Path(__file__).parent / "books" / "blind"


def faults(data, name):
    return [(each.json_path, each.message) for each in violations(json.loads(json.dumps(data)), name)]


@pytest.mark.parametrize("name", ["manifest", "book", "answer"])
def test_schemas_are_valid(name):
    Draft202012Validator.check_schema(schema(name))
    assert faults({}, name)


@pytest.mark.parametrize(("book", "layers"), [("skirmish", ["errata", "veterans"]), (BLIND, None)])
def test_books_fit(book, layers):
    assert faults(Program(read_folder(book), layers).compiled.book, "book") == []


def test_damaged_book_does_not_fit():
    book = Program(read_folder("skirmish"), None).compiled.book
    book["terms"]["multiplier"]["adds"][0]["when"] = ["exec", "x"]
    assert [path for path, _ in faults(book, "book")] == ["$.terms.multiplier.adds[0].when[0]"]


@pytest.mark.parametrize("side", [None, "red", "blue"])
@pytest.mark.parametrize("inputs", [{}, {"seed": 1}, {"choices": [2, 2]}])
def test_answers_with_secrets_fit(side, inputs):
    assert faults(load(BLIND).ask("raid", side=side, **inputs).to_json(), "answer") == []


def test_simulated_odds_fit():
    assert faults(load("skirmish").odds("fight", "ford", samples=50).to_json(), "answer") == []


def test_answers_may_gain_properties_but_not_lose_them():
    answer = load("skirmish").ask("defense", "ford").to_json()
    answer["later"] = answer["trace"][0]["later"] = 1
    assert faults(answer, "answer") == []
    assert faults(answer | {"status": "forbidden"}, "answer")
