"""The manual is held to the product: its commands, rules, Python, limits and links."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from rulewright.app.cli.arguments import build_parser
from rulewright.compiler.functions import FUNCTIONS
from rulewright.grammar import limits

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"(?:<!-- file: (?P<file>\S+) -->\n)?```(?P<kind>\w*)\n(?P<text>.*?)```", re.DOTALL)
COMMAND = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


def pages_with(kind):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if f"```{kind}\n" in text_of(page)], ids=lambda page: page.name
    )


def text_of(page):
    return page.read_text(encoding="utf-8")


def matches(expected, output):
    """A line `…` stands for any lines."""
    pattern = "".join(
        "(?:.*\n)*?" if line.strip() == "…" else re.escape(line.rstrip()) + " *\n" for line in expected.splitlines()
    )
    return re.fullmatch(pattern, output) is not None


@pages_with("console")
def test_commands_print_what_the_page_shows(page, cli, tmp_path, monkeypatch, request):
    """A page's commands run in order in one empty folder. A block after `<!-- file: NAME -->` is written there."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RULEWRIGHT_DATA", "data")
    updating, wrong = request.config.getoption("--update-goldens"), []

    def command(found):
        program, *words = shlex.split(found[1], comments=True)
        if program == "cd":
            monkeypatch.chdir(*words)
            return found[0]
        assert program == "rulewright"
        _, out, err = cli(*words)
        output = (out + err).replace(f"{ROOT}/", "")
        if matches(found[2], output):
            return found[0]
        wrong.append(f"$ {found[1]}\n{output}")
        return found[0] if "…\n" in found[2] else wrong.pop() if updating else found[0]

    def block(found):
        if found["file"]:
            Path(found["file"]).parent.mkdir(parents=True, exist_ok=True)
            Path(found["file"]).write_text(found["text"], encoding="utf-8")
        return f"```console\n{COMMAND.sub(command, found['text'])}```" if found["kind"] == "console" else found[0]

    updated = BLOCK.sub(block, text_of(page))
    if updating:
        page.write_text(updated, encoding="utf-8")
    assert not wrong, "\n".join(wrong)


@pages_with("pycon")
def test_python_gives_what_the_page_shows(page):
    result = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 0) == (0, True)


def test_the_language_reference_is_a_book_that_passes(cli, make_book):
    blocks = [found["text"] for found in BLOCK.finditer(text_of(ROOT / "docs/language.md")) if found["kind"] == "rules"]
    layers = {text.split()[1]: text for text in blocks if text.startswith("layer ")}
    book = make_book("\n".join(text for text in blocks if text not in layers.values()), layers)
    assert cli("check", "--book", book, "--json").json["errors"] == []
    tested = cli("test", "--book", book, "--json").json
    assert (tested["failed"], tested["passed"]) == (0, "".join(blocks).count('  example "'))


def test_the_language_reference_has_every_function_and_limit():
    text = text_of(ROOT / "docs/language.md")
    assert [name for name in FUNCTIONS if not re.search(rf"`[^`\n]*\b{name}\b", text)] == []
    assert [name for name, value in vars(limits).items() if name.isupper() and f"| {value:,} |" not in text] == []


def test_every_command_and_option_is_in_the_manual():
    text = "".join(map(text_of, PAGES))
    (commands,) = (action.choices for action in build_parser()._actions if isinstance(action.choices, dict))
    assert [name for name in commands if f"`{name}" not in text_of(ROOT / "docs/commands.md")] == []
    options = {option for command in commands.values() for option in command._option_string_actions} - {"-h", "--help"}
    assert sorted(option for option in options if option not in text) == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    broken = []
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text_of(page)):
        file = page.parent / target if target else page
        headings = re.findall(r"^#+ (.*)", text_of(file), re.MULTILINE) if anchor and file.is_file() else []
        if not file.exists() or (
            anchor and anchor not in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
        ):
            broken.append(f"{target}#{anchor}")
    assert broken == []
