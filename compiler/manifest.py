"""rulebook.yaml: a book's name, its default layers, and what the printed book contains."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ..grammar.data import Path, parse_data
from ..grammar.diagnostics import Diagnostic, Place, RulewrightError, listing, nearest
from ..grammar.files import decode
from .book import Section
from .folder import File
from .values.reader import path_text, shown
from .values.spelling import fold

if TYPE_CHECKING:
    from jsonschema import ValidationError


@dataclass(frozen=True)
class Manifest:
    name: str
    title: str
    credit: str | None
    default_layers: list[str]
    sections: list[Section]
    aliases: dict[str, str]
    rulings: list[str]


def read_manifest(file: File) -> Manifest:
    from ..grammar.schemas import violations  # jsonschema is slow to import, and a cached manifest does without

    document = parse_data(decode(file.content, file.path), file.path)
    data: Any = document.data
    if isinstance(data, dict):
        data = {fold(key): value for key, value in data.items() if value is not None}
    problems = [problem for violation in violations(data, "manifest") for problem in _explain(violation)]
    if problems := problems or list(_inconsistencies(data)):
        located = [document.locate(problem._replace(path=path_text(path) or None), path) for path, problem in problems]
        raise RulewrightError(*dict.fromkeys(each._replace(place=each.place or Place(file.path)) for each in located))
    sections = [
        Section(id=each["id"], title=each["title"], rules=each.get("rules", [])) for each in data.get("sections", [])
    ]
    return Manifest(
        data["name"],
        data.get("title", data["name"]),
        data.get("credit"),
        data.get("default_layers", []),
        sections,
        data.get("aliases", {}),
        data.get("rulings", []),
    )


def _explain(violation: "ValidationError") -> Iterator[tuple[Path, Diagnostic]]:
    path = tuple(violation.absolute_path)
    schema: Any = violation.schema
    given: Any = violation.instance
    if violation.validator == "additionalProperties":
        for key in given:
            if key not in schema["properties"]:
                guess = nearest(key, schema["properties"])
                yield (*path, key), Diagnostic("unknown-key", "There is no such key.", suggestion=guess)
    elif violation.validator == "required":
        absent = [key for key in schema["required"] if key not in given]
        yield path, Diagnostic("bad-manifest", f"The manifest must give {listing(absent, 'and')} here.")
    else:
        wanted = schema.get("description", "a map with `format` and `name`")
        yield path, Diagnostic("bad-manifest", f"{shown(given)} cannot stand here: expected {wanted}.")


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
