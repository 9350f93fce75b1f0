"""Every diagnostic as a user sees it. diagnostics/NAME/ holds bad input, and a transcript in expected.txt.

After a deliberate change, run `pytest tests/test_diagnostics.py --update-goldens` and read the difference.
"""

import ast
import os
import re
import shlex
import shutil
import sys
from contextlib import chdir
from pathlib import Path

import pytest

from rulewright.compiler.folder import SHIPPED, shipped
from rulewright.grammar.diagnostics import listing

ROOT = Path(__file__).parent.parent
GOLDENS = ROOT / "tests" / "diagnostics"
NAMES = sorted(path.parent.name for path in GOLDENS.glob("*/expected.txt"))
PROMPT = "$ rulewright "

# The position of a diagnostic's name among the arguments of each function that makes one.
MAKERS = dict.fromkeys(["Diagnostic", "Fault", "LayoutError", "add", "complain", "fail", "note", "report"], 0)
MAKERS |= {"stop": 0, "unknown": 0, "reject": 2, "problems_with": 2}
COMPOSED = {"unknown-cell", "unused-choices", "unused-dice", "unused-draws"}


def names_in(node):
    match node:
        case ast.Call(func=ast.Attribute(value=ast.Name(id="trace") | ast.Attribute(attr="trace"))):
            return []
        case ast.Call(func=ast.Name(id=maker) | ast.Attribute(attr=maker), args=[_, _, *_]) if maker in MAKERS:
            return node.args[MAKERS[maker] :][:1]
        case ast.Assign(targets=[ast.Tuple(elts=[ast.Name(id="name"), *_])], value=ast.Tuple(elts=[name, *_])):
            return [name]
        case ast.Dict(keys=[ast.Constant(value="name"), ast.Constant(value="message"), *_]):
            return node.values[:1]
    return []


def test_every_name_in_the_source_has_a_golden_file():
    files = [
        path for package in ("grammar", "compiler", "interpreter", "app") for path in ROOT.glob(f"{package}/**/*.py")
    ]
    nodes = (node for path in files for node in ast.walk(ast.parse(path.read_text("utf-8"))))
    found = {name.value for node in nodes for name in names_in(node) if isinstance(name, ast.Constant)}
    assert found | COMPOSED == set(NAMES)


@pytest.mark.parametrize("name", NAMES)
def test_output_is_as_in_the_golden_file(name, cli, tmp_path, monkeypatch, request):
    golden, folder = GOLDENS / name / "expected.txt", shutil.copytree(GOLDENS / name, tmp_path / "book")
    if not (folder / "rulebook.yaml").exists():
        (folder / "rulebook.yaml").write_text("format: 1\nname: test\n")
    twin = shutil.copytree(folder, tmp_path / "twin")
    monkeypatch.chdir(folder)
    monkeypatch.setenv("RULEWRIGHT_DATA", "data")
    monkeypatch.setattr("rulewright.app.cli.terminal.width", lambda: 110)
    monkeypatch.setitem(sys.modules, "pygls", None)  # as without the `lsp` extra
    transcripts, named = [], ""
    for line in golden.read_text("utf-8").splitlines():
        if line.startswith(PROMPT):
            words = shlex.split(line.removeprefix(PROMPT))
            code, out, err = cli(*words)
            transcripts.append(f"{line}\n{out}{err}[exit {code}]\n")
            with chdir(twin):  # a command may write files
                named += cli(*words, "--json").out
    transcript = "\n".join(transcripts).replace(SHIPPED + os.sep, "").replace(listing(shipped()), "SHIPPED BOOKS")
    if request.config.getoption("--update-goldens"):
        golden.write_text(transcript, "utf-8")
    assert transcript == golden.read_text("utf-8")
    assert f'"name": "{name}"' in named
    assert not re.search(r"Traceback|\b(_NL|_INDENT|_DEDENT|NAME|STRING|[LR]PAR|__ANON)\b|\$END", transcript)
