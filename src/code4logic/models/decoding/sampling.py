"""Chooses a token from the logits, as llama.cpp does by default and with the same seed."""

import math
from collections.abc import Callable, Iterator
from itertools import islice, takewhile

import numpy as np
from numpy.random import RandomState

from code4logic.errors import CallError
from code4logic.models.decoding.transformer import Logits

TOP_K, TOP_P, MIN_P = 40, 0.95, 0.05


def ranked(logits: Logits) -> Iterator[int]:
    """All tokens, the likeliest first. Most callers stop before the rest need sorting."""
    top = np.argpartition(-logits, min(TOP_K, len(logits) - 1))
    for part in (top[:TOP_K], top[TOP_K:]):
        yield from part[np.argsort(-logits[part], kind="stable")].tolist()


def choose(
    logits: Logits, allowed: Callable[[int], bool], temperature: float, random: RandomState
) -> int:
    """A draw that is not allowed is made again, among the tokens that are."""
    if temperature and allowed(token := _draw(logits, lambda _: True, temperature, random)):
        return token
    return _draw(logits, allowed, temperature, random)


def _draw(
    logits: Logits, allowed: Callable[[int], bool], temperature: float, random: RandomState
) -> int:
    order = ranked(logits)
    if (best := next(filter(allowed, order), None)) is None:
        raise CallError("the model has no token that the grammar allows", passing=False)
    if not temperature:
        return best
    floor = logits[best] + math.log(MIN_P * (1 - TOP_P))  # those below it count for next to nothing
    near = takewhile(lambda token: logits[token] >= floor, order)
    tokens = np.array([best, *islice(filter(allowed, near), TOP_K - 1)])
    odds = np.exp(logits[tokens].astype(float) - logits[best])
    kept = (odds.cumsum() - odds < TOP_P * odds.sum()) & (odds >= MIN_P)
    sums = np.cumsum(odds[kept] ** (1 / temperature))
    low, high = random.randint(2**32, size=2, dtype=np.uint32)  # as C++ makes a double of mt19937
    return int(tokens[np.searchsorted(sums, sums[-1] * (low / 2**64 + high / 2**32))])
