"""A file's lines without their Markdown, and what the look of one suggests."""

import html
import re
from dataclasses import dataclass

from .numbers import ID, numbered

WRAPPED_WIDTH = 140  # a longer line is a whole paragraph

_TYPESET = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "\u2011": "-", "\u2010": "-"})
_INVISIBLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u00ad\u2028\u2029\ufffe\uffff]")
_MARGIN = re.compile(rf"(?:> ?)*\s*(#{{1,6}}\s+)?([-*+•·▪●]\s+|[0-9]+[.)]\s+(?=[*_\[]*{ID}[*_\].:]*(?:\s|$)))?")
_BOLD = re.compile(r"(\*\*|__)(?=\S)(.{1,300}?)\1")
_MARKUP = [
    (re.compile(r"</?(?:a|b|i|u|p|em|strong|span|br|sup|sub|div)\b[^<>]{0,200}>|\{#[\w.-]+\}|\s#+$"), ""),
    (re.compile(r"!?\[([^\[\]]{0,300})\]\((?:#|https?:|[\w./-]+\.\w)[^()]{0,300}\)"), r"\1"),
    (_BOLD, r"\2"),
    (re.compile(r"(?<![\w*\\])([*_`])(?=[^\s*])([^*`]{1,300}?)(?<=\S)\1(?![\w*])"), r"\2"),
    (re.compile(r"\\([-.*_#\[\]()~|])"), r"\1"),
]
_RULER = re.compile(r"[-=_*~ ]{3,}|[-|: ]*-{3}[-|: ]*")
_ENDED = re.compile(r"[.!?:;][\"'”’)\]]*(?: \([^()]{1,30}\))?$")
# Words that no sentence or title ends with.
_DANGLING = re.compile(
    r"(?:[,(§&]|\b(?:[Ss]ee|(?:see|in|to|of|by|per|under|and) (?i:rules?|sections?|cases?)|the|an?|in|of|to|by|and|or|"
    r"per|under|with|from|than|at|for|also|is|are|cf\.|e\.g\.|i\.e\.))$"
)


@dataclass(eq=False)
class Line:
    number: int
    text: str
    heading: int = 0  # its Markdown level
    is_bullet: bool = False
    bold: str = ""  # the words in bold that it starts with
    indent: int = 0
    after_gap: bool = False
    is_literal: bool = False  # a table's row, or in a fenced block
    is_link: bool = False  # to a place in the same file
    starts_page: bool = False
    is_spaced: bool = False  # its last word stands apart, as a page number does
    skipped: str | None = None  # why no rule holds it


def lines_of(text: str) -> list[Line]:
    """Those that are not blank."""
    lines: list[Line] = []
    gap = page = fenced = False
    text, hidden = _without_hidden(re.sub(r"\x1b\[[0-9;]*m", "", text))
    for number, raw in enumerate(text.split("\n"), 1):
        page |= "\f" in raw
        if not raw.strip() and number not in hidden:
            gap = True
            continue
        is_fence = raw.lstrip().startswith(("```", "~~~"))
        fenced ^= is_fence
        line = Line(number, _plain(raw), is_literal=True) if fenced else _line(number, raw)
        line.after_gap, line.starts_page = gap, page
        if is_fence or not line.text or _RULER.fullmatch(raw.strip()):
            line.skipped, line.text = "markup", hidden.get(number) or _plain(raw)
            if lines and not gap and re.fullmatch("=+|-+", raw.strip()) and is_title(lines[-1].text):
                lines[-1].heading = 1 if "=" in raw else 2
        lines.append(line)
        gap, page = bool(line.skipped) and not line.text.startswith("|"), False
    return lines


def _without_hidden(text: str) -> tuple[str, dict[int, str]]:
    """Without front matter and comments. Also gives the lines that held nothing else."""
    hiding = r"\A---\n(?:[\w-]+:[^\n]*\n(?:[ -] [^\n]*\n)*)+---(?=\n)|<!--(?:(?!<!--).){0,5000}?-->"
    shown = re.sub(hiding, lambda match: "\n" * match[0].count("\n"), text, flags=re.DOTALL)
    pairs = enumerate(zip(text.split("\n"), shown.split("\n"), strict=True), 1)
    return shown, {number: _plain(old) for number, (old, new) in pairs if old.strip() and not new.strip()}


def _line(number: int, raw: str) -> Line:
    body = _MARKUP[0][0].sub("", raw.strip())
    margin = _MARGIN.match(body)
    assert margin
    body = text = re.sub(r"(\*\*|__)(\s*)\1", r"\2", body[margin.end() :])  # **3.1** **Title** is one run
    for pattern, replacement in _MARKUP:
        text = pattern.sub(replacement, text)
    bold = _BOLD.match(body)
    return Line(
        number,
        _plain(re.sub(r"&(?:#[0-9]{1,6}|\w+);", lambda entity: html.unescape(entity[0]), text)),
        heading=(margin[1] or "").count("#"),
        is_bullet=bool(margin[2]),
        bold=_plain(bold[2].strip("*_")) if bold else "",
        indent=len(raw) - len(raw.lstrip(" ")),
        is_literal=body.startswith("|"),
        is_link=bool(re.fullmatch(r"(?:[\w.]+ )?\[.*\]\(#.*\)", body)),
        is_spaced=raw.rstrip().rstrip("0123456789").endswith(("\t", "  ")),
    )


def _plain(text: str) -> str:
    text = re.sub("\u00ad\\s*$", "-", text).replace("\u00ad", "")
    return " ".join(_INVISIBLE.sub(" ", text.translate(_TYPESET)).split())


def is_title(text: str) -> bool:
    words = text.split()
    is_short = 0 < len(words) <= 12 and len(text) <= 90
    return is_short and not text[0].islower() and text[-1] not in ".,;:-" and not dangles(text)


def is_in_title_case(text: str) -> bool:
    long_words = re.findall(r"[^\W\d_]{4,}", text) or re.findall(r"[^\W\d_]+", text)
    return (
        is_title(text) and bool(long_words) and 3 * sum(word[0].isupper() for word in long_words) > 2 * len(long_words)
    )


def is_heading(line: Line, previous: Line | None) -> bool:
    """Of a line without a number."""
    if line.heading or line.is_bullet or line.is_literal:
        return bool(line.heading)
    looks_so = is_in_title_case(line.text) or (line.bold == line.text and is_title(line.text))
    is_item = line.text.startswith("(") or re.match(r"\w{1,2}[.)] ", line.text)
    return looks_so and not is_item and not is_ended(line.text) and not runs_on(previous, line)


def is_ended(text: str) -> bool:
    return bool(_ENDED.search(text[-40:]))


def dangles(text: str) -> bool:
    return bool(_DANGLING.search(text, max(len(text) - 20, 0)))


def runs_on(previous: Line | None, line: Line) -> bool:
    """Whether the line before stops in mid-sentence, so that this one may be the rest of it."""
    if previous is None or previous.heading or previous.is_literal or previous.bold == previous.text:
        return False
    if line.after_gap or line.heading or line.is_bullet or line.is_literal:
        return False
    words = found.rest if (found := numbered(previous.text)) else previous.text
    is_whole = len(words.split()) <= 4 or is_in_title_case(words) or len(words) > WRAPPED_WIDTH
    return dangles(words) or words.endswith("-") or not (is_ended(words) or is_whole)
