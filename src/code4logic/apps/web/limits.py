"""How much one request may ask for, and how many may be served at once."""

import asyncio
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

from anyio import CancelScope, CapacityLimiter, to_thread
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request

from code4logic.apps.web import recent
from code4logic.errors import Code4LogicError, InputError
from code4logic.settings import Settings
from code4logic.stopping import Stopped, until
from code4logic.theory.document import Document, Statement
from code4logic.theory.file.format import is_theory
from code4logic.theory.formula_text import uncommented
from code4logic.theory.sources import pieces_of
from code4logic.theory.symbols import with_vocabulary

T = TypeVar("T")

MAX_BODY = 2_000_000
"""Bytes."""
MAX_UPLOAD = 20_000_000
"""Bytes in a file that the page opens, which may have pictures."""
MAX_ENGLISH = 200_000
"""Characters."""
MAX_STATEMENTS = 1000
MAX_CLAIMS = 100
MAX_CASES = 1000
"""To run, or to generate."""
MAX_CASE_LENGTH = 10_000
"""Characters in a case, a question or an expected answer."""
MAX_SENTENCES = 1000
"""Of one request's cases and questions, that go to the model."""
MAX_TIMEOUTS = 5
"""All the solving for one `ask`, `test` or `diff`, as a multiple of the server's timeout."""
WORKERS = 8
MAX_WAITING = 64


class TooLarge(Code4LogicError):
    """A text is past a limit."""


class Workers:
    """Runs jobs in threads, so that the server answers while they work. Used from one loop."""

    def __init__(self) -> None:
        self._turns = CapacityLimiter(WORKERS)
        self._admitted: set[CancelScope] = set()
        self._stopped = False

    @property
    def load(self) -> dict[str, int]:
        working = min(len(self._admitted), WORKERS)
        return {"working": working, "waiting": len(self._admitted) - working}

    async def run(self, request: Request, job: Callable[[], T]) -> T:
        if len(self._admitted) >= WORKERS + MAX_WAITING:
            message = f"the server is busy, with {MAX_WAITING} requests waiting: try again soon"
            raise HTTPException(429, message, {"Retry-After": "1"})
        if not self._stopped:
            with CancelScope() as scope:
                self._admitted.add(scope)
                try:
                    with suppress(Stopped):
                        return await self._in_turn(request, job)
                finally:
                    self._admitted.remove(scope)
        raise HTTPException(503, "the server was stopped before it could answer")

    def stop(self) -> None:
        """Refuses every request at once. A job that is blocked in a call is left behind."""
        self._stopped = True
        for scope in self._admitted:
            scope.cancel()

    async def _in_turn(self, request: Request, job: Callable[[], T]) -> T:
        """The job is told to stop once nobody waits for it."""
        async with self._turns:
            if await request.is_disconnected():
                raise ClientDisconnect
            left = threading.Event()
            leaving = asyncio.ensure_future(request.receive())  # all that can come is a disconnect
            leaving.add_done_callback(lambda _: left.set())
            try:
                return await to_thread.run_sync(until(left, job), abandon_on_cancel=True)
            finally:
                leaving.cancel()


def limit_english(text: str) -> None:
    _limit(len(text), MAX_ENGLISH, "characters of English")


def limit_statements(count: int) -> None:
    _limit(count, MAX_STATEMENTS, "statements")


def limit_text(source: str | Sequence[str], settings: Settings) -> None:
    """Refuses too many statements, before any goes to the model or the solver."""
    if settings.formulas:
        lines = source.splitlines() if isinstance(source, str) else source
        limit_statements(sum(bool(uncommented(line)) for line in lines))
        return
    limit_english("".join(source))
    count = 0
    with suppress(InputError):  # whoever reads the text next reports this
        count = sum(isinstance(piece, Statement) for piece in pieces_of(source, settings))
    limit_statements(count)


def load_theory(text: str, settings: Settings) -> Document:
    """A theory file's text, within the limit. Its `source` is never opened."""
    document = recent.document(text, settings.notation)
    limit_statements(len(document.statements) + len(document.added))
    return with_vocabulary(document, settings)


def theory_within_limits(source: str | Sequence[str], settings: Settings) -> Document | None:
    """The theory, if the source is a theory file's text. Either kind is held to the limits."""
    if isinstance(source, str) and is_theory(source):
        return load_theory(source, settings)
    limit_text(source, settings)
    return None


def _limit(count: int, most: int, what: str) -> None:
    if count > most:
        raise TooLarge(
            f"there are {count:,} {what}, and the server takes {most:,}: "
            "split them into parts, or use the command line"
        )
