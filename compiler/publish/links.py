"""Where each rule is published, and text with its rule numbers and names made into links."""

import re
from collections.abc import Callable, Iterable
from urllib.parse import quote

from markupsafe import Markup, escape

from ...grammar.words import RULE_ID
from ..book import callables
from ..index import Index

_WORD = re.compile(RULE_ID)
_CODE = re.compile(r'"[^"\n]*"|#.*|\d\w*(?:\.\w+|\(\w+\))+|\.?\w+')
_KEYWORDS = re.compile(
    "action|add|after|among|and|at|because|before|break|by|choose|costing|default|define|do|draw|each|else|end|example|"
    "except|expect|extend|fact|fill|following|for|forbid|from|given|if|in|instead|kind|least|let|limit|mod|most|move|"
    "not|of|openly|or|overrides|procedure|question|repeat|require|return|reveal|roll|secretly|set|skip|step|table|term|"
    "then|to|until|when|where|with|within"
)


def file_names(stem: str, ids: Iterable[str]) -> dict[str, str]:
    """Safe and distinct on any file system."""
    names: dict[str, str] = {}
    for id in ids:
        name = f"{stem}-{re.sub(r'[^a-z0-9.]+', '-', id.lower())[:60]}"
        names[id] = f"{name}_{len(names)}.html" if f"{name}.html" in names.values() else f"{name}.html"
    return names


class Links:
    def __init__(self, index: Index, one_page: bool = False) -> None:
        """On `one_page`, only what is encoded has a place."""
        self.index, self.one_page, book = index, one_page, index.book
        self.pages = file_names("section", (section["id"] for section in book["sections"]))
        self.declarers = {name: book["origins"][each["origin"]]["rule"] for name, each in callables(book).items()}
        self.rulings = {*book["rulings"], *book["listed_rulings"]}

    def address(self, id: str) -> str | None:
        index = self.index
        id = index.book["aliases"].get(id, id)
        if self.one_page:
            return f"#{quote(id)}" if id in index.pieces else None
        if id in self.rulings or id in index.book["repealed"]:
            return f"errata.html#{quote(id)}"
        return f"{self.pages[index.sections[id]]}#{quote(id)}" if id in index.sections else None

    def link(self, id: str, text: str | None = None) -> Markup:
        address = self.address(id)
        if not address:
            return escape(text or id)
        return Markup('<a href="{}">{}</a>').format(address, text or id)

    def linked(self, text: str) -> Markup:
        """A bare number in a sentence is a quantity, even if some rule has that number."""
        return _replaced(
            _WORD, text, lambda word: escape(word) if word.isdigit() or word.isalpha() else self.cited(word)
        )

    def cited(self, word: str) -> Markup:
        """A range such as 15.2-15.4 links both of its ends."""
        return self.link(word) if self.address(word) else Markup("-").join(map(self.end_of_range, word.split("-")))

    def end_of_range(self, word: str) -> Markup:
        return escape(word) if word.isdigit() else self.link(word)

    def code(self, text: str) -> Markup:
        def token(word: str) -> Markup:
            if word[0] in '"#':
                return Markup("<i>{}</i>").format(word)
            if rule := self.declarers.get(word):
                return self.link(rule, word)
            return Markup("<b>{}</b>").format(word) if _KEYWORDS.fullmatch(word) else self.linked(word)

        return _replaced(_CODE, text, token)


def _replaced(pattern: re.Pattern[str], text: str, replace: Callable[[str], Markup]) -> Markup:
    parts, end = [], 0
    for match in pattern.finditer(text):
        parts += [escape(text[end : match.start()]), replace(match[0])]
        end = match.end()
    return Markup().join([*parts, escape(text[end:])])
