"""Reads the entries of a list of errata or questions."""

import re
from dataclasses import dataclass, field

from ..selection import is_date
from .errata import Part, is_errata_heading
from .errata_keys import ANSWER, LABEL, Key, is_answered, opening_key
from .lines import Line, is_heading, is_title, runs_on
from .numbers import ID
from .paragraphs import Joiner

_YEAR = r"\b(?:19|20)[0-9]{2}\b"
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_WHEN = (
    rf"(?:[0-9]{{1,2}} )?(?:(?:{'|'.join(_MONTHS)}|spring|summer|fall|autumn|winter)[a-z]*\.? )?(?:[0-9]{{1,2}},? )?"
)
_DATE = rf"(?i:(?:added |updated |revised |new in )?{_WHEN}){_YEAR}(?:-[0-9]{{2}}){{0,2}}"


@dataclass
class Entry:
    line: int
    targets: list[str]
    serial: int | None
    date: str | None
    effect: str = "changes"
    asks: list[str] = field(default_factory=list)
    says: list[str] = field(default_factory=list)


def entries_of(part: Part, joiner: Joiner) -> list[Entry]:
    """Marks the lines that belong to no entry."""
    grouper = _Grouper(part)
    return [
        _filled(entry, key, [each.text for each in joiner.paragraphs(key.rest, lines, with_clauses=False)])
        for entry, key, lines in grouper.groups
    ]


class _Grouper:
    def __init__(self, part: Part) -> None:
        self.groups: list[tuple[Entry, Key, list[Line]]] = []
        self.open: list[Line] = []  # the lines of the entry that is being read
        self.targets = [part.inside] if part.inside else []  # from the heading, for entries that name none
        self.date: str | None = None
        for at, line in enumerate(part.lines):
            previous, ahead = part.lines[at - 1] if at else None, part.lines[at : at + 12]
            key = opening_key(previous, line)
            if self.is_heading(key, previous, ahead):
                self.open, self.targets, line.skipped = [], key.targets if key else [], "heading"
                if is_errata_heading(line, previous) or re.fullmatch(_DATE, line.text):
                    self.date = _date(line.text) or self.date
            elif key := self.starting_key(key, previous, ahead):
                self.open = [line]
                self.groups.append(
                    (Entry(line.number, key.targets or self.targets, key.serial, self.date), key, self.open)
                )
            elif self.open:
                self.open.append(line)
            else:
                line.skipped = "text that is in no erratum or answer"

    def is_heading(self, key: Key | None, previous: Line | None, ahead: list[Line]) -> bool:
        line = ahead[0]
        next_key = opening_key(line, ahead[1]) if len(ahead) > 1 else None
        if "?" in line.text or ANSWER.match(line.text) or (key and key.is_question):
            return False
        if key and key.targets:
            is_bare = not key.rest or (is_title(key.rest) and not key.is_edit)
            return is_bare and next_key is not None and (next_key.is_question or bool(line.heading))
        looks_so = is_heading(line, previous) or is_errata_heading(line, previous) or re.fullmatch(_DATE, line.text)
        stands_so = line.heading or next_key or not self.open or len(ahead) == 1 or ahead[1].after_gap
        return bool(looks_so and stands_so) and not (self.awaits_text() and not line.heading)

    def awaits_text(self) -> bool:
        """As after `Change to read:`."""
        return bool(self.open) and (
            self.open[-1].text.endswith(":") or (len(self.open) == 1 and not self.groups[-1][1].rest)
        )

    def starting_key(self, key: Key | None, previous: Line | None, ahead: list[Line]) -> Key | None:
        line = ahead[0]
        if self.awaits_text():  # the new wording may well start with its rule's number
            return key if key and (key.is_edit or LABEL.match(key.rest) or key.is_question) else None
        if key:
            return key if key.targets or key.is_question or self.groups or is_answered(ahead) else None
        is_between = not self.open or line.after_gap or any(ANSWER.search(each.text) for each in self.open[-30:])
        is_fresh = is_between and not runs_on(previous, line) and not ANSWER.match(line.text)
        asks = "?" in line.text or (len(ahead) > 1 and runs_on(line, ahead[1]))
        return Key([], line.text, is_question=True) if is_fresh and asks and is_answered(ahead) else None


def _filled(entry: Entry, key: Key, texts: list[str]) -> Entry:
    entry.says = texts
    for at, text in enumerate(texts):
        answer = ANSWER.search(text)
        asks = [*texts[:at], text[: answer.start()].strip()] if answer else []
        if answer and (key.is_question or any("?" in each for each in asks) or (any(asks) and not key.is_edit)):
            entry.asks, entry.says = (
                list(filter(None, asks)),
                list(filter(None, [text[answer.end() :], *texts[at + 1 :]])),
            )
            break
    else:
        entry.asks, entry.says = (texts[:1], texts[1:]) if key.is_question else ([], texts)
    label = LABEL.match(key.rest)
    entry.effect = "fills" if entry.asks else "confirms" if label and "clarif" in label[0].lower() else "changes"
    dates = re.findall(rf"[(\[]({_DATE})[)\]]", " ".join(entry.says))
    entry.date = (_date(dates[-1]) if dates else None) or entry.date
    entry.targets = entry.targets or re.findall(rf"(?<=[(\[])({ID})(?=[)\]])", " ".join(entry.asks))
    return entry


def _date(text: str) -> str | None:
    """As exact as the text is."""
    found = re.search(rf"{_YEAR}(?:-[0-9]{{2}}){{0,2}}\b", text)
    if not found:
        return None
    named = re.search(
        rf"(?:\b([0-9]{{1,2}}) )?\b({'|'.join(_MONTHS)})[a-z]*\.? (?:([0-9]{{1,2}}),? )?{_YEAR}", text.lower()
    )
    date = found[0]
    if named:
        day = named[1] or named[3]
        date = f"{date[:4]}-{_MONTHS.index(named[2]) + 1:02}" + (f"-{int(day):02}" if day else "")
    return date if is_date(date) else date[:4]
