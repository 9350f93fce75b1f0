"""rulebook.yaml: a book's name, its default layers, and what the printed book contains."""

import pickle
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ..grammar.data import Path, parse_data
from ..grammar.diagnostics import Diagnostic, Place, RulewrightError
from ..grammar.files import decode
from . import cache
from .book import PlayAid, Section
from .folder import File
from .validation import problems_with
from .values.reader import path_text
from .values.spelling import fold


@dataclass(frozen=True)
class Manifest:
    name: str
    title: str
    credit: str | None
    default_layers: list[str]
    sections: list[Section]
    aliases: dict[str, str]
    rulings: list[str]
    games: dict[str, dict[str, str]]
    play_aids: list[PlayAid] = field(default_factory=list)
    play_aid_places: list[Place] = field(default_factory=list)


def read_manifest(file: File) -> Manifest:
    return cache.kept(cache.digest(*file), lambda: _read(file), pickle)


def _read(file: File) -> Manifest:
    document = parse_data(decode(file.content, file.path), file.path)
    data: Any = document.data
    if isinstance(data, dict):
        data = {fold(key): value for key, value in data.items() if value is not None}
    problems = list(problems_with(data, "manifest", "bad-manifest"))
    if problems := problems or list(_inconsistencies(data)):
        located = [document.locate(problem._replace(path=path_text(path) or None), path) for path, problem in problems]
        raise RulewrightError(*dict.fromkeys(each._replace(place=each.place or Place(file.path)) for each in located))
    sections = [
        Section(id=each["id"], title=each["title"], rules=each.get("rules", [])) for each in data.get("sections", [])
    ]
    aids = data.get("play_aids", [])
    return Manifest(
        data["name"],
        data.get("title", data["name"]),
        data.get("credit"),
        data.get("default_layers", []),
        sections,
        data.get("aliases", {}),
        data.get("rulings", []),
        data.get("games", {}),
        [PlayAid(procedure=each["procedure"], title=each.get("title"), notes=each.get("notes", [])) for each in aids],
        [document.places.get(("play_aids", index)) or Place(file.path) for index in range(len(aids))],
    )


def _inconsistencies(data: dict[str, Any]) -> Iterator[tuple[Path, Diagnostic]]:
    listed: list[tuple[Path, str]] = [
        (("sections", section_index, "rules", index), id)
        for section_index, section in enumerate(data.get("sections", []))
        for index, id in enumerate(section.get("rules", []))
    ]
    listed += [(("rulings", index), id) for index, id in enumerate(data.get("rulings", []))]
    seen: set[str] = set()
    for path, id in listed:
        if id in seen:
            yield path, Diagnostic("duplicate-rule", f"{id} is listed twice. Call one of them {id}bis.")
        seen.add(id)
    for alias, id in data.get("aliases", {}).items():
        if alias in seen:
            yield ("aliases", alias), Diagnostic("duplicate-rule", f"{alias} is already a rule's number.")
        elif seen and id not in seen:
            yield ("aliases", alias), Diagnostic("dangling-reference", f"There is no rule {id}.")
