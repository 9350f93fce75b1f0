"""Marks the lines that a book's layout adds: its contents list, and page headers and numbers."""

import re
from collections import defaultdict
from itertools import groupby, pairwise

from .lines import Line, is_in_title_case, is_title
from .numbers import Numbered, counted, numbered

CONTENTS, PAGE = "contents list", "page header or number"

_LEADER = re.compile(r"(?:\.\.\.|\. \. \.|…|___) ?(?:(?:p\.|page) ?)?(?:[0-9]{1,4}|[ivx]{1,5})$")
_PAGE = r"(?i:page|pg\.?|p\.) ?[0-9]{1,4}(?: ?(?:of|/) ?[0-9]{1,4})?"
_ALONE = re.compile(rf"[-–—\[( ]*(?:{_PAGE}|[0-9]{{1,3}}(?: of [0-9]{{1,3}})?)[-–—\]) ]*")
_BESIDE = re.compile(rf"(.*?)[-–—|,•· ]+{_PAGE}|{_PAGE}[-–—|•· ]+(.*)")
_CONTINUED = re.compile(r" ?\(?cont(?:inued|'d|’d|\.)\)?$", re.IGNORECASE)


def mark_furniture(lines: list[Line]) -> None:
    _mark_pages(_live(lines))
    _mark_contents(_live(lines))
    for before, line in pairwise(lines):
        if before.skipped == PAGE:  # a sentence goes on over a page break
            line.after_gap = False


def _live(lines: list[Line]) -> list[Line]:
    return [line for line in lines if not line.skipped and not line.is_literal]


def _mark_pages(lines: list[Line]) -> None:
    for line in lines:
        if len(line.text) <= 90 and _is_page_mark(line):
            line.skipped = PAGE
    edges = {line for line in lines if line.starts_page}
    edges |= {each for pair in pairwise(lines) if PAGE in (pair[0].skipped, pair[1].skipped) for each in pair}
    alike: dict[str, list[Line]] = defaultdict(list)
    for line in lines:
        is_plain = not (line.skipped or line.heading or line.is_bullet or numbered(line.text))
        if is_plain and (is_title(line.text) or "©" in line.text) and not re.match(r"\w{1,4}[.):] ", line.text):
            alike[re.sub(r"^[0-9]+ \W*|\W* [0-9]+$", "", line.text).lower()].append(line)
    for words, group in alike.items():
        is_running = group[0] is lines[0] or (" " in words and _recurs_by_page(group, lines[-1].number))
        for line in group if len(group) > 1 else []:
            if line is not lines[0] and (is_running or "©" in words or len(edges.intersection(group)) > 1):
                line.skipped = PAGE


def _recurs_by_page(group: list[Line], length: int) -> bool:
    gaps = [second.number - first.number for first, second in pairwise(group)]
    is_regular = len(gaps) > 1 and max(gaps) <= 2 * min(gaps) + 2 and 2 * sum(gaps) >= length
    return is_regular and is_in_title_case(group[0].text)


def _is_page_mark(line: Line) -> bool:
    if _ALONE.fullmatch(line.text):
        return not line.heading
    beside = _BESIDE.fullmatch(line.text)
    words = (beside[1] or beside[2] or "") if beside and not line.heading else ""
    return is_title(words) and not numbered(words) and not re.search(r"\b(on|[Ss]ee)$|: ", words)


def _mark_contents(lines: list[Line]) -> None:
    """An entry points to a page, or else stands among others that all come again."""
    entries = {line: found for line in lines if (found := numbered(line.text) or counted(line.text))}
    last: dict[str, list[Line]] = defaultdict(list)
    for line, found in entries.items():
        last[found.id] = [*last[found.id][-20:], line]

    def comes_again(line: Line) -> bool:
        found = entries.get(line)
        title = _title(found) if found and is_title(found.rest) else ""
        later = [each for each in last[found.id] if each.number > line.number] if found and title else []
        return any(entries[each].rest.lower().startswith(title) for each in later)

    for line in lines:
        has_page = line.is_spaced and line.text[-1].isdigit() and comes_again(line)
        is_label = re.fullmatch(r"(table of )?contents:?", line.text, re.IGNORECASE)
        if (_LEADER.search(line.text) and len(line.text) < 200) or line.is_link or has_page or is_label:
            line.skipped = CONTENTS
    has_begun = False
    for is_repeated, group in groupby(lines, lambda line: line.skipped == CONTENTS or comes_again(line)):
        run = list(group)
        is_listing = is_repeated and len(run) > 1 and (not has_begun or all(numbered(line.text) for line in run))
        for line in run if is_listing else []:
            line.skipped = CONTENTS
        has_begun |= any(numbered(line.text) and not line.skipped for line in run)
    _mark_running_heads(entries)


def _title(found: Numbered) -> str:
    return re.sub(r"[ .]+[0-9]{1,4}$", "", found.rest).lower()


def _mark_running_heads(entries: dict[Line, Numbered]) -> None:
    """A rule's heading, printed again at the top of its later pages."""
    seen: set[tuple[str, str]] = set()
    for line, found in entries.items():
        key = found.id, _CONTINUED.sub("", found.rest).lower()
        if not line.skipped and is_title(found.rest):
            if (key in seen and numbered(line.text)) or _CONTINUED.search(found.rest):
                line.skipped = PAGE
            seen.add(key)
