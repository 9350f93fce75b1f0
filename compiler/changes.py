"""Which rules read differently in two editions, and which ruling or layer made them so."""

from collections.abc import Iterator
from typing import Any

from .book import Book, Passage, Piece, Ruling
from .redline import redline
from .sources import natural

Json = dict[str, Any]


def changes_between(old: Book, new: Book) -> Json:
    """`changes` has an entry for each rule and each cause. `amendments` has one for each cause, a ruling or a layer,
    with a redline of what it says outside any rule."""
    loose = [
        (book, passage)
        for book, other in ((old, new), (new, old))
        for passage in book["declarations"]
        if passage["text"] not in (each["text"] for each in other["declarations"])
    ]
    fills = [(rule, _author(book, each["origin"])) for book, each in loose if (rule := _filled_rule(book, each))]
    causes = dict.fromkeys([*_rewritten(old, new), *_ruled_on(old, new), *_ruled_on(new, old), *fills])
    authors = dict.fromkeys([*(by for _, by in causes), *(_author(book, each["origin"]) for book, each in loose)])
    rulings = old["rulings"] | new["rulings"]
    amendments, texts = [], {}
    for by in sorted(
        authors, key=lambda by: (by not in rulings, (by in rulings and rulings[by]["date"]) or "", natural(by))
    ):
        texts[by] = [
            _rulings_text(book, other, by)
            + "".join(
                f"{each['text']}\n" for owner, each in loose if owner is book and _author(book, each["origin"]) == by
            )
            for book, other in ((old, new), (new, old))
        ]
        asked = {"date": rulings[by]["date"], "asks": " ".join(rulings[by]["asks"])} if by in rulings else {}
        amendments.append({"by": by, **asked, "redline": redline(*texts[by])})
    order = {id: rank for rank, id in enumerate(_ids_in_order(old, new))}
    changes = [_change(old, new, rule, by, texts[by]) for rule, by in causes]
    return {"changes": sorted(changes, key=lambda each: order.get(each["rule"], len(order))), "amendments": amendments}


def _rulings_text(book: Book, other: Book, by: str) -> str:
    """Of the ruling `by`, or of those that it supersedes, as far as they are in force in this edition alone."""
    only_here = in_force(book).keys() - in_force(other).keys()
    return "".join(
        wording(each) for id, each in book["rulings"].items() if id in only_here and by in (id, _successor(other, id))
    )


def wording(piece: Piece | None) -> str:
    """All that a rule says and does, a line each."""
    if not piece:
        return ""
    lines = [piece["title"] or "", *piece["says"], *(f"assumes: {text}" for text in piece["assumes"])]
    lines += [f"restates {', '.join(piece['restates'])}"] if piece["restates"] else []
    lines += [each["text"] for each in piece["logic"]]
    return "".join(f"{line}\n" for line in lines if line)


def in_force(book: Book) -> dict[str, Ruling]:
    return {id: ruling for id, ruling in book["rulings"].items() if not ruling["superseded_by"]}


def _rewritten(old: Book, new: Book) -> Iterator[tuple[str, str]]:
    for id in old["pieces"] | new["pieces"]:
        if _full_wording(old["pieces"].get(id)) != _full_wording(new["pieces"].get(id)):
            authors = (_last_author(new, old, id), _last_author(old, new, id))
            yield id, next(filter(None, authors), "printed")


def _full_wording(piece: Piece | None) -> str | None:
    return piece and wording(piece) + "".join(f"{each['text']}\n" for each in piece["examples"])


def _with_titles(piece: Piece | None) -> str | None:
    """With the first line of each example."""
    return piece and wording(piece) + "".join(each["text"].splitlines()[0] + "\n" for each in piece["examples"])


def _last_author(book: Book, other: Book, id: str | None) -> str | None:
    """Who wrote or repealed a piece. One that has just gone went with the rule that held it."""
    if id is None:
        return None
    if found := book["pieces"].get(id) or book["repealed"].get(id):
        return _author(book, found["origin"])
    return _last_author(book, other, other["pieces"][id]["parent"]) if id in other["pieces"] else None


def _author(book: Book, origin: int) -> str:
    return book["origins"][origin]["ruling"] or book["origins"][origin]["layer"] or ""


def _ruled_on(book: Book, other: Book) -> Iterator[tuple[str, str]]:
    """A superseded ruling goes under the name of the one that superseded it."""
    for id, ruling in in_force(book).items():
        if id not in in_force(other) and (ruling["effect"] != "confirms" or ruling["logic"]):
            rewrites = any(
                book["origins"][each["origin"]]["ruling"] == id
                for each in [*book["pieces"].values(), *book["repealed"].values()]
            )
            if ruling["logic"] or not rewrites:
                for rule in ruling["on"] or ruling["affects"] or [id]:
                    yield rule, _successor(other, id)


def _successor(book: Book, id: str) -> str:
    later = book["rulings"][id]["superseded_by"] if id in book["rulings"] else []
    return _successor(book, later[0]) if later else id


def _change(old: Book, new: Book, rule: str, by: str, amendments: list[str]) -> Json:
    """A rule that is amended reads the same, with the amendment under it. Examples show whole if only they differ."""
    before, after = old["pieces"].get(rule), new["pieces"].get(rule)
    if _full_wording(before) == _full_wording(after):
        change, texts = "amended", [wording(before) + text for text in amendments]
    else:
        change = "added" if not before else "removed" if not after else "rewritten"
        read = _full_wording if wording(before) == wording(after) else _with_titles if before and after else wording
        texts = [read(before) or "", read(after) or ""]
    piece, repeal = after or before, new["repealed"].get(rule)
    entry = {"rule": rule, "by": by, "change": change, "title": piece and piece["title"], "redline": redline(*texts)}
    return entry | ({"reason": repeal["reason"]} if repeal and repeal["reason"] else {})


def _filled_rule(book: Book, passage: Passage) -> str | None:
    table = book["tables"].get(passage["text"].split()[1]) if passage["keyword"] == "fill" else None
    return book["origins"][table["origin"]]["rule"] if table else None


def _ids_in_order(old: Book, new: Book) -> Iterator[str]:
    pieces = old["pieces"] | new["pieces"]
    children: dict[str | None, list[str]] = {}
    for id, piece in pieces.items():
        children.setdefault(piece["parent"], []).append(id)

    def family(id: str) -> Iterator[str]:
        yield id
        for child in children.get(id, []):
            yield from family(child)

    for id in dict.fromkeys(id for book in (old, new) for section in book["sections"] for id in section["rules"]):
        yield from family(id)
