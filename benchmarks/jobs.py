"""The long commands on a copy of the shipped book, once each."""

from functools import partial
from tempfile import TemporaryDirectory

from commands import ASK, Copy
from timing import Figure, least


def figures() -> list[Figure]:
    with TemporaryDirectory() as folder:
        copy = Copy(folder)
        commands = {
            "`ask`, cold": partial(copy.cold, *ASK),
            "`test`, cold": partial(copy.warm, "test"),
            "`test` after an edit": partial(copy.edited, "a term", copy.files("a term")[0], "test"),
            "`test 15.24` after an edit": partial(copy.edited, "a term", copy.files("a term")[0], "test", "15.24"),
            "`test --mutate`": partial(copy.warm, "test", "--mutate"),
            "`diff printed errata`": partial(copy.warm, "diff", "printed", "errata"),
            "`check`, cold": partial(copy.cold, "check"),
            "`docs`, cold": partial(copy.cold, "docs", "--out", f"{folder}/site"),
        }
        *_, check, docs = least(commands, 1).values()
    return [Figure("the site, against a cold `check`", docs.seconds / check.seconds, most=10)]
