"""The statements whose logic differs between two editions, grouped by the amendment that answers for them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import reduce
from typing import Any, NamedTuple

from .book import Book, Code, Table, callables, place_of
from .changes import Json, author_of, in_force, successor
from .logic import body_of, fingerprint, guards_in, inventory, is_statement, names_called, parts, tagged
from .typed import TRUE
from .types import INT
from .values.spelling import fold

_DECLARATIONS = ("kind", "fact", "period")


@dataclass(eq=False)
class Suspect:
    """A ruling, or one rule of a layer. Pairs are for the old edition and the new."""

    by: str
    rule: str | None
    origins: tuple[set[int], set[int]] = field(default_factory=lambda: (set(), set()))
    targets: dict[str, None] = field(default_factory=dict)  # the callables that it changes
    is_declaration: bool = False  # then it changes a default, or a map's name or link, and any question may show it


class _Statement(NamedTuple):
    origin: int
    meaning: str
    lure: Code | None = None  # for a cell: the condition under which it is read


class Suspects:
    def __init__(self, old: Book, new: Book, changes: Json) -> None:
        self.books, self.moved = (old, new), changes["moved"]
        self.editors = {
            each.get("from", each["rule"]): each["by"] for each in changes["changes"] if each["change"] != "amended"
        }
        self.found: dict[tuple[str, str | None], Suspect] = {}
        self.lures: tuple[dict[str, list[tuple[int, Code]]], ...] = ({}, {})
        self.fallbacks: dict[str, Code] = {}  # the old default of each term, where the new edition could run it
        self.places = [{place_of(each) for each in book["origins"]} for book in self.books]
        self.layers = [{layer["name"] for layer in book["layers"]} for book in self.books]
        versions = callables(old), callables(new)
        for name in versions[0] | versions[1]:
            self.compare(name, *(each.get(name) for each in versions))
        self.add_map_amendments()
        self.add_declarations(changes)

    def __iter__(self) -> Iterator[Suspect]:
        return iter(self.found.values())

    def compare(self, name: str, *versions: Any) -> None:
        statements = [
            list(_statements(book, each)) if each else [] for book, each in zip(self.books, versions, strict=True)
        ]
        meanings = [[each.meaning for each in own] for own in statements]
        is_reordered = meanings[0] != meanings[1] and sorted(meanings[0]) == sorted(meanings[1])
        for side, whole in enumerate(versions):
            surplus = Counter(meanings[side]) - Counter(meanings[1 - side])
            changed = [each for each in statements[side] if each.meaning in surplus]
            for each in statements[side][:1] if is_reordered and whole["form"] == "procedure" else changed:
                if place_of(self.books[side]["origins"][each.origin]) not in self.places[1 - side]:
                    self.add(side, name, whole, each)
        old, new = versions
        if old and new and old.get("default") and new.get("default") != old["default"] and self.suits(old, new):
            self.fallbacks[name] = old["default"]

    def suits(self, old: Any, new: Any) -> bool:
        """Whether the old default means the same in the new edition, and calls nothing that the new one does not."""
        before, after = self.books
        calls = [set(names_called(tagged(each, "call"))) for each in (old["default"], body_of(new))]
        facts = [[fact["name"] for fact in book["facts"]] for book in self.books]
        return (
            (old["parameters"], old["type"]) == (new["parameters"], new["type"])
            and calls[0] <= calls[1]
            and set(facts[0]) <= set(facts[1])
            and all(
                name in after["kinds"] and after["kinds"][name][key][: len(kind[key])] == kind[key]
                for name, kind in before["kinds"].items()
                for key in ("values", "fields")
            )
        )

    def add(self, side: int, name: str, whole: Any, statement: _Statement) -> None:
        origins, suspect = self.books[side]["origins"], self.answering_for(side, statement.origin)
        suspect.targets[name] = None
        if whole["form"] == "procedure" and origins[statement.origin]["rule"] == origins[whole["origin"]]["rule"]:
            suspect.origins[side].add(whole["origin"])  # its own statements do not fire one by one
        if statement.lure:
            self.lures[side].setdefault(name, []).append((statement.origin, statement.lure))

    def add_map_amendments(self) -> None:
        """Each changes the callables that read its columns. Nothing fires when a name or a link is read."""
        rows = [book["map"]["amendments"] if book["map"] else [] for book in self.books]
        for side, book in enumerate(self.books):
            shared = [(each["key"], each["data"]) for each in rows[1 - side]]
            changed = [each for each in rows[side] if (each["key"], each["data"]) not in shared]
            readers = _map_readers(book) if changed else {}
            for row in changed:
                suspect = self.answering_for(side, row["origin"])
                suspect.is_declaration |= not row["data"].keys() <= readers.keys()
                suspect.targets |= {name: None for column in row["data"] for name in readers.get(column, ())}

    def answering_for(self, side: int, origin: int) -> Suspect:
        rule, by = self.books[side]["origins"][origin]["rule"], self.author(side, origin)
        own = (
            by
            if by in self.books[0]["rulings"] | self.books[1]["rulings"]
            else rule
            if side
            else self.moved.get(rule, rule)
        )
        suspect = self.found.setdefault((by, own), Suspect(by, own))
        suspect.origins[side].add(origin)
        return suspect

    def author(self, side: int, origin: int) -> str:
        """Its writer, if the other edition lacks that ruling or layer. Or else whoever replaced or repealed it."""
        book, other = self.books[side], self.books[1 - side]
        at = book["origins"][origin]
        if at["ruling"] and at["ruling"] not in in_force(other):
            return successor(other, at["ruling"])
        if at["layer"] and at["layer"] not in self.layers[1 - side]:
            return at["layer"]
        return str(self.editors.get(at["rule"]) or author_of(book, origin))

    def add_declarations(self, changes: Json) -> None:
        old, new = map(_declarations, self.books)
        if any(new.get(key, default) != default for key, default in old.items()):
            rules = (
                each for each in changes["changes"] if self.declared(0, each["rule"]) != self.declared(1, each["rule"])
            )
            change: Json = next(rules, {"by": "printed", "rule": None})
            key = change["by"], change["rule"]
            self.found.setdefault(key, Suspect(*key)).is_declaration = True

    def declared(self, side: int, rule: str) -> list[str]:
        piece = self.books[side]["pieces"].get(rule)
        return [each["text"] for each in piece["logic"] if each["keyword"] in _DECLARATIONS] if piece else []


def _map_readers(book: Book) -> dict[str, list[str]]:
    """For each field of a hex or a hexside, the callables that read it."""
    assert book["map"]
    columns = {
        (part, index): fold(field["name"])
        for part, kind in (("ground", book["map"]["hex"]), ("hexside", book["map"]["hexside"]))
        for index, field in enumerate(book["kinds"][kind]["fields"] if kind else ())
    }
    readers: dict[str, list[str]] = {column: [] for column in columns.values()}
    for name, whole in callables(book).items():
        for code in tagged(body_of(whole), "field") if inventory(whole).tagged("board") else ():
            match code:
                case ("field", ("board", str(part), *_), int(index)) if (part, index) in columns:
                    readers[columns[part, index]].append(name)
    return readers


def _declarations(book: Book) -> dict[tuple[str, str], Any]:
    """What can change an answer with no statement changing: defaults, and the order of values and fields."""
    members: list[tuple[str, int, Any]] = [
        (name, index, each)
        for name, kind in book["kinds"].items()
        for index, each in enumerate([*kind["fields"], *kind["values"]])
    ]
    members += [("", 0, each) for each in book["facts"]]
    return {(name, each["name"]): (index, each.get("default")) for name, index, each in members}


def _statements(book: Book, whole: Any) -> Iterator[_Statement]:
    """Each with what it means, apart from where it is written."""
    yield _Statement(whole["origin"], fingerprint([whole["parameters"], whole["type"], whole.get("default")]))
    if whole["form"] == "table":
        yield from _cells(whole)
    sides = {id(each): key for key in ("defines", "adds", "least", "most") for each in whole.get(key, ())}
    guards: list[Any] = list(guards_in(body_of(whole)))
    conditions = {each["origin"]: fingerprint(each["when"]) for each in guards}
    for guard in guards:
        sides |= {
            id(each): f"except {conditions[guard['origin']]} {fingerprint(guard.get('value'))}"
            for each in guard["exceptions"]
        }
        beaten = sorted(conditions[origin] for origin in guard.get("overrides", ()))
        details = [guard.get(key) for key in ("when", "value", "offenders", "verb")]
        yield _Statement(guard["origin"], fingerprint([sides.get(id(guard)), *details, beaten]))
    for code in parts([whole.get("body"), whole.get("after")]):
        if isinstance(code, tuple) and code[1:] and isinstance(code[1], int) and is_statement(code):
            own = [each for each in code[2:] if code[0] == "do" or not isinstance(each, list | dict)]
            details = [code[3][key] for key in ("type", "low", "high", "among")] if code[0] == "choose" else []
            shape = [len(each) for each in code[2:] if isinstance(each, list) and code[0] == "if"]
            if code[0] not in ("step", "fire", "claim", "claim_changes", "reveal", "openly"):
                yield _Statement(code[1], fingerprint([code[0], *own, *details, *shape]))


def _cells(table: Table) -> Iterator[_Statement]:
    for row, line in zip(table["rows"], table["cells"], strict=True):
        for index, cell in enumerate(line):
            axes = [each["ranges"] for each in [row, *table["columns"][index : index + 1]]]
            tests = [
                _joined("or", [_between(("local", parameter["name"]), *ends) for ends in ranges])
                for parameter, ranges in zip(table["parameters"], axes, strict=False)
            ]
            yield _Statement(cell["origin"], repr([axes, cell["value"]]), _joined("and", tests))


def _between(value: Code, low: int | None, high: int | None) -> Code:
    ends = ((">=", low), ("<=", high))
    return _joined("and", [("compare", sign, value, ("const", end, INT)) for sign, end in ends if end is not None])


def _joined(word: str, tests: list[Code]) -> Code:
    return reduce(lambda left, right: (word, left, right), tests) if tests else TRUE
