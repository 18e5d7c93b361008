"""Scores for pairs of texts, from the cache where it has them."""

import hashlib
import json
import threading
import weakref
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from code4logic.models.cache_store import Store, replies_file
from code4logic.models.fetch import INFERENCE_MODEL, INFERENCE_REVISION
from code4logic.settings import Settings

if TYPE_CHECKING:
    from code4logic.models.inference.network import Network

VERSION = 1
"""Of the model's files and of its cached scores."""
CHUNK = 256
"""Pairs that are scored before any is saved."""

_lock = threading.Lock()
_network: "Network | None" = None
_models: dict[Path | None, "InferenceModel"] = {}


@dataclass(frozen=True, slots=True)
class Scores:
    """The probabilities that a premise entails a hypothesis, leaves it open, or contradicts it."""

    entailment: float
    neutral: float
    contradiction: float


def open_inference(settings: Settings) -> "InferenceModel":
    """Nothing is fetched or loaded until a pair is not in the cache."""
    cache = replies_file() if settings.cache else None
    return _models.get(cache) or _models.setdefault(cache, InferenceModel(cache))


class InferenceModel:
    """For any number of threads. A process has one copy of the weights."""

    identity = f"{INFERENCE_MODEL}@{INFERENCE_REVISION} v{VERSION}"

    def __init__(self, cache: Path | None) -> None:
        self._store = Store(cache) if cache else None
        if self._store:
            weakref.finalize(self, self._store.close)

    def scores(self, pairs: Sequence[tuple[str, str]]) -> list[Scores]:
        """For each premise and hypothesis. Raises InputError for a hypothesis of many lines.

        A long premise is read in overlapping windows, and the least neutral one counts.
        """
        found = {pair: scores for pair in set(pairs) if (scores := self._stored(pair))}
        new = [pair for pair in dict.fromkeys(pairs) if pair not in found]
        for start in range(0, len(new), CHUNK):
            chunk = new[start : start + CHUNK]
            for pair, scores in zip(chunk, _computed(chunk), strict=True):
                found[pair] = scores
                if self._store:
                    self._store.put(self._key(pair), json.dumps(astuple(scores)))
        return [found[pair] for pair in pairs]

    def _key(self, pair: tuple[str, str]) -> bytes:
        return hashlib.sha256(json.dumps([self.identity, *pair]).encode()).digest()

    def _stored(self, pair: tuple[str, str]) -> Scores | None:
        text = self._store.get(self._key(pair)) if self._store else None
        try:
            return Scores(*map(float, json.loads(text or "null")))
        except (ValueError, TypeError):  # there is none, or a damaged one, which is replaced
            return None


def _computed(pairs: Sequence[tuple[str, str]]) -> list[Scores]:
    from code4logic.models.inference.network import Network

    global _network
    with _lock:  # one run uses all the threads that are allowed
        _network = _network or Network(VERSION)
        windows = [_network.windows(*pair) for pair in pairs]
        rows = iter(_network.run([text for texts in windows for text in texts]).tolist())
    each = ([Scores(*next(rows)) for _ in texts] for texts in windows)
    return [min(scores, key=lambda one: one.neutral) for scores in each]
