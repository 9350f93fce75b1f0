"""A map laid out for drawing. Lengths are in units of a hex's side."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import count
from math import ceil, sqrt
from typing import Any

from ....compiler.maps.board import UNJOINED, Board
from ....compiler.maps.grid import Spot, around
from ....compiler.values.model import Absent
from ....compiler.values.phrases import phrase
from ....interpreter.legend import Legend
from ....interpreter.legend.reading import holds
from ....interpreter.program import Program
from ..queries import Json

Point = tuple[float, float]

_BOX = 6.0, 3.2
_TILE = 4.4, 2.4
_GAP = 0.4
_MOST_BLANKS = 5000


def chart_of(program: Program, board: Board, legend: Legend) -> Json:
    assert program.outline.map
    ground = cache(partial(written_fields, program, program.outline.map["hex"]))
    spots = _blanks(board) | board.spots
    points = dict(zip(spots, _points(list(spots.values()), board.grid.lines == "rows"), strict=True))
    points |= _boxes(board, points)
    loose = sorted(board.grounds.keys() - points.keys())
    tiles = dict(zip(loose, _tray(len(loose), list(points.values())), strict=False))

    @cache
    def look(record: tuple[Any, ...]) -> Json:
        styles = [at for at, style in enumerate(legend.hexes) if holds(style["when"], ground(record))]
        return {"styles": styles, "about": phrase(ground(record))}

    places = [
        {"hex": hex, "x": round(x, 3), "y": round(y, 3), "names": board.place_names.get(hex, [])}
        | (look(board.grounds[hex]) if hex in board.grounds else {"styles": [], "about": "", "unknown": True})
        | ({"size": _TILE} if hex in tiles else {"size": _BOX, "links": board.links[hex]} if hex in board.boxes else {})
        for hex, (x, y) in (points | tiles).items()
    ]
    lines = []
    for style in legend.hexsides:
        if "when" in style:
            border = cache(partial(written_fields, program, str(program.outline.map["hexside"])))
            sides = {side for side, record in board.sides.items() if holds(style["when"], border(record))}
            pairs = [(*side, side[::-1] in sides) for side in sides if side[0] < side[1] or side[::-1] not in sides]
        else:
            values = {hex: ground(board.grounds[hex]).get(style["between"]) for hex in board.spots}
            pairs = [
                (one, other, True)
                for one, other in _touching(board)
                if len({phrase(values[one]), phrase(values[other])}) > 1 and None not in (values[one], values[other])
            ]
        lines.append(_drawn(style) | {"sides": sorted(pairs)})
    return board.heading._asdict() | {
        "lines": board.grid.lines,
        "places": places,
        "styles": [_drawn(style) for style in legend.hexes],
        "hexsides": lines,
    }


def written_fields(program: Program, kind: str, record: tuple[Any, ...]) -> Json:
    """Those that are known, with no spelling for the whole."""
    fields = zip(program.kinds[kind]["fields"], record, strict=True)
    write = program.writer.write_if_known
    return {field["name"]: write(item, field["type"]) for field, item in fields if item.__class__ is not Absent}


def _drawn(style: Json) -> Json:
    return {key: item for key, item in style.items() if key not in ("when", "between")}


def _touching(board: Board) -> Iterator[tuple[str, str]]:
    at = {spot: hex for hex, spot in board.spots.items()}
    return ((hex, at[other]) for hex, spot in board.spots.items() for other in around(spot)[:3] if other in at)


def _sheets(spots: list[Spot]) -> list[list[Spot]]:
    """Sheets that are joined count as one."""
    sheets: dict[int, list[Spot]] = {}
    for spot in sorted(spots):
        sheets.setdefault(round(spot[0] / UNJOINED), []).append(spot)
    return list(sheets.values())


def _blanks(board: Board) -> dict[str, Spot]:
    """The hexes that the map leaves out among those that it has."""
    if not board.heading.partial:
        return {hex: spot for spot, hex in board.holes.items()}
    blanks, taken = dict[str, Spot](), set(board.spots.values())
    for sheet in _sheets(list(taken)):
        lines, alongs = (range(min(each), max(each) + 1) for each in zip(*sheet, strict=True))
        if len(lines) * len(alongs) <= 2 * _MOST_BLANKS:
            spots = {(line, along) for line in lines for along in alongs} - taken
            blanks |= {hex: spot for spot in sorted(spots) if (hex := next(board.grid.names_at(spot), ""))}
    return blanks


def _points(spots: list[Spot], is_rows: bool) -> list[Point]:
    """Sheets that are not joined lie side by side, with a gap."""
    points, start = {}, 0
    for sheet in _sheets(spots):
        low, high = min(along for _, along in sheet), max(along for _, along in sheet)
        for line, along in sheet:
            across, down = (start + along - low) * sqrt(3) / 2, (line - UNJOINED * round(line / UNJOINED)) * 1.5
            points[line, along] = (across, down) if is_rows else (down, across)
        start += high - low + 6
    return [points[spot] for spot in spots]


def _boxes(board: Board, grid: dict[str, Point]) -> dict[str, Point]:
    """Each beyond the edge that is nearest to the hexes that lead to it."""
    placed: dict[str, Point] = {}
    for box in sorted(board.boxes):
        if not (entries := [grid[hex] for hex in board.links[box] if hex in grid]):
            continue
        middle = [sum(each) / len(entries) for each in zip(*entries, strict=True)]
        edges = [
            (end(each), axis, sign)
            for axis, each in enumerate(zip(*grid.values(), strict=True))
            for end, sign in ((min, -1), (max, 1))
        ]
        edge, axis, sign = min(edges, key=lambda each: abs(each[0] - middle[each[1]]))
        middle[axis] = edge + sign * (_BOX[axis] / 2 + 1 + 2 * _GAP)
        while any(all(abs(middle[at] - other[at]) < _BOX[at] + _GAP for at in (0, 1)) for other in placed.values()):
            middle[1 - axis] += _GAP
        placed[box] = middle[0], middle[1]
    return placed


def _tray(size: int, above: list[Point]) -> Iterator[Point]:
    """Rows under the map, for places whose position is not known."""
    xs, ys = zip(*above or [(0.0, 0.0)], strict=True)
    width, height = (each + _GAP for each in _TILE)
    columns = max(int((max(xs) - min(xs)) / width), ceil(sqrt(size)), 1)
    return ((min(xs) + _TILE[0] / 2 + at % columns * width, max(ys) + 4 + at // columns * height) for at in count())
