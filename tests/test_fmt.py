"""The formatter, and the `fmt` command."""

import random
import re
import stat
from pathlib import Path
from textwrap import dedent

import pytest

from rulewright.grammar import formatter
from rulewright.grammar.diagnostics import RulewrightError
from rulewright.grammar.files import decode, read_text
from rulewright.grammar.formatter import format_rules
from rulewright.grammar.formatter.meaning import meaning
from rulewright.grammar.layout import indent_of
from rulewright.grammar.parser import parse, tokens

BOOKS = Path(__file__).parent.parent / "rulebook"
SHIPPED = sorted(BOOKS.rglob("*.rules"))
UNTIDY = 'rule  1 "Café"\n    term a:int=1\n'
TIDY = 'rule 1 "Café"\n  term a: int = 1\n'

LAYOUTS = {
    "spaces": (
        """
        fact   held [ side:Side ]:int from - 1=0
        term a( b:int ,c : list of int ):int=- b+c [ 0 ] . d*( 1-2 )-f ( - 3 , x : [ 1 .. 2 ] )
        term e:bool=not(a)and 1 in[ 1 ]and r with{ x:1 }!={ }
        term p:number=7 / 36+a/2+a/2/3
        """,
        """
        fact held[side: Side]: int from -1 = 0
        term a(b: int, c: list of int): int = -b + c[0].d * (1 - 2) - f(-3, x: [1..2])
        term e: bool = not (a) and 1 in [1] and r with {x: 1} != {}
        term p: number = 7/36 + a / 2 + a / 2 / 3
        """,
    ),
    "comments": (
        """
        #top
        rule 1   "a # b"# beside
             # before
             term a: int = max(   # opening
                 # inside

                    1, 2
                         # last
             )
        # stray
             prose heading
             # ends the rule
        # about 2
        rule 2
           # to do
        """,
        """
        #top
        rule 1 "a # b"  # beside
          # before
          term a: int = max(  # opening
            # inside
            1, 2
            # last
          )
          # stray
          prose heading
          # ends the rule

        # about 2
        rule 2
          # to do
        """,
    ),
    "blank lines": (
        '\n\n\nsection 1 "A"\nfact a: int\nfact b: int\n\n\n\nfact c: int\nrule 1\n\n  says "x"  \n\n\n  prose a\n\n\n',
        'section 1 "A"\n\nfact a: int\nfact b: int\n\nfact c: int\n\nrule 1\n  says "x"\n\n  prose a\n',
    ),
    "line breaks": (
        """
        term a: int =
              if b
                       and c then 1
              else 2
        procedure p
         if a
          and b
          return
        term d(
          e: int): int =
          e
        """,
        """
        term a: int =
          if b
            and c then 1
          else 2
        procedure p
          if a
              and b
            return
        term d(
            e: int): int =
          e
        """,
    ),
    "tables": (
        """
        table t(a: int, b: int): text
            ||1|2+|   # headings
            |:---|---|------------:|
            # between
            |1-2|東京|~b by 1.2

            |3|?|
            reconstructed   from "x"
        """,
        """
        table t(a: int, b: int): text
          |      | 1    | 2+        |  # headings
          | :--- | ---- | --------: |
          # between
          | 1-2  | 東京 | ~b by 1.2 |
          | 3    | ?    |
          reconstructed from "x"
        """,
    ),
    "the YAML of examples": (
        """
        rule 1
            example "x"
                given   # all of it
                      a:   {b:  1}   # kept

                      # a note
                      c:
                          - 1
                dice    4,6,
                        1
                choices a,
                    b
                expect   a   needs   roll:die
        """,
        """
        rule 1
          example "x"
            given  # all of it
              a:   {b:  1}   # kept

              # a note
              c:
                  - 1
            dice 4,6,
                 1
            choices a,
              b
            expect a needs roll:die
        """,
    ),
    "a block scalar": (
        'rule 1\n example "x"\n  given\n   a: |\n    one  \n   b: 2\n',
        'rule 1\n  example "x"\n    given\n      a: |\n       one  \n      b: 2\n',
    ),
    "nothing": (" \n\n", ""),
    "only a comment": ("   # alone", "# alone\n"),
}


@pytest.mark.parametrize(("before", "after"), LAYOUTS.values(), ids=LAYOUTS)
def test_layout(before, after):
    expected = dedent(after).lstrip("\n")
    assert format_rules(dedent(before), "a.rules") == expected
    assert format_rules(expected, "a.rules") == expected


def mangled(text, chance):
    """Other indentation, spaces and blank lines. The YAML, where they all count, only moves with its keyword."""
    lines, scale = text.split("\n"), chance.choice([2, 3])
    found = [token for token in tokens(text) if not token.type.startswith("_")]
    keyword_of = {}
    for token in found:
        if token.type != "DATA":
            keyword = token.line - 1
        else:
            keyword_of |= dict.fromkeys(range(keyword, token.line), keyword)
    for token in reversed(found):
        line, start, end = lines[token.line - 1], token.column - 1, token.end_column - 1
        if token.type == "ROW":
            lines[token.line - 1] = line[:start] + re.sub(r" *\| *", lambda _: "|" + " " * chance.randrange(3), token)
        elif token.line - 1 not in keyword_of:
            rest = line[end:].lstrip() if token.type in ("COLON", "EQUAL", "COMPARE") else line[end:]
            lines[token.line - 1] = line[:end] + chance.choice(["", "", " ", "\t", "   "]) + rest
    moved = [
        " " * indent_of(lines[keyword_of.get(index, index)]) * (scale - 1) + line for index, line in enumerate(lines)
    ]
    spread = (line if line or index in keyword_of else "\n" * chance.randrange(3) for index, line in enumerate(moved))
    return decode("\n".join(spread).encode(), "")


@pytest.mark.parametrize("book", sorted({path.relative_to(BOOKS).parts[0] for path in SHIPPED}))
def test_every_shipped_file_keeps_its_tree_and_is_stable(book):
    for path in (BOOKS / book).rglob("*.rules"):
        text = read_text(str(path))
        once = format_rules(text, path.name)
        if once != text:
            assert meaning(parse(once, "").nodes) == meaning(parse(text, "").nodes), path
            assert format_rules(once, path.name) == once, path


@pytest.mark.parametrize("seed", range(2))
def test_mangled_white_space_comes_back_to_the_same_layout(seed):
    chance = random.Random(seed)
    for path in [*sorted((BOOKS / "skirmish").rglob("*.rules")), *chance.sample(SHIPPED, 5)]:
        tidy = format_rules(read_text(str(path)), path.name)
        assert format_rules(mangled(tidy, chance), path.name) == tidy, path


@pytest.mark.parametrize(
    ("old", "new"),
    [("  term b", "term b"), ("# why", ""), ("      y: 2", "        y: 2"), ("- 1", "1"), ("term b", "termb")],
)
def test_a_layout_that_changes_or_loses_anything_is_refused(old, new, monkeypatch):
    text = 'rule 1 # why\n  example "e"\n    given\n      x:\n      y: 2\n  term b: int = - 1\n'
    monkeypatch.setattr(formatter, "lay_out", lambda *_: text.replace(old, new))
    with pytest.raises(RulewrightError) as refusal:
        format_rules(text, "a.rules")
    assert refusal.value.diagnostics[0].name == "unformattable"


def test_the_small_book_is_already_in_order(cli):
    assert cli("fmt", "--check", "--book", "skirmish") == (0, "0 files would be formatted, 4 already in order\n", "")


def test_the_whole_book_by_default_and_check_changes_nothing(cli, make_book, monkeypatch):
    book = make_book(UNTIDY, layers={"mine": UNTIDY, "tidy": TIDY})
    files = [book / "rules/book.rules", book / "layers/mine.rules"]
    monkeypatch.chdir(book)
    checked = cli("fmt", "--check", "--json")
    assert (checked.code, checked.json["status"], checked.json["changed"]) == (1, "unformatted", list(map(str, files)))
    assert [path.read_text("utf-8") for path in files] == [UNTIDY, UNTIDY]
    assert cli("fmt").code == 0
    assert [path.read_text("utf-8") for path in files] == [TIDY, TIDY]
    assert cli("fmt", "--check").code == 0


def test_bad_files_are_reported_and_left_while_the_rest_is_formatted(cli, tmp_path):
    contents = {"syntax": b"rule  1\n    term a: = 1\n", "foreign": b"rule  1 # \x81\xe0\n", "locked": UNTIDY.encode()}
    for name, content in {**contents, "good": UNTIDY.encode()}.items():
        (tmp_path / f"{name}.rules").write_bytes(content)
    (tmp_path / "locked.rules").chmod(0o444)
    outcome = cli("fmt", tmp_path, tmp_path / "absent.rules", "--json")
    assert outcome.code == 2
    assert [(Path(each["file"]).stem, each["name"]) for each in outcome.json["errors"]] == [
        ("foreign", "unformattable"),
        ("locked", "file-error"),
        ("syntax", "syntax"),
        ("absent", "file-error"),
    ]
    assert {name: (tmp_path / f"{name}.rules").read_bytes() for name in contents} == contents
    assert (tmp_path / "good.rules").read_text("utf-8") == TIDY


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("mark", "encoding"), [("", "cp1252"), *(("\ufeff", each) for each in ["utf-8", "utf-16-le", "utf-16-be"])]
)
def test_encoding_and_line_ends_are_kept(cli, tmp_path, mark, encoding, newline):
    path = tmp_path / "a.rules"
    path.write_bytes((mark + UNTIDY.replace("    ", "\t").replace("\n", newline)).encode(encoding))
    assert cli("fmt", path).code == 0
    assert path.read_bytes() == (mark + TIDY.replace("\n", newline)).encode(encoding)


def test_links_and_permissions_are_kept(cli, tmp_path):
    real, link = tmp_path / "real.rules", tmp_path / "link.rules"
    real.write_text(UNTIDY, "utf-8")
    real.chmod(0o640)
    link.symlink_to(real)
    assert cli("fmt", link).code == 0
    assert (link.is_symlink(), real.read_text("utf-8"), stat.S_IMODE(real.stat().st_mode)) == (True, TIDY, 0o640)


def test_standard_input(cli):
    assert cli("fmt", "-", stdin=UNTIDY) == (0, TIDY, "")
    assert cli("fmt", "-", "--check", stdin=UNTIDY) == (1, "", "")
    assert cli("fmt", "-", "--json", stdin=UNTIDY).json["text"] == TIDY
    assert cli("fmt", "-", stdin="rule")[:2] == (2, "")
