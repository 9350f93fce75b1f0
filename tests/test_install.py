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


@pytest.mark.parametrize("package", [from_wheel, from_git])
def test_an_installed_copy_rules_on_a_land_battle_and_publishes(package, source, tmp_path):
    target = tmp_path / "installed"
    run(*PIP, "install", *OFFLINE, "--target", target, package(source, tmp_path))
    options = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(target)}}
    command = [sys.executable, target / "bin" / "rulewright"]
    answer = json.loads(run(*command, "ask", "land_odds", "burma", "--json", **options))
    assert (answer["value"], answer["book"]) == ("1-2", "rising-sun")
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
