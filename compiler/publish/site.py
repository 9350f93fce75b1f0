"""Renders the pages of a Book."""

import os
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template, select_autoescape

from ..book import Book, callables
from ..flow import Flow
from ..index import STATES, Index
from ..redline import redline_lines
from ..sources import natural
from ..types import describe
from ..values.phrases import flow_text, phrase, summary_text
from .aids import aid_pages, aid_titles, sheets
from .folder import MARK
from .links import Links, file_names
from .markdown import escaped

Json = dict[str, Any]

_PAGES = ("index.html", "glossary.html", "coverage.html", "questions.html")
_ASSETS = ("style.css", "site.js", "rules.js")


class Results(NamedTuple):
    comparison: Json  # with the printed book
    examples: Mapping[tuple[str, int], list[str]]  # the failures of each in this edition, by its file and line
    years: Mapping[str, Json]  # the changes of each
    layers: list[Json]  # the variants and house rules, each with its comparison and its odds
    printed: Mapping[str, list[str]]  # an owner's wording of each rule


def render_site(book: Book, results: Results) -> dict[str, str]:
    """Each page by its file name."""
    index = Index(book)
    links = Links(index)
    render = _environment(index, links, results).get_template
    pages = _rule_pages(book, links, render) | {"errata.html": render("errata.html").render()}
    for year, changes in results.years.items():
        pages[f"errata-{year}.html"] = render("year.html").render(year=year, changes=changes)
    for layer, name in zip(results.layers, _layer_pages(results).values(), strict=True):
        pages[name] = render("layer.html").render(layer=layer)
    alone = _environment(index, Links(index, one_page=True), results).get_template
    return pages | {name: alone(name).render() for name in ("print.html", "rulebook.md")}


def rule_pages(book: Book) -> dict[str, str]:
    """The pages that can be made without running anything. Their examples are not marked as holding."""
    index = Index(book)
    links = Links(index)
    return _rule_pages(book, links, _environment(index, links, Results({}, {}, {}, [], {})).get_template)


def _rule_pages(book: Book, links: Links, render: Callable[[str], Template]) -> dict[str, str]:
    pages = {name: render(name).render() for name in (*_PAGES, *_ASSETS)}
    for position, section in enumerate(book["sections"]):
        neighbours = {"before": book["sections"][:position][-1:], "after": book["sections"][position + 1 :][:1]}
        pages[links.pages[section["id"]]] = render("section.html").render(section=section, **neighbours)
    aids = {aid_pages(book)[name]: render("aid.html").render(sheet=sheet) for name, sheet in sheets(links.index)}
    return pages | aids | ({"aid.css": render("aid.css").render()} if aids else {})


def _environment(index: Index, links: Links, results: Results) -> Environment:
    book = index.book
    environment = Environment(
        loader=FileSystemLoader(os.path.join(os.path.dirname(__file__), "templates")),
        undefined=StrictUndefined,
        autoescape=select_autoescape(["html"]),
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"link": links.link, "linked": links.linked, "code": links.code, "describe": index.describe}
    environment.filters |= {"phrase": phrase, "flow": flow_text, "summary": summary_text, "type": describe}
    environment.filters |= {"lines": redline_lines, "by_year": _by_year, "share": _share, "markdown": _markdown}
    declared: dict[str | None, Json] = {}
    for name, each in callables(book).items():
        declared.setdefault(book["origins"][each["origin"]]["rule"], {})[name] = each
    environment.globals |= {"book": book, "index": index, "links": links, "mark": MARK, "states": STATES}
    environment.globals |= {"coverage": index.coverage(), "callables": callables(book), "declared": declared}
    environment.globals |= {"steps_of": Flow(book).steps, "layer_pages": _layer_pages(results), **results._asdict()}
    environment.globals |= {"aid_pages": aid_pages(book), "aid_titles": aid_titles(book)}
    return environment


def _layer_pages(results: Results) -> dict[str, str]:
    return file_names("layer", (layer["name"] for layer in results.layers))


def _by_year(rulings: Iterable[Json]) -> list[tuple[str, list[Json]]]:
    years: dict[str, list[Json]] = {}
    for ruling in sorted(rulings, key=lambda each: (each["date"] or "", natural(each["id"]))):
        years.setdefault((ruling["date"] or "")[:4] or "Undated", []).append(ruling)
    return list(years.items())


def _share(fraction: str) -> str:
    return f"{float(Fraction(fraction)):.1%}"


def _markdown(text: object) -> str:
    """Site generators older than CommonMark take no backslash before a tag."""
    return escaped(" ".join(str(text).split())).replace("\\<", "&lt;")
