"""Any OpenAI-compatible endpoint as a model."""

import logging
import threading
import time
from dataclasses import replace

from code4logic.errors import CallError, Code4LogicError, InputError, UnavailableError
from code4logic.models.base import Abilities, Reply, Request
from code4logic.models.endpoint import dialect
from code4logic.models.endpoint.failure import CallFailure
from code4logic.models.endpoint.retry import Retrier
from code4logic.models.endpoint.served import (
    Served,
    Unreachable,
    discover,
    recall,
    remember,
    some_of,
)
from code4logic.models.endpoint.wire import Wire
from code4logic.models.spending import announce
from code4logic.settings import MAX_JOBS, Settings

log = logging.getLogger(__name__)

DEFAULT_JOBS = 8
VERDICT_SECONDS = 2.0
"""For this long, threads that queued for a look at the server share its failure."""


class Endpoint:
    """Nothing is sent until it is first used. What it learns of the server, all threads share."""

    abilities = Abilities(chat=True, adapters=False, paid=True, local=False, demonstrations=12)

    def __init__(self, settings: Settings) -> None:
        if settings.base_url is None:
            raise InputError("an endpoint needs --base-url")
        self._settings = settings
        self._wire = Wire(settings.base_url, settings.request_timeout)
        self._retrier = Retrier(self._wire.url)
        self._lock = threading.RLock()
        self._known: Served | None = None
        self._seen = False
        """False while `_known` is only what the server served in an earlier run."""
        self._failed: tuple[float, Code4LogicError] | None = None
        self._quirks: frozenset[str] = frozenset()
        self._room = dialect.THINKING_TOKENS
        """For thinking: as much as the server last accepted."""
        self._route: str | None = None

    @property
    def identity(self) -> str:
        return self._served.identity

    @property
    def context(self) -> int | None:
        return self._served.context

    @property
    def jobs(self) -> int:
        return self._settings.jobs or min(self._served.slots or DEFAULT_JOBS, MAX_JOBS)

    def count_tokens(self, text: str) -> int:
        return dialect.estimate_tokens(text)

    def complete(self, request: Request) -> Reply:
        served = self._served
        if not self._seen and self._look().identity != served.identity:
            raise UnavailableError(f"{self._wire.url} is back with another model: start again")
        self._seen = True
        announce(
            served.name, self.count_tokens(request.system + request.prompt), request.max_tokens
        )
        routes = [
            f"{root}/{r}" for r in ("chat/completions", "completions") for root in served.roots
        ]
        missing: list[CallFailure] = []
        for route in [self._route] if self._route else routes:
            try:
                reply = self._call(request, served, route)
                self._check_read_whole(request, reply, served, route)
            except CallFailure as failure:
                if failure.kind != "no route":
                    raise self._explain(failure, served) from None
                missing.append(failure)
            else:
                self._route = route
                return reply
        raise UnavailableError(
            f"{self._wire.url} offers no completions for {served.name}: {missing[0]}; "
            "check --model, and that --base-url is the API's root, which mostly ends in /v1"
        )

    @property
    def _served(self) -> Served:
        if self._known:
            return self._known
        with self._lock:
            if self._known is None:
                url, model, cache = self._wire.url, self._settings.model, self._settings.cache
                try:
                    self._known, self._seen = self._look(), True
                except Unreachable:
                    self._known = recall(url, model) if cache else None
                    if self._known is None:
                        raise
                if cache:
                    remember(url, model, self._known)
            return self._known

    def _look(self) -> Served:
        with self._lock:
            if self._failed and time.monotonic() < self._failed[0]:
                raise self._failed[1]
            try:
                return discover(self._wire, self._settings.model)
            except Code4LogicError as error:
                self._failed = time.monotonic() + VERDICT_SECONDS, error
                raise

    def _call(self, request: Request, served: Served, route: str) -> Reply:
        empty, most, shrunk = 0, self._room, False

        def attempt() -> Reply:
            nonlocal empty, most, shrunk
            # A reply that stays empty may be one that starts with a stop sequence.
            quirks = self._quirks | {"stop"} if empty >= 2 else self._quirks
            wanted = dialect.thinking_room(request, served, quirks)
            room = min(wanted, most)
            roomy = replace(request, max_tokens=request.max_tokens + room)
            body = dialect.body_for(roomy, served, route.endswith("/chat/completions"), quirks)
            try:
                data = self._wire.send(route, body)
            except CallFailure as failure:
                if room and dialect.wants_fewer_tokens(failure):
                    most, shrunk = room // 2 if room >= 500 else 0, True
                elif not self._learn(dialect.blamed(failure, quirks), served):
                    raise
                return attempt()
            self._room = most
            reply, reasoned = dialect.read_reply(data, "grammar" in body)
            unfinished = reply.cut_short or not reply.text.strip()
            if reasoned and unfinished and self._learn({dialect.THINKS} - quirks, served):
                return attempt()
            if reply.cut_short and room < wanted and not shrunk:  # it shrank for another prompt
                most = dialect.THINKING_TOKENS
                return attempt()
            if not reply.text.strip() and not reply.cut_short:
                empty += 1
                raise CallFailure("empty", "the reply is empty")
            return reply

        return self._retrier.run(attempt)

    def _check_read_whole(self, request: Request, reply: Reply, served: Served, route: str) -> None:
        def recount(prompt: str) -> int:
            probe = replace(request, prompt=prompt, max_tokens=1)
            body = dialect.body_for(
                probe, served, route.endswith("/chat/completions"), self._quirks
            )
            data = self._retrier.run(lambda: self._wire.send(route, body))
            return dialect.count(data, "prompt_tokens")

        if dialect.was_cut(request.prompt, reply.prompt_tokens, served, recount):
            raise CallError(
                f"the server read only {reply.prompt_tokens:,} tokens of a longer prompt: raise "
                "its context (for Ollama, OLLAMA_CONTEXT_LENGTH) or lower --shots",
                passing=False,
            )

    def _learn(self, quirks: set[str], served: Served) -> bool:
        with self._lock:
            for name in sorted(quirks - self._quirks - {dialect.THINKS, "max_tokens"}):
                log.info("%s does not take %s, so calls go without it.", served.name, name)
            self._quirks |= quirks
        return bool(quirks)

    def _explain(self, failure: CallFailure, served: Served) -> Code4LogicError:
        url = self._wire.url
        nameless = self._settings.model is None and not served.listed
        match failure.kind:
            case "key":
                return UnavailableError(f"{url}: {failure}")
            case "quota":
                return UnavailableError(f"the quota at {url} is spent: {failure}")
            case "no model" | "refused" if nameless and "model" in f"{failure}".lower():
                return UnavailableError(f"{url} lists no models: name one with --model")
            case "no model":
                others = f"it has {some_of(served.listed)}. It says: " if served.listed else ""
                return UnavailableError(f"{url} has no model {served.name}: {others}{failure}")
            case "too long":
                return CallError(f"the prompt is too long for the model: {failure}", passing=False)
            case "declined":
                return CallError(f"the endpoint declined this text: {failure}", passing=False)
        # The cause may lie with the account, and a refusal costs nothing to try again.
        return CallError(f"the endpoint refused the call: {failure}", passing=True)
