"""A Book's links read backwards, and its coverage."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Any

from ..grammar.diagnostics import Diagnostic, RulewrightError, nearest
from .book import Book, Piece, callables

Json = dict[str, Any]

STATES = ("executable", "restates", "manual", "prose", "missing")
# Each link that a piece holds, and its name from the other end.
LINKS = {"cites": "cited_by", "uses": "used_by", "affects": "affected_by", "restates": "restated_by"}


def discrepancy_text(found: Mapping[str, Any]) -> str:
    printed = f"“{found['example']}” prints {found['printed']} for `{found['subject']}`"
    return f"{printed}, but {found['rule']} gives {found['computed']}. {found['reason'] or ''}".strip()


class Index:
    def __init__(self, book: Book) -> None:
        self.book = book
        self.pieces: dict[str, Piece] = {**book["pieces"], **book["rulings"]}
        self.sections = {id: section["id"] for section in book["sections"] for id in section["rules"]}
        self.sections |= {id: piece["section"] for id, piece in book["pieces"].items() if piece["section"]}
        self.children: dict[str | None, list[str]] = defaultdict(list)
        self.backlinks: dict[str, dict[str, list[str]]] = {
            name: defaultdict(list) for name in (*LINKS.values(), "rulings")
        }
        self.discrepancies: dict[str, list[Json]] = defaultdict(list)  # under the example's rule and the rule broken
        for id, piece in self.pieces.items():
            for each in piece["discrepancies"]:
                for rule in dict.fromkeys([id, each["rule"]]):
                    self.discrepancies[rule].append(
                        {key: value for key, value in each.items() if key != "origin"} | {"in": id}
                    )
            self.children[piece["parent"]].append(id)
            for link, backlink in LINKS.items():
                for target in piece[link]:  # type: ignore[literal-required]
                    self.backlinks[backlink][target].append(id)
        for ruling in sorted(book["rulings"].values(), key=lambda each: each["date"] or ""):
            for target in ruling["on"]:
                self.backlinks["rulings"][target].append(ruling["id"])

    def ids(self) -> list[str]:
        book = self.book
        return list(dict.fromkeys([*self.sections, *self.pieces, *book["listed_rulings"], *book["repealed"]]))

    def resolve(self, written: str) -> str:
        """A rule by its number, its intended number, or the name of a term that it declares."""
        book = self.book
        ids = {name: book["origins"][each["origin"]]["rule"] or "" for name, each in callables(book).items()}
        ids = {name: id for name, id in ids.items() if id} | book["aliases"] | {id: id for id in self.ids()}
        if id := ids.get(written) or {key.lower(): id for key, id in ids.items()}.get(written.lower().rstrip(".")):
            return id
        raise RulewrightError(
            Diagnostic("unknown-rule", f"There is no rule `{written}`.", suggestion=nearest(written, ids))
        )

    def family(self, id: str) -> list[str]:
        """A rule with its clauses and parts."""
        return [id, *(each for child in self.children.get(id, []) for each in self.family(child))]

    def describe(self, id: str) -> Json:
        """A rule or a ruling with its clauses and its links both ways, whether it is encoded, missing or repealed."""
        book = self.book
        described: Json = {
            "id": id,
            "form": "ruling" if id in book["listed_rulings"] else "rule",
            "title": None,
            "state": "missing",
        }
        if piece := self.pieces.get(id):
            described |= {**piece, **self.source(piece["origin"])}
            described |= {key: [each["text"] for each in described[key]] for key in ("logic", "examples")}
            del described["origin"]
        elif repeal := book["repealed"].get(id):
            described |= {"state": "repealed", "reason": repeal["reason"], **self.source(repeal["origin"])}
        described |= {name: links.get(id, []) for name, links in self.backlinks.items()}
        for link, closer in (("cites", "restates"), ("cited_by", "restated_by")):
            described[link] = [each for each in described.get(link, []) if each not in described.get(closer, [])]
        described["discrepancies"] = self.discrepancies.get(id, [])
        described["aliases"] = [alias for alias, printed in book["aliases"].items() if printed == id]
        return described | {"pieces": [self.describe(child) for child in self.children.get(id, [])]}

    def source(self, origin: int) -> Json:
        return {key: value for key, value in self.book["origins"][origin].items() if key != "rule"}

    def coverage(self) -> Json:
        book = self.book
        rules = [
            self.state(id) | {"section": section["id"]}
            for section in book["sections"]
            for id in section["rules"]
            if id not in book["repealed"]
        ]
        rulings = [self.state(id) for id in dict.fromkeys([*book["listed_rulings"], *book["rulings"]])]
        totals = {
            name: {state: counts[state] for state in STATES}
            for name, entries in (("rules", rules), ("rulings", rulings))
            for counts in [Counter(each["state"] for each in entries)]
        }
        return {"rules": rules, "rulings": rulings, "repealed": list(book["repealed"]), "totals": totals}

    def state(self, id: str) -> Json:
        state = self.pieces[id]["state"] if id in self.pieces else "missing"
        lacks = self.lacks(id)
        return {"id": id, "state": state} | ({"lacks": lacks} if lacks else {})

    def lacks(self, id: str) -> list[str]:
        own = self.pieces[id]["missing"] if id in self.pieces else []
        return [*own, *(text for child in self.children.get(id, []) for text in self.lacks(child))]
