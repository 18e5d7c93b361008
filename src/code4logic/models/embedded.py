"""llama.cpp inside this process."""

import hashlib
import http.client
import json
import os
import secrets
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

from code4logic.errors import CallError, InputError, UnavailableError
from code4logic.models.base import Abilities, Reply, Request
from code4logic.models.confidence import RIVALS, confidence
from code4logic.models.fetch import file_identity, model_file
from code4logic.settings import cores

MAX_SLOTS = 16
MAX_THREADS = 8
REST = 5.0
"""Seconds for which a failure to load answers all calls, so that each job does not try anew."""


class Embedded:
    """Loads at the first call that needs it. Calls from several threads are decoded together."""

    abilities = Abilities(chat=False, adapters=True, paid=False, local=True, demonstrations=6)

    def __init__(self, model: str, adapter: Path | None, jobs: int, tokens: int) -> None:
        """`tokens` is the room that all calls in progress share."""
        self.jobs = min(jobs, MAX_SLOTS)
        self._model, self._adapter = model, adapter
        self._tokens = self._free_tokens = tokens
        self._key = secrets.token_urlsafe()  # the engine always listens on a loopback port
        self._server: Any = None
        self._failure: UnavailableError | None = None
        self._retry_at = 0.0
        self._loading = threading.Lock()
        self._room = threading.Condition()

    @cached_property
    def identity(self) -> str:
        if self._adapter is None:
            return file_identity(self._model)
        digest = hashlib.sha256(self._adapter.read_bytes()).hexdigest()[:12]
        return f"{file_identity(self._model)} + adapter {digest}"

    @cached_property
    def context(self) -> int:
        return int(self._ask("/props")["default_generation_settings"]["n_ctx"])

    def count_tokens(self, text: str) -> int:
        return len(self._ask("/tokenize", {"content": text})["tokens"])

    def complete(self, request: Request) -> Reply:
        asked = {"content": request.prompt, "add_special": True, "parse_special": False}
        prompt = self._ask("/tokenize", asked)["tokens"]
        if len(prompt) + request.max_tokens > self.context:
            raise CallError(
                f"the prompt has {len(prompt):,} tokens and its reply may need "
                f"{request.max_tokens:,}, but the model's context holds {self.context:,}",
                passing=False,
            )
        draw = f"{request.seed} {request.sample} {request.prompt}".encode()
        body = {
            "prompt": prompt,
            "n_predict": request.max_tokens,
            "temperature": request.temperature,
            "top_k": 40 if request.temperature else 1,
            "seed": int.from_bytes(hashlib.sha256(draw).digest()[:3]),
            "stop": list(request.stop),
            "grammar": request.grammar or "",
            "n_probs": 0 if request.grammar is None else RIVALS,
        }
        with self._reserved(len(prompt) + request.max_tokens):
            result = self._ask("/completion", body)
        return Reply(
            text=result["content"],
            prompt_tokens=len(prompt),
            reply_tokens=result["tokens_predicted"],
            cut_short=result["stop_type"] == "limit",
            confidence=confidence(result.get("completion_probabilities", []), request),
        )

    @contextmanager
    def _reserved(self, tokens: int) -> Iterator[None]:
        with self._room:
            self._room.wait_for(lambda: self._free_tokens >= tokens)
            self._free_tokens -= tokens
        try:
            yield
        finally:
            with self._room:
                self._free_tokens += tokens
                self._room.notify_all()

    def _ask(self, route: str, body: dict[str, Any] | None = None) -> Any:
        """Over its port, since the bindings offer neither the tokenizer nor the native route."""
        connection = http.client.HTTPConnection(self._loaded().listening_address.split("//")[-1])
        try:
            connection.request(
                "POST" if body else "GET",
                route,
                json.dumps(body) if body else None,
                {"Authorization": f"Bearer {self._key}", "Content-Type": "application/json"},
            )
            result = json.load(connection.getresponse())
        finally:
            connection.close()
        if "error" in result:
            raise CallError(f"the model failed: {result['error']['message']}", passing=False)
        return result

    def _loaded(self) -> Any:
        with self._loading:
            if self._failure and time.monotonic() < self._retry_at:
                raise self._failure
            if self._server is None:
                try:
                    self._server = self._load()
                except UnavailableError as error:
                    self._failure, self._retry_at = error, time.monotonic() + REST
                    raise
        return self._server

    def _load(self) -> Any:
        import xllamacpp

        options = xllamacpp.CommonParams()
        options.model.path = str(model_file(self._model))
        options.n_ctx, options.n_parallel, options.kv_unified = self._tokens, self.jobs, True
        options.cpuparams.n_threads = options.cpuparams_batch.n_threads = thread_count()
        options.n_threads_http = 2 * self.jobs + 2
        options.cache_ram_mib = 0
        # On a CPU, flash attention halves the speed of decoding after a long prompt.
        options.flash_attn_type = xllamacpp.llama_flash_attn_type.LLAMA_FLASH_ATTN_TYPE_DISABLED
        options.warmup = options.fit_params = options.ui = False
        options.verbosity = -1
        options.api_keys = [self._key]
        if self._adapter:
            options.lora_adapters = [xllamacpp.CommonAdapterLoraInfo(str(self._adapter), 1.0)]
        try:
            return xllamacpp.Server(options)
        except RuntimeError as error:
            with_adapter = f" with the adapter {self._adapter}" if self._adapter else ""
            raise UnavailableError(f"llama.cpp cannot load {self._model}{with_adapter}") from error


def thread_count() -> int:
    """CODE4LOGIC_THREADS, or else the cores that this process may use."""
    if chosen := os.environ.get("CODE4LOGIC_THREADS"):
        if not chosen.isdecimal() or not int(chosen):
            raise InputError("CODE4LOGIC_THREADS must be a whole number above 0")
        return int(chosen)
    return min(cores(), MAX_THREADS)
