"""A language model inside this process."""

import hashlib
import os
import threading
import time
from functools import cached_property
from pathlib import Path
from typing import Protocol

from code4logic.errors import CallError, InputError, UnavailableError
from code4logic.models.base import Abilities, Reply, Request
from code4logic.models.fetch import (
    adapter_digest,
    file_identity,
    graph_file,
    local_file,
    model_file,
)
from code4logic.models.llama_server import LlamaServer, has_gpu
from code4logic.settings import cores

MAX_SLOTS = 16
MAX_THREADS = 8
REST = 5.0
"""Seconds for which a failure to load answers all calls, so that each job does not try anew."""


class Runtime(Protocol):
    """What works out a reply. Safe to call from several threads."""

    @property
    def context(self) -> int: ...

    def encode(self, text: str) -> list[int]: ...

    def generate(self, prompt: list[int], request: Request, seed: int) -> Reply: ...


class Embedded:
    """Loads at the first call that needs it."""

    abilities = Abilities(chat=False, adapters=True, paid=False, local=True, demonstrations=6)

    def __init__(self, model: str, adapter: Path | None, jobs: int, tokens: int) -> None:
        """`tokens` is the most that a prompt and its reply may have together."""
        self.jobs = min(jobs, MAX_SLOTS)
        self._model, self._adapter, self._tokens = model, adapter, tokens
        self._runtime: Runtime | None = None
        self._failure: UnavailableError | None = None
        self._retry_at = 0.0
        self._loading = threading.Lock()

    @cached_property
    def identity(self) -> str:
        if self._adapter is None:
            return file_identity(self._model)
        return f"{file_identity(self._model)} + adapter {adapter_digest(self._adapter)}"

    @property
    def context(self) -> int:
        return self._loaded().context

    def count_tokens(self, text: str) -> int:
        return len(self._loaded().encode(text))

    def complete(self, request: Request) -> Reply:
        prompt = self._loaded().encode(request.prompt)
        if not prompt:
            raise CallError("the prompt is empty", passing=False)
        if len(prompt) + request.max_tokens > self.context:
            raise CallError(
                f"the prompt has {len(prompt):,} tokens and its reply may need "
                f"{request.max_tokens:,}, but the model's context holds {self.context:,}",
                passing=False,
            )
        draw = f"{request.seed} {request.sample} {request.prompt}".encode()
        seed = int.from_bytes(hashlib.sha256(draw).digest()[:3])
        return self._loaded().generate(prompt, request, seed)

    def _loaded(self) -> Runtime:
        with self._loading:
            if self._failure and time.monotonic() < self._retry_at:
                raise self._failure
            if self._runtime is None:
                try:
                    self._runtime = self._load()
                except UnavailableError as error:
                    self._failure, self._retry_at = error, time.monotonic() + REST
                    raise
            return self._runtime

    def _load(self) -> Runtime:
        """On a CPU, ONNX Runtime reads several tokens at once far faster than llama.cpp does."""
        sizes = thread_count(), self.jobs, self._tokens
        if local_file(self._model) or has_gpu():
            return LlamaServer(model_file(self._model), self._adapter, *sizes)
        from code4logic.models.decoding.loop import Decoder

        return Decoder(graph_file(self._model, self._adapter), *sizes)


def thread_count() -> int:
    """CODE4LOGIC_THREADS, or else the cores that this process may use."""
    if chosen := os.environ.get("CODE4LOGIC_THREADS"):
        if not chosen.isdecimal() or not int(chosen):
            raise InputError("CODE4LOGIC_THREADS must be a whole number above 0")
        return int(chosen)
    return min(cores(), MAX_THREADS)
