"""The reader's front door: a file's rules and errata, with an account of every line that it passed over."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby

from ...grammar.diagnostics import Diagnostic, Place, RulewrightError
from ...grammar.files import decode, read_bytes
from .entries import Entry, entries_of
from .errata import errata_parts
from .furniture import mark_furniture
from .lines import Line, is_ended, is_heading, is_title, lines_of
from .numbers import chapter_of, follows, is_under
from .paragraphs import Joiner, Paragraph, split_title
from .starts import chapter_starts, rule_starts

_CAPTION = re.compile(r"\b(examples?|tables?|charts?|exceptions?|modifiers|procedure|general rule|cases)\b", re.I)


@dataclass
class Rule:
    id: str
    line: int
    title: str | None
    paragraphs: list[Paragraph]


@dataclass
class Chapter:
    id: str
    title: str | None
    rules: list[Rule] = field(default_factory=list)


@dataclass
class Transcript:
    path: str
    title: str | None
    lines: list[Line]
    chapters: list[Chapter]
    entries: list[Entry]
    warnings: list[Diagnostic]

    @property
    def rules(self) -> list[Rule]:
        return [rule for chapter in self.chapters for rule in chapter.rules]

    def skipped(self) -> list[list[Line]]:
        """Runs of lines with one reason."""
        for before, line, after in zip(self.lines, self.lines[1:], self.lines[2:], strict=False):
            if line.skipped == "markup" and before.skipped and before.skipped == after.skipped:
                line.skipped = before.skipped
        return [list(run) for reason, run in groupby(self.lines, lambda line: line.skipped) if reason]


def read_transcript(path: str, as_errata: bool = False) -> Transcript:
    content = read_bytes(path)
    if content.startswith((b"%PDF", b"PK\x03\x04", b"{\\rtf", b"\xd0\xcf\x11\xe0")):
        message = "This is a PDF or a word processor's file. Save it as plain text first, as `pdftotext` does."
        raise RulewrightError(Diagnostic("not-text", message, Place(path)))
    lines = lines_of(decode(content, path))
    mark_furniture(lines)
    live = [line for line in lines if not line.skipped]
    joiner, parts = Joiner(live), errata_parts(live, as_errata)
    entries = [entry for part in parts for entry in entries_of(part, joiner)]
    in_errata = {line for part in parts for line in part.lines}
    chapters = _Assembler([line for line in live if line not in in_errata], joiner).chapters
    if not chapters and not entries:
        message = (
            f"No rules were found in its {len(lines):,} lines of text. A rule starts a line with its number, "
            "such as `5.4`, `9.4b` or `HR-5`, and a question with `Q:`."
        )
        raise RulewrightError(Diagnostic("no-rules", message, Place(path)))
    title = live[0].text if live[0].skipped and is_title(live[0].text) else None
    transcript = Transcript(path, title, lines, chapters, entries, [])
    transcript.warnings += _tell_apart(transcript.rules, path)
    return transcript


class _Assembler:
    """Gives each line to the rule above it, until a heading ends that rule."""

    def __init__(self, lines: list[Line], joiner: Joiner) -> None:
        self.joiner, self.starts = joiner, rule_starts(lines)
        self.chapter_starts = chapter_starts(lines, self.starts)
        self.by_id: dict[str, Chapter] = {}
        self.chapter: Chapter | None = None
        self.heading: Line | None = None  # the latest without a number, if no rule has come since
        self.level = 0  # of the latest Markdown heading that is not inside a rule
        marks = [at for at, line in enumerate(lines) if line in self.starts or line in self.chapter_starts]
        self.pass_over(lines[: marks[0] if marks else None], "text before the first rule")
        for start, end in zip(marks, [*marks[1:], len(lines)], strict=False):
            coming = self.starts.get(lines[end]) if end < len(lines) else None
            self.add(lines[start:end], chapter_of(coming.id) if coming else None)
        self.chapters = [chapter for chapter in self.by_id.values() if chapter.rules]

    def add(self, lines: list[Line], coming: str | None) -> None:
        first = lines[0]
        found = self.starts.get(first) or self.chapter_starts[first]
        self.level = first.heading or self.level
        end = self.end_of(lines, is_last=coming != chapter_of(found.id))
        if first in self.starts:
            title, rest = split_title(found.rest, lines[:end])
            chapter = self.chapter_for(found.id, title, coming)
        else:
            title, rest = found.rest or None, ""
            if title and end == 2 and not first.heading and is_heading(lines[1], None):  # it is wrapped
                title, lines, end = f"{title} {lines[1].text}", [first, *lines[2:]], 1
            chapter = self.chapter = self.by_id.setdefault(found.id, Chapter(found.id, title))
        paragraphs = self.joiner.paragraphs(rest, lines[:end])
        if first in self.starts or paragraphs:  # a chapter's own text is a rule with the chapter's number
            chapter.rules.append(Rule(found.id, first.number, title, paragraphs))
        elif coming != found.id:
            first.skipped = "heading"
        self.heading = None
        self.pass_over(lines[end:], "text under a heading that has no number")

    def end_of(self, lines: list[Line], is_last: bool) -> int:
        """Inside a chapter, a line that only looks like a heading is more often a table's caption."""
        for at, line in enumerate(lines[1:], 1):
            if not is_heading(line, lines[at - 1]):
                continue
            is_caption = _CAPTION.search(line.text) or any(each.is_literal for each in lines[at + 1 : at + 3])
            if line.heading:
                if line.heading <= self.level and not line.text.lower().startswith("example"):
                    return at
            elif (
                not is_caption
                and (at + 1 == len(lines) or is_last)
                and (line.after_gap or is_ended(lines[at - 1].text))
            ):
                return at
        return len(lines)

    def chapter_for(self, id: str, title: str | None, coming: str | None) -> Chapter:
        """A misnumbered rule stays where it is printed."""
        own = "rules" if id.isdigit() else chapter_of(id)
        if self.chapter and (own in self.by_id or coming == self.chapter.id):
            return self.chapter
        title = title if re.fullmatch(r"\w+\.0+", id) else None
        self.chapter = self.by_id[own] = Chapter(own, title or (self.heading.text if self.heading else None))
        return self.chapter

    def pass_over(self, lines: list[Line], reason: str) -> None:
        for at, line in enumerate(lines):
            line.skipped = reason
            self.level = line.heading or self.level
            if line.heading > (line.number == 1) or (at == len(lines) - 1 and is_heading(line, None)):
                self.heading = line
        if self.heading and len(lines) == 1:
            self.heading.skipped = "heading"


def _tell_apart(rules: list[Rule], path: str) -> list[Diagnostic]:
    """Of rules with one number, the one that fits among its neighbours keeps it, and the others take `bis`."""
    printed = [rule.id for rule in rules]
    counts, taken, warnings = Counter(printed), set(printed), []
    places: dict[str, list[int]] = {id: [] for id, count in counts.items() if count > 1}
    for at, id in enumerate(printed):
        places.get(id, []).append(at)

    def fits(at: int) -> bool:
        before, after = printed[at - 1], printed[(at + 1) % len(printed)]
        return (counts[before] == 1 and follows(printed[at], before)) or (
            counts[after] == 1 and is_under(after, printed[at])
        )

    for id, found in places.items():
        keeper = rules[next(filter(fits, found[1:]), found[0])]
        suffixes = (f"{'-' * id.endswith(')')}bis{serial if serial > 1 else ''}" for serial in range(1, len(rules) + 2))
        for rule in (rules[at] for at in found if rules[at] is not keeper):
            rule.id = next(id + suffix for suffix in suffixes if id + suffix not in taken)
            message = (
                f"{id} is also the number of the rule on line {keeper.line}. Both are kept, this one as {rule.id}."
            )
            warnings.append(Diagnostic("duplicate-rule", message, Place(path, rule.line, 1), "warning"))
    return warnings
