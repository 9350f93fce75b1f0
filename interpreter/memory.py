"""What earlier runs of `check` and `test` found out about a book, each finding under a digest of all that it rests on.

Nothing here holds a place, so it stays true when lines move. Whatever has to be reported with one is found afresh.
"""

import pickle
from typing import Any

from ..compiler import cache
from ..compiler.folder import Folder

_MOST_FINDINGS = 30_000


def lasting_key(folder: Folder, what: str) -> str:
    """Of a cache entry that outlasts edits. Digests cover only rule files, so a change to any other starts afresh."""
    return folder._replace(rules=[], layers=[], extras=[]).digest(what)


class Memory:
    def __init__(self, folder: Folder) -> None:
        self._key = lasting_key(folder, "memory")
        self._findings: dict[str, bytes] = pickle.loads(content) if (content := cache.fetch(self._key)) else {}
        self._has_news = False

    def recall(self, digest: str) -> Any:
        """None if nothing is known."""
        if (finding := self._findings.pop(digest, None)) is None:
            return None
        self._findings[digest] = finding  # the last used are the last forgotten
        return pickle.loads(finding)

    def note(self, digest: str, finding: Any = True) -> None:
        self._findings[digest], self._has_news = pickle.dumps(finding), True

    def save(self) -> None:
        if self._has_news:
            cache.store(self._key, pickle.dumps(dict(list(self._findings.items())[-_MOST_FINDINGS:])))
            self._has_news = False
