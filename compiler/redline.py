"""The words that differ between two texts."""

import re
from difflib import SequenceMatcher
from typing import Literal, TypedDict

_TOKEN = re.compile(r"[^\S\n]+|\s|\w+(?:[.'’]\w+)*|\S")


class Span(TypedDict):
    change: Literal["same", "removed", "added"]
    text: str


def redline(before: str, after: str) -> list[Span]:
    """Lines are paired first, so that the words of unrelated lines are never matched."""
    old, new = before.splitlines(keepends=True), after.splitlines(keepends=True)
    spans: list[Span] = []
    for tag, *ends in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        removed, added = "".join(old[ends[0] : ends[1]]), "".join(new[ends[2] : ends[3]])
        for span in [Span(change="same", text=added)] if tag == "equal" else _words(removed, added):
            if spans and spans[-1]["change"] == span["change"]:
                spans[-1]["text"] += span["text"]
            elif span["text"]:
                spans.append(span)
    return spans


def redline_lines(spans: list[Span]) -> list[list[Span]]:
    lines: list[list[Span]] = [[]]
    for span in spans:
        for index, text in enumerate(span["text"].split("\n")):
            lines += [[]] if index else []
            lines[-1] += [Span(change=span["change"], text=text)] if text else []
    return [line for line in lines if line]


def _words(before: str, after: str) -> list[Span]:
    old, new = _TOKEN.findall(before), _TOKEN.findall(after)
    spans: list[Span] = []
    removed = added = ""
    matcher = SequenceMatcher(" ".__eq__, old, new, autojunk=len(new) > 2000)
    for tag, *ends in [*matcher.get_opcodes(), ("end", 0, 0, 0, 0)]:
        gone, come = "".join(old[ends[0] : ends[1]]), "".join(new[ends[2] : ends[3]])
        between_changes = (removed or added) and come == " " and (ends[1], ends[3]) != (len(old), len(new))
        if tag == "end" or (tag == "equal" and not between_changes):
            spans += [Span(change="removed", text=removed), Span(change="added", text=added)]
            spans.append(Span(change="same", text=come))
            removed = added = ""
        else:
            removed, added = removed + gone, added + come
    return spans
