"""Which rules read differently in two editions, and which ruling or layer made them so."""

from collections.abc import Iterator
from typing import Any

from .book import Book, Passage, Piece, Ruling
from .redline import redline

Json = dict[str, Any]


def changes_between(old: Book, new: Book) -> Json:
    """`changes` has an entry for each rule and each cause. `declarations` are what layers declare outside rules."""
    causes = dict.fromkeys([*_rewritten(old, new), *_ruled_on(old, new), *_ruled_on(new, old)])
    changes = [_change(old, new, rule, by) for rule, by in causes]
    declarations = []
    for book, other, change in ((old, new, "removed"), (new, old, "added")):
        for passage in book["declarations"]:
            if passage["text"] not in (each["text"] for each in other["declarations"]):
                text, rule = passage["text"] + "\n", _filled_rule(book, passage)
                entry = {
                    "by": _author(book, passage["origin"]),
                    "redline": redline(*(("", text) if book is new else (text, ""))),
                }
                if rule:
                    changes.append({"rule": rule, "change": "amended", "title": book["pieces"][rule]["title"]} | entry)
                else:
                    declarations.append({"change": change} | entry)
    order = {id: rank for rank, id in enumerate(_ids_in_order(old, new))}
    return {
        "changes": sorted(changes, key=lambda each: order.get(each["rule"], len(order))),
        "declarations": declarations,
    }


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


def _last_author(book: Book, other: Book, id: str | None) -> str | None:
    """Who wrote or repealed a piece. One that has just gone went with the rule that held it."""
    if id is None:
        return None
    if found := book["pieces"].get(id) or book["repealed"].get(id):
        return _author(book, found["origin"])
    return _last_author(book, other, other["pieces"][id]["parent"]) if id in other["pieces"] else None


def _author(book: Book, origin: int) -> str | None:
    return book["origins"][origin]["ruling"] or book["origins"][origin]["layer"]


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


def _change(old: Book, new: Book, rule: str, by: str) -> Json:
    before, after = old["pieces"].get(rule), new["pieces"].get(rule)
    texts = []
    for book, other, piece in ((old, new, before), (new, old, after)):
        own = (
            _full_wording(piece)
            if before
            and after
            and wording(before) == wording(after) != ""
            and _full_wording(before) != _full_wording(after)
            else wording(piece)
        )
        rulings = [
            ruling
            for id, ruling in in_force(book).items()
            if id not in in_force(other)
            and by in (id, _successor(other, id))
            and (ruling["logic"] or before == after or not piece)
        ]
        texts.append((own or "") + "".join(f"{each['id']}: {wording(each)}" for each in rulings))
    same = _full_wording(before) == _full_wording(after)
    change = "amended" if same else "added" if not before else "removed" if not after else "rewritten"
    entry: Json = {"rule": rule, "by": by, "change": change, "title": (after or before or {"title": None})["title"]}
    ruling = new["rulings"].get(by) or old["rulings"].get(by)
    repeal = new["repealed"].get(rule)
    more = {
        "date": ruling and ruling["date"],
        "reason": repeal and repeal["reason"],
        "affects": after and not same and after["affects"],
    }
    return entry | {key: value for key, value in more.items() if value} | {"redline": redline(*texts)}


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
