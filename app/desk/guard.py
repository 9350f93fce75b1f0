"""Any page that the user visits can aim requests at loopback. The desk answers only its own."""

import json

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ...grammar.diagnostics import Diagnostic
from .queries import Json, Refusal
from .workers import failure

REQUEST_BYTES = 1_000_000

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Guard:
    def __init__(self, app: ASGIApp, port: int) -> None:
        self.app = app
        self.hosts = [f"{name}:{port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        try:
            self.check(Headers(scope=scope))
            await self.app(scope, receive, send_guarded)
        except Refusal as refusal:
            await json_response(failure(refusal.diagnostic), refusal.status)(scope, receive, send_guarded)
        except ClientDisconnect:
            pass

    def check(self, headers: Headers) -> None:
        host = headers.get("host", "").lower()
        if host not in self.hosts:
            raise Refusal(403, Diagnostic("usage", f"The desk answers only at http://{self.hosts[0]}/."))
        is_embedded = (
            headers.get("sec-fetch-site", "").endswith("-site") and headers.get("sec-fetch-dest") != "document"
        )
        if is_embedded or headers.get("origin", f"http://{host}") != f"http://{host}":
            raise Refusal(403, Diagnostic("usage", "The desk answers no page but its own."))


async def body_of(request: Request) -> bytes:
    if request.method != "POST":
        return b""
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
        raise Refusal(415, Diagnostic("usage", "Send the request with `Content-Type: application/json`."))
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > REQUEST_BYTES:
            raise Refusal(413, Diagnostic("too-large", f"A request holds at most {REQUEST_BYTES:,} bytes."))
    return bytes(body)


def json_response(data: Json, status: int = 200) -> Response:
    """In ASCII, which can carry even half a character back to its sender."""
    return Response(json.dumps(data), status, media_type="application/json")
