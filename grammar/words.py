"""How the rule language writes a rule's id, a text and a table's divider, for code that does without the parser."""

import re
from collections.abc import Iterable

RULE_ID = r"\w+(?:[.\-]\w+|\(\w+\))*"  # ID in rules.lark


def quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", " ") + '"'


def is_divider(cells: Iterable[str]) -> bool:
    """Markdown's line under a table's headings."""
    return all(re.fullmatch(r":?-{3,}:?", cell) for cell in cells)
