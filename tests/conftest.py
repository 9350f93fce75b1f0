"""Fixtures that every test may use: a private cache, small books, and the command line."""

import io
import json
import os
import sys
from itertools import count
from textwrap import dedent
from typing import NamedTuple

import pytest

from rulewright.app.cli import main


class Outcome(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def pytest_addoption(parser):
    parser.addoption("--update-goldens", action="store_true", help="rewrite tests/diagnostics/*/expected.txt")


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """New for each run. Its workers share it, so that each large book is compiled once."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "cache"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RULEWRIGHT_CACHE", str(folder))
        yield folder


@pytest.fixture(scope="session", autouse=True)
def private_data(tmp_path_factory):
    """So that no test sees the tables that whoever runs it has loaded."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RULEWRIGHT_DATA", str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture
def make_book(tmp_path):
    """Writes a book and gives its folder. `layers` and `situations` map names to texts; `manifest` is more YAML."""
    serials = count(1)

    def make(rules, layers=None, situations=None, manifest=""):
        folder = tmp_path / f"book{next(serials)}"
        files = {"rulebook.yaml": f"format: 1\nname: test\n{dedent(manifest)}", "rules/book.rules": rules}
        files |= {f"layers/{name}.rules": text for name, text in (layers or {}).items()}
        files |= {f"situations/{name}.yaml": text for name, text in (situations or {}).items()}
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(dedent(text).lstrip("\n"), encoding="utf-8")
        return folder

    return make


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs `rulewright` in this process, and gives its exit code, output and error output."""

    def run(*words, stdin=""):
        content = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content), encoding="utf-8"))
        try:
            code = main([str(word) for word in words])
        except SystemExit as leaving:  # --help and --version
            code = leaving.code
        return Outcome(code, *capsys.readouterr())

    return run


@pytest.fixture
def briefly(monkeypatch):
    """For searches that find nothing, and so would use up all their work."""
    monkeypatch.setattr("rulewright.interpreter.search.hunt._MOST_WORK", 20_000)
