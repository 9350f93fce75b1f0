"""What was typed into a cell that a spreadsheet then turned into a date or a time."""

import re
from datetime import date, timedelta

# How each month's name starts in English, German, French, Spanish, Italian, Portuguese and Dutch.
_MONTHS = (
    "jan|jän|ene|gen",
    "feb|f[eé]v",
    "m[aä]r|mrz|mrt",
    "apr|avr|abr",
    "ma[yig]|mei",
    "jun|juin|giu",
    "jul|juil|lug",
    "aug|ao[uû]|ago",
    "se[pt]",
    "o[cktu]t",
    "nov",
    "d[eé][cz]|dic",
)
_NAME, _GAP, _YEAR = r"([^\W\d_]{3,10})\.?", r"[-/., ]{0,2}", r"(?:[-/., ]{1,2}(\d{4}|\d\d))?"
_MIDNIGHT = re.compile(r"(?<=\d)[ t](?:0?0:00(?::00(?:\.0+)?)?z?|12:00(?::00)? ?am)$")
_DAY_ZERO = date(1899, 12, 30)
_SERIALS = range(36_526, 55_000)  # the years 2000 to 2050

Parts = tuple[int, ...]


def is_serial(text: str) -> bool:
    return bool(re.fullmatch(r"[0-9]{5}", text)) and int(text) in _SERIALS


def typed_as(text: str, day_first: bool) -> list[list[str]]:
    """Groups of spellings, the likeliest group first. Empty if the text is no date or time."""
    text = _MIDNIGHT.sub("", text.lower())
    if time := re.fullmatch(r"(\d{1,3}):(\d\d)(?::00)?(?: ?([ap])m)?", text):
        hours = int(time[1]) % 12 + 12 * (time[3] == "p") if time[3] else int(time[1])
        return [[f"{hours}:{int(time[2])}"]]
    return [[mark.join(map(str, parts)) for mark in "-/"] for parts in _parts(text, day_first)]


def _parts(text: str, day_first: bool) -> list[Parts]:
    if is_serial(text):
        text = str(_DAY_ZERO + timedelta(int(text)))
    if iso := re.fullmatch(r"(\d{4})[-/](\d\d?)[-/](\d\d?)", text):
        return _of_date(int(iso[2]), int(iso[3]), iso[1], day_first)
    if shown := re.fullmatch(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)", text):
        first, second = int(shown[1]), int(shown[2])  # a spreadsheet shows them in the order in which it took them
        return _with_year([(first, second)], max(first, second), min(first, second), shown[3])
    if (named := re.fullmatch(rf"(\d\d?){_GAP}{_NAME}{_YEAR}", text)) and (month := _month(named[2])):
        return _of_date(month, int(named[1]), named[3], day_first)
    if (named := re.fullmatch(rf"{_NAME}{_GAP}(\d\d?){_YEAR}", text)) and (month := _month(named[1])):
        return (
            _of_date(month, int(named[2]), named[3], day_first) if 0 < int(named[2]) < 32 else [(month, int(named[2]))]
        )
    return []


def _of_date(month: int, day: int, year: str | None, day_first: bool) -> list[Parts]:
    usual = (day, month) if day_first else (month, day)
    return _with_year([usual, usual[::-1]] if day > 12 else [usual], month, day, year)


def _with_year(readings: list[Parts], month: int, day: int, year: str | None) -> list[Parts]:
    """`1/0` becomes the first of January 2000, and `11-20` may become that of November 2020."""
    if year is None:
        return readings
    short = int(year) % 100
    if day == 1 and short == 0:
        return [(month, 0)]
    return [*readings, *[(month, short)] * (day == 1), (*readings[0], short)]


def _month(name: str) -> int | None:
    return next((number for number, starts in enumerate(_MONTHS, 1) if re.match(starts, name)), None)
