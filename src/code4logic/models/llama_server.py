"""llama.cpp's server inside this process, for a GPU and for users' own GGUF files."""

import http.client
import json
import os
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


def _bindings() -> Any:
    """By default its threads spin for milliseconds at each barrier, and so keep the core from the
    thread that they wait for. OpenMP reads this setting once, as it is loaded."""
    if "OMP_WAIT_POLICY" not in os.environ:
        os.environ.setdefault("GOMP_SPINCOUNT", "1000")
    import xllamacpp

    return xllamacpp


def has_gpu() -> bool:
    """Whether the installed build of llama.cpp has found one."""
    return any(device["type"].name.endswith("GPU") for device in _bindings().get_device_info())


class LlamaServer:
    """Calls from several threads are decoded together, and share the room of `tokens`."""

    def __init__(
        self, model: Path, adapter: Path | None, threads: int, jobs: int, tokens: int
    ) -> None:
        self._key = secrets.token_urlsafe()  # the engine always listens on a loopback port
        self._free_tokens, self._room = tokens, threading.Condition()
        xllamacpp = _bindings()
        options = xllamacpp.CommonParams()
        options.model.path = str(model)
        options.n_ctx, options.n_parallel, options.kv_unified = tokens, jobs, True
        options.cpuparams.n_threads = options.cpuparams_batch.n_threads = threads
        options.n_threads_http = 2 * jobs + 2
        options.cache_ram_mib = 0
        options.fit_params = has_gpu()  # as many layers go to the GPU as its memory holds
        if not options.fit_params:  # on a CPU it halves the speed of decoding after a long prompt
            options.flash_attn_type = xllamacpp.llama_flash_attn_type.LLAMA_FLASH_ATTN_TYPE_DISABLED
        options.warmup = options.ui = False
        options.verbosity = -1
        options.api_keys = [self._key]
        if adapter:
            options.lora_adapters = [xllamacpp.CommonAdapterLoraInfo(str(adapter), 1.0)]
        try:
            self._server = xllamacpp.Server(options)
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
        connection = http.client.HTTPConnection(self._server.listening_address.split("//")[-1])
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
