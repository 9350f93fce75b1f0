"""Whole commands on the shipped book, in CPU seconds. A cold run starts with an empty cache."""

import os
import resource
import subprocess
import sys
import tempfile

MOST_TIMES = 10  # the site, against a cold check


def seconds(cache: str, *words: str) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [sys.executable, "-m", "rulewright.app.cli", *words]
    subprocess.run(command, env=os.environ | {"RULEWRIGHT_CACHE": cache}, stdout=subprocess.DEVNULL, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        asked, checked, published = (os.path.join(folder, name) for name in ("ask", "check", "docs"))
        times = {
            "`ask land_odds burma`, cold": seconds(asked, "ask", "land_odds", "burma"),
            "the same, warm": seconds(asked, "ask", "land_odds", "burma"),
            "`odds air_strike carrier-strike`, a new question": seconds(asked, "odds", "air_strike", "carrier-strike"),
            "`test`": seconds(asked, "test"),
            "`diff printed errata`": seconds(asked, "diff", "printed", "errata"),
            "`check`, cold": seconds(checked, "check"),
            "`docs`, cold": seconds(published, "docs", "--out", os.path.join(folder, "site")),
        }
    print("| command | CPU seconds |\n|---|--:|")
    for name, time in times.items():
        print(f"| {name} | {time:.1f} |")
    ratio = times["`docs`, cold"] / times["`check`, cold"]
    print(f"\nThe site takes {ratio:.1f} times a cold check. The target is at most {MOST_TIMES}.")
    return ratio > MOST_TIMES


if __name__ == "__main__":
    sys.exit(main())
