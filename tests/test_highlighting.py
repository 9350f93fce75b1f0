"""The Pygments lexer and the TextMate grammar, held to the grammar of the language."""

import json
import re
import tomllib
from importlib.metadata import EntryPoint
from pathlib import Path

import pytest
from pygments.token import Comment, Error, Keyword, Literal, Name, Number, String

from rulewright.app.highlighting.lexer import CONNECTIVES, STATEMENTS, RulewrightLexer
from rulewright.grammar.parser import tokens

ROOT = Path(__file__).parent.parent
BUNDLE = ROOT / "app/highlighting"


def keywords_of_the_language():
    grammar = re.sub(r"(?m)^//.*", "", (ROOT / "grammar/rules.lark").read_text("utf-8"))
    alternatives = "|".join(re.findall(r"(?m)^(?:INPUTS|SEARCH).*?\(([a-z|]+)\)", grammar))
    return {*re.findall(r'"([a-z]+)"', grammar), *alternatives.split("|")}


def test_the_lexer_has_exactly_the_keywords_of_the_language():
    """A new keyword goes into app/highlighting/lexer.py and rulewright.tmLanguage.json."""
    assert {*STATEMENTS.split(), *CONNECTIVES.split()} == keywords_of_the_language()


def test_the_textmate_grammar_has_the_same_keywords_in_the_same_roles():
    (entry,) = json.loads((BUNDLE / "package.json").read_text("utf-8"))["contributes"]["grammars"]
    grammar = json.loads((BUNDLE / entry["path"]).read_text("utf-8"))
    assert grammar["scopeName"] == entry["scopeName"]
    for role, words in {"statement": STATEMENTS, "connective": CONNECTIVES}.items():
        assert re.search(r"\(([a-z|]+)\)", grammar["repository"][role]["match"])[1].split("|") == words.split()


def test_the_entry_point_leads_to_the_lexer():
    points = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["entry-points"]["pygments.lexers"]
    assert EntryPoint("rulewright", points["rulewright"], "pygments.lexers").load() is RulewrightLexer


def test_every_shipped_file_is_lexed_whole():
    for path in (ROOT / "rulebook").rglob("*.rules"):
        text = path.read_text("utf-8")
        lexed = list(RulewrightLexer().get_tokens_unprocessed(text))
        assert "".join(word for _, type, word in lexed if type is not Error) == text, path


@pytest.mark.parametrize("path", sorted((ROOT / "rulebook/skirmish").rglob("*.rules")), ids=lambda path: path.name)
def test_the_lexer_and_the_parser_agree_on_which_words_are_keywords(path):
    text, keywords = path.read_text("utf-8"), keywords_of_the_language()
    parsed = [str(token) for token in tokens(text) if token in keywords and token.type not in ("NAME", "ID", "DATA")]
    lexed = " ".join(word for type, word in RulewrightLexer().get_tokens(text) if type is Keyword and word != "?")
    assert lexed.split() == parsed


def test_words_are_coloured_by_where_they_stand():
    text = """kind Unit
  part: bool = true  # why
rule 15.24A "if # any"
  term a(roll: int): set of Unit = unit.default + 2.5
  example "x"
    given
      side: not in play

      other: 1
    expect a
"""
    types = {word: type for type, word in RulewrightLexer().get_tokens(text)}
    expected = {"part": Name, "roll": Name, "default": Name.Attribute, "set": Keyword, "# why": Comment.Single}
    expected |= {"15.24A": Name.Label, '"if # any"': String, "2.5": Number, "Unit": Name.Class}
    expected |= {"side": Name.Attribute, "not": Literal, "other": Name.Attribute, "expect": Keyword}
    assert {word: types[word] for word in expected} == expected
