"""Results kept in the user's cache folder, under a digest of all that went into them.

The cache is only ever a shortcut: an entry that is damaged or cannot be written counts as a miss.
"""

import marshal
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import blake2b
from types import ModuleType
from typing import TypeVar

from ..grammar.diagnostics import RulewrightError
from ..grammar.files import write_atomically

_Kept = TypeVar("_Kept")

_DIGEST_BYTES = 20
_MOST_ENTRIES = 3000


def folder() -> str | None:
    """$RULEWRIGHT_CACHE, or the platform's usual place. None if that variable is `off`."""
    if chosen := os.environ.get("RULEWRIGHT_CACHE"):
        return None if chosen == "off" else chosen
    base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or os.path.expanduser("~/.cache")
    return os.path.join(base, "rulewright")


def digest(*parts: str | bytes, packages: tuple[str, ...] = ("grammar", "compiler", "interpreter")) -> str:
    """Covers the parts, this Python, and those packages of this engine."""
    hasher = blake2b(_engine(packages), digest_size=_DIGEST_BYTES)
    for part in parts:
        content = part.encode("utf-8", "surrogateescape") if isinstance(part, str) else part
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
    if not (base := folder()):
        return None
    try:
        with open(os.path.join(base, key), "rb") as file:
            seal, content = file.read(_DIGEST_BYTES), file.read()
    except OSError:
        return None
    return content if seal == _seal(key, content) else None


def store(key: str, content: bytes) -> None:
    if base := folder():
        with suppress(OSError, RulewrightError):
            os.makedirs(base, mode=0o700, exist_ok=True)
            write_atomically(os.path.join(base, key), _seal(key, content) + content)
            if key.startswith("0"):  # now and then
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


def _seal(key: str, content: bytes) -> bytes:
    return blake2b(content, digest_size=_DIGEST_BYTES, key=key.encode()).digest()


@cache
def _engine(packages: tuple[str, ...]) -> bytes:
    root = os.path.dirname(os.path.dirname(__file__))
    stamps = [sys.version]
    for package in packages:
        for base, folders, names in os.walk(os.path.join(root, package)):
            folders[:] = sorted(set(folders) - {"__pycache__", "publish"})
            for name in sorted(names):
                status = os.stat(os.path.join(base, name))
                stamps.append(f"{name} {status.st_size} {status.st_mtime_ns}")
    return "\n".join(stamps).encode()
