"""How sure a model was of its choice of words, whatever it thought of their spelling.

A grammar sees to spelling, and a small model is often in doubt of it where a name is rare.
"""

import math
import re
from collections.abc import Sequence
from typing import Any

from code4logic.models.base import Request

RIVALS = 8
"""The likeliest tokens that are looked at in each place."""

_WORD = re.compile(r"[^\W\d_][^\W\d_A-Z]*")


def confidence(tokens: Sequence[dict[str, Any]], request: Request) -> float | None:
    """The probability of a reply, from llama.cpp's `completion_probabilities`.

    Only the first token of a word counts, together with other spellings of it.
    """
    possible = {word.lower() for word in _WORD.findall(f"{request.prompt} {request.grammar}")}
    rest = "".join(token["token"] for token in tokens)
    chance, before = 1.0, ""
    for token in tokens:
        text = token["token"]
        if not (before[-1:].isalpha() and text[:1].islower()):
            word = _WORD.match(rest.lstrip())
            rivals = [rival for rival in token["top_logprobs"] if rival["token"] != text]
            alike = [r for r in rivals if word and _spells(r["token"], word[0].lower(), possible)]
            chance *= sum(math.exp(one["logprob"]) for one in (token, *alike))
        before, rest = text, rest[len(text) :]
    return chance if tokens else None


def _spells(token: str, word: str, possible: set[str]) -> bool:
    """Whether a token begins as `word` does, and could not be the start of any other word."""
    start = token.strip().lower()
    if not start.isalpha() or start[0] != word[0]:
        return False
    return all(word.startswith(w) or w.startswith(word) for w in possible if w.startswith(start))
