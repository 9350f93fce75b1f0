"""The routes, and the server that runs them on loopback."""

import asyncio
import os
import socket
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from types import FrameType

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from ...compiler import publish
from ...grammar.diagnostics import Diagnostic, RulewrightError
from . import games, jobs
from .board import calls as board
from .guard import Guard, body_of, json_response
from .queries import ASKING, Json, Query, Refusal, read_query
from .shelf import Shelf
from .site import Site, file_response
from .workers import Job, OutOfTime, Workers, failure

_WORKERS = 3
_MOST_PATIENCE = 8.0  # seconds, for exact odds where an estimate will do
_IN_WORKERS = jobs.CALLS | games.CALLS | board.CALLS
_FILES = {
    "style.css": Path(publish.__file__).parent / "templates" / "style.css",
    **{path.name: path for path in (Path(__file__).parent / "static").iterdir()},
}


class Desk:
    def __init__(self, shelf: Shelf, seconds: float) -> None:
        self.shelf, self.seconds = shelf, seconds
        self.workers, self.site = Workers(shelf, _WORKERS), Site(shelf)

    def app(self, port: int) -> Starlette:
        calls: dict[str, tuple[Callable[[Query], Json], tuple[str, ...]]] = {
            **{name: (partial(self.run, job), keys) for name, (job, keys) in _IN_WORKERS.items()},
            "odds": (self.odds, (*ASKING, "choices", "samples", "seed", "estimate")),
            "revision": (lambda _: {"revision": self.shelf.revision()}, ()),
            "game_revision": (lambda query: {"revision": games.revision(self.shelf, query)}, ("game",)),
        }
        routes = [
            *(
                Route(f"/api/{name}", _endpoint(call, keys), methods=["POST"] + ["GET"] * ("question" not in keys))
                for name, (call, keys) in calls.items()
            ),
            Route("/", _own_file),
            Route("/games", partial(_page, "games.js")),
            Route("/map", partial(_page, "board.js")),
            Route("/favicon.ico", RedirectResponse("/static/icon.svg")),
            Route("/static/{name}", _own_file),
            Route("/rule/{edition}/{id:path}", self.site.rule),
            Route("/site/{edition}/{name:path}", self.site.page),
        ]
        return Starlette(
            routes=routes, middleware=[Middleware(Guard, port)], exception_handlers={HTTPException: _no_route}
        )

    def run(self, job: Job, query: Query) -> Json:
        return self.workers.run(job, query, self.seconds)

    def odds(self, query: Query) -> Json:
        if not query.estimate or query.samples is not None:
            return self.run(jobs.odds, query)
        self.run(jobs.prepare, query)  # compiling must not count against patience
        try:
            exact = self.workers.run(jobs.odds, query, min(self.seconds / 2, _MOST_PATIENCE))
            if all(each["name"] not in ("too-many-states", "too-many-steps") for each in exact.get("errors", [])):
                return exact
        except OutOfTime:
            pass
        return self.run(jobs.estimate, query)

    def close(self) -> None:
        self.workers.close()
        self.site.close()


def _endpoint(call: Callable[[Query], Json], keys: tuple[str, ...]) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        if request.query_params:
            raise Refusal(400, Diagnostic("usage", "Send the keys as JSON in the body of a POST, not in the address."))
        return json_response(await run_in_threadpool(call, read_query(await body_of(request), keys)))

    return endpoint


def _own_file(request: Request) -> Response:
    name = request.path_params.get("name", "index.html")
    if name not in _FILES:
        raise HTTPException(404)
    return file_response(name, _FILES[name].read_text("utf-8"))


def _page(script: str, _: Request) -> Response:
    """The same frame, with another script."""
    return file_response("index.html", _FILES["index.html"].read_text("utf-8").replace("main.js", script))


def _no_route(_: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    message = "This address takes another method." if error.status_code == 405 else "There is nothing at this address."
    return json_response(failure(Diagnostic("usage", message)), error.status_code)


class _Server(uvicorn.Server):
    desk: Desk

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self.desk.close()  # or the server would wait for their work
        super().handle_exit(sig, frame)


def listen(port: int) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", port))
    except OSError as error:
        cause = os.strerror(error.errno or 0).lower()
        raise RulewrightError(Diagnostic("usage", f"Port {port}: {cause}. Choose another with --port.")) from None


def serve(desk: Desk, listener: socket.socket) -> None:
    app = desk.app(listener.getsockname()[1])
    server = _Server(
        uvicorn.Config(
            app,
            log_level="warning",
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=2,
        )
    )
    server.desk = desk
    try:
        asyncio.run(server.serve([listener]))
    finally:
        desk.close()
