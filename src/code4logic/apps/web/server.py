"""The application, and the process that serves it."""

import mimetypes
import os
import socket
import threading
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path

import uvicorn
from fastapi import FastAPI
from starlette.responses import FileResponse
from starlette.staticfiles import StaticFiles

from code4logic.apps.web.api import api_routes
from code4logic.apps.web.guard import Guard, is_loopback
from code4logic.apps.web.limits import Workers
from code4logic.apps.web.page.routes import page_routes
from code4logic.apps.web.replies import REFUSED, refuse
from code4logic.errors import InputError
from code4logic.settings import Settings
from code4logic.translate.translator import translator_for

_STATIC = Path(__file__).with_name("static")
_SHORTEST_TOKEN = 16
_GRACE = 2
"""Seconds in which to send the last replies, and then as many again to end the process."""


class _Server(uvicorn.Server):
    """Waits for no job once it is told to stop, nor for an event loop that will not close."""

    def __init__(self, config: uvicorn.Config, workers: Workers) -> None:
        super().__init__(config)
        self._workers = workers

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        deadline = threading.Timer(2 * _GRACE, os._exit, [0])
        deadline.daemon = True
        deadline.start()
        self._workers.stop()
        await super().shutdown(sockets)


def create_app(settings: Settings, token: str | None, workers: Workers | None = None) -> FastAPI:
    app = FastAPI(
        title="code4logic",
        summary="English to first-order logic, and what follows from it.",
        version=version("code4logic"),
        docs_url=None,  # these two pages load scripts from outside
        redoc_url=None,
        exception_handlers=dict.fromkeys(REFUSED, refuse),
        generate_unique_id_function=lambda route: route.name,
    )
    workers = workers or Workers()
    app.include_router(api_routes(settings, workers))
    app.include_router(page_routes(settings, workers))
    app.add_route(
        "/", lambda request: FileResponse(_STATIC / "index.html"), include_in_schema=False
    )
    mimetypes.add_type("text/javascript", ".js")  # Windows may say text/plain, which is not run
    app.mount("/static", StaticFiles(directory=_STATIC))
    app.add_middleware(Guard, token=token)
    return app


def serve(settings: Settings, host: str, port: int, announce: Callable[[str], None]) -> None:
    """Until interrupted. `announce` gets the address once it takes connections."""
    token = _token(host)
    if not settings.formulas:
        translator_for(settings)  # refuses options that do not fit, and loads nothing yet
    workers = Workers()
    config = uvicorn.Config(
        create_app(settings, token, workers),
        log_level="warning",
        lifespan="off",
        ws="none",
        timeout_graceful_shutdown=_GRACE,
    )
    with _listen(host, port) as listener:
        announce(f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}/")
        _Server(config, workers).run([listener])


def _token(host: str) -> str | None:
    token = os.environ.get("CODE4LOGIC_TOKEN", "").strip()
    if not token and not is_loopback(host):
        raise InputError(f"other machines could reach {host}: set CODE4LOGIC_TOKEN to a secret")
    if token and (len(token) < _SHORTEST_TOKEN or not token.isascii()):
        raise InputError(f"CODE4LOGIC_TOKEN must be at least {_SHORTEST_TOKEN} ASCII characters")
    return token or None


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=512)
    except OSError as error:
        raise InputError(f"cannot listen: {error.strerror}; try another --port or --host") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener
