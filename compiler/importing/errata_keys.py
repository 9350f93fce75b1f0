"""How an erratum or a question starts: the rules that it is aimed at, and the signs that it is no rule itself."""

import re
from typing import NamedTuple

from .lines import Line, dangles, runs_on
from .numbers import ID, PREFIX

_AND = r"(?: ?[,;&/+] ?(?:and )?| and )"
_ONE = rf"\[?{ID}\]?(?:(?: ?[-–] ?| to | through ){ID}\]?)?"
_ANY = rf"(?:{_ONE}|[0-9]{{1,3}})"
_KEYS = [
    re.compile(rf"{PREFIX}({_ANY}(?:{_AND}{_ANY}){{0,30}})(?::|(?=, [^:?]{{1,80}}:))"),
    re.compile(rf"{PREFIX}\(?({_ONE}(?:{_AND}{_ONE}){{0,30}})\)?(?![\w%]|\.\w)"),
]
_TOPIC = re.compile(r"(?!(?i:a|answer|note|examples?|exception|reason|was|now|old|new)\b)[A-Z][^:?\"“]{1,70}:(?= |$)")
_QUESTION = re.compile(r"(?:Q|Question) ?#?([0-9]{1,5})?(?:[:.)]|(?<=[0-9])(?= )|(?=[(\[])) *")
ANSWER = re.compile(r"(?:^|(?<=[?.)\"”] ))(?:A[0-9]{0,5}:|Answer[:.]|Ans\.)(?: +|$)|(?:^|(?<=\? ))A[0-9]{0,5}[.)] +")
LABEL = re.compile(
    r"[(\[](clarification|correction|addition|change|erratum|errata|omission|deletion|revision|amendment)s?[)\]]"
    r"|(clarification|correction|erratum):",
    re.IGNORECASE,
)
_PIECE = r"(?:sentences?|paragraphs?|words?|phrase|example|clause|bullet|reference|text|rule|following)\b"
_EDIT = re.compile(
    r"(?:change|replace|delete|strike|remove|insert|add|append|amend|omit|ignore|reword|substitute)"
    rf"(?::? [\"“'‘]|(?: (?:the|this|a|an|to|at|end|of|entire|whole|new|"
    rf"first|second|third|fourth|last|final|two))* {_PIECE}"
    r"| to read|[.:](?: |$))|[^.]{0,80}\bshould (?:read|say)\b|[\"“][^\"”]{1,80}[\"”] should be"
    rf"|in the \w+ {_PIECE}",
    re.IGNORECASE,
)


class Key(NamedTuple):
    targets: list[str]  # a range is its two ends with `..` between
    rest: str
    has_tilde: bool = False
    has_colon: bool = False
    is_question: bool = False
    serial: int | None = None  # of a numbered question

    @property
    def is_edit(self) -> bool:
        """A title may stand before the instruction."""
        parts = [self.rest, *re.split(r": | [-–—] ", self.rest[:200], maxsplit=1)[1:]]
        return self.has_tilde or any(_EDIT.match(part) for part in parts)


def key_of(text: str) -> Key | None:
    """None for a line that cannot start an entry."""
    if question := _QUESTION.match(text):
        rest = text[question.end() :]
        inner = _aimed(rest)
        inner = inner if inner and not inner.rest[:1].islower() else Key([], rest)
        return inner._replace(is_question=True, serial=int(question[1]) if question[1] else None)
    if key := _aimed(text):
        question = _QUESTION.match(key.rest)
        return key._replace(rest=key.rest[question.end() :], is_question=True) if question else key
    topic = _TOPIC.match(text)
    return Key(re.findall(rf"(?<![\w.]){ID}", topic[0]), text, has_colon=True) if topic else None


def _aimed(text: str) -> Key | None:
    match = _KEYS[0].match(text) or _KEYS[1].match(text)
    if not match or re.match(r"[0-9]+:[0-9]", text):  # odds
        return None
    targets = ["..".join(re.findall(rf"{ID}|[0-9]+", each)) for each in re.findall(_ANY, match[1])]
    rest = text[match.end() :]
    has_colon = match[0].endswith(":") or rest.startswith((":", ", "))
    return Key(targets, rest.lstrip(" ~:.,-–—"), rest.lstrip().startswith("~"), has_colon)


def opening_key(previous: Line | None, line: Line) -> Key | None:
    key = None if line.is_literal or ANSWER.match(line.text) else key_of(line.text)
    if not key or key.is_question or key.has_tilde:
        return key
    is_wrapped = previous is not None and runs_on(previous, line)
    if key.rest[:1].islower() and not key.has_colon and not key.is_edit:
        return None if is_wrapped or re.match(r"(and|or|to|times)\b", key.rest) else key
    is_clear = bool(key.targets) and (key.has_colon or key.is_edit or bool(LABEL.match(key.rest)))
    return None if previous and is_wrapped and (dangles(previous.text) or not is_clear) else key


def is_answered(lines: list[Line], is_question: bool = False) -> bool:
    for at, line in enumerate(lines):
        answer = ANSWER.search(line.text)
        if at and opening_key(lines[at - 1], line):
            return False
        if answer and (is_question or not answer[0].startswith(("A.", "A)")) or answer.start()):
            return is_question or any("?" in each.text for each in lines[: at + 1])
    return False
