"""What is wrong, and where. Every stage reports through these records."""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

Severity = Literal["error", "warning", "note"]


class Place(NamedTuple):
    file: str
    line: int = 0
    column: int = 0

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple.__new__, (Place, tuple(self))  # a cached tree has thousands, and this way loads them in C

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}" if self.line else self.file


class Diagnostic(NamedTuple):
    name: str  # stable: programs may match on it
    message: str
    place: Place | None = None
    severity: Severity = "error"
    rule: str | None = None
    layer: str | None = None
    path: str | None = None  # within a situation, such as battle.attackers[0]
    suggestion: str | None = None
    excerpt: str | None = None
    related: tuple[Place, ...] = ()
    witness: Any = None  # a question and a situation that show it

    @property
    def text(self) -> str:
        """The message with its path and suggestion."""
        path = f"{self.path}: " if self.path else ""
        suggestion = f" Did you mean `{self.suggestion}`?" if self.suggestion else ""
        return f"{path}{self.message}{suggestion}"

    def to_json(self) -> dict[str, Any]:
        place = {key: value for key, value in self.place._asdict().items() if value} if self.place else {}
        details = {key: getattr(self, key) for key in ("rule", "layer", "path", "suggestion", "excerpt", "witness")}
        details["related"] = [other._asdict() for other in self.related]
        head = {"name": self.name, "severity": self.severity, "message": self.text}
        return head | place | {key: value for key, value in details.items() if value}

    def __str__(self) -> str:
        return f"{self.place}: {self.text}" if self.place else self.text


class RulewrightError(Exception):
    """A book or an input cannot be used. `diagnostics` holds every reason found."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


def nearest(word: str, valid: Iterable[str]) -> str | None:
    """The valid word that a misspelt one most likely means."""
    from difflib import get_close_matches  # only a failing run pays for the import

    by_folded = {candidate.lower(): candidate for candidate in valid}
    matches = get_close_matches(word[:100].lower(), sorted(by_folded), n=1, cutoff=0.6)
    return by_folded[matches[0]] if matches else None


def listing(words: Iterable[str], conjunction: str = "or", most: int = 12) -> str:
    """`a`, `b` or `c`."""
    quoted = [f"`{word}`" for word in words]
    if len(quoted) > most:
        quoted[most - 1 :] = [f"{len(quoted) - most + 1} more"]
    return f" {conjunction} ".join(filter(None, [", ".join(quoted[:-1]), *quoted[-1:]]))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def excerpt(text: str, line: int) -> str | None:
    lines = text.split("\n")
    return lines[line - 1].rstrip()[:300] if 0 < line <= len(lines) else None
