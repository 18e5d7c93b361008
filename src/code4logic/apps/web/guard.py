"""Who may ask, and how large a request may be."""

import secrets
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from code4logic.apps.web.limits import MAX_BODY, MAX_UPLOAD
from code4logic.apps.web.replies import refusal

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


def is_loopback(host: str) -> bool:
    """By spelling alone, since whoever owns a name can point it anywhere.

    >>> [is_loopback(host) for host in ("localhost", "127.0.0.1", "::1", "localhost.test")]
    [True, True, True, False]
    """
    try:
        return host.lower() == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


class Guard:
    """Without a token, only requests addressed to loopback pass. All that does work is a POST."""

    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self.app = app
        self.token = token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        request = Request(scope, receive)
        try:
            outcome = self._turned_away(request) or await _body(request)
        except ClientDisconnect:
            return None
        if isinstance(outcome, Response):
            return await outcome(scope, receive, send_with_headers)
        unread = [{"type": "http.request", "body": outcome}]

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        return await self.app(scope, receive_again, send_with_headers)

    def _turned_away(self, request: Request) -> Response | None:
        host = request.headers.get("host", "").lower()
        if not self.token and not is_loopback(_name_in(host)):
            return refusal(403, "without a token, the Host must be localhost or a loopback address")
        origin = request.headers.get("origin")
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
            return refusal(403, "pages from another origin may not use this server")
        if request.method != "POST":
            return None
        scheme, _, given = request.headers.get("authorization", "").partition(" ")
        if self.token and not (
            scheme.lower() == "bearer"
            and secrets.compare_digest(given.encode(), self.token.encode())
        ):
            message = "send the server's token as Authorization: Bearer TOKEN"
            return refusal(401, message, {"WWW-Authenticate": "Bearer"})
        kind = request.headers.get("content-type", "").partition(";")[0].strip().lower()
        if kind != "application/json":
            return refusal(415, "send JSON, with Content-Type: application/json")
        return None


def _name_in(host: str) -> str:
    try:
        return urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""


async def _body(request: Request) -> bytes | Response:
    body = bytearray()
    uploading = request.scope["path"].startswith("/page/file/")
    most = MAX_BODY + uploading * MAX_UPLOAD * 4 // 3  # a file comes in base64
    async for chunk in request.stream():
        body += chunk
        if len(body) > most:
            return refusal(413, f"the body is over {most:,} bytes: split it into parts")
    return bytes(body)
