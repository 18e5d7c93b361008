"""What a server really serves, as far as it tells."""

import hashlib
import json
import time
from contextlib import suppress
from dataclasses import asdict, dataclass
from itertools import count
from pathlib import Path
from typing import Any

from code4logic.errors import InputError, UnavailableError
from code4logic.files import write_atomically
from code4logic.models.endpoint.failure import CallFailure, dig
from code4logic.models.endpoint.retry import STALLS, pause
from code4logic.models.endpoint.wire import Wire
from code4logic.models.storage import cache_folder

VERSION = 1
LOOK_TIMEOUT = 4.0
LOOK_ATTEMPTS = 6
UNNAMED = "default"
"""The name that is sent where neither the user nor the server gives one."""

_SERVERS = {"llamacpp": "llama.cpp", "vllm": "vLLM", "library": "Ollama"}
_CONTEXT_FIELDS = ("max_model_len", "context_length", "context_window", "max_context_length")
_MODEL_FIELDS = ("id", "root", "parent", "meta", "digest")
_PROPS_FIELDS = ("model_path", "chat_template")


@dataclass(frozen=True, slots=True, kw_only=True)
class Served:
    name: str
    identity: str
    roots: list[str]
    """Where the routes may be, the likeliest first."""
    listed: list[str]
    server: str | None = None
    context: int | None = None
    slots: int | None = None


class Unreachable(UnavailableError):
    """Nothing answers at the address, or it turns every call away."""


def some_of(names: list[str]) -> str:
    return ", ".join(names[:20]) + (f" and {len(names) - 20} more" if len(names) > 20 else "")


def _positive(*values: object) -> int | None:
    return next((value for value in values if isinstance(value, int) and value > 0), None)


def _look(wire: Wire, url: str, body: dict[str, object] | None = None) -> dict[str, Any]:
    """Empty if there is no such page. Raises Failure if the server is shut or out of order."""
    silences = 0
    for attempt in count(1):
        try:
            return wire.send(url, body, LOOK_TIMEOUT)
        except CallFailure as failure:
            silences += failure.kind in ("unreachable", "stalled")
            if silences == STALLS:
                raise Unreachable(f"cannot reach {wire.url}: {failure}") from None
            if "loading model" in failure.about:
                raise UnavailableError(f"{wire.url} is still loading its model") from None
            if failure.kind in ("key", "quota") or attempt == LOOK_ATTEMPTS:
                raise
            if failure.kind not in ("unreachable", "stalled", "limited", "passing"):
                break
            time.sleep(max(pause(attempt) / 2, min(failure.wait or 0, LOOK_TIMEOUT)))
    return {}


def _page(wire: Wire, url: str, root: str, model: str | None) -> dict[str, Any]:
    """A bad key or an outage must not pass for a server that has no such page, since that would
    change the model's identity. A call for one token tells them apart.
    """
    with suppress(CallFailure):
        return _look(wire, url)
    call = {"model": model or UNNAMED, "messages": [{"role": "user", "content": "Hi"}]}
    try:
        _look(wire, f"{root}/chat/completions", {**call, "max_tokens": 1})
    except CallFailure as failure:
        raise Unreachable(f"{wire.url}: {failure}") from None
    return {}


def _listing(wire: Wire, model: str | None) -> tuple[list[str], dict[str, Any]]:
    roots = [wire.url] if wire.url.endswith("/v1") else [wire.url, f"{wire.url}/v1"]
    for root in roots:
        entries = _page(wire, f"{root}/models", root, model).get("data")
        if isinstance(entries, list):
            models = {e["id"]: e for e in entries if isinstance(dig(e, "id"), str)}
            return roots[roots.index(root) :], models
    return roots, {}


def discover(wire: Wire, model: str | None) -> Served:
    roots, models = _listing(wire, model)
    if model is None and len(models) > 1:
        raise InputError(f"{wire.url} has several models: give --model one of {some_of([*models])}")
    name = model or next(iter(models), UNNAMED)
    # A server with one model may answer to any name.
    only = next(iter(models.values())) if len(models) == 1 else {}
    entry = models.get(name) or models.get(f"{name}:latest") or only
    server = _SERVERS.get(str(entry.get("owned_by")))
    props_url = f"{roots[0].removesuffix('/v1')}/props"
    props = _page(wire, props_url, roots[0], name) if server == "llama.cpp" else {}
    facts = {
        **{field: entry.get(field) for field in _MODEL_FIELDS},
        **{field: props.get(field) for field in _PROPS_FIELDS},
        "sampling": dig(props, "default_generation_settings", "params"),
        # Ollama dates the weights. Others give the time of the request.
        "created": entry.get("created") if server == "Ollama" else None,
    }
    return Served(
        name=name,
        identity=f"{name} at {wire.url.removesuffix('/v1')} ({_digest(facts)})",
        roots=roots,
        listed=list(models),
        server=server,
        context=_positive(
            dig(props, "default_generation_settings", "n_ctx"), *map(entry.get, _CONTEXT_FIELDS)
        ),
        slots=_positive(props.get("total_slots")),
    )


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def _note(url: str, model: str | None) -> Path:
    return cache_folder() / "endpoints" / f"{_digest([url, model])}.v{VERSION}.json"


def remember(url: str, model: str | None, served: Served) -> None:
    """So that a run can be replayed from the cache when its server is gone."""
    if recall(url, model) != served:
        with suppress(OSError, InputError):
            _note(url, model).parent.mkdir(parents=True, exist_ok=True)
            write_atomically(_note(url, model), json.dumps(asdict(served)))


def recall(url: str, model: str | None) -> Served | None:
    try:
        return Served(**json.loads(_note(url, model).read_bytes()))
    except (OSError, ValueError, TypeError):
        return None
