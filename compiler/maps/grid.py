"""Where a printed hex name lies, and which places touch.

Hexes stand in straight lines. A spot is a line's number, and the distance along it in half hexes.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

Spot = tuple[int, int]

_LETTERED = re.compile(r"(([A-Z])\2{0,3})[ -]?([0-9]{1,4})")
_NUMBERED = re.compile(r"([0-9]{1,2})([0-9]{2})")  # a spreadsheet drops the leading zero
_STEPS = ((0, 2), (1, 1), (1, -1), (0, -2), (-1, -1), (-1, 1))
_LETTERS = 26


class Sheet(NamedTuple):
    name: str
    first: int | None = None  # the numbers at its two ends, in the order in which they are drawn
    last: int | None = None
    origin: Spot = (0, 0)

    @property
    def direction(self) -> int:
        return -1 if self.first is not None and self.last is not None and self.last < self.first else 1

    def holds(self, number: int) -> bool:
        return (
            self.first is None
            or self.last is None
            or min(self.first, self.last) <= number <= max(self.first, self.last)
        )


class Grid(NamedTuple):
    names: str = "lettered"  # C5, or "numbered": 0305
    lines: str = "rows"  # or "columns"
    pattern: str = "slanted"  # each line shifts further, or "staggered": every other line shifts back
    shift: str = "forward"  # the second line against the first: right or down, or else "back"
    sheets: tuple[Sheet, ...] = (Sheet(""),)

    def parse(self, text: str) -> tuple[int, int, list[Sheet]] | None:
        """The line and the number, and the sheets that could be meant. None if this is no hex's number."""
        text = text.upper()
        sheets = list(self.sheets)
        for sheet in self.sheets:
            if sheet.name and (named := re.fullmatch(rf"(.+?) ?[ (]{re.escape(sheet.name.upper())}( MAP)?\)?", text)):
                text, sheets = named[1], [sheet]
                break
        if self.names == "numbered":
            match = _NUMBERED.fullmatch(text)
            line, number = map(int, match.groups()) if match else (0, 0)
        elif match := _LETTERED.fullmatch(text):
            line, number = (len(match[1]) - 1) * _LETTERS + ord(match[2]) - ord("A"), int(match[3])
        return (line, number, [sheet for sheet in sheets if sheet.holds(number)]) if match else None

    def name(self, line: int, number: int, sheet: Sheet) -> str:
        """The sheet is named only where two have that number."""
        letters = chr(ord("A") + line % _LETTERS) * (line // _LETTERS + 1)
        printed = f"{line:02}{number:02}" if self.names == "numbered" else f"{letters}{number}"
        return printed if sum(each.holds(number) for each in self.sheets) < 2 else f"{printed} {sheet.name}"

    def spot(self, line: int, number: int, sheet: Sheet) -> Spot:
        return sheet.origin[0] + line, sheet.origin[1] + 2 * number * sheet.direction + self._offset(line)

    def names_at(self, spot: Spot) -> Iterator[str]:
        for sheet in self.sheets:
            line = spot[0] - sheet.origin[0]
            number, rest = divmod((spot[1] - sheet.origin[1] - self._offset(line)) * sheet.direction, 2)
            if line >= 0 and number >= 0 and not rest and sheet.holds(number):
                yield self.name(line, number, sheet)

    def _offset(self, line: int) -> int:
        return (line if self.pattern == "slanted" else line % 2) * (1 if self.shift == "forward" else -1)


def around(spot: Spot) -> list[Spot]:
    return [(spot[0] + lines, spot[1] + along) for lines, along in _STEPS]


def within(spot: Spot, radius: int) -> Iterator[Spot]:
    for lines in range(-radius, radius + 1):
        reach = 2 * radius - abs(lines)
        yield from ((spot[0] + lines, spot[1] + along) for along in range(-reach, reach + 1, 2))


def steps_between(one: Spot, other: Spot) -> int:
    lines, along = abs(one[0] - other[0]), abs(one[1] - other[1])
    return lines + max(0, (along - lines) // 2)
