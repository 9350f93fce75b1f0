"""The cache is a shortcut, and never changes an answer."""

import os

import pytest

from rulewright.interpreter import load

RULES = "rule 1.1\n  question term reach: int = 3\n"


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("RULEWRIGHT_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def reach(*arguments):
    return load(*arguments).ask("reach").value


def test_edit_shows_even_with_the_same_size_and_time(make_book):
    book = make_book(RULES)
    path = book / "rules" / "book.rules"
    before, status = reach(book), path.stat()
    path.write_text(RULES.replace("3", "4"))
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert (before, reach(book)) == (3, 4)


def test_layers_and_their_defaults_are_part_of_the_key(make_book):
    book = make_book(RULES, {"longer": "rule H1\n  add 1 to reach"})
    assert [reach(book), reach(book, "longer"), reach(book)] == [3, 4, 3]
    (book / "rulebook.yaml").write_text("format: 1\nname: test\ndefault_layers: [longer]")
    assert [reach(book), reach(book, "printed")] == [4, 3]


def test_damaged_entries_are_misses(make_book, cache):
    book = make_book(RULES)
    assert reach(book) == 3
    entries = list(cache.iterdir())
    for entry in entries:
        entry.write_bytes(entry.read_bytes()[:-3])
    assert entries
    assert reach(book) == 3


def test_cache_that_cannot_be_written_is_done_without(make_book, cache):
    cache.write_text("a file, not a folder")
    assert reach(make_book(RULES)) == 3


def test_nothing_is_written_into_the_book(make_book):
    book = make_book(RULES)
    before = sorted(book.rglob("*"))
    assert reach(book) == 3
    assert sorted(book.rglob("*")) == before
