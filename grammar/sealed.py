"""Files of the cache. They hold code and pickles, so one is read only if this user alone can have written it."""

import os
import stat
from contextlib import suppress

from .diagnostics import RulewrightError
from .files import write_atomically

try:
    from _blake2 import blake2b as blake2b  # hashlib gives the same, but first loads OpenSSL
except ImportError:
    from hashlib import blake2b as blake2b

_SEAL_BYTES = 20
# Where the platform has them: no link is followed, and no pipe is waited for.
_WARILY = sum(getattr(os, name, 0) for name in ("O_NOFOLLOW", "O_NONBLOCK"))


def read_sealed(path: str) -> bytes | None:
    """None for a file that is missing, damaged, renamed or not to be trusted."""
    try:
        with open(path, "rb", buffering=0, opener=lambda name, flags: os.open(name, flags | _WARILY)) as file:
            if not _is_private(os.fstat(file.fileno())):
                return None
            seal, content = file.read(_SEAL_BYTES), file.read()
    except OSError:
        return None
    return content if seal == _seal(path, content) else None


def write_sealed(path: str, content: bytes) -> None:
    """Does nothing if the file cannot be written."""
    with suppress(OSError, RulewrightError):
        os.makedirs(os.path.dirname(path) or ".", mode=0o700, exist_ok=True)
        write_atomically(path, _seal(path, content) + content, mode=0o600)


def _is_private(status: os.stat_result) -> bool:
    if not hasattr(os, "geteuid"):  # Windows keeps a user's folders private by other means
        return True
    is_shared = status.st_mode & (stat.S_IWGRP | stat.S_IWOTH)
    return stat.S_ISREG(status.st_mode) and status.st_uid == os.geteuid() and not is_shared


def _seal(path: str, content: bytes) -> bytes:
    return blake2b(content, digest_size=_SEAL_BYTES, key=os.fsencode(os.path.basename(path))[-64:]).digest()
