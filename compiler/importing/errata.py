"""Finds the parts of a file that are errata or questions."""

import re
from dataclasses import dataclass
from itertools import pairwise

from .errata_keys import LABEL, Key, is_answered, opening_key
from .lines import Line, is_ended, is_title, runs_on
from .numbers import follows, numbered

_HEADING = re.compile(
    r"\b(errata|erratum|corrigenda|corrections|clarifications|faqs?|q ?& ?as?|"
    r"questions (and|&) answers|asked questions)\b",
    re.IGNORECASE,
)
_OF_A_RULEBOOK = re.compile(r"\b(with|incl\w*|incorporat\w+|living|see)\b", re.IGNORECASE)


@dataclass
class Part:
    lines: list[Line]
    inside: str | None = None  # the rule that it interrupts, if it has no heading


class _Finder:
    def __init__(self, lines: list[Line]) -> None:
        self.lines = lines
        self.before = {line: previous for previous, line in pairwise(lines)}
        self.keys = {line: key for line in lines if (key := opening_key(self.before.get(line), line))}
        self.sure = {line for at, line in enumerate(lines) if _is_sure(self.keys.get(line), lines[at : at + 12])}
        self.plain = {line: found.id for line in self.keys if line not in self.sure and (found := numbered(line.text))}
        self.next_plain = {line: self.plain[other] for line, other in pairwise(self.plain)}
        self.headings = {line.text.lower(): line for line in lines if is_errata_heading(line, self.before.get(line))}

    def is_all_errata(self) -> bool:
        aimed = [line for line, key in self.keys.items() if line in self.plain or (line in self.sure and key.targets)]
        targets = {id for line in self.sure for id in self.keys[line].targets}
        if self.lines[0] in self.headings.values() or (aimed and aimed[0] in self.sure):
            return True
        return len(self.sure.intersection(aimed)) > len(self.plain) and targets.isdisjoint(self.plain.values())

    def parts(self) -> list[Part]:
        parts: list[Part] = []
        part: Part | None = None
        rules: dict[str, None] = {}
        for line in self.lines:
            last, id = next(reversed(rules), None), self.plain.get(line)
            if part and id and id not in rules and self.resumes(part, line, last):
                while part.lines and _may_head(part.lines[-1]):
                    part.lines.pop()  # the next chapter's heading
                part = None
            if self.headings.get(line.text.lower()) is line:
                parts.append(part := Part([]))
            elif not part and line in self.sure and not self.is_next_rule(line, last):
                parts.append(part := Part([], last))
            if part:
                part.lines.append(line)
            elif found := numbered(line.text):
                rules[found.id] = None
        return [part for part in parts if any(line in self.sure or line in self.plain for line in part.lines)]

    def is_next_rule(self, line: Line, last: str | None) -> bool:
        """A rule, too, may start with `Replace the following`."""
        key, found = self.keys[line], numbered(line.text)
        if not found or not last or key.has_tilde or key.is_question or len(key.targets) > 1:
            return False
        return follows(found.id, last) and found.id not in self.plain.values()

    def resumes(self, part: Part, line: Line, last: str | None) -> bool:
        """Under a heading, one new number may be a stray erratum. Two in order are rules again."""
        id, later = self.plain[line], self.next_plain.get(line)
        if part.inside:
            return True
        if self.keys[line].has_colon or not (follows(id, last) if last else re.fullmatch(r"[01]\.[01]+", id)):
            return False
        return follows(later, id) if later else not any(each in self.sure or each in self.plain for each in part.lines)


def errata_parts(lines: list[Line], is_forced: bool) -> list[Part]:
    finder = _Finder(lines)
    return [Part(lines)] if lines and (is_forced or finder.is_all_errata()) else finder.parts()


def is_errata_heading(line: Line, previous: Line | None) -> bool:
    text = line.text.rstrip(":")
    if not _HEADING.search(text) or _OF_A_RULEBOOK.search(text) or numbered(text) or line.is_bullet:
        return False
    return bool(line.heading) or (is_title(text) and not runs_on(previous, line))


def _may_head(line: Line) -> bool:
    return bool(line.heading) or (is_title(line.text) and not is_ended(line.text))


def _is_sure(key: Key | None, lines: list[Line]) -> bool:
    """Whether the entry that starts these lines can be no rule."""
    if key is None:
        return False
    if key.targets and (key.is_edit or LABEL.match(key.rest)):
        return True
    return (key.is_question or bool(key.targets)) and is_answered(lines, key.is_question)
