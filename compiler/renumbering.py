"""Pairs the rules of two editions by what they say, so that a rule that moved is told apart from one that changed."""

import re
from collections.abc import Callable, Mapping
from difflib import SequenceMatcher

from ..grammar.words import RULE_ID
from .book import Piece

_ID = re.compile(RULE_ID)
_ALIKE = 0.75  # of their words, for a rule to count as moved and edited
_MOST_PAIRS = 250_000


def pair_rules(old: Mapping[str, Piece], new: Mapping[str, Piece], wording: Callable[[Piece], str]) -> dict[str, str]:
    """The new id of each old rule that lives on."""
    pairs = {id: id for id in old if id in new and wording(old[id]) == wording(new[id]) != ""}
    gone, come = (
        {
            id: renumbered(wording(piece), dict.fromkeys(piece["cites"], "§"))
            for id, piece in pieces.items()
            if id not in pairs
        }
        for pieces in (old, new)
    )

    def pair(one: str, other: str | None) -> None:
        if one in gone and other in come:
            pairs[one] = other
            del gone[one], come[other]

    for id in [id for id, text in gone.items() if text and come.get(id) == text]:
        pair(id, id)
    for id, text in list(gone.items()):
        pair(id, next((other for other in come if text and come[other] == text), None))
    for _, id, other in _likenesses(gone, come):
        pair(id, other)
    for id in list(gone):  # a clause goes where its rule went
        parent = old[id]["parent"]
        pair(id, pairs[parent] + id.removeprefix(parent) if parent in pairs else id)
    for id in list(gone):
        pair(id, id)
    return {id: pairs[id] for id in old if id in pairs}


def renumbered(text: str, ids: Mapping[str, str]) -> str:
    return _ID.sub(lambda word: ids.get(word[0], word[0]), text)


def _likenesses(gone: Mapping[str, str], come: Mapping[str, str]) -> list[tuple[float, str, str]]:
    """Likeliest first. Keeping its number speaks for a pair."""
    found = []
    words = {id: text.split() for id, text in gone.items()}
    for other, text in come.items() if len(gone) * len(come) <= _MOST_PAIRS else ():
        matcher = SequenceMatcher(None, b=text.split(), autojunk=False)
        for id in gone if text else ():
            matcher.set_seq1(words[id])
            bonus = 0.2 * (id == other)
            if all(
                ratio() + bonus >= _ALIKE for ratio in (matcher.real_quick_ratio, matcher.quick_ratio, matcher.ratio)
            ):
                found.append((-matcher.ratio() - bonus, id, other))
    return sorted(found)
