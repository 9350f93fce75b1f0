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
# Each changes the first place in a file that it suits. All that reaches the place is then stale, and no answer changes.
EDITS = {
    "a term": ("rules", r"^ *(question )?term \w+(\(.*\))?: int = (?=\d+ [-+] |\w+[.(])", r"\g<0>0 + ", 7),
    "a procedure": ("rules", r"^ +if (?=(true and )*\w+(\.\w+)*$)", r"\g<0>true and ", 2),
    "a new term": ("rules", r"^  (?=term )", r"  question term added_SERIAL: int = 1\n  ", 1),
    "an example": ("rules", r"^ +expect \w+ == (?=(0 \+ )*\d+$)", r"\g<0>0 + ", 1),
    "a `says` line": ("rules", r'^ +says "', r"\g<0>So. ", 1),
    "a ruling": ("layers/errata", r"^ +(forbid|define|add) .* when ", r"\g<0>true and ", 2),
    "a comment": ("rules", r"^rule ", r"# Moves the rest down.\n\g<0>", 1),
}


class Copy:
    def __init__(self, folder: str) -> None:
        self.folder, self.serials = folder, count(1)
        self.book = Path(shutil.copytree(locate("rising-sun"), f"{folder}/book"))

    def warm(self, *words: str) -> Cost:
        return rulewright(*words, "--book", str(self.book), cache=f"{self.folder}/warm")

    def cold(self, *words: str) -> Cost:
        return rulewright(*words, "--book", str(self.book), cache=f"{self.folder}/cold{next(self.serials)}")

    def edited(self, edit: str, path: Path, *words: str) -> Cost:
        _, pattern, new, _ = EDITS[edit]
        old, text = path.read_text("utf-8"), new.replace("SERIAL", str(next(self.serials)))
        path.write_text(re.sub(pattern, text, old, count=1, flags=re.MULTILINE), "utf-8")
        return self.warm(*words)

    def files(self, edit: str) -> list[Path]:
        """Spread evenly over those that it suits."""
        part, pattern, _, wanted = EDITS[edit]
        every = sorted(self.book.glob(f"{part}/**/*.rules"))
        paths = [path for path in every if re.search(pattern, path.read_text("utf-8"), re.MULTILINE)]
        return [paths[len(paths) * (2 * index + 1) // (2 * wanted)] for index in range(wanted)]


def figures() -> list[Figure]:
    with TemporaryDirectory() as folder:
        copy = Copy(folder)
        copy.warm(*ASK)
        starts = {"bare Python": partial(python, "-c", "pass", cache="off"), "`ask`, warm": partial(copy.warm, *ASK)}
        bare, asked = least(starts, 15).values()
        copy.warm("check")
        edits = {
            f"`check` after {edit} in {path.name}": partial(copy.edited, edit, path, "check")
            for edit in EDITS
            for path in copy.files(edit)
        }
        cold, *checks = least({"`check`, cold": partial(copy.cold, "check")} | edits, 2).values()
        if copy.warm("check", "--json").output != copy.cold("check", "--json").output:
            raise SystemExit("`check` says something else with a cache than without.")
    shares = [each.seconds / cold.seconds for each in checks]
    return [
        Figure("a warm `ask`, against a bare Python start", asked.seconds / bare.seconds, most=6),
        Figure("`check` after editing one file, against a cold one: the median edit", median(shares), most=0.2),
        Figure("the same: the slowest edit", max(shares), most=0.2),
        Figure("peak MB of a warm `ask`", asked.megabytes, most=60),
        Figure("peak MB of a cold `check`", cold.megabytes, most=500),
    ]
