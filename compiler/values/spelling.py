"""The short spellings of kinds: `written "{factors} {arm}"`."""

import re
from functools import cache, lru_cache
from unicodedata import normalize

from ..book import Kind, Kinds
from ..identity import by_identity
from ..types import Type

_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-"))
_GAP = "[ _-]+"
_NO_LETTER_BEFORE, _NO_LETTER_AFTER = r"(?<![^\W\d])", r"(?![^\W\d])"
_FIELD = re.compile(r"\{(\w+)\}")


def tidy(text: str) -> str:
    return " ".join(normalize("NFC", text).translate(_DASHES).split())


@lru_cache(maxsize=20_000)
def fold(word: str) -> str:
    """Equal for words that differ only in case, or in spaces, hyphens and underscores between their parts."""
    if word.isascii() and word.isidentifier() and "__" not in word:
        return word.lower()
    return re.sub(r"(?<=\w)[ _-]+(?=\w)", "_", tidy(word).lower())


@lru_cache(maxsize=2_000)
def own_key(kind_name: str) -> str:
    """The key under which a record's spelling can be given beside its other fields: `unit` for Unit."""
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", kind_name).lower()


@cache
def fields_in(spelling: str) -> tuple[str, ...]:
    return tuple(_FIELD.findall(spelling))


def spell(spelling: str, fields: dict[str, str]) -> str:
    parts = list(_parts(spelling))
    parts[1::2] = map(fields.__getitem__, parts[1::2])
    return "".join(parts)


@cache
def _parts(spelling: str) -> tuple[str, ...]:
    return tuple(_FIELD.split(spelling))


@by_identity
def enum_words(kind: Kind) -> dict[str, int]:
    """Every way to write each value. A spelling wins over another value's name."""
    names = {fold(value["name"]): index for index, value in enumerate(kind["values"])}
    return names | {fold(word): index for index, value in enumerate(kind["values"]) for word in value["spellings"]}


def enum_word(kind: Kind, index: int) -> str:
    value = kind["values"][index]
    return value["spellings"][0] if value["spellings"] else value["name"].lower()


def usual_words(kind: Kind) -> list[str]:
    """Of an enum's values, as answers write them."""
    return [enum_word(kind, index) for index in range(len(kind["values"]))]


def split(text: str, kind: Kind, kinds: Kinds) -> dict[str, str] | None:
    """The text of each field, by the first spelling that fits. Failing that, by the first whose shape fits, so
    that the caller can say which field is wrong."""
    if len(text) > 200:
        return None
    types = {field["name"]: field["type"] for field in kind["fields"]}
    for exact in (True, False):
        for spelling in kind["spellings"]:
            names = fields_in(spelling)
            patterns = tuple(_pattern(types[name], kinds, exact) for name in names)
            if match := _compiled(spelling, patterns).fullmatch(tidy(text)):
                return dict(zip(names, match.groups(), strict=True))
    return None


def spelling_pattern(spelling: str, kind: Kind, kinds: Kinds) -> str:
    """A regular expression for the spelling as answers write it."""
    types = {field["name"]: field["type"] for field in kind["fields"]}
    parts = _FIELD.split(spelling)
    patterns = [
        f"(?:{_pattern(types[part], kinds, True)})" if index % 2 else _escaped(part) for index, part in enumerate(parts)
    ]
    return "".join(patterns)


def _escaped(text: str) -> str:
    """Only what needs it, since JavaScript refuses needless escapes."""
    return re.sub(r"[\\^$.*+?()\[\]{}|]", r"\\\g<0>", text)


@cache
def _compiled(spelling: str, patterns: tuple[str, ...]) -> re.Pattern[str]:
    literals = list(map(_literal, _FIELD.split(spelling)[::2]))
    groups = [*(f"({pattern})" for pattern in patterns), ""]
    return re.compile("".join(map("".join, zip(literals, groups, strict=True))), re.IGNORECASE)


def _literal(text: str) -> str:
    """Spaces are optional, but a word that stands apart is not found inside another, as `to` is in Tokyo."""
    if not text.strip():
        return " +" if text else ""
    before = _NO_LETTER_BEFORE if re.match(r" +[^\W\d]", text) else ""
    after = _NO_LETTER_AFTER if re.search(r"[^\W\d] +$", text) else ""
    return f" *{before}{' *'.join(map(re.escape, text.split()))}{after} *"


def _pattern(type: Type, kinds: Kinds, exact: bool) -> str:
    match type:
        case ("bounded" | "optional", inner, *_):
            return _pattern(inner, kinds, exact)
        case ("int",):
            return "[-+]?[0-9]+"
        case ("number",):
            return "[-+]?[0-9]+(?:[./][0-9]+)?"
        case ("enum", name) if exact:
            return _enum_pattern(kinds[name])
    return ".+?"


@by_identity
def _enum_pattern(kind: Kind) -> str:
    spelt = (word for value in kind["values"] for word in value["spellings"])
    words = sorted(dict.fromkeys([*enum_words(kind), *spelt]), key=len, reverse=True)
    return "|".join(_GAP.join(map(_escaped, word.split("_"))) for word in words)
