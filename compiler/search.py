"""Finds rules and rulings by their words."""

import re
import unicodedata
from math import log
from typing import Any

from .book import Book, Piece

Json = dict[str, Any]

_WEIGHTS = {"id": 8, "title": 4, "says": 2, "notes": 1, "logic": 1}
_ENDINGS = re.compile(r"(?<=\w{3})(ing|ed|es|e|s)$")


def search(book: Book, query: str) -> list[Json]:
    """Every word must start a word of the rule. Rarer words, and words in titles, count for more."""
    wanted = [_ENDINGS.sub("", word) for word in _words(query)]
    pieces: dict[str, Piece] = {**book["pieces"], **book["rulings"]}
    texts = {id: _texts(piece) for id, piece in pieces.items()}
    texts |= {id: {"id": id} for section in book["sections"] for id in section["rules"] if id not in pieces}
    weights = {
        id: [_weight(word, fields) for word in wanted]
        for id, fields in ((id, _split(each)) for id, each in texts.items())
    }
    rarity = [
        log(2 + len(texts) / (1 + sum(bool(each[index]) for each in weights.values()))) for index in range(len(wanted))
    ]
    scores = {id: sum(map(float.__mul__, rarity, each)) for id, each in weights.items() if each and all(each)}
    return [
        {
            "id": id,
            "title": pieces[id]["title"] if id in pieces else None,
            "state": pieces[id]["state"] if id in pieces else "missing",
            "text": texts[id].get("says", ""),
        }
        for id in sorted(scores, key=lambda id: -scores[id])
    ]


def _texts(piece: Piece) -> dict[str, str]:
    asks: Any = piece.get("asks", [])
    return {
        "id": piece["id"],
        "title": piece["title"] or "",
        "says": " ".join([*asks, *piece["says"]]),
        "notes": " ".join([*piece["assumes"], *piece["missing"]]),
        "logic": " ".join(each["text"] for each in piece["logic"]),
    }


def _split(texts: dict[str, str]) -> dict[str, list[str]]:
    return {field: _words(text) for field, text in texts.items()}


def _weight(word: str, fields: dict[str, list[str]]) -> float:
    return float(
        sum(_WEIGHTS[field] for field, words in fields.items() if any(each.startswith(word) for each in words))
    )


def _words(text: str) -> list[str]:
    plain = "".join(each for each in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(each))
    return re.findall(r"\d+(?:\.\d+)+[^\W_]*|[^\W_]+", plain)
