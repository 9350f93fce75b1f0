"""Breaks text into lines without a font at hand, by widths a little over Helvetica's."""

import re
from unicodedata import east_asian_width

_WIDTHS = {"ijl'’|": 0.24, " ft.,:;!/I[]": 0.29, "r()-": 0.34, "cksvxyzJ": 0.51, "w": 0.74, "mMW@%&—": 0.92}
_EMS = {letter: ems for letters, ems in _WIDTHS.items() for letter in letters}


def width_of(text: str, size: float) -> float:
    return size * sum(_EMS.get(letter) or _other(letter) for letter in text)


def _other(letter: str) -> float:
    return 1.0 if east_asian_width(letter) in "WF" else 0.72 if letter.isupper() else 0.57


def wrapped(text: str, size: float, width: float) -> list[str]:
    """A word that is wider than a line is cut."""
    lines = [""]
    for word in re.findall(r"\S+", text):
        if lines[-1] and width_of(f"{lines[-1]} {word}", size) <= width:
            lines[-1] += f" {word}"
            continue
        lines += [""] if lines[-1] else []
        for letter in word:
            lines += [""] if lines[-1] and width_of(lines[-1] + letter, size) > width else []
            lines[-1] += letter
    return lines
