"""A book's files, parsed: the printed rules and every layer, selected or not."""

import os
import pickle
import re
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, TypeVar

from ..grammar import nodes as n
from ..grammar.diagnostics import Diagnostic, Place, excerpt
from ..grammar.files import decode
from ..grammar.gist import Gist, gist_of, gists_in
from ..grammar.parser import Syntax, parse
from . import cache
from .folder import File, Folder
from .garbage import uncollected
from .manifest import read_manifest
from .progress import counting

_Made = TypeVar("_Made")


@dataclass(frozen=True)
class Source:
    path: str
    text: str
    syntax: Syntax
    gists: dict[n.Node, Gist] = field(default_factory=dict)
    _made: dict[Hashable, Any] = field(default_factory=dict, compare=False)

    def once(self, key: Hashable, make: Callable[[], _Made]) -> _Made:
        """For what is read off this file alone, and so is the same in every edition."""
        if key not in self._made:
            self._made[key] = make()
        made: _Made = self._made[key]
        return made

    def gist(self, statement: n.Node) -> Gist:
        return self.gists.get(statement) or gist_of(statement)

    @cached_property
    def digest(self) -> str:
        return cache.digest(self.text)

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")


@dataclass
class LayerSource:
    """A layer is a file or a folder of files. One that lacks a `layer` line is a house layer named for its file."""

    name: str
    title: str
    kind: str = "house"
    header: n.Layer | None = None
    files: list[Source] = field(default_factory=list)

    @property
    def builds_on(self) -> n.Words:
        return self.header.builds_on if self.header else ()

    @cached_property
    def rulings(self) -> list[n.Ruling]:
        return [node for file in self.files for node in file.syntax.nodes if isinstance(node, n.Ruling)]


class Sources:
    @uncollected()
    def __init__(self, folder: Folder, parsed: Callable[[File], Source] | None = None) -> None:
        """`parsed` stands in for the cache of syntax trees."""
        parsed = parsed or parse_file
        self.folder = folder
        self.manifest = read_manifest(folder.manifest)
        self.printed = sorted(map(parsed, counting("Reading rule files", folder.rules)), key=_printed_order)
        self.layers: dict[str, LayerSource] = {}
        self.errors: list[Diagnostic] = []
        groups: dict[str, list[Source]] = {}
        for file in folder.layers:
            top = os.path.relpath(file.path, os.path.join(folder.path, "layers")).split(os.sep)[0]
            groups.setdefault(top, []).append(parsed(file))
        for top, files in groups.items():
            self._add_layers(top, sorted(files, key=lambda file: natural(file.path)))
        own = {file.path: layer.name for layer in self.layers.values() for file in layer.files}
        self.extras = [own.get(file.path) or self._add_extra(parsed(file)) for file in folder.extras]
        layered = [file for layer in self.layers.values() for file in layer.files]
        self.by_path = {file.path: file for file in [*self.printed, *layered]}
        self.linked: Any = None  # the printed book, once layers.py has linked it

    @cached_property
    def listed(self) -> frozenset[str]:
        """What the manifest says that the printed book and its Q&A contain."""
        sections = self.manifest.sections
        return frozenset([*self.manifest.rulings, *(id for each in sections for id in [each["id"], *each["rules"]])])

    def _add_layers(self, top: str, files: list[Source]) -> None:
        shared = next(filter(None, map(_header, files)), None)
        for file in files:
            header = _header(file) or shared
            layer = _layer(header, top)
            self.layers.setdefault(layer.name, layer).files.append(file)

    def _add_extra(self, file: Source) -> str:
        layer = _layer(_header(file), file.path)
        layer.files.append(file)
        if other := self.layers.get(layer.name):
            if [each.text for each in other.files] == [file.text]:
                return layer.name
            message = f"The book already has a layer named `{layer.name}`. Give this one another name."
            place = layer.header.name.place if layer.header else Place(file.path)
            self.errors.append(Diagnostic("duplicate-layer", message, place, excerpt=excerpt(file.text, place.line)))
        self.layers[layer.name] = layer
        return layer.name


@lru_cache(maxsize=10_000)
def natural(text: str) -> list[tuple[int, str]]:
    """Orders `9` before `10`."""
    return [(len(part), part) if part.isdigit() else (999, part) for part in re.findall(r"\d+|\D+", text)]


def _header(file: Source) -> n.Layer | None:
    return next((node for node in file.syntax.nodes if isinstance(node, n.Layer)), None)


def _layer(header: n.Layer | None, path: str) -> LayerSource:
    if header:
        return LayerSource(header.name.text, header.title, header.kind.text, header)
    name = os.path.splitext(os.path.basename(path))[0]
    return LayerSource(name, name)


def _printed_order(file: Source) -> tuple[list[tuple[int, str]], list[tuple[int, str]]]:
    section = next((node.id.text for node in file.syntax.nodes if isinstance(node, n.Section)), "")
    return natural(section or os.path.basename(file.path)), natural(file.path)


@uncollected()
def parse_file(file: File) -> Source:
    text = decode(file.content, file.path)
    key = cache.syntax_key(*file)
    return Source(file.path, text, *cache.kept(key, lambda: _parsed(text, file.path), pickle))


def _parsed(text: str, path: str) -> tuple[Syntax, dict[n.Node, Gist]]:
    syntax = parse(text, path, cache.parser_tables())
    return syntax, gists_in(syntax.nodes)
