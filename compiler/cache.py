"""Results kept in the user's cache folder, under a digest of all that went into them.

The cache is only ever a shortcut: an entry that is damaged, untrusted or cannot be written counts as a miss.
"""

import marshal
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from types import ModuleType
from typing import TypeVar

from ..grammar.sealed import blake2b, read_sealed, write_sealed
from .confinement import lies_in_a_book

_Kept = TypeVar("_Kept")

_DIGEST_BYTES = 20
_MOST_ENTRIES = 3000


def folder() -> str | None:
    """$RULEWRIGHT_CACHE, or the platform's usual place. None if that variable is `off`."""
    if chosen := os.environ.get("RULEWRIGHT_CACHE"):
        return None if chosen == "off" else _unless_in_a_book(os.path.abspath(chosen))
    bases = (os.environ.get("XDG_CACHE_HOME"), os.environ.get("LOCALAPPDATA"), os.path.expanduser("~/.cache"))
    return next((os.path.join(base, "rulewright") for base in bases if base and os.path.isabs(base)), None)


@cache
def _unless_in_a_book(path: str) -> str | None:
    """Its entries could have come with the book."""
    return None if lies_in_a_book(path) or lies_in_a_book(os.path.realpath(path)) else path


def digest(*parts: str | bytes, packages: tuple[str, ...] = ("grammar", "compiler", "interpreter")) -> str:
    """Covers the parts, this Python, and those packages of this engine."""
    hasher = blake2b(_engine(packages), digest_size=_DIGEST_BYTES)
    for part in parts:
        content = part.encode("utf-8", "surrogatepass") if isinstance(part, str) else part
        hasher.update(b"%d:" % len(content))
        hasher.update(content)
    return hasher.hexdigest()


def parser_tables() -> str | None:
    base = folder()
    return base and os.path.join(base, "lalr-" + digest(packages=("grammar",)))


def syntax_key(path: str, content: bytes) -> str:
    return digest("syntax and gists", path, content, packages=("grammar",))


def holds(key: str) -> bool:
    """Without reading the entry, which may yet be damaged."""
    return bool((base := folder()) and os.path.exists(os.path.join(base, key)))


def fetch(key: str) -> bytes | None:
    return read_sealed(os.path.join(base, key)) if (base := folder()) else None


def store(key: str, content: bytes) -> None:
    if base := folder():
        write_sealed(os.path.join(base, key), content)
        if key.startswith("0"):  # now and then
            with suppress(OSError):
                _evict(base)


def kept(key: str, make: Callable[[], _Kept], form: ModuleType = marshal) -> _Kept:
    """From the cache, or else made and stored. `form` is marshal or pickle."""
    if content := fetch(key):
        found: _Kept = form.loads(content)
        return found
    made = make()
    store(key, form.dumps(made))
    return made


def _evict(base: str) -> None:
    ours = [each for each in os.scandir(base) if len(each.name) == 2 * _DIGEST_BYTES and each.name.isalnum()]
    if len(ours) > _MOST_ENTRIES:
        for entry in sorted(ours, key=lambda each: each.stat().st_mtime)[: -_MOST_ENTRIES // 2]:
            os.remove(entry.path)


@cache
def _engine(packages: tuple[str, ...]) -> bytes:
    root = os.path.dirname(os.path.dirname(__file__))
    stamps = [sys.version]
    folders = [os.path.join(root, package) for package in packages]
    for each in folders:
        for entry in sorted(os.scandir(each), key=lambda entry: entry.name):
            if not entry.is_dir():
                stamps.append(f"{entry.name} {entry.stat().st_size} {entry.stat().st_mtime_ns}")
            elif entry.name not in ("__pycache__", "publish"):
                folders.append(entry.path)
    return "\n".join(stamps).encode()
