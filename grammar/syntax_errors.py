"""A parser failure in the user's words."""

import re
from typing import Any

from lark import Lark, UnexpectedInput, UnexpectedToken
from lark.lexer import PatternStr

from .diagnostics import Diagnostic, Place, excerpt, listing, nearest
from .layout import LayoutError

_DESCRIPTIONS = {
    "NUMBER": "a value",
    "NAME": "a name",
    "ID": "a rule number",
    "STRING": "text in double quotes",
    "DATE": "a date such as 1996 or 1996-06-01",
    "DICE": "dice such as d6 or 2d6",
    "DATA": "data",
    "ROW": "a table row",
    "_INDENT": "an indented line",
    "_NL": "the end of the line",
}
_OPERATORS = {"COMPARE", "TIMES", "RANGE", "PLUS", "MINUS", "MOD", "AND", "OR", "IN", "NOT", "WITH", "DOT", "LSQB"}


def explain(failure: UnexpectedInput | LayoutError, text: str, file: str, lark: Lark) -> Diagnostic:
    suggestion = None
    if isinstance(failure, LayoutError):
        name, message, position = failure.name, failure.message, failure.position
    else:
        name, position = "syntax", failure.pos_in_stream or 0
        found = failure.token.type if isinstance(failure, UnexpectedToken) else None
        parser: Any = failure.interactive_parser
        accepted = parser.accepts() if found else set(getattr(failure, "allowed", ()))
        keywords, wanted = expectations(accepted, lark)
        word = re.compile(r"\w+|\S").match(text, position)
        if found == "_INDENT":
            name, message = "bad-indent", "This line is indented, but the line above takes no lines under it."
        elif found in ("_NL", "_DEDENT", "$END") or not word:
            position = len(text[:position].rstrip())
            message = f"The line ends too soon: expected {wanted}."
        elif word[0] in '"“' and not re.compile(r'.[^\n]*["”]').match(text, position):
            name, message = "unclosed-text", "This text has no closing quote on its line."
        elif "_INDENT" in accepted and len(accepted) == 1:
            position = len(text[:position].rstrip())
            message = "Indented lines must follow this one."
        else:
            message = f"`{word[0][:40]}` cannot stand here: expected {wanted}."
            suggestion = "==" if word[0] == "=" and "OR" in accepted else nearest(word[0], keywords)
            suggestion = None if suggestion == word[0] else suggestion
    line = text.count("\n", 0, position) + 1
    place = Place(file, line, position - text.rfind("\n", 0, position))
    return Diagnostic(name, message, place, suggestion=suggestion, excerpt=excerpt(text, line))


def expectations(accepted: set[str], lark: Lark) -> tuple[list[str], str]:
    """The keywords that could have stood here, and a phrase for everything that could."""
    literals = {each.name: each.pattern.value for each in lark.terminals if isinstance(each.pattern, PatternStr)}
    keywords = [literals[name] for name in accepted if name in literals]
    if "INPUTS" in accepted:
        keywords += ["dice", "choices", "draws"]
    if "NUMBER" in accepted:
        return keywords, _DESCRIPTIONS["NUMBER"]
    after_value = bool(accepted & {"TIMES", "OR"})
    hidden = {literals.get(name) for name in _OPERATORS | {"LPAR"}} if after_value else set()
    phrases = [listing(sorted(word for word in keywords if word not in hidden), most=40), "an operator" * after_value]
    phrases += [phrase for name, phrase in _DESCRIPTIONS.items() if name in accepted]
    return keywords, ", or ".join(filter(None, phrases))
