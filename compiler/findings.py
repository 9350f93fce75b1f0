"""Places a diagnostic at a statement of a compiled Book."""

from collections.abc import Iterable

from ..grammar.diagnostics import Diagnostic, excerpt
from .book import Book, place_of
from .sources import Sources


def finding(sources: Sources, book: Book, found: Diagnostic, origin: int, related: Iterable[int] = ()) -> Diagnostic:
    at = book["origins"][origin]
    place, *others = (place_of(book["origins"][index]) for index in (origin, *related))
    text = excerpt(sources.by_path[place.file].text, place.line)
    return found._replace(place=place, rule=at["rule"], layer=at["layer"], excerpt=text, related=tuple(others))
