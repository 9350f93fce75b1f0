"""What the desk needs to know of a whole Book. It is cached, so a warm desk does without the compiler."""

import json
from hashlib import blake2b

from ...compiler import cache
from ...compiler.book import Book, callables
from ...compiler.logic import CallGraph, body_of, tagged
from ...interpreter.program import Program
from .queries import Json
from .shelf import HOUSE_RULE

_FORMAT = "desk overview 2"


def overview_of(program: Program) -> Json:
    key = program.folder.digest(_FORMAT, repr(program.selection))
    if not (content := cache.fetch(key)):
        cache.store(key, content := json.dumps(_overview(program)).encode())
    overview: Json = json.loads(content)
    return overview


def _overview(program: Program) -> Json:
    from ...compiler.index import Index
    from ...compiler.selection import date_of
    from ...compiler.sources import Sources

    book, sources = program.book, Sources(program.folder)
    sections, titles = Index(book).sections, {each["id"]: each["title"] for each in book["sections"]}
    rules = {
        name: book["origins"][each["origin"]]["rule"] for name, each in callables(book).items() if each["question"]
    }
    texts = sorted("\n".join(source.text.split()) for source in sources.by_path.values())
    return {
        "credit": book["credit"],
        "sections": {name: titles.get(sections.get(rule or "", ""), "Other questions") for name, rule in rules.items()},
        "facts": _facts_reached(book, list(rules)),
        "available": [
            {
                "name": layer.name,
                "title": layer.title,
                "fixed": layer.name in sources.extras,
                "scratch": layer.files[0].path == HOUSE_RULE,
                "dates": sorted({date for ruling in layer.rulings if (date := date_of(ruling, layer))}),
            }
            for layer in sources.layers.values()
        ],
        # Equal for two players with the same rules, wherever they keep them.
        "fingerprint": blake2b("".join(texts).encode(errors="replace"), digest_size=4).hexdigest(),
    }


def _facts_reached(book: Book, questions: list[str]) -> dict[str, list[str]]:
    """The facts that each question could read, through whatever it calls."""
    graph = CallGraph(book)
    reads = {name: {use[1] for use in tagged(body_of(each), "fact", "entry")} for name, each in graph.callables.items()}
    return {
        question: sorted({fact for name in graph.reached(question) for fact in reads[name]}) for question in questions
    }
