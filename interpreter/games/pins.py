"""The edition that a game is pinned to, and finding it again."""

import os
import pickle
from contextlib import suppress
from hashlib import blake2b
from typing import Any

from ...compiler import cache
from ...compiler.book import Book
from ...compiler.folder import Folder, is_shipped, kept_maps_path, map_name, read_folder
from ...grammar.diagnostics import Diagnostic, RulewrightError
from ...grammar.files import decode
from ..program import Program
from .state import Json

DIGESTS = ("rules", "tables", "maps")


def pin_of(program: Program, game: str | None) -> Json:
    """Paths start from the game's folder, so that a game and its book can be moved together."""
    folder, home = program.folder, os.path.dirname(os.path.realpath(game or "game"))

    def relative(path: str) -> str:
        try:
            return os.path.relpath(os.path.realpath(path), home).replace(os.sep, "/")
        except ValueError:  # on another drive
            return path

    pin: Json = {"book": program.outline.name}
    pin |= {} if is_shipped(folder.path) else {"folder": relative(folder.path)}
    pin |= {"with": [relative(path) for path in outside]} if (outside := outside_files(folder)) else {}
    return pin | digests(program)


def outside_files(folder: Folder) -> list[str]:
    """The layers and maps that came by --with."""
    homes = tuple(each + os.sep for each in (os.path.join(folder.path, "maps"), kept_maps_path(folder.path)) if each)
    maps = [
        file.path for file in folder.maps if not file.path.startswith(homes) or map_name(file.path) == folder.chosen_map
    ]
    return [*(file.path for file in folder.extras), *dict.fromkeys(maps)]


def digests(program: Program) -> Json:
    def of_maps() -> Json:
        maps = sorted(
            (map_name(file.path), decode(file.content, file.path, True).split()) for file in program.folder.maps
        )
        return {"maps": _digest(sorted({repr(each) for each in maps}))} if maps else {}

    found: Json = program.cached("pin", lambda: _digests(program.book) | of_maps())
    return found


def _digests(book: Book) -> Json:
    """Of what runs, as written. Wording, examples, layout and the files' names do not count."""
    from ...compiler.selection import last_day

    pieces: list[Any] = [*book["pieces"].values(), *book["rulings"].values()]
    statements = [(each["id"], passage) for each in pieces for passage in each["logic"]]
    statements += [("", passage) for passage in book["declarations"]]
    texts = sorted((id, *each["text"].split()) for id, each in statements)
    tables = sorted(
        (name, [[cell["value"] for cell in row] for row in table["cells"]]) for name, table in book["tables"].items()
    )
    layers = []
    for layer in book["layers"]:
        own = [each for each in book["rulings"].values() if book["origins"][each["origin"]]["layer"] == layer["name"]]
        date = max(filter(None, (each["date"] for each in own)), key=last_day, default=None)
        layers.append({"layer": layer["selected_as"]} | ({"date": date} if date else {}))
    return {"layers": layers, "rules": _digest(texts), "tables": _digest(tables)}


def _digest(data: object, size: int = 10) -> str:
    return blake2b(ascii(data).encode(), digest_size=size).hexdigest()


def pinned_program(pin: Json, game: str, book: str | None = None) -> Program:
    """`book` says where the book is now. Rulings that a layer has gained since are left out, if that gives back the
    rules of the game."""
    home = os.path.dirname(os.path.realpath(game))
    place = book or (os.path.normpath(os.path.join(home, pin["folder"])) if "folder" in pin else pin["book"])
    try:
        folder = read_folder(place, [os.path.join(home, path) for path in pin.get("with", ())])
    except RulewrightError as error:
        if book or error.diagnostics[0].name != "unknown-book":
            raise
        message = f"The game is played with `{pin['book']}`, which is not at `{place}`. Say where it is with --book."
        raise RulewrightError(Diagnostic("unknown-book", message)) from None
    layers = [each["layer"] for each in pin["layers"]]
    program = Program(folder, None if layers == _default_layers(folder) else layers)  # as `ask` has cached it
    if book and program.outline.name != pin["book"]:
        message = f"The game is played with `{pin['book']}`, and this book is `{program.outline.name}`."
        raise RulewrightError(Diagnostic("unknown-book", message))
    dated = [
        f"{each['layer']}@{each['date']}" if "date" in each and "@" not in each["layer"] else each["layer"]
        for each in pin["layers"]
    ]
    if digests(program)["layers"] != pin["layers"] and dated != layers:
        with suppress(RulewrightError):
            if digests(earlier := Program(folder, dated))["rules"] == pin["rules"]:
                return earlier
    return program


def _default_layers(folder: Folder) -> list[str]:
    def read() -> list[str]:
        from ...compiler.manifest import read_manifest

        return read_manifest(folder.manifest).default_layers

    layers: list[str] = cache.kept(cache.digest("default layers", folder.manifest.content), read)
    return layers


def drift(pin: Json, program: Program) -> list[str]:
    """What has changed since the game was pinned. A table that is printed in a rule counts among the rules."""
    return [part for part in DIGESTS if digests(program).get(part) != pin.get(part)]


def remember(program: Program) -> None:
    """Keeps the book's files, so that once they are edited a replay can still show what an entry used to do."""
    if not cache.fetch(key := _key(digests(program))):
        cache.store(key, pickle.dumps((program.folder, program.outline.layers)))


def remembered(pin: Json) -> Program | None:
    with suppress(RulewrightError):
        if content := cache.fetch(_key(pin)):
            return Program(*pickle.loads(content))
    return None


def _key(pin: Json) -> str:
    return cache.digest("pinned edition", *(pin.get(part, "") for part in DIGESTS))
