"""Whole commands on a copy of the shipped book. A cold run starts with an empty cache."""

import re
import shutil
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from timing import Cost, Figure, least, python, rulewright

from rulewright.compiler.folder import locate

ASK = ("ask", "land_odds", "burma")
EDITED_FILES = 7
NUMBER_TERM = re.compile(r"^ *(question )?term \w+(\(.*\))?: int = (?=\d+ [-+] |\w+[.(])", re.MULTILINE)


class Copy:
    def __init__(self, folder: str) -> None:
        self.folder, self.serials = folder, count(1)
        self.book = Path(shutil.copytree(locate("rising-sun"), f"{folder}/book"))

    def warm(self, *words: str) -> Cost:
        return rulewright(*words, "--book", str(self.book), cache=f"{self.folder}/warm")

    def cold(self, *words: str) -> Cost:
        return rulewright(*words, "--book", str(self.book), cache=f"{self.folder}/cold{next(self.serials)}")

    def edited(self, path: Path, *words: str) -> Cost:
        """Adds `0 +` to the file's first such term: all that reaches it is stale, and no answer changes."""
        path.write_text(NUMBER_TERM.sub(r"\g<0>0 + ", path.read_text("utf-8"), 1), "utf-8")
        return self.warm(*words)

    def files(self) -> list[Path]:
        """Spread evenly over the book."""
        paths = [
            path for path in sorted(self.book.glob("rules/**/*.rules")) if NUMBER_TERM.search(path.read_text("utf-8"))
        ]
        return [paths[len(paths) * (2 * index + 1) // (2 * EDITED_FILES)] for index in range(EDITED_FILES)]


def figures() -> list[Figure]:
    with TemporaryDirectory() as folder:
        copy = Copy(folder)
        copy.warm(*ASK)
        starts = {"bare Python": partial(python, "-c", "pass", cache="off"), "`ask`, warm": partial(copy.warm, *ASK)}
        bare, asked = least(starts, 15).values()
        copy.warm("check")
        edits = {f"`check` after editing {path.name}": partial(copy.edited, path, "check") for path in copy.files()}
        cold, *checks = least({"`check`, cold": partial(copy.cold, "check")} | edits, 2).values()
        if copy.warm("check", "--json").output != copy.cold("check", "--json").output:
            raise SystemExit("`check` says something else with a cache than without.")
    shares = [each.seconds / cold.seconds for each in checks]
    return [
        Figure("a warm `ask`, against a bare Python start", asked.seconds / bare.seconds, most=6),
        Figure("`check` after editing one file, against a cold one: the median file", median(shares), most=0.2),
        Figure("the same: the slowest file", max(shares), most=0.2),
        Figure("peak MB of a warm `ask`", asked.megabytes, most=60),
        Figure("peak MB of a cold `check`", cold.megabytes, most=500),
    ]
