"""YAML and JSON read as strings, with the place of every value.

A YAML loader would turn `15.70` into 15.7, `3:1` into 181 and `NO` into false. Here a scalar stays a string until
its declared type is known.
"""

from typing import Any, NamedTuple

from .diagnostics import Diagnostic, Place, excerpt

Path = tuple[str | int, ...]


class Document(NamedTuple):
    data: Any
    text: str
    places: dict[Path, Place | None]  # None for a value that did not come from the text
    first_line: int = 1

    def locate(self, problem: Diagnostic, path: Path) -> Diagnostic:
        """The problem, placed at the value at `path` or at the closest value that holds it."""
        while path and path not in self.places:
            path = path[:-1]
        place = self.places.get(path)
        if not place:
            return problem
        return problem._replace(place=place, excerpt=excerpt(self.text, place.line - self.first_line + 1))


def parse_data(text: str, file: str, first_line: int = 1) -> Document:
    from .composer import compose  # PyYAML takes as long to import as Python takes to start

    return compose(text, file, first_line)
