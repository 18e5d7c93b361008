"""A note of what a run will need, before its first call that may cost money."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

log = logging.getLogger(__name__)

_SLIGHT = 2000
"""Tokens. One sentence needs fewer, and is not worth a note."""


@dataclass(slots=True)
class _Forecast:
    items: int | None
    """Rows or stories that are still to do, where the run knows."""
    each: str = "item"
    untold: threading.Lock = field(default_factory=threading.Lock)


_forecasts: list[_Forecast] = []


@contextmanager
def forecast(items: int | None = None) -> Iterator[None]:
    """Within this block, the first paid call is announced."""
    _forecasts.append(own := _Forecast(items))
    try:
        yield
    finally:
        _forecasts[:] = [other for other in _forecasts if other is not own]


def expect_calls(count: int) -> None:
    """A run of one item has found that this goes in so many parts."""
    for latest in _forecasts[-1:]:
        if (latest.items or 1) == 1:
            latest.items, latest.each = count, "part"


def announce(model: str, prompt_tokens: int, reply_tokens: int) -> None:
    for latest in _forecasts[-1:]:
        calls = latest.items or 1
        slight = calls == 1 and prompt_tokens + reply_tokens < _SLIGHT
        if not slight and latest.untold.acquire(blocking=False):
            several = f"about {calls:,} calls, one for each {latest.each}, with"
            need = several if calls > 1 else "a call with"
            tokens = f"{calls * prompt_tokens:,} prompt and {calls * reply_tokens:,} reply tokens"
            log.info("Asking %s: %s up to %s. Replies may call for more.", model, need, tokens)
