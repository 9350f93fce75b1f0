"""Users' files and scripts go on working. Never edit format-1/, and never take a line out of frozen.json.

Additions pass. To promise them too, run this file with --update-goldens, which only adds.
"""

import json
import shutil

import pytest
from promises import CALLS, HERE, answer, commands, python_interface, routes

from rulewright.interpreter import load
from rulewright.interpreter.legend import legend_of

FROZEN = HERE / "frozen.json"


@pytest.fixture
def assert_kept(request):
    def check(subject, lines):
        frozen, offered = json.loads(FROZEN.read_text("utf-8")), set(lines)
        if request.config.getoption("--update-goldens"):
            frozen[subject] = sorted(offered.union(frozen.get(subject, ())))
            FROZEN.write_text(json.dumps(frozen, indent=0, ensure_ascii=False) + "\n", "utf-8")
        assert frozen[subject]
        assert [line for line in frozen[subject] if line not in offered] == []

    return check


@pytest.fixture(scope="module")
def place(tmp_path_factory):
    """One path for every copy, so that they share a cache."""
    return tmp_path_factory.mktemp("compatibility") / "copy"


@pytest.mark.parametrize("module", ["rulewright.interpreter", "rulewright.interpreter.games"])
def test_python_interface(assert_kept, module):
    assert_kept(module, python_interface(module))


def test_commands_and_options(assert_kept):
    assert_kept("commands", commands())


def test_routes_of_the_desk(assert_kept):
    assert_kept("routes", routes())


@pytest.mark.parametrize("call", CALLS)
def test_stored_files_give_their_answers_under_the_same_keys(assert_kept, place, monkeypatch, call):
    shutil.rmtree(place, ignore_errors=True)
    monkeypatch.chdir(shutil.copytree(HERE / "format-1", place))
    monkeypatch.setenv("RULEWRIGHT_DATA", str(place / "data"))
    assert_kept(call, answer(call))


def test_every_frozen_call_is_still_made():
    assert {each for each in json.loads(FROZEN.read_text("utf-8")) if " " in each} == set(CALLS)


def test_stored_legend_is_read_whole(cli):
    legend = legend_of(load(HERE / "format-1" / "raid")._program)
    assert legend.problems == []
    assert all(word in repr(legend) for word in ("#a9c78c", "trees", "star", "thick", "round", "Where can it go?"))
