"""The published rulebook, made in the background when it is first wanted and again after the book changes."""

import os
from concurrent.futures import Future, ThreadPoolExecutor, wait
from html import escape
from threading import Lock

from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from .queries import Json, Query, Refusal
from .shelf import Shelf
from .workers import Job, Workers, failure

_BUILD_SECONDS = 900
_MOST_EDITIONS = 4
_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}
_NOTICE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title><link rel="stylesheet" href="/static/style.css"><link rel="icon" href="/static/icon.svg">
<main><h1>{title}</h1>{text}<p><a href="/">Go to the desk</a></p></main></html>"""


class Site:
    """The rules' own pages come from a quick draft. The pages that compare editions wait for the whole site."""

    def __init__(self, shelf: Shelf) -> None:
        self.shelf, self.drafts, self.wholes = shelf, _Builds(shelf, _draft), _Builds(shelf, _whole)

    def page(self, request: Request) -> Response:
        edition, name = request.path_params["edition"], request.path_params["name"] or "index.html"
        revision = self.shelf.revision()
        site = self.wholes.finished(edition, revision) or self.drafts.wanted(edition, revision)
        if site and "pages" in site and name not in site["pages"] and name.endswith((".html", ".md")):
            site = self.wholes.wanted(edition, revision)
        if not site or "errors" in site:
            return _unready(site)
        if name not in site["pages"]:
            return _notice(404, "No such page", "The rulebook has no page of this name.")
        return file_response(name, site["pages"][name])

    def rule(self, request: Request) -> Response:
        edition, id = request.path_params["edition"], request.path_params["id"]
        site = self.drafts.wanted(edition, self.shelf.revision())
        if not site or "errors" in site:
            return _unready(site)
        if id not in site["addresses"]:
            return _notice(404, "No such rule", f"This edition has no rule {id}. The scratch pad is not published.")
        return RedirectResponse(f"/site/{edition}/{site['addresses'][id]}")

    def close(self) -> None:
        self.drafts.workers.close()
        self.wholes.workers.close()


class _Builds:
    def __init__(self, shelf: Shelf, job: Job) -> None:
        self.job, self.workers, self.builder, self.lock = job, Workers(shelf, 1), ThreadPoolExecutor(1), Lock()
        self.sites: dict[tuple[str, str], Future[Json]] = {}  # by edition and revision, the latest wanted last

    def finished(self, edition: str, revision: str) -> Json | None:
        site = self.sites.get((edition, revision))
        return site.result() if site and site.done() and not site.cancelled() and "pages" in site.result() else None

    def wanted(self, edition: str, revision: str) -> Json | None:
        """None while it is being made."""
        with self.lock:
            site = self.sites.pop((edition, revision), None) or self.builder.submit(self.build, edition)
            for key in [*(key for key in self.sites if key[1] != revision), *list(self.sites)[:-_MOST_EDITIONS]]:
                self.sites.pop(key, Future()).cancel()
            self.sites[edition, revision] = site
        return site.result() if wait([site], timeout=1).done and not site.cancelled() else None

    def build(self, edition: str) -> Json:
        try:
            return self.workers.run(self.job, Query(layers=edition), _BUILD_SECONDS)
        except Refusal as refusal:
            return failure(refusal.diagnostic)


def _draft(shelf: Shelf, query: Query) -> Json:
    from ...compiler.index import Index  # the compiler and Jinja, which only a worker needs
    from ...compiler.publish.links import Links
    from ...compiler.publish.site import rule_pages

    book = shelf.program(query).book
    links = Links(Index(book))
    addresses = {id: address for id in [*book["pieces"], *book["rulings"]] if (address := links.address(id))}
    return {"pages": rule_pages(book), "addresses": addresses}


def _whole(shelf: Shelf, query: Query) -> Json:
    from ...interpreter.editions import Editions
    from ...interpreter.publication import site_pages

    return {"pages": site_pages(Editions(shelf.folder()), shelf.selection(query))}


def _unready(site: Json | None) -> Response:
    if site:
        return _notice(409, "The rulebook cannot be published", *(each["message"] for each in site["errors"]))
    response = _notice(503, "Setting the rulebook", "This page opens when it is made. The errata take the longest.")
    response.headers.update({"Refresh": "1", "Retry-After": "1"})
    return response


def file_response(name: str, text: str) -> Response:
    return Response(text, media_type=_MEDIA_TYPES.get(os.path.splitext(name)[1], "text/plain"))


def _notice(status: int, title: str, *paragraphs: str) -> Response:
    return HTMLResponse(
        _NOTICE.format(title=title, text="".join(f"<p>{escape(each)}</p>" for each in paragraphs)), status
    )
