"""Every example of every shipped rulebook, each as a test of its own."""

import pytest

from rulewright.compiler.folder import read_folder, shipped
from rulewright.interpreter.checkup import check_book
from rulewright.interpreter.editions import Editions
from rulewright.interpreter.examples import examples_of, run_example

BOOKS = {name: Editions(read_folder(name)) for name in shipped()}
EXAMPLES = [
    pytest.param(editions, found, id=f"{name} {found.owner.rule} {found.node.title}")
    for name, editions in BOOKS.items()
    for found in examples_of(editions, None)
]


@pytest.mark.parametrize(("editions", "found"), EXAMPLES)
def test_example_holds_in_its_home_edition(editions, found):
    assert [str(failure) for failure in run_example(editions, found).failures] == []


@pytest.mark.parametrize("name", BOOKS)
def test_book_has_no_errors_or_warnings(name):
    assert [str(each) for each in check_book(BOOKS[name], None) if each.severity != "note"] == []
