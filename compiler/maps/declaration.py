"""A book's `map` declaration, and the `fill map` statements of its layers."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ...grammar import nodes as n
from ...grammar.diagnostics import listing, nearest
from ...grammar.words import is_divider
from ..book import MapAmendment, MapKinds
from ..types import HEX
from ..values.spelling import fold

if TYPE_CHECKING:
    from ..symbols import Symbols

_KEYS = ("hex", "hexside", "default", "checked_by")


def declare_map(symbols: "Symbols") -> MapKinds | None:
    report, declarations = symbols.report, symbols.edition.statements(n.Map)
    if not declarations:
        return None
    for report.owner, second in declarations[1:]:
        report.add("duplicate-name", "The map is already declared.", second.place, related=[declarations[0][1].place])
    report.owner, node = declarations[0]
    records = [name for name, kind in symbols.kinds.items() if kind["fields"]]
    words: dict[str, str] = {}
    for slot in node.members:
        key, type = slot.name.text, slot.type
        if key not in _KEYS:
            message = f"`{key}` cannot stand under `map`: use {listing(_KEYS)}."
            report.add("unknown-word", message, slot.place, suggestion=nearest(key, _KEYS))
        elif not isinstance(type, n.NamedType) or slot.default or key in words:
            report.add("misplaced", f"Write this once, as `{key}: NAME`.", slot.place)
        elif key in ("hex", "hexside") and type.name.text not in records:
            message = f"There is no kind `{type.name.text}` with fields."
            report.unknown("unknown-kind", message, type.name.text, type.place, records)
        else:
            words[key] = type.name.text
    if "hex" not in words:
        if not report.failed:
            report.add("misplaced", "A map needs `hex: KIND`, for what is printed in a hex.", node.place)
        return None
    return MapKinds(
        hex=words["hex"],
        hexside=words.get("hexside"),
        default=words.get("default"),
        checked_by=words.get("checked_by"),
        origin=report.origin(node.place),
        amendments=[],
    )


def finish_map(declared: MapKinds, symbols: "Symbols") -> None:
    """Once the callables are known."""
    report = symbols.report
    if name := declared["checked_by"]:
        place = report.at(declared["origin"])
        signature = symbols.target(n.Word(place, name), "action")
        if signature and [each["type"] for each in signature.parameters] != [HEX]:
            report.add("wrong-target", f"`{name}` must take one hex, to check a map.", place)
    for report.owner, node in symbols.edition.statements(n.Fill):
        if node.table.text == "map":
            declared["amendments"] += _amendments(node.grid, declared, symbols)


def _amendments(grid: n.Grid, declared: MapKinds, symbols: "Symbols") -> Iterator[MapAmendment]:
    report, (heading, *rows) = symbols.report, grid.rows
    kinds = [symbols.kinds[name] for name in (declared["hex"], declared["hexside"]) if name]
    types = {fold(field["name"]): field["type"] for kind in kinds for field in kind["fields"]}
    for word in heading[1:]:
        if fold(word.text) not in (*types, "name", "links"):
            report.unknown("unknown-field", f"The map has no column `{word.text}`.", word.text, word.place, types)
    for key, *cells in rows:
        if is_divider(each.text for each in (key, *cells)):
            continue
        if len(cells) != len(heading) - 1:
            report.add("bad-map", f"This row needs {len(heading)} cells, like the first.", key.place)
            continue
        data = {fold(column.text): cell.text for column, cell in zip(heading[1:], cells, strict=True) if cell.text}
        yield MapAmendment(key=key.text, data=data, origin=report.origin(key.place))
