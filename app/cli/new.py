"""`new`: starts a book, a layer or a ruling."""

import os
import shlex
from argparse import Namespace
from datetime import date
from typing import NamedTuple

from ...compiler.drafting import LayerFile, errata_layer, file_text, layer_file
from ...compiler.folder import MANIFEST, is_shipped, read_folder
from ...compiler.known import KnownRules
from ...compiler.selection import select
from ...compiler.sources import Sources
from ...compiler.starters import check_layer_name, new_book, new_layer, new_ruling, ruling_id
from ...grammar.diagnostics import Diagnostic, RulewrightError, listing, nearest
from ...grammar.files import create_files
from .terminal import print_json, say, short_path

_OPTIONS = {"book": ["title"], "layer": ["title", "kind"], "ruling": ["on", "asks", "says", "dated", "effect", "into"]}


class Start(NamedTuple):
    name: str
    files: dict[str, str]
    commands: list[list[str]]  # to try next


def run(arguments: Namespace) -> int:
    _check_usage(arguments)
    start = {"book": _book, "layer": _layer, "ruling": _ruling}[arguments.what](arguments)
    create_files(start.files)
    commands = [shlex.join(["rulewright", *words]) for words in start.commands]
    if arguments.json:
        print_json({arguments.what: start.name, "files": list(start.files), "next": commands})
        return 0
    for path in start.files:
        say(f"Wrote {short_path(path)}")
    say("Next:", *((f"\n  {command}", "bold") for command in commands))
    return 0


def _check_usage(arguments: Namespace) -> None:
    what = arguments.what
    if what not in _OPTIONS:
        message = f"`new` starts a {listing(_OPTIONS)}, as in `rulewright new book {what}`."
        raise RulewrightError(Diagnostic("usage", message, suggestion=nearest(what, _OPTIONS)))
    if not arguments.name and what != "ruling":
        raise RulewrightError(Diagnostic("usage", f"Name it, as in `rulewright new {what} mine`."))
    for option in (option for options in _OPTIONS.values() for option in options):
        if getattr(arguments, option) and option not in _OPTIONS[what]:
            raise RulewrightError(Diagnostic("usage", f"--{option} does not go with `new {what}`."))


def _book(arguments: Namespace) -> Start:
    book = ["--book", arguments.name]
    commands = [["test", *book], ["odds", "attack", "woods", *book]]
    return Start(arguments.name, new_book(arguments.name, arguments.title), commands)


def _layer(arguments: Namespace) -> Start:
    sources, name = Sources(read_folder(arguments.book)), arguments.name.removesuffix(".rules")
    blocks = new_layer(KnownRules(sources, name), name, arguments.title, arguments.kind or "house")
    is_outside = _is_read_only(sources, arguments)
    path = f"{name}.rules" if is_outside else os.path.join(sources.folder.path, "layers", f"{name}.rules")
    return Start(name, {path: file_text(blocks)}, _commands(sources, arguments, LayerFile(name, path, [])))


def _ruling(arguments: Namespace) -> Start:
    sources = Sources(read_folder(arguments.book))
    layer = (
        select(sources, [arguments.into])[0].layer.name
        if arguments.into not in (None, "printed")
        else errata_layer(sources)
    )
    known = KnownRules(sources, layer)
    id, on = ruling_id(known, arguments.name), (arguments.on or "").replace(",", " ").split()
    if _is_read_only(sources, arguments):
        check_layer_name(id, sources)
        builds_on = (
            f" builds on {layer}"
            if layer in sources.layers and (arguments.into or layer in sources.manifest.default_layers)
            else ""
        )
        file = LayerFile(id, f"{id}.rules", [f'layer {id} "Ruling {id}" errata{builds_on}'])
    else:
        file = layer_file(sources, layer, id)
    dated, effect = arguments.dated or date.today().isoformat(), arguments.effect or "changes"
    ruling = new_ruling(known, id, on, dated, effect, arguments.asks, arguments.says)
    return Start(id, {file.path: file_text([file.header, ruling])}, _commands(sources, arguments, file, layer))


def _is_read_only(sources: Sources, arguments: Namespace) -> bool:
    """A shipped book is only written to by someone who names its folder, or stands in it."""
    return is_shipped(sources.folder.path) and not os.path.isfile(os.path.join(arguments.book or ".", MANIFEST))


def _commands(sources: Sources, arguments: Namespace, file: LayerFile, base: str | None = None) -> list[list[str]]:
    book, defaults = ["--book", arguments.book] if arguments.book else [], sources.manifest.default_layers
    usual = ",".join(defaults) or "printed"
    if _is_read_only(sources, arguments):
        more = [base] if base and arguments.into and base not in defaults else []
        edition, layers = ",".join([*defaults, *more]) or usual, ["--layers", ",".join([*defaults, *more])] * bool(more)
        return [["check", *layers, "--with", file.path, *book], ["diff", edition, edition, "--with", file.path, *book]]
    editions = ["printed", usual] if file.layer in defaults else [usual, ",".join([*defaults, file.layer])]
    return [["check", *book], ["diff", *editions, *book]]
