"""Printing. A book's or a user's text is only ever shown: its control characters never reach the terminal."""

import os
import re
import sys
from collections.abc import Iterable, Sequence
from typing import Any, TextIO

from ...grammar.diagnostics import Diagnostic, Place
from ..spans import Span as Span

_UNSAFE = [*range(0x0A), *range(0x0B, 0x20), *range(0x7F, 0xA0), *range(0x202A, 0x202F), *range(0x2066, 0x206A)]
_CONTROLS = {code: repr(chr(code))[1:-1] for code in _UNSAFE}
_STYLES = {"bold": 1, "dim": 2, "struck": 9, "red": 31, "green": 32, "yellow": 33, "cyan": 36}
_SEVERITIES = {"error": "red", "warning": "yellow", "note": "dim"}
_PLAIN = str.maketrans(
    {"├": "|", "└": "`", "│": "|", "─": "-", "█": "#", "▌": ":", "×": "x", "÷": "/", "−": "-", "→": "->", "·": "-"}
)


def has_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def width() -> int:
    try:
        return max(min(os.get_terminal_size(sys.stdout.fileno()).columns or 100, 120), 40)
    except (OSError, ValueError):
        return 100


def say(*spans: Span, stream: TextIO | None = None, end: str = "\n") -> None:
    stream = stream or sys.stdout
    colour, parts = has_colour(stream), []
    for span in spans:
        text, styles = (span, "") if isinstance(span, str) else span
        text = text if text.isprintable() else text.translate(_CONTROLS)
        codes = ";".join(str(_STYLES[style]) for style in styles.split())
        parts.append(f"\x1b[{codes}m{text}\x1b[0m" if colour and codes and text else text)
    line = "".join(parts)
    print(line if "utf" in (stream.encoding or "utf").lower() else line.translate(_PLAIN), file=stream, end=end)


def say_wrapped(spans: Sequence[Span], first: str = "", rest: str | None = None) -> None:
    """Breaks between words. `first` starts the first line and `rest` the others."""
    rest, most = " " * len(first) if rest is None else rest, width()
    line: list[Span] = [(first, "dim")]
    used, fresh = len(first), True
    for text, styles in ((span, "") if isinstance(span, str) else span for span in spans):
        for word in re.findall(r" *[^ ]+| +", text):
            if used + len(word) > most and not fresh and word.startswith(" "):
                say(*line)
                line, used, word = [(rest, "dim")], len(rest), word.lstrip()
            line.append((word, styles))
            used, fresh = used + len(word), False
    say(*line)


def print_json(data: Any, compact: bool = False) -> None:
    import json

    print(json.dumps(data, indent=None if compact else 2))


def short_path(path: str) -> str:
    try:
        relative = os.path.relpath(path)
    except ValueError:  # on another drive
        return path
    return path if relative.startswith("..") else relative


def short_place(place: Place) -> str:
    return str(place._replace(file=short_path(place.file)))


def print_diagnostics(diagnostics: Iterable[Diagnostic], stream: TextIO | None = None) -> None:
    stream = stream or sys.stderr
    for each in diagnostics:
        place = f"{short_place(each.place)}: " if each.place else ""
        say(
            (place, "bold"),
            (each.severity, f"bold {_SEVERITIES[each.severity]}"),
            f": {each.text} ",
            (f"[{each.name}]", "dim"),
            stream=stream,
        )
        if each.excerpt and each.place:
            margin = f"{each.place.line:>5}"
            say((f"{margin} | ", "dim"), each.excerpt, stream=stream)
            if 0 < each.place.column <= len(each.excerpt) + 1:
                say(
                    (f"{' ' * len(margin)} | ", "dim"),
                    (f"{'^':>{each.place.column}}", _SEVERITIES[each.severity]),
                    stream=stream,
                )
        where = [f"in rule {each.rule}"] * bool(each.rule) + [f"in layer {each.layer}"] * bool(each.layer)
        where += [f"see also {short_place(other)}" for other in each.related]
        if where and each.severity != "note":
            say((f"      = {'; '.join(where)}", "dim"), stream=stream)
