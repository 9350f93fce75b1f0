"""Tells the lines that start a rule or a chapter from those that only happen to start with a number."""

import re
from collections import Counter
from itertools import pairwise

from .lines import Line, dangles, is_title, runs_on
from .numbers import Numbered, chapter_of, counted, follows, numbered

Starts = dict[Line, Numbered]

_JOINING = re.compile(r"[,;)&]|(and|or|to|through|for|above|below|times|applies|apply)\b")


def rule_starts(lines: list[Line]) -> Starts:
    found = {line: each for line in lines if not line.is_literal and (each := numbered(line.text))}
    before = {line: previous for previous, line in pairwise(lines)}
    plain = {line for line, each in found.items() if _starts_sentence(each) and not runs_on(before.get(line), line)}
    claims, ids = Counter(found[line].id for line in plain), {each.id for each in found.values()}
    starts: Starts = {}
    taken: set[str] = set()
    last = None
    for line, each in found.items():
        is_free = each.id not in taken and claims[each.id] == (line in plain)
        is_due = is_free and follows(each.id, last)
        if _is_start(line, each, before.get(line), is_free, is_due) and not _is_designation(line, each.id, ids):
            starts[line], last = each, each.id
            taken.add(each.id)
    return starts or _whole_numbers(lines)


def _starts_sentence(found: Numbered) -> bool:
    return not found.rest[:1].islower() and not _JOINING.match(found.rest)


def _is_start(line: Line, found: Numbered, previous: Line | None, is_free: bool, is_due: bool) -> bool:
    """`is_free`: no other line has a better claim to the number. `is_due`: it also comes next."""
    is_wrapped = runs_on(previous, line)
    if line.heading or (line.bold and not is_wrapped):
        return True
    if _splits_brackets(found, previous):
        return False
    if found.rest and not re.search(r"[^\W\d_]", found.rest):  # a row of figures
        return False
    if not _starts_sentence(found):
        return is_due and not is_wrapped and not _JOINING.match(found.rest)
    if previous and is_wrapped and dangles(previous.text):
        return is_due and bool(found.rest) and (not found.closing or previous.text.endswith((",", "; and", "; or")))
    if is_wrapped or found.opening == "(":
        return is_due or (is_free and bool(found.rest) and not found.closing)
    return bool(found.rest) or is_free


def _splits_brackets(found: Numbered, previous: Line | None) -> bool:
    """A reference in brackets that goes on from the line before, or into the rest of this one."""
    if found.opening == "(":
        return not found.closing.startswith(")")
    is_open = previous is not None and previous.text.rfind("(") > previous.text.rfind(")")
    return found.closing == ")." or (found.closing.startswith(")") and is_open)


def _is_designation(line: Line, id: str, ids: set[str]) -> bool:
    """Such as B-17, unless its neighbours B-16 or B-18 start lines too."""
    match = re.fullmatch(r"([A-Z])-([0-9]+)[A-Za-z]?", id)
    if not match or line.heading or line.bold:
        return False
    return int(match[2]) > 1 and f"{match[1]}-{int(match[2]) - 1}" not in ids


def _whole_numbers(lines: list[Line]) -> Starts:
    """A book may just count its rules. Lists that start again at 1 are inside them, or else are all that there is."""
    items = {line: each for line in lines if (each := counted(line.text)) and each.id.isdigit() and each.rest}
    marked = {line: each for line, each in items.items() if line.heading or line.bold or each.opening}
    items = marked or {line: each for line, each in items.items() if each.closing}
    margin = min((line.indent for line in items), default=0)
    starts: Starts = {}
    last, in_list, has_resumed = 0, 0, False
    for line, each in items.items():
        number = int(each.id)
        if line.indent > margin:
            continue
        if starts and number in (1, in_list and in_list + 1):
            in_list = number
        elif not starts or last < number <= last + 2:
            has_resumed |= bool(in_list)
            starts[line], last, in_list = each, number, 0
    return starts if marked or (len(starts) > 1 and (has_resumed or not in_list)) else {}


def chapter_starts(lines: list[Line], rules: Starts) -> Starts:
    """Each stands between two rules, with a number that lies between theirs."""
    chapters: Starts = {}
    stretch: list[Line] = []
    current = None
    for line in [*lines, None] if any(not each.id.isdigit() for each in rules.values()) else []:
        if line and line not in rules:
            stretch.append(line)
            continue
        coming = chapter_of(rules[line].id) if line else None
        if coming != current:
            chapters |= _chapters_in(stretch, current, coming, bool(chapters) or current is None)
        current, stretch = coming, []
    return chapters


def _chapters_in(lines: list[Line], current: str | None, coming: str | None, has_headings: bool) -> Starts:
    items = [(line, each) for line in lines if not line.is_literal and (each := counted(line.text))]
    nearest = {each.id: line for line, each in items}
    chapters: Starts = {}
    in_list = 0
    for line, each in items:
        is_marked = bool(line.heading or each.opening or line.bold == line.text)
        looks_so = (is_title(each.rest) or (is_marked and len(each.rest.split()) < 3)) and not line.is_bullet
        number = int(each.id) if each.id.isdigit() else 0
        is_item = not is_marked and in_list > 0 and number == in_list + 1
        if each.id == coming:
            is_chapter = nearest[each.id] is line and (not is_item or has_headings or line.after_gap)
        else:
            is_chapter = not is_item and _lies_between(number, current, coming, is_marked)
        if is_chapter and (looks_so or line.heading):
            chapters[line], current, in_list = each, each.id, 0
        else:
            in_list = number if is_item or number == 1 else in_list
    return chapters


def _lies_between(number: int, current: str | None, coming: str | None, is_marked: bool) -> bool:
    low = int(current) if current and current.isdigit() else 0
    if coming and coming.isdigit():
        return low < number < int(coming)
    return number > low if is_marked else number == low + 1 and (low > 0 or current is None)
