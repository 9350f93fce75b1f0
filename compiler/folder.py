"""Finding a rulebook and reading its files, without parsing any."""

import os
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from ..grammar.diagnostics import Diagnostic, RulewrightError, listing, nearest
from ..grammar.files import read_bytes
from ..grammar.sealed import blake2b
from . import cache
from .confinement import MANIFEST as MANIFEST
from .confinement import confined, leads_out

SHIPPED = os.path.join(os.path.dirname(os.path.dirname(os.path.abspath(__file__))), "rulebook")
MAP_ENDINGS = (".yaml", ".yml", ".json", ".csv", ".tsv")
_SITUATION_ENDINGS = (".yaml", ".yml", ".json", ".jsonl")


class File(NamedTuple):
    path: str
    content: bytes


class Folder(NamedTuple):
    path: str
    manifest: File
    rules: list[File]
    layers: list[File]
    extras: list[File]  # layers from outside the folder
    tables: File | None = None  # the cells that an owner has loaded
    maps: tuple[File, ...] = ()  # the book's, then an owner's, then those from outside
    chosen_map: str | None = None  # the last from outside, which stands in for the book's default

    def digest(self, *more: str) -> str:
        files = [self.manifest, *self.rules, *self.layers, File("extras", b""), *self.extras]
        files += [self.tables] if self.tables else []
        files += [*self.maps, File(self.chosen_map or "", b"")]
        return cache.digest(*(part for file in files for part in (file.path, file.content)), *more)

    def situations(self, outside: bool = False) -> dict[str, str]:
        """The path of each named situation, or else of each that is a link out of the book."""
        found = _linked_or_not(self.path, "situations", _SITUATION_ENDINGS)
        paths = [path for path, is_linked in found if (is_linked and leads_out(path)) == outside]
        return {os.path.splitext(os.path.basename(path))[0]: path for path in paths}


def read_folder(book: str | os.PathLike[str] | None, extras: Iterable[str | os.PathLike[str]] = ()) -> Folder:
    path = locate(book)
    tables, kept = loaded_tables_path(path), kept_maps_path(path)
    extras = [os.path.abspath(file) for file in extras]
    given = [file for file in extras if file.lower().endswith(MAP_ENDINGS)]
    maps = [*_own_files(path, "maps", MAP_ENDINGS), *(files_under(kept, MAP_ENDINGS) if kept else ())]
    return Folder(
        path,
        _read(confined(os.path.join(path, MANIFEST))),
        [_read(file) for file in _own_files(path, "rules", (".rules",))],
        [_read(file) for file in _own_files(path, "layers", (".rules",))],
        [_read(file) for file in extras if file not in given],
        _read(tables) if tables and os.path.isfile(tables) else None,
        tuple(map(_read, [*maps, *(each for file in given for each in map_files(file))])),
        map_name(given[-1]) if given else None,
    )


def map_name(path: str) -> str:
    name = os.path.basename(path).lower()
    return "-".join((name.rpartition(".")[0] if name.endswith(MAP_ENDINGS) else name).replace("_", " ").split())


def map_files(path: str) -> list[str]:
    """A map's YAML and its spreadsheet stand side by side, under one name."""
    stem, ending = os.path.splitext(path)
    others = MAP_ENDINGS[:3] if ending.lower() in MAP_ENDINGS[3:] else MAP_ENDINGS[3:]
    return [path, *[stem + each for each in others if os.path.isfile(stem + each)][:1]]


def loaded_tables_path(book: str) -> str | None:
    path = _owned(book, "tables")
    return path and f"{path}.json"


def kept_maps_path(book: str) -> str | None:
    return _owned(book, "maps")


def _owned(book: str, what: str) -> str | None:
    """Under $RULEWRIGHT_DATA, or the platform's usual place. None if that variable is `off`.

    A shipped book goes by its name, so that what is loaded outlasts an upgrade, and any other by where it lies."""
    usual = os.environ.get("XDG_DATA_HOME") or os.environ.get("APPDATA") or os.path.expanduser("~/.local/share")
    base = os.environ.get("RULEWRIGHT_DATA") or os.path.join(usual, "rulewright")
    real = os.path.realpath(book)
    suffix = "" if is_shipped(real) else f"-{blake2b(os.fsencode(real), digest_size=6).hexdigest()}"
    return None if base == "off" else os.path.join(base, what, f"{os.path.basename(real)}{suffix}")


def is_shipped(book: str) -> bool:
    return os.path.dirname(os.path.realpath(book)) == os.path.realpath(SHIPPED)


def locate(book: str | os.PathLike[str] | None) -> str:
    """A folder or a shipped book's name. By default the current folder's book, or else the shipped default."""
    if book is None:
        return os.getcwd() if os.path.isfile(MANIFEST) else os.path.realpath(os.path.join(SHIPPED, _default_name()))
    name = os.fspath(book)
    if os.path.basename(name) == MANIFEST:
        name = os.path.dirname(name) or "."
    for path in (name, os.path.join(SHIPPED, name.lower().replace("-", "_").replace(" ", "_"))):
        if os.path.isfile(os.path.join(path, MANIFEST)):
            return os.path.abspath(path)
    cause = f"The folder `{name}` has no {MANIFEST}" if os.path.isdir(name) else f"There is no book `{name}`"
    message = f"{cause}. Give a rulebook's folder, or {listing(shipped())}."
    raise RulewrightError(Diagnostic("unknown-book", message, suggestion=nearest(name, shipped())))


def shipped() -> list[str]:
    names = [name for name in os.listdir(SHIPPED) if os.path.isfile(os.path.join(SHIPPED, name, MANIFEST))]
    return sorted(name.replace("_", "-") for name in names)


def _default_name() -> str:
    return read_bytes(os.path.join(SHIPPED, "default.txt")).decode().strip()


def _read(path: str) -> File:
    return File(path, read_bytes(path))


def _own_files(book: str, part: str, endings: tuple[str, ...]) -> list[str]:
    return [confined(path) if is_linked else path for path, is_linked in _linked_or_not(book, part, endings)]


def _linked_or_not(book: str, part: str, endings: tuple[str, ...]) -> list[tuple[str, bool]]:
    root = os.path.join(book, part)
    is_linked = os.path.islink(root)  # the walk follows no link to a folder below it
    return sorted((each.path, is_linked or each.is_symlink()) for each in _entries(root, endings))


def files_under(root: str, endings: tuple[str, ...]) -> list[str]:
    return sorted(each.path for each in _entries(root, endings))


def _entries(root: str, endings: tuple[str, ...]) -> list[os.DirEntry[str]]:
    """Hidden files are editors' and systems' litter, such as `._a.rules`."""
    found, folders = [], [root]
    for folder in folders:
        with suppress(OSError), os.scandir(folder) as entries:
            for entry in entries:
                if entry.name[0] == ".":
                    continue
                if entry.is_dir(follow_symlinks=False):
                    folders.append(entry.path)
                elif entry.name.lower().endswith(endings) and _is_file(entry):
                    found.append(entry)
    return found


def _is_file(entry: os.DirEntry[str]) -> bool:
    return os.path.isfile(entry.path) if entry.is_symlink() else entry.is_file()
