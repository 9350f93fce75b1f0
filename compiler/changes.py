"""Which rules read differently in two editions, and which ruling or layer made them so."""

from collections.abc import Iterator
from typing import Any

from .book import Book, Passage, Piece, Ruling, author
from .redline import redline
from .renumbering import pair_rules, renumbered
from .sources import natural

Json = dict[str, Any]


def changes_between(old: Book, new: Book) -> Json:
    """`changes` has an entry for each rule and each cause. `amendments` has one for each cause, a ruling or a layer,
    with a redline of what it says outside any rule. `moved` maps old ids to new."""
    loose = [
        (book, passage)
        for book, other in ((old, new), (new, old))
        for passage in book["declarations"]
        if passage["text"] not in (each["text"] for each in other["declarations"])
    ]
    fills = [(rule, author_of(book, each["origin"])) for book, each in loose if (rule := _filled_rule(book, each))]
    pairs = pair_rules(old["pieces"], new["pieces"], wording)
    moved = {id: other for id, other in pairs.items() if id != other}
    edits = list(_edits(old, new, pairs, moved))
    causes = dict.fromkeys([*_ruled_on(old, new), *_ruled_on(new, old), *fills])
    authors = dict.fromkeys(
        [
            *(each["by"] for each in edits),
            *(by for _, by in causes),
            *(author_of(book, each["origin"]) for book, each in loose),
        ]
    )
    rulings = old["rulings"] | new["rulings"]
    amendments, texts = [], {}
    for by in sorted(
        authors, key=lambda by: (by not in rulings, (by in rulings and rulings[by]["date"]) or "", natural(by))
    ):
        texts[by] = [
            _rulings_text(book, other, by)
            + "".join(
                f"{each['text']}\n" for owner, each in loose if owner is book and author_of(book, each["origin"]) == by
            )
            for book, other in ((old, new), (new, old))
        ]
        asked = {"date": rulings[by]["date"], "asks": " ".join(rulings[by]["asks"])} if by in rulings else {}
        amendments.append({"by": by, **asked, "redline": redline(*texts[by])})
    order = {id: rank for rank, id in enumerate(_ids_in_order(old, new))}
    edited = {(each["rule"], each["by"]) for each in edits}
    changes = edits + [_amended(old, new, rule, by, texts[by]) for rule, by in causes if (rule, by) not in edited]
    changes.sort(key=lambda each: order.get(each["rule"], len(order)))
    return {"changes": changes, "amendments": amendments, "moved": moved}


def _rulings_text(book: Book, other: Book, by: str) -> str:
    """Of the ruling `by`, or of those that it supersedes, as far as they are in force in this edition alone."""
    only_here = in_force(book).keys() - in_force(other).keys()
    return "".join(
        wording(each) for id, each in book["rulings"].items() if id in only_here and by in (id, successor(other, id))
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


def _edits(old: Book, new: Book, pairs: dict[str, str], moved: dict[str, str]) -> Iterator[Json]:
    """Of rules, and of the rulings that both editions have."""
    rulings = [id for id in in_force(old) if id in in_force(new)]
    paired = set(pairs.values())
    versions: list[tuple[Piece | None, Piece | None]] = [
        *((piece, new["pieces"][pairs[id]] if id in pairs else None) for id, piece in old["pieces"].items()),
        *((None, piece) for id, piece in new["pieces"].items() if id not in paired),
        *((old["rulings"][id], new["rulings"][id]) for id in rulings),
    ]
    for before, after in versions:
        piece = after or before
        if piece and (_full_wording(before) != _full_wording(after) or (before and before["id"] in moved)):
            authors = (_last_author(new, old, piece["id"]), _last_author(old, new, (before or piece)["id"]))
            by = piece["id"] if piece["id"] in rulings else next(filter(None, authors), "printed")
            yield {"rule": piece["id"], "by": by, "title": piece["title"]} | _edit(before, after, new, moved)


def _edit(before: Piece | None, after: Piece | None, new: Book, moved: dict[str, str]) -> Json:
    """Examples show whole if only they differ."""
    read = _full_wording if wording(before) == wording(after) else _with_titles if before and after else wording
    entry: Json = {"redline": redline(read(before) or "", read(after) or "")}
    if not before or not after:
        repeal = before and new["repealed"].get(before["id"])
        reason = {"reason": repeal["reason"]} if repeal and repeal["reason"] else {}
        return {"change": "removed" if before else "added"} | entry | reason
    is_edited = _full_wording(after) not in (text := _full_wording(before) or "", renumbered(text, moved))
    if before["id"] in moved:
        return {"change": "moved", "from": before["id"], "edited": is_edited} | entry
    return {"change": "rewritten" if is_edited else "references updated"} | entry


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
        return author(book, found["origin"])
    return _last_author(book, other, other["pieces"][id]["parent"]) if id in other["pieces"] else None


def author_of(book: Book, origin: int) -> str:
    return author(book, origin) or "printed"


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
                    yield rule, successor(other, id)


def successor(book: Book, id: str) -> str:
    later = book["rulings"][id]["superseded_by"] if id in book["rulings"] else []
    return successor(book, later[0]) if later else id


def _amended(old: Book, new: Book, rule: str, by: str, amendments: list[str]) -> Json:
    """The rule reads the same, with the amendment under it."""
    piece = new["pieces"].get(rule) or old["pieces"].get(rule)
    spans = redline(*(wording(piece) + text for text in amendments))
    return {"rule": rule, "by": by, "change": "amended", "title": piece and piece["title"], "redline": spans}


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
