"""`map`: lists the book's maps, shows a hex, exports a map to edit, and keeps an owner's own."""

import os
from argparse import Namespace
from typing import Any

from ...compiler.folder import MAP_ENDINGS, kept_maps_path, map_name
from ...compiler.maps.export import Export
from ...compiler.maps.kept import forget_map, keep_map
from ...compiler.values.model import Ambiguous
from ...compiler.values.phrases import phrase
from ...grammar.diagnostics import Diagnostic, RulewrightError, counted, listing, nearest
from ...grammar.files import create_files
from ...interpreter.map_checks import check_map
from ...interpreter.program import Program
from .opening import edition_of, open_program
from .terminal import print_diagnostics, print_json, say, say_wrapped

Json = dict[str, Any]


def run(arguments: Namespace) -> int:
    if arguments.load:
        arguments.extra = [*arguments.extra, arguments.load]
    program = open_program(arguments)
    if not program.outline.map:
        raise RulewrightError(Diagnostic("no-map", f"{program.outline.title} declares no map."))
    if (arguments.export or arguments.unload) and not arguments.name:
        raise RulewrightError(Diagnostic("usage", f"Name the map: {listing(program.atlas.files)}."))
    action = _load if arguments.load else _unload if arguments.unload else _export if arguments.export else None
    result = (action or (_show_hex if arguments.hex else _list))(program, arguments)
    if arguments.json:
        print_json(result | edition_of(program))
    return 0


def _exporter(program: Program, name: str) -> Export:
    assert program.outline.map
    return Export(program.atlas.board(name), program.kinds, program.outline.map)


def _list(program: Program, arguments: Namespace) -> Json:
    maps: list[Json] = []
    for name in [arguments.name] if arguments.name else program.atlas.files:
        board = program.atlas.board(name)
        places = {place: hex for hex, names in board.place_names.items() for place in names}
        counts = {"hexes": len(board.listed) - len(board.boxes), "boxes": sorted(board.boxes)}
        maps.append(board.heading._asdict() | counts | {"places": dict(sorted(places.items()))})
    for each in [] if arguments.json else maps:
        size = f"{counted(each['hexes'], 'place')} on the map and {len(each['boxes'])} off it"
        say_wrapped([(each["name"], "bold"), f"  {each['title']}: {size}"], "", "  ")
        if arguments.name:
            named = (place + f" ({hex})" * (hex != place) for place, hex in each["places"].items())
            say_wrapped([", ".join(named)], "  ", "  ")
    return {"maps": maps}


def _show_hex(program: Program, arguments: Namespace) -> Json:
    export = _exporter(program, arguments.name)
    board = export.board
    try:
        hex = board.named[arguments.hex]
    except Ambiguous as doubt:
        raise RulewrightError(Diagnostic("bad-value", str(doubt))) from None
    if hex not in board.grounds:
        guess = nearest(hex, board.names)
        raise RulewrightError(Diagnostic("bad-value", f"The map has no hex `{hex}`.", suggestion=guess))
    sides = export.hexsides()
    beside = {other: sides.get((hex, other), {}) for other in (board.neighbours[hex] if hex in board.spots else ())}
    if not arguments.json:
        say_wrapped([(hex, "bold"), f"  {phrase(export.hex(hex))}"], "", "  ")
        for other, side in beside.items():
            ground = export.hex(other) if other in board.grounds else {}
            brief = ", ".join(map(phrase, list(ground.values())[: 1 + ("name" in ground)])) or "not on the map"
            say_wrapped([f"{other}: {brief}" + f"; across {phrase(side)}" * bool(side)], "  ", "    ")
    return {"hex": hex, "fields": export.hex(hex), "neighbours": beside}


def _export(program: Program, arguments: Namespace) -> Json:
    texts = _exporter(program, arguments.name).files(program.atlas.sources.layout(arguments.name))
    stem = os.path.splitext(arguments.export)[0] if arguments.export.lower().endswith(MAP_ENDINGS) else arguments.export
    paths = [f"{stem}.yaml", f"{stem}.csv"]
    create_files(dict(zip(paths, texts, strict=True)))
    if not arguments.json:
        say_wrapped([f"Wrote {listing(paths, 'and')}. Edit them, then run `rulewright check --with {paths[0]}`."])
    return {"written": paths}


def _load(program: Program, arguments: Namespace) -> Json:
    name, folder = map_name(arguments.load), _kept(program)
    problems = check_map(program, name)
    if any(each.severity == "error" for each in problems):
        raise RulewrightError(*problems)
    checked = program.atlas.files[name]
    keep_map(folder, name, {os.path.splitext(each.path)[1].lower(): each.content for each in checked})
    if not arguments.json:
        say(f"Loaded. A situation can now say `map: {name}`.")
        print_diagnostics(problems)
    return {"loaded": name, "warnings": [each.to_json() for each in problems]}


def _unload(program: Program, arguments: Namespace) -> Json:
    name = map_name(arguments.name)
    if not forget_map(_kept(program), name):
        raise RulewrightError(Diagnostic("unknown-map", f"No map `{name}` has been loaded."))
    if not arguments.json:
        say(f"Unloaded {name}.")
    return {"unloaded": name}


def _kept(program: Program) -> str:
    if folder := kept_maps_path(program.folder.path):
        return folder
    raise RulewrightError(Diagnostic("usage", "RULEWRIGHT_DATA is `off`, so no map can be kept. Use --with FILE."))
