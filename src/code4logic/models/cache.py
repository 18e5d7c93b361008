"""A model that is asked each thing only once, across threads, processes and runs."""

import hashlib
import json
import threading
import weakref
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import asdict, replace

from code4logic.errors import CallError, UnavailableError
from code4logic.models.base import Abilities, Model, Reply, Request
from code4logic.models.cache_store import Store, replies_file


class Cached:
    """A hit touches nothing of the model but its identity, so it need not be loaded."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self._store = Store(replies_file())
        self._lock = threading.Lock()
        self._under_way: dict[bytes, Future[Reply]] = {}
        weakref.finalize(self, self._store.close)

    @property
    def abilities(self) -> Abilities:
        return self.model.abilities

    @property
    def identity(self) -> str:
        return self.model.identity

    @property
    def context(self) -> int | None:
        return self.model.context

    @property
    def jobs(self) -> int:
        return self.model.jobs

    def count_tokens(self, text: str) -> int:
        return self.model.count_tokens(text)

    def complete(self, request: Request) -> Reply:
        decisive = json.dumps([self.model.identity, asdict(request)], sort_keys=True)
        key = hashlib.sha256(decisive.encode()).digest()
        mine: Future[Reply] = Future()
        with self._lock:
            first = self._under_way.setdefault(key, mine)
        if first is not mine:
            return replace(first.result(), cached=True)
        try:
            mine.set_result(self._answer(key, request))
        except BaseException as error:
            mine.set_exception(error)
            raise
        finally:
            with self._lock:
                del self._under_way[key]
        return mine.result()

    def _answer(self, key: bytes, request: Request) -> Reply:
        try:
            fields = json.loads(self._store.get(key) or "null") | {"cached": True}
            final = fields.pop("final", False)
            stored = Reply(**fields)
        except (ValueError, TypeError):  # there is none, or a damaged one, which is replaced
            return self._ask(key, request)
        if not final and _cut_early(stored, request):
            with suppress(CallError, UnavailableError):
                return self._ask(key, request)
        return stored

    def _ask(self, key: bytes, request: Request) -> Reply:
        reply = self.model.complete(request)
        if reply.text.strip():
            mark = {"final": True} if _cut_early(reply, request) else {}
            self._store.put(key, json.dumps(asdict(reply) | mark))
        return reply


def _cut_early(reply: Reply, request: Request) -> bool:
    """Release 0.1 stored such replies where unseen thinking had used up the budget."""
    return reply.cut_short and 0 < reply.reply_tokens < 0.9 * request.max_tokens
