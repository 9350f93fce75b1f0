"""Rulebooks come from strangers, so one leads to no other file of the user's, and nothing in one is run."""

import os

from ..grammar.diagnostics import Diagnostic, Place, RulewrightError

MANIFEST = "rulebook.yaml"
_DATA_ENDINGS = (".yaml", ".yml", ".json", ".jsonl", ".csv", ".tsv")


def lies_in_a_book(path: str) -> bool:
    """`path` is absolute."""
    parent = os.path.dirname(path)
    return os.path.isfile(os.path.join(path, MANIFEST)) or (parent != path and lies_in_a_book(parent))


def leads_out(path: str) -> bool:
    """Of a path that a book gives. It may lead to what books share: a rule file, or the data of this book or another.
    Anything else could be a secret, which an error's excerpt would then show."""
    target = os.path.realpath(path)
    ending = os.path.splitext(target)[1].lower()
    return ending != ".rules" and not (ending in _DATA_ENDINGS and lies_in_a_book(target))


def confined(path: str) -> str:
    if leads_out(path):
        message = "This leads out of the rulebook, so it is not read. Put a copy of the file in the book."
        raise RulewrightError(Diagnostic("outside-book", message, Place(path)))
    return path
