"""Joins wrapped lines into paragraphs, and finds a rule's title and clauses."""

import re
from typing import NamedTuple

from .lines import WRAPPED_WIDTH, Line, dangles, is_ended, is_title, runs_on

_CLAUSE = re.compile(r"(?:\(([A-Za-z])\)|([A-Za-z])[.)]) +(.+)")
_OPENER = re.compile(
    r"(?i:examples?|exceptions?|notes?|answer|design note|play note)\b[^:.]{0,30}:|[AQ]:|[0-9]{1,2}[.)] "
)
_CAPITALS = re.compile(r"((?:[^a-z:]|(?<=[A-Z]{2})s\b){3,90}):(?: +|$)(.*)")


class Paragraph(NamedTuple):
    text: str
    clause: str | None = None


class Joiner:
    """Knows the whole file: whether it is hard-wrapped, and which words it spells with a hyphen."""

    def __init__(self, lines: list[Line]) -> None:
        widths = sorted(len(line.text) for line in lines)
        self.is_wrapped = bool(widths) and widths[len(widths) * 19 // 20] <= WRAPPED_WIDTH
        self.words = {word for line in lines for word in re.findall(r"\w+(?:-\w+)?", line.text.lower())}

    def paragraphs(self, first: str, lines: list[Line], with_clauses: bool = True) -> list[Paragraph]:
        """`first` is what is left of the first line."""
        found: list[tuple[list[str], str | None]] = []
        label = None
        for index, line in enumerate(lines):
            text, previous = (line.text, lines[index - 1]) if index else (first, None)
            clause = _CLAUSE.fullmatch(text) if with_clauses and not line.is_literal else None
            if clause and _is_next(clause[1] or clause[2], label) and not _is_citation(previous, line):
                label = clause[1] or clause[2]
                found.append(([clause[3]], label))
            elif found and previous and self.continues(previous, line, in_clause=bool(found[-1][1])):
                self.append(found[-1][0], text)
            elif text:
                found.append((["- " * (line.is_bullet and index > 0) + text], None))
        return [Paragraph(" ".join(parts), clause) for parts, clause in found]

    def continues(self, previous: Line, line: Line, in_clause: bool) -> bool:
        if line.is_bullet or line.is_literal or line.heading or previous.is_literal or previous.heading:
            return False
        if _OPENER.match(line.text) or _CLAUSE.match(line.text):
            return dangles(previous.text) and not line.after_gap
        if line.text[0].islower() and not is_ended(previous.text):
            return True
        return runs_on(previous, line) or (self.is_wrapped and not line.after_gap and not in_clause)

    def append(self, parts: list[str], text: str) -> None:
        start, end = re.search(r"(\w+)-$", parts[-1][-40:]), re.match(r"\w+", text)
        if not start or not end:
            parts.append(text)
            return
        is_compound = f"{start[1]}-{end[0]}".lower() in self.words and (start[1] + end[0]).lower() not in self.words
        is_split = start[1].isalpha() and (end[0].islower() or (start[1] + end[0]).isupper()) and not is_compound
        parts[-1] = parts[-1].removesuffix("-" * is_split) + text


def _is_next(label: str, last: str | None) -> bool:
    """A second list in one rule, or a roman `i`, is no clause."""
    return label in "aA" if last is None else 0 < ord(label) - ord(last) <= 3


def _is_citation(previous: Line | None, line: Line) -> bool:
    """As where `(a) above` is wrapped onto a new line."""
    cites = previous is not None and re.search(r"\b(see|in|under|clause|item|case)$", previous.text[-10:])
    return bool(cites) and runs_on(previous, line)


def split_title(rest: str, lines: list[Line]) -> tuple[str | None, str]:
    """The title in what follows a rule's number, and the remainder."""
    first, following = lines[0], lines[1] if len(lines) > 1 else None
    bold = first.bold[len(first.text) - len(rest) :] if first.text.startswith(first.bold) else ""
    if first.heading and len(rest) <= 120 and not rest.endswith("."):
        return rest.rstrip(":") or None, ""
    if is_title(bold.rstrip(".:")):
        return bold.rstrip(".:"), rest[len(bold) :].lstrip(" .:–—")
    if (capitals := _CAPITALS.fullmatch(rest)) and re.search("[A-Z]{3}", capitals[1]):
        return capitals[1].strip(), capitals[2]
    goes_on = following and (
        runs_on(first, following) or (following.text[0].islower() and not _CLAUSE.match(following.text))
    )
    return (rest, "") if is_title(rest) and not is_ended(rest) and not goes_on else (None, rest)
