"""What running needs of a Book, apart from code, and the form in which the cache holds it."""

import marshal
from collections.abc import Sequence
from typing import Any, NamedTuple

from ..compiler import book

_PAGE = 64


class Label(NamedTuple):
    """How a trace cites a rule."""

    title: str | None
    says: str | None
    assumes: list[str]
    missing: list[str]
    also: list[str]  # the rules that restate it


class Outline(NamedTuple):
    name: str
    title: str
    layers: list[str]
    kinds: book.Kinds
    facts: list[book.Fact]
    signatures: dict[str, book.Callable]
    tables: dict[str, book.Table]
    origins: Sequence[book.Origin]
    labels: dict[str, tuple[Any, ...]]  # Labels, in book order
    wholes: dict[str, str]  # the rule or clause that each part belongs to
    sides: list[str]
    secretive: list[str]
    map: book.MapKinds | None
    principals: dict[str | None, str]  # the first callable that each rule declares


def outline_of(whole: book.Book) -> Outline:
    pieces: dict[str, book.Piece] = {**whole["pieces"], **whole["rulings"]}
    labels = {
        id: Label(piece["title"], " ".join(piece["says"]) or None, piece["assumes"], piece["missing"], [])
        for id, piece in pieces.items()
    }
    for id, piece in pieces.items():
        for restated in filter(labels.__contains__, piece["restates"]):
            labels[restated].also.append(id)
    origins = {name: whole["origins"][each["origin"]] for name, each in book.callables(whole).items()}
    last_first = sorted(origins, key=lambda name: -origins[name]["line"])
    return Outline(
        whole["name"],
        whole["title"],
        [layer["selected_as"] for layer in whole["layers"]],
        whole["kinds"],
        whole["facts"],
        {
            name: book.Callable(
                form=each["form"],
                question=each["question"],
                origin=each["origin"],
                parameters=each["parameters"],
                type=each["type"],
            )
            for name, each in book.callables(whole).items()
        },
        whole["tables"],
        whole["origins"],
        {id: tuple(label) for id, label in labels.items()},
        {id: str(piece["parent"]) for id, piece in pieces.items() if piece["form"] == "part"},
        whole["sides"],
        whole["secretive"],
        whole["map"],
        {origins[name]["rule"]: name for name in last_first if origins[name]["rule"]},
    )


def packed(outline: Outline) -> tuple[Any, ...]:
    """To load quickly: the origins in pages, of which a ruling opens few, and parameters that are alike as one."""
    origins, alike = list(outline.origins), dict[str, Any]()
    pages: Any = [marshal.dumps(origins[start : start + _PAGE]) for start in range(0, len(origins), _PAGE)]
    signatures: Any = {
        name: {key: alike.setdefault(repr(value), value) for key, value in each.items()}
        for name, each in outline.signatures.items()
    }
    return tuple(outline._replace(origins=pages, signatures=signatures))


def unpacked(parts: tuple[Any, ...]) -> Outline:
    outline = Outline(*parts)
    return outline._replace(origins=_Pages(list(outline.origins)))


class _Pages(Sequence[book.Origin]):
    def __init__(self, pages: list[Any]) -> None:
        self._pages = pages

    def __getitem__(self, index: Any) -> Any:
        return self._page(index // _PAGE)[index % _PAGE]

    def _page(self, number: int) -> Any:
        if (page := self._pages[number]).__class__ is bytes:
            page = self._pages[number] = marshal.loads(page)
        return page

    def __len__(self) -> int:
        return _PAGE * (len(self._pages) - 1) + len(self._page(-1)) if self._pages else 0
