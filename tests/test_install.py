"""Installed from a wheel or from git, and run outside the checkout."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
OFFLINE = ["--no-deps", "--no-index", "--no-build-isolation"]


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    copy = tmp_path_factory.mktemp("source") / "project"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build", "site"))
    shutil.copy(ROOT / ".gitignore", copy)
    return copy


def from_wheel(source, folder):
    run(*PIP, "wheel", *OFFLINE, "--wheel-dir", folder, source)
    return next(folder.glob("*.whl"))


def from_git(source, folder):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    for words in (["init"], ["add", "."], [*identity, "commit", "-m", "All"]):
        run("git", *words, cwd=source)
    return f"git+{source.as_uri()}"


def files_in(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("package", "question", "value"),
    [(from_wheel, "land_odds burma", "1-2"), (from_git, "murmansk_delivery battered-convoy --book world-at-war", 15)],
    ids=["wheel", "git"],
)
def test_an_installed_copy_has_every_book_and_rules_and_publishes(package, question, value, source, tmp_path):
    target = tmp_path / "installed"
    run(*PIP, "install", *OFFLINE, "--target", target, package(source, tmp_path))
    options = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(target)}}
    command = [sys.executable, target / "bin" / "rulewright"]
    assert files_in(target / "rulewright/rulebook") == files_in(source / "rulebook")
    assert json.loads(run(*command, "ask", *question.split(), "--json", **options))["value"] == value
    rule = json.loads(run(*command, "show", "2.3", "--book", "skirmish", "--json", **options))
    assert Path(rule["file"]).is_relative_to(target)
    run(*command, "docs", "--book", "skirmish", **options)
    assert (tmp_path / "site" / "errata.html").is_file()
    assert {path.name for path in (target / "rulewright/grammar/schemas").glob("*.json")} == {
        "answer.json",
        "book.json",
        "game.json",
        "legend.json",
        "loaded-tables.json",
        "manifest.json",
        "map.json",
    }
