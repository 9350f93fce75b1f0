"""The language, by example. conformance/NAME.rules is a book, and conformance/NAME/ holds its layers, if any."""

import json
import re
from pathlib import Path
from random import Random

import pytest

from rulewright.compiler.examples import compile_example
from rulewright.compiler.folder import read_folder
from rulewright.compiler.functions import FUNCTIONS
from rulewright.grammar.schemas import violations
from rulewright.interpreter import Answer
from rulewright.interpreter.editions import Editions
from rulewright.interpreter.evaluation import Evaluation
from rulewright.interpreter.examples import examples_of, situation_for
from rulewright.interpreter.situation import SituationReader

CORPUS = Path(__file__).parent / "conformance"


@pytest.fixture(params=sorted(path.stem for path in CORPUS.glob("*.rules")))
def book(request, make_book):
    layers = {path.stem: path.read_text("utf-8") for path in CORPUS.glob(f"{request.param}/*.rules")}
    return make_book((CORPUS / f"{request.param}.rules").read_text("utf-8"), layers)


def assert_examples_pass(cli, book):
    count = sum(len(re.findall(r"(?m)^ +example ", path.read_text("utf-8"))) for path in book.rglob("*.rules"))
    assert count > 0
    assert cli("test", "--book", book).out == f"{count} examples: {count} passed, 0 failed\n"


def answers(book):
    """Each question that an example asks, answered by the fast build and by the tracing one."""
    editions = Editions(read_folder(book))
    for found in examples_of(editions, None):
        program = editions.program(found.home)
        example = compile_example(found, program.compiled.symbols)
        for subject in example.subjects:
            reader = SituationReader(program, program.signatures[subject]["parameters"])
            fast = Evaluation(program, subject, reader.read(situation_for(program, subject, example.situation)))
            pair = Answer("test", [], subject), Answer("test", [], subject)
            fast.report(pair[0])
            fast.traced().report(pair[1])
            yield pair


def test_examples_pass_with_the_cache_cold_and_warm(cli, book):
    assert_examples_pass(cli, book)
    assert_examples_pass(cli, book)


def test_examples_pass_with_the_cache_off(cli, book, monkeypatch):
    monkeypatch.setenv("RULEWRIGHT_CACHE", "off")
    assert_examples_pass(cli, book)


@pytest.mark.parametrize("seed", [1, 2])
def test_examples_pass_whatever_the_order_of_files(cli, book, seed):
    whole = book / "rules" / "book.rules"
    statements = re.split(r"\n(?=\w)", whole.read_text("utf-8"))
    whole.unlink()
    Random(seed).shuffle(statements)
    for index, text in enumerate(statements):
        whole.with_stem(str(index)).write_text(text, "utf-8")
    assert_examples_pass(cli, book)


def test_check_finds_only_what_the_corpus_does_on_purpose(cli, book, request):
    """One book excepts a rule outright, and one has a layer that turns a table into a term, which another fills."""
    meant = {"modifiers": {"dead-rule"}, "layers": {"layer-clash"}}.get(request.node.callspec.id, set())
    found = cli("check", "--book", book, "--json").json
    assert (found["errors"], {each["name"] for each in found["warnings"]}) == ([], meant)


def test_tracing_build_agrees_with_the_fast_one(book):
    for fast, traced in answers(book):
        assert traced.to_json() == fast.to_json()


def test_trace_cites_every_rule_that_fired(book):
    def cited(nodes):
        for node in nodes:
            if node["effect"] == "applied":
                yield from (node["rule"], node.get("ruling"), node.get("filled_by"))
            yield from cited(node["children"])

    for answer, _ in answers(book):
        assert set(answer.fired) <= set(cited(answer.trace)), answer.question


def test_answers_fit_their_schema(book):
    for answer, _ in answers(book):
        assert [each.message for each in violations(answer.to_json(), "answer")] == []


def test_books_fit_their_schema(book):
    editions = Editions(read_folder(book))
    for layers in [(), *map(editions.with_bases, editions.sources.layers)]:
        stored = json.loads(json.dumps(editions.compiled(layers).book))
        assert [(each.json_path, each.message) for each in violations(stored, "book")] == []


@pytest.mark.parametrize("function", FUNCTIONS)
def test_corpus_calls_every_function(function):
    assert any(re.search(rf"\b{function}\(", path.read_text("utf-8")) for path in CORPUS.glob("*.rules"))
