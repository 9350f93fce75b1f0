"""What has happened to a rule: the rulings on it in date order, and what each layer does to it."""

from collections.abc import Iterable
from typing import Any

from .book import Book
from .changes import changes_between
from .index import Index
from .sources import natural

Json = dict[str, Any]


def history_of(id: str, printed: Book, editions: Iterable[Book]) -> list[Json]:
    """The first edition is the selected one. What only the others do is marked as not in force."""
    events: dict[tuple[str, str], Json] = {}
    for position, book in enumerate(editions):
        family = {*Index(printed).family(id), *Index(book).family(id)}
        found = [*_rulings(book, family), *_changes(printed, book, family)]
        for event in found:
            in_force = position == 0 and not event.get("superseded_by")
            events.setdefault((event["by"], event.get("rule", "")), event | {"in_force": in_force})
    return sorted(events.values(), key=lambda each: (not each.get("date"), each.get("date") or "", natural(each["by"])))


def _rulings(book: Book, family: set[str]) -> Iterable[Json]:
    for id, ruling in book["rulings"].items():
        if id not in family and family.intersection([*ruling["on"], *ruling["affects"]]):
            words = " ".join([*ruling["asks"], *ruling["says"]])
            yield {
                "by": id,
                "date": ruling["date"],
                "change": ruling["effect"],
                "text": words,
                "superseded_by": ruling["superseded_by"],
            }


def _changes(printed: Book, book: Book, family: set[str]) -> Iterable[Json]:
    for change in changes_between(printed, book)["changes"]:
        ruling, piece = book["rulings"].get(change["by"]), book["pieces"].get(change["rule"])
        head = {"by": change["by"], "date": ruling and ruling["date"], "rule": change["rule"]}
        if change["rule"] in family and not (ruling and change["change"] == "amended"):
            yield head | {"change": change["change"], "text": change.get("reason", ""), "redline": change["redline"]}
        elif piece and change["change"] == "added" and family.intersection(piece["affects"]):
            yield head | {"change": "modifies it", "text": " ".join([piece["title"] or "", *piece["says"]][-1:])}
