"""`check` and `test` redo only what an edit reaches, and always say what they would with no cache."""

import re
import shutil
from pathlib import Path
from random import Random

import pytest

from rulewright.compiler import compile
from rulewright.compiler.folder import locate, read_folder
from rulewright.compiler.sharing import Shared
from rulewright.interpreter import examples
from rulewright.interpreter.editions import Editions
from rulewright.interpreter.search.hunt import Hunt

RULES = """
    kind Size = small | large
    kind Unit
      size: Size = small
      bonus: int = 0
    fact wind: int = 1
    fact sea_state: int = 0
    rule 1.1
      term base(unit: Unit, extra: int = 0): int = 2 + unit.bonus + extra
    rule 1.2
      question term reach(unit: Unit): int = base(unit) + wind
      example "reach"
        given unit: {}, sea state: 2
        expect reach == 3
        expect not fired 1.4
    rule 1.3
      add 5 to base when unit.size > small
    rule 1.4
      says "Nothing."
    rule 1.5
      question term pace(load: int from 0 to 9): int = 1
      example "pace"
        given load: 0
        expect pace == 1
    rule 1.6
      define pace = 2 when load * load == 10
    rule 1.7
      define pace = 3 when load > 2
"""
EDITS = [
    ("2 + unit", "3 + unit"),
    ("bonus: int = 0", "bonus: int = 1"),
    ("extra: int = 0", "extra: int = 1"),
    ("wind: int = 1", "wind: int = 2"),
    ("sea_state: int = 0", "sea_state: int from 0 to 1 = 0"),
    ("size: Size = small", "size: Size = large"),
    ("unit.size > small", "unit.size >= small"),
    ('says "Nothing."', "add 1 to base"),
    ("rule 1.4\n", "rule 1.8\n"),
    ("load * load == 10", "load * load == 9"),
    ("given load: 0", "given load: 4"),
]


@pytest.fixture
def reports(cli, monkeypatch, briefly):
    def run(book):
        def both():
            return [cli(command, "--book", book, "--json") for command in ("check", "test")]

        with monkeypatch.context() as patch:
            patch.setenv("RULEWRIGHT_CACHE", "off")
            patch.setattr(
                Shared, "compiled", lambda self, digest, statements, symbols, compile: compile(symbols, statements)
            )
            patch.setattr(Shared, "nearest", lambda self, selection: None)
            fresh = both()
        assert both() == fresh
        return fresh

    return run


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


@pytest.mark.parametrize(("old", "new"), EDITS)
def test_an_edit_is_noticed_wherever_it_reaches(make_book, reports, old, new):
    book = make_book(RULES)
    before = reports(book)
    assert [each.code for each in before] == [0, 0]
    edit(book / "rules/book.rules", old, new)
    after = reports(book)
    assert after[1].code == 1 or after[0].json["warnings"]
    edit(
        book / "rules/book.rules",
        "kind Size",
        "# Everything moves down.\nrule 0.1\n  question term one: int = 1\nkind Size",
    )
    assert reports(book) != after


def test_only_what_an_edit_reaches_is_done_again(make_book, cli, monkeypatch, briefly):
    book, done = make_book(RULES), []
    assert [cli(command, "--book", book).code for command in ("check", "test")] == [0, 0]
    run_example = examples.run_example
    monkeypatch.setattr(examples, "run_example", lambda *given: done.append(given[1].node.title) or run_example(*given))
    monkeypatch.setattr(Hunt, "run", lambda *_: done.append("search"))
    edit(book / "rules/book.rules", "add 5 to base", "# Moves the rest down.\n  add 6 to base")
    assert [cli(command, "--book", book).code for command in ("check", "test")] == [0, 0]
    assert done == ["reach"]


def test_random_edits(tmp_path, reports):
    book, random = Path(shutil.copytree(locate("skirmish"), tmp_path / "book")), Random(9)
    reports(book)
    for _ in range(12):
        path = random.choice(sorted(book.rglob("*.rules")))
        text = path.read_text()
        part = random.choice(list(re.finditer(r"(?<= )\d(?![\d.])|^ +(add|limit|except|define|forbid) .*", text, re.M)))
        path.write_text(text[: part.start()] + (str(random.randint(0, 6)) * part[0].isdigit()) + text[part.end() :])
        reports(book)
        path.write_text(text)


LAYERS = {
    "errata": """
        layer errata "Errata" errata
        ruling Q1 dated 1995 changes
          extend Unit
            load: int = 0
          add unit.load to base
          example "loaded"
            given unit: {load: 2}
            expect reach == 5
        ruling Q2 dated 1997 changes
          extend Size = huge
          fact gale: bool = false
          except 1.3 in base when gale
          repeal 1.4
    """,
    "calm": 'rule H1\n  says "As in 1.4."\n  term lull(unit: Unit): int = base(unit)\n  add lull(unit) to reach',
}
MISHAPS = [
    lambda line: "",
    lambda line: f"# Moves the rest down.\n{line}",
    lambda line: f"{line}\n{line}",
    lambda line: line.replace(" = ", "   =   "),
    lambda line: re.sub(r"\b(base|load|wind|Unit|small|1\.\d)\b", r"\g<0>9", line, count=1),
    lambda line: re.sub(r"(?<= )\d\b", "reach(unit)", line, count=1),
    lambda line: line.replace("int", "bool"),
]


def test_edits_that_break_and_mend_a_book_of_several_editions(make_book, reports):
    rules = RULES.partition("    rule 1.5")[0]  # the rest is slow to search
    book, random, codes = make_book(rules, LAYERS, manifest="default_layers: [errata]"), Random(4), set()
    assert reports(book)[0].code == 0
    for _ in range(25):
        path = random.choice(sorted(book.rglob("*.rules")))
        lines = (text := path.read_text()).split("\n")
        changes = [(at, new) for at, line in enumerate(lines) for each in MISHAPS if (new := each(line)) != line]
        at, lines[at] = random.choice(changes)
        path.write_text("\n".join(lines))
        codes.add(code := reports(book)[0].code)
        if code:
            path.write_text(text)
    assert codes == {0, 1}


def test_borrowed_digests_are_those_of_an_edition_on_its_own(make_book):
    folder = read_folder(make_book(RULES, LAYERS))
    selections = [["errata"], [], ["errata@1995"], ["errata", "calm"], ["calm"]]
    for order in (selections, selections[::-1]):
        together = Editions(folder, sharing=True)
        for layers in order:
            alone = Editions(folder, sharing=True).checked(layers)
            assert not alone.errors
            assert together.checked(layers).digests.callables == alone.digests.callables


def test_an_edit_compiles_only_what_stands_in_its_file(make_book, cli, monkeypatch, briefly):
    book, compiled = make_book(RULES, LAYERS), []
    (book / "rules/more.rules").write_text("rule 2.1\n  question term two: int = 2\n")
    assert cli("check", "--book", book).code == 0
    term = compile.compile_term
    monkeypatch.setattr(
        compile, "compile_term", lambda *given: compiled.append(given[1].node.name.text) or term(*given)
    )
    edit(book / "rules/more.rules", "= 2", "= 3")
    assert (cli("check", "--book", book).code, compiled) == (0, ["two"])


def test_an_edit_is_noticed_in_the_situations_that_it_spoils(make_book, reports):
    book = make_book(RULES, situations={"laden": "load: 9"})
    assert reports(book)[0].json["warnings"] == []
    edit(book / "rules/book.rules", "from 0 to 9", "from 0 to 8")
    assert [each["name"] for each in reports(book)[0].json["warnings"]] == ["out-of-range"]


def test_editions_share_only_what_they_agree_on(make_book):
    editions = Editions(read_folder(make_book(RULES, {"calm": "rule H1\n  add 1 to base"})), sharing=True)
    printed, calm = (editions.compiled(layers).book["terms"] for layers in ([], ["calm"]))
    assert [name for name in printed if printed[name] is calm[name]] == ["reach", "pace"]


def test_two_dates_with_no_ruling_between_them_are_compiled_once():
    editions = Editions(read_folder("skirmish"), sharing=True)
    books = [editions.compiled([layer]).book for layer in ("errata", "errata@2999", "errata@1900")]
    assert [book["terms"] is books[0]["terms"] for book in books] == [True, True, False]
    assert [book["layers"][0]["selected_as"] for book in books] == ["errata", "errata@2999", "errata@1900"]
