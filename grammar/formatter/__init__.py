"""The standard layout of a rule file. Only white space changes, and the result is parsed to prove it."""

from ..diagnostics import Diagnostic, Place, RulewrightError
from ..parser import parse, tokens
from .meaning import meaning
from .page import lay_out
from .statements import statements


def format_rules(text: str, file: str, tables: str | None = None) -> str:
    """Takes text as `files.decode` gives it. Raises RulewrightError for a file that must be left as it is."""
    before = parse(text, file, tables)
    if before.errors:
        raise RulewrightError(*before.errors)
    lines = text.split("\n")
    formatted = lay_out(statements(tokens(text, tables), lines), lines)
    if formatted != text:
        after = parse(formatted, file, tables)
        if after.errors or meaning(after.nodes) != meaning(before.nodes) or _ink(formatted) != _ink(text):
            message = "The standard layout would change what this file means, so it is left as it is."
            raise RulewrightError(Diagnostic("unformattable", message, Place(file)))
    return formatted


def _ink(text: str) -> str:
    """Comments are not in the tree. This holds them, and all else but white space and the lines of tables."""
    return "".join(text.split()).replace("|", "").replace("-", "")
