"""Writing new rule files: their texts, and where in a book they go."""

import os
import re
import textwrap
from collections.abc import Callable, Container, Iterable, Sequence
from itertools import count
from typing import Any, NamedTuple

import yaml

from ..grammar.diagnostics import Diagnostic, Place, RulewrightError
from ..grammar.words import quoted
from .checks.references import NUMBER_IN_TEXT
from .folder import MANIFEST
from .sources import Sources

_WIDTH = 120

Knows = Callable[[str], bool]


class LayerFile(NamedTuple):
    """A new file of a layer. It needs no `layer` line if it joins that layer's folder."""

    layer: str
    path: str
    header: list[str]


def quoted_words(text: str) -> str:
    return quoted(" ".join(text.split()))


def note_lines(keyword: str, text: str, margin: str = "  ") -> list[str]:
    """A long text goes on in further strings."""
    room = _WIDTH - len(margin) - len(keyword) - 3
    parts = textwrap.wrap(quoted_words(text)[1:-1], room, break_long_words=False, break_on_hyphens=False)
    return [f'{margin}{keyword if not at else " "} "{part}"' for at, part in enumerate(parts)]


def unknown_numbers(texts: Iterable[str], knows: Knows) -> list[str]:
    return [number for number in dict.fromkeys(NUMBER_IN_TEXT.findall(" ".join(texts))) if not knows(number)]


def admission(numbers: Sequence[str], margin: str = "  ") -> list[str]:
    """With this note, `check` warns of the numbers and does not fail."""
    return (
        note_lines("missing", f"What {', '.join(numbers)} refers to: there is no such rule.", margin) if numbers else []
    )


def ruling_head(id: str, on: Sequence[str], date: str | None, effect: str) -> str:
    aim = f" on {', '.join(on)}" if on else ""
    return f"ruling {id}{aim}{f' dated {date}' if date else ''} {effect}"


def file_text(blocks: Iterable[Sequence[str]]) -> str:
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def manifest_text(name: str, title: str, **more: Any) -> str:
    data = {"format": 1, "name": name, "title": title, "default_layers": ["errata"], **more}
    return yaml.safe_dump(data, sort_keys=False, allow_unicode=True, default_flow_style=None, width=_WIDTH - 10)


def slug(text: str, otherwise: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", text.lower()))[:40].strip("-") or otherwise


def free_id(prefix: str, taken: Container[str], first: int = 1) -> str:
    return next(f"{prefix}{serial}" for serial in count(first) if f"{prefix}{serial}" not in taken)


def last_serial(prefix: str, ids: Iterable[str]) -> int:
    return max((int(found[1]) for id in ids if (found := re.fullmatch(rf"{prefix}([0-9]{{1,9}})", id))), default=0)


def book_files(folder: str, manifest: str, files: dict[str, str]) -> dict[str, str]:
    """A new book's files by their paths, with a folder for its errata. The manifest, which makes it a book, is last."""
    for name in (MANIFEST, "rules", "layers"):
        if os.path.lexists(path := os.path.join(folder, name)):
            message = "A book is already here, and is left alone. Give another folder."
            raise RulewrightError(Diagnostic("file-exists", message, Place(path)))
    files = {"layers/errata/errata.rules": 'layer errata "Errata" errata\n', **files, MANIFEST: manifest}
    return {os.path.join(folder, *name.split("/")): text for name, text in files.items()}


def errata_layer(sources: Sources) -> str:
    """The one that a new ruling joins. It may not exist yet."""
    names = [*(name.partition("@")[0] for name in sources.manifest.default_layers), *sources.layers]
    errata = (name for name in names if name in sources.layers and sources.layers[name].kind == "errata")
    return next((name for name in errata if name not in sources.extras), "errata")


def layer_file(sources: Sources, name: str, stem: str) -> LayerFile:
    """No file that is there is ever edited, so a layer that is one file gets a second with the same `layer` line."""
    root, layer = os.path.join(sources.folder.path, "layers"), sources.layers.get(name)
    if layer is None:
        return LayerFile(name, os.path.join(root, name, f"{stem}.rules"), [f'layer {name} "Errata" errata'])
    top, *below = os.path.relpath(layer.files[0].path, root).split(os.sep)
    members = [each for each in sources.layers.values() if each.files[0].path.startswith(os.path.join(root, top, ""))]
    header = f"layer {name} {quoted_words(layer.title)} {layer.kind}"
    header += f" dated {layer.header.date.text}" if layer.header and layer.header.date else ""
    header += f" builds on {', '.join(base.text for base in layer.builds_on)}" if layer.builds_on else ""
    if below and top != os.pardir:
        return LayerFile(name, os.path.join(root, top, f"{stem}.rules"), [header] * (len(members) > 1))
    return LayerFile(name, os.path.join(root, f"{name}_{stem}.rules"), [header])
