"""The files that `new` starts a book, a layer or a ruling with."""

import os
import re
from collections.abc import Sequence

from ..grammar.diagnostics import Diagnostic, RulewrightError, nearest
from .drafting import (
    admission,
    book_files,
    free_id,
    last_serial,
    manifest_text,
    note_lines,
    quoted_words,
    ruling_head,
    slug,
    unknown_numbers,
)
from .known import KnownRules
from .selection import is_date
from .sources import Sources

_RULES = """\
# A start to edit. One file a printed section, and each rule under its printed number.

section 1 "Combat"

kind Terrain = clear | woods

rule 1.1 "Attacks"
  says "An attack succeeds if one die, with its modifiers, makes 4 or more."
  question term modifier(terrain: Terrain): int = 0
  question procedure attack(terrain: Terrain): bool
    roll die = d6
    return die + modifier(terrain) >= 4
  example "a 4 succeeds in the open"
    given
      terrain: clear
    dice 4
    expect attack

rule 1.2 "Woods"
  says "An attack (1.1) into woods takes 1 off the die."
  add -1 to modifier when terrain == woods
  example "a 4 fails in woods"
    given
      terrain: woods
    dice 4
    expect not attack
"""
_LAYER_HINTS = [
    "# Under a rule, `add`, `define`, `limit`, `except` and `forbid` change what the book's own rules decide.",
    "# At the margin, `replace` and `repeal` change a whole rule. `rulewright show RULE` gives the names to aim at.",
]


def new_book(folder: str, title: str | None) -> dict[str, str]:
    base = os.path.basename(os.path.abspath(folder))
    files = {"rules/1-combat.rules": _RULES, "situations/woods.yaml": "terrain: woods\n"}
    return book_files(folder, manifest_text(slug(base, "book"), title or base.replace("-", " ").title()), files)


def new_layer(known: KnownRules, name: str, title: str | None, kind: str) -> list[list[str]]:
    check_layer_name(name, known.sources)
    header = [f"layer {name} {quoted_words(title or name.replace('-', ' ').replace('_', ' ').capitalize())} {kind}"]
    if kind == "errata":
        return [header, [f"# `rulewright new ruling --on RULE --into {name}` adds a ruling."]]
    prefix = kind[0].upper()
    id = free_id(prefix, known.taken, last_serial(prefix, known.taken) + 1)
    return [header, [*_LAYER_HINTS, f'rule {id} "Its title"', '  says "What it changes, in words."']]


def check_layer_name(name: str, sources: Sources) -> None:
    _check_id(name, "a layer's name", "night-fighting")
    if name.lower() in {"printed", *map(str.lower, sources.layers)}:
        raise RulewrightError(Diagnostic("duplicate-layer", f"`{name}` already names an edition. Give another name."))


def ruling_id(known: KnownRules, id: str | None) -> str:
    """One that the manifest lists, but nobody has encoded, is free."""
    if id is None:
        return free_id("Q", known.taken, last_serial("Q", known.taken) + 1)
    _check_id(id, "a ruling's id", "Q12")
    if id in known.encoded or (id in known.taken and id not in known.sources.manifest.rulings):
        raise RulewrightError(
            Diagnostic("duplicate-rule", f"{id} is already in the book. Leave the id out to get the next.")
        )
    return id


def new_ruling(
    known: KnownRules, id: str, on: Sequence[str], date: str, effect: str, asks: str | None, says: str | None
) -> list[str]:
    if not (re.fullmatch(r"[0-9]{4}(-[0-9]{2}){0,2}", date) and is_date(date)):
        raise RulewrightError(Diagnostic("bad-date", f"`{date}` is not a date such as 1996 or 1996-06-01."))
    if strays := [rule for rule in on if not known.knows(rule)]:
        raise RulewrightError(
            *(
                Diagnostic("unknown-rule", f"There is no rule `{each}`.", suggestion=nearest(each, known.order))
                for each in strays
            )
        )
    asks, says = asks or "The question?", says or "The answer."
    lines = [ruling_head(id, on, date, effect), *note_lines("asks", asks), *note_lines("says", says)]
    lines += admission(unknown_numbers([asks, says], known.knows))
    todo = "an example that shows it" if effect == "confirms" else "the statement that makes it so, and an example"
    return [*lines, f"  # Put {todo} in place of the next line.", '  missing "Its effect on play."']


def _check_id(id: str, what: str, example: str) -> None:
    if len(id) > 100 or not re.fullmatch(r"\w+([.-]\w+)*", id):
        message = f"`{id[:100]}` cannot be {what}. Use letters, digits and hyphens, as in `{example}`."
        raise RulewrightError(Diagnostic("usage", message))
