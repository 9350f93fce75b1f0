"""What a printed rule number looks like, and which may come after which."""

import re
from typing import NamedTuple

_DOTTED = r"(?:[A-Z]{0,3}[0-9]{1,6}|[A-Z])(?:\.[A-Z](?=\.[0-9]))?(?:\.[0-9]{1,9})(?:\.(?:[0-9]{1,9}|[A-Za-z]\b)){0,8}"
_SERIES = r"[A-Z]{1,4}-[0-9]{1,4}(?:\.[0-9]{1,4}){0,4}"
_DATE = r"[0-9]{1,2}\.[0-9]{1,2}\.(?:19|20)[0-9]{2}\b|(?:19|20)[0-9]{2}\.[0-9]{2}\.[0-9]{2}\b"
ID = rf"(?!{_DATE})(?:{_DOTTED}|[0-9]{{1,6}}\.[A-Z]\b|{_SERIES})(?:bis|[A-Za-z])?(?:\([A-Za-z0-9]{{1,4}}\)){{0,3}}"
PREFIX = r"(?:(?i:rules?|sections?|cases?) |§+ ?)?"

_NUMBERED = re.compile(rf"{PREFIX}([\[(])?({ID})([\])]?[.:]?)(?: +(?:[-–—] )?|$|(?<=[\]:])|[–—](?=[A-Z]))(.*)")
_COUNTED = re.compile(
    r"(?:((?i:chapter|section|part|rule)) |§ ?)?\[?([A-Z]?[0-9]{1,4}|[A-Z](?=\.))([\].:)]*)(?: +(?:[-–—] )?|$)(.*)"
)


class Numbered(NamedTuple):
    id: str
    rest: str
    opening: str  # a bracket before it, or a word such as Chapter
    closing: str  # the punctuation after it


def numbered(text: str) -> Numbered | None:
    """A line that starts with something like 5.411, 9.4b, 13.7(A), HR-5 or A7.31."""
    match = _NUMBERED.fullmatch(text)
    return Numbered(match[2], match[4], match[1] or "", match[3]) if match else None


def counted(text: str) -> Numbered | None:
    """A line that starts with a bare number: a chapter, or an item of a list."""
    match = _COUNTED.fullmatch(text)
    return Numbered(match[2], match[4], match[1] or "", match[3]) if match else None


def chapter_of(id: str) -> str:
    return re.split(r"[.-]", id)[0]


def is_under(id: str, parent: str) -> bool:
    return id != parent and id.startswith(parent) and chapter_of(id) == chapter_of(parent)


def follows(id: str, previous: str | None) -> bool:
    """Whether it could well be the next rule. Books count in two ways: 5.41 before 5.5, or 6.10 after 6.9."""
    if previous is None or is_under(id, previous):
        return True
    return any(_steps_on(_parts(id, digits), _parts(previous, digits)) for digits in (False, True))


def _parts(id: str, digits: bool) -> list[int]:
    first, *rest = re.findall(r"[0-9]+|[A-Za-z]", id)
    words = [first, *(each for word in rest for each in (word if digits else [word]))]
    return [int(word) if word.isdigit() else ord(word.lower()) - ord("a") + 1 for word in words]


def _steps_on(parts: list[int], previous: list[int]) -> bool:
    """One part grows by a little, and those after it start afresh."""
    at = next((index for index, pair in enumerate(zip(parts, previous, strict=False)) if pair[0] != pair[1]), None)
    return at is not None and 0 < parts[at] - previous[at] <= 2 and all(part <= 1 for part in parts[at + 1 :])
