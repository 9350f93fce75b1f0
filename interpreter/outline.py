"""What running needs of a Book, apart from code, and the form in which the cache holds it."""

import marshal
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ..compiler import book

_PAGE = 64  # origins
_PACKED = ("signatures", "tables", "labels")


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
    signatures: Mapping[str, book.Callable]
    tables: Mapping[str, book.Table]
    origins: Sequence[book.Origin]
    labels: Mapping[str, tuple[Any, ...]]  # Labels, in book order
    wholes: dict[str, str]  # the rule or clause that each part belongs to
    sides: list[str]
    secretive: list[str]
    map: book.MapKinds | None
    principals: dict[str | None, str]  # the first callable that each rule declares
    questions: list[str]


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
        [name for name, each in book.callables(whole).items() if each["question"]],
    )


def packed(whole: book.Book) -> tuple[Any, ...]:
    """A ruling looks at little of a large book, so its large parts are kept in pieces that open one by one.

    The origins of the rules' wording follow those of their logic, and no run needs them."""
    outline = outline_of(whole)
    origins = whole["origins"][: min((each["origin"] for each in whole["pieces"].values()), default=None)]
    parts: Any = {name: _packed(getattr(outline, name).items()) for name in _PACKED}
    parts["origins"] = _packed(enumerate(origins[at : at + _PAGE] for at in range(0, len(origins), _PAGE)))
    return tuple(outline._replace(**parts))


def unpacked(stored: tuple[Any, ...]) -> Outline:
    outline = Outline(*stored)
    parts: Any = {name: _Packed(getattr(outline, name)) for name in (*_PACKED, "origins")}
    return outline._replace(**parts | {"origins": _Origins(parts["origins"])})


def _packed(items: Iterable[tuple[Any, Any]]) -> dict[Any, bytes]:
    return {key: marshal.dumps(value) for key, value in items}


class _Packed(Mapping[Any, Any]):
    def __init__(self, values: dict[Any, Any]) -> None:
        self._values = values

    def __getitem__(self, key: Any) -> Any:
        if (value := self._values[key]).__class__ is bytes:
            value = self._values[key] = marshal.loads(value)
        return value

    def __iter__(self) -> Iterator[Any]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)


class _Origins(Sequence[book.Origin]):
    def __init__(self, pages: _Packed) -> None:
        self._pages = pages

    def __getitem__(self, index: Any) -> Any:
        return self._pages[index // _PAGE][index % _PAGE]

    def __len__(self) -> int:
        return sum(map(len, self._pages.values()))
