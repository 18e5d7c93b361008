"""A model that is asked each thing only once, across threads, processes and runs."""

import hashlib
import json
import threading
import weakref
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import asdict, replace

from code4logic.errors import CallError, UnavailableError
from code4logic.models.base import Abilities, Model, Reply, Request
from code4logic.models.cache_store import Store, replies_file


def reply_key(identity: str, request: Request) -> bytes:
    return hashlib.sha256(json.dumps([identity, asdict(request)], sort_keys=True).encode()).digest()


def identity_by_files(name: str) -> str:
    return f"{name} by batch files"


def packed(reply: Reply, final: bool) -> str:
    """A `final` reply is not asked for again, though it was cut short."""
    return json.dumps(asdict(reply) | ({"final": True} if final else {}))


def refusal(reason: str) -> str:
    """Stored in place of a reply, where asking again would cost a whole round."""
    return json.dumps({"refused": reason})


def unpacked(text: str | None) -> tuple[Reply, bool] | None:
    """None if there is no reply, or a damaged one. Raises CallError for a refusal."""
    try:
        fields = json.loads(text or "null") | {"cached": True}
        if "refused" in fields:
            raise CallError(fields["refused"], passing=False)
        final = fields.pop("final", False)
        return Reply(**fields), final
    except (ValueError, TypeError):
        return None


class Cached:
    """A hit touches nothing of the model but its identity, so it need not be loaded.

    `twin` is the identity of the same model as reached another way, whose replies count too.
    `seen` gets the key of every call.
    """

    def __init__(
        self,
        model: Model,
        twin: str | None = None,
        seen: Callable[[bytes], object] = lambda key: None,
    ) -> None:
        self.model, self._twin, self._seen = model, twin, seen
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
        self._seen(key := reply_key(self.model.identity, request))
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
        found = unpacked(self._store.get(key))
        if found is None and self._twin:
            with suppress(CallError):
                found = unpacked(self._store.get(reply_key(self._twin, request)))
        if found is None:
            return self._ask(key, request)
        stored, final = found
        if not final and _cut_early(stored, request):
            with suppress(CallError, UnavailableError):
                return self._ask(key, request)
        return stored

    def _ask(self, key: bytes, request: Request) -> Reply:
        reply = self.model.complete(request)
        if reply.text.strip():
            self._store.put(key, packed(reply, _cut_early(reply, request)))
        return reply


def _cut_early(reply: Reply, request: Request) -> bool:
    """Release 0.1 stored such replies where unseen thinking had used up the budget."""
    return reply.cut_short and 0 < reply.reply_tokens < 0.9 * request.max_tokens
