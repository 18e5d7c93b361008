"""llama.cpp's server inside this process, for a GPU and for users' own GGUF files."""

import http.client
import json
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

from code4logic.errors import CallError, UnavailableError
from code4logic.models.base import Reply, Request
from code4logic.models.confidence import RIVALS, confidence
from code4logic.models.free_cores import CoreWatch

_PATIENCE = 3.0
"""Seconds for which the cores are watched before the number of threads changes."""


def has_gpu() -> bool:
    """Whether the installed build of llama.cpp has found one."""
    import xllamacpp

    return any(device["type"].name.endswith("GPU") for device in xllamacpp.get_device_info())


class LlamaServer:
    """Calls from several threads are decoded together, and share the room of `tokens`.

    Its threads wait for one another many times a token, and all are held up by one that has lost
    its core. So it has no more of them than other programs leave cores free.
    """

    def __init__(
        self, model: Path, adapter: Path | None, threads: int, jobs: int, tokens: int
    ) -> None:
        self._key = secrets.token_urlsafe()  # the engine always listens on a loopback port
        self._model, self._adapter, self._jobs = model, adapter, jobs
        self._tokens = self._free_tokens = tokens
        self._room, self._pacing = threading.Condition(), threading.Lock()
        self._watch, self._most_threads = CoreWatch(), threads
        self._on_gpu = has_gpu()
        self._start(self._fitting_threads())

    def _fitting_threads(self) -> int:
        free, self._watch = self._watch.free(), CoreWatch()
        return min(free or self._most_threads, self._most_threads)

    def _pace(self) -> None:
        with self._pacing:
            due = not self._on_gpu and self._watch.seconds > _PATIENCE
            if due and (threads := self._fitting_threads()) != self.threads:
                with self._reserved(self._tokens):
                    self._start(threads)

    def _start(self, threads: int) -> None:
        import xllamacpp

        model, adapter, jobs = self._model, self._adapter, self._jobs
        options = xllamacpp.CommonParams()
        options.model.path = str(model)
        options.n_ctx, options.n_parallel, options.kv_unified = self._tokens, jobs, True
        options.cpuparams.n_threads = options.cpuparams_batch.n_threads = threads
        options.n_threads_http = 2 * jobs + 2
        options.cache_ram_mib = 0
        options.fit_params = self._on_gpu  # as many layers go to the GPU as its memory holds
        if not self._on_gpu:  # on a CPU it halves the speed of decoding after a long prompt
            options.flash_attn_type = xllamacpp.llama_flash_attn_type.LLAMA_FLASH_ATTN_TYPE_DISABLED
        options.warmup = options.ui = False
        options.verbosity = -1
        options.api_keys = [self._key]
        if adapter:
            options.lora_adapters = [xllamacpp.CommonAdapterLoraInfo(str(adapter), 1.0)]
        try:
            self._server, self.threads = xllamacpp.Server(options), threads
        except RuntimeError as error:
            with_adapter = f" with the adapter {adapter}" if adapter else ""
            raise UnavailableError(f"llama.cpp cannot load {model}{with_adapter}") from error

    @cached_property
    def context(self) -> int:
        return int(self._ask("/props")["default_generation_settings"]["n_ctx"])

    def encode(self, text: str) -> list[int]:
        asked = {"content": text, "add_special": True, "parse_special": False}
        return list(self._ask("/tokenize", asked)["tokens"])

    def generate(self, prompt: list[int], request: Request, seed: int) -> Reply:
        body = {
            "prompt": prompt,
            "n_predict": request.max_tokens,
            "temperature": request.temperature,
            "top_k": 40 if request.temperature else 1,
            "seed": seed,
            "stop": list(request.stop),
            "grammar": request.grammar or "",
            "n_probs": 0 if request.grammar is None else RIVALS,
        }
        self._pace()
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
        server = self._server  # kept alive, should another take its place meanwhile
        connection = http.client.HTTPConnection(server.listening_address.split("//")[-1])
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
