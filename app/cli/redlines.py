"""A redline on a terminal."""

import sys

from ...compiler.redline import Span, redline_lines
from .terminal import has_colour, say, say_wrapped

_MARKS = {"same": ("{}", ""), "removed": ("[-{}-]", "red struck"), "added": ("{{+{}+}}", "green")}
_CONTEXT = 2


def print_redline(redline: list[Span]) -> None:
    """Long unchanged stretches are left out. Without colour, changes are marked as `git diff --word-diff` does."""
    lines = redline_lines(redline)
    changed = [index for index, line in enumerate(lines) if any(span["change"] != "same" for span in line)]
    kept = [index < _CONTEXT or any(abs(index - other) < _CONTEXT for other in changed) for index in range(len(lines))]
    colour = has_colour(sys.stdout)
    for index, line in enumerate(lines):
        if kept[index]:
            marked = [(span["text"], *_MARKS[span["change"]]) for span in line]
            say_wrapped(
                [(text if colour else mark.format(text), style) for text, mark, style in marked], "    ", "        "
            )
        elif kept[index - 1]:
            say(("    …", "dim"))
