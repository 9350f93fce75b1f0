"""A Pygments lexer. rulewright.tmLanguage.json follows the same lines."""

# mypy: allow-untyped-calls

from typing import Any, ClassVar

from pygments.lexer import RegexLexer, bygroups, include, this, using
from pygments.token import Comment, Keyword, Literal, Name, Number, Operator, Punctuation, String, Whitespace

from ...grammar.words import RULE_ID

# Keywords are contextual. These start a statement, and anywhere else are names.
STATEMENTS = (
    "action add after asks assumes before break choices choose clause define dice draw draws end example except "
    "expect extend fact fill forbid given instead kind layer let limit map missing move openly part period procedure "
    "prose question reconstructed repeal repeat replace require restates return reveal roll rule ruling says section "
    "set skip step table term "
)
CONNECTIVES = (
    "against among and at bag because builds but by costing dated default do each else fired following for from if in "
    "least list manual map mod most needs not of on optional or overrides played printed reach route secret secretly "
    "seen steps supersedes then through to unnumbered until when where with within written "
)

_NOT_A_NAME = r"\b(?! *[:,.]| +[=<>!*/])"
_PHRASES = r"(?:set|end)(?= +of\b)|(?:before|after)(?= +\w+\.)"
_DECLARERS = "term|action|procedure|table|fact|period|step"


def _any(words: str) -> str:
    return "|".join(words.split())


class RulewrightLexer(RegexLexer):
    name = "Rulewright"
    aliases: ClassVar[list[str]] = ["rulewright", "rules"]
    filenames: ClassVar[list[str]] = ["*.rules"]

    tokens: ClassVar[dict[str, list[Any]]] = {
        "root": [
            (
                r"^([ \t]*)(given|dice|choices|draws)\b(?! *[:,.])(.*(?:\n(?:[ \t]*\n)*\1[ \t].*)*)",
                bygroups(Whitespace, Keyword, using(this, state="data")),
            ),
            (r"^([ \t]*)(?=\|.*\|[ \t]*(?:#.*)?$)", Whitespace, "row"),
            (
                rf"^([ \t]*)(rule|ruling|clause|part|section|layer|replace|repeal)( +)({RULE_ID})",
                bygroups(Whitespace, Keyword, Whitespace, Name.Label),
            ),
            (
                rf"^([ \t]*)((?:question +)?(?:{_DECLARERS}))( +)(\w+)",
                bygroups(Whitespace, Keyword, Whitespace, Name.Function),
            ),
            (rf"^([ \t]*)({_any(STATEMENTS)}){_NOT_A_NAME}", bygroups(Whitespace, Keyword)),
            include("wording"),
            (r"each\b(?! +\w+ +in\b)", Name),  # a favourite name for a local
            (rf"(?:{_any(CONNECTIVES)})\b(?! *:)|{_PHRASES}", Keyword),
            (r"(?:true|false|none)\b", Keyword.Constant),
            (r"(?:int|number|bool|text)\b(?! *:)", Keyword.Type),
            (r"\d*d\d+\b|\d\w*(?:\.\w+)*", Number),
            (r"[A-Z]\w*", Name.Class),
            (r"\w+(?=\()", Name.Function),
            (r"\w+", Name),
            (r"\.\.|[-+*/=<>!|]", Operator),
            (r"(\.)(\w+)", bygroups(Punctuation, Name.Attribute)),
            (r".", Punctuation),
        ],
        "wording": [
            (r"\n|[^\S\n]+", Whitespace),
            (r"#.*", Comment.Single),
            (r'"(?:[^"\\\n]|\\.)*"?|“[^”\n]*”?', String),
        ],
        "data": [
            include("wording"),
            (r"\w[\w -]*(?=:(?:\s|$))", Name.Attribute),
            (r"[\[\]{},:]", Punctuation),
            (r"[^\s\[\]{},]+", Literal),
        ],
        "row": [
            (r"\n", Whitespace, "#pop"),
            (r"[^\S\n]+", Whitespace),
            (r"#[^|\n]*$", Comment.Single),
            (r"\|", Punctuation),
            (r"[~?]|by\b", Keyword),
            (r"[^\s|]+", Literal),
        ],
    }
