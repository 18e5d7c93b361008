"""Merges that no list knows: acronyms and slips of spelling, which an embedding must confirm.

Similarity alone is never enough. At every threshold it also pairs opposites (husband, wife),
siblings (Lithuanian, Latvian) and broader terms (car, vehicle). So a pair must first be related
by its letters, in a way that leaves no room for another number, an affix or another real word.
"""

import logging
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from code4logic.document.merging.forms import Words, lemmas, words_of
from code4logic.errors import UnavailableError
from code4logic.logic.walk import Symbol

_MINOR = frozenset(["of", "the", "and", "for", "in", "on", "at", "de"])
_NEGATING = frozenset(["not", "non", "no", "un", "anti", "never", "without", "ex", "former"])

# Least cosines, from benchmarks/data/symbols-dev.jsonl.
_ACRONYM = 0.55
_ACRONYM_IN_CAPITALS = 0.2
_SLIP = 0.6


@dataclass(frozen=True, slots=True)
class Proposal:
    a: Symbol
    b: Symbol
    reason: str
    texts: tuple[str, str]
    least_similarity: float


def propose(symbols: Sequence[Symbol]) -> list[Proposal]:
    """The pairs related by their letters. A name with two possible partners gets neither."""
    proposals = [*_acronyms(symbols), *_slips(symbols)]
    partners = Counter(symbol for p in proposals for symbol in (p.a, p.b))
    return [p for p in proposals if partners[p.a] == partners[p.b] == 1]


def confirmed(proposals: Sequence[Proposal]) -> list[Proposal]:
    """Those that the embedding model finds alike. It is loaded only if there are any."""
    if not proposals:
        return []
    from code4logic.models.embeddings import embed

    try:
        vectors = embed([text for proposal in proposals for text in proposal.texts])
    except UnavailableError as error:
        _warn_once(str(error))
        return []
    cosines = (vectors[::2] * vectors[1::2]).sum(axis=1)
    return [p for p, cosine in zip(proposals, cosines, strict=True) if cosine >= p.least_similarity]


@cache
def _warn_once(reason: str) -> None:
    logging.getLogger(__name__).warning(
        "warning: unlisted acronyms and misspelt names are not merged: %s", reason
    )


def _acronyms(symbols: Sequence[Symbol]) -> Iterator[Proposal]:
    short: dict[tuple[str, int, str], Symbol] = {}
    for symbol in symbols:
        words = words_of(symbol.name)
        if len(words) == 1 or all(len(word) == 1 for word in words):  # BBC or B.B.C.
            short.setdefault((symbol.kind, symbol.arity, "".join(words)), symbol)
    for long in symbols:
        words = words_of(long.name)
        if _NEGATING.intersection(words) or not all(word.isalpha() for word in words):
            continue
        major = [word for word in words if word not in _MINOR]
        for letters in dict.fromkeys("".join(w[0] for w in kept) for kept in (major, words)):
            other = short.get((long.kind, long.arity, letters))
            # `ed` is short for any Edward, and does not spell out Edward Davis.
            if other and other != long and len(major) > 1 and not major[0].startswith(letters):
                capitals = long.kind == "predicate" and other.name.isupper() and len(letters) > 2
                least = _ACRONYM_IN_CAPITALS if capitals else _ACRONYM
                yield Proposal(long, other, "acronym", (" ".join(words), letters), least)


def _slips(symbols: Sequence[Symbol]) -> Iterator[Proposal]:
    """One word differs, by a doubled letter or two swapped ones, and only one spelling exists.

    Constants are left out: Philip and Phillip may be two people.
    """
    seen: dict[tuple[str, int, Words, str, Words], list[tuple[Symbol, str]]] = defaultdict(list)
    for symbol in symbols:
        words = lemmas(symbol) if symbol.kind != "constant" else ()
        for i, word in enumerate(words):
            if len(word) < 6 or not word.isalpha():
                continue
            letters = word[:2] + "".join(sorted(set(word)))
            alike = seen[symbol.kind, symbol.arity, words[:i], letters, words[i + 1 :]]
            for other, spelt in alike[:8]:
                if _is_slip(word, spelt):
                    yield Proposal(other, symbol, "misspelling", (spelt, word), _SLIP)
            alike.append((symbol, word))


def _is_slip(a: str, b: str) -> bool:
    import simplemma

    swaps = {a[:i] + a[i + 1] + a[i] + a[i + 2 :] for i in range(2, len(a) - 2)}
    singles = {re.sub(r"([^aeiou])\1", r"\1", word) for word in (a, b)}
    if b not in swaps and len(singles) > 1:
        return False
    return bool(simplemma.is_known(a, lang="en") != simplemma.is_known(b, lang="en"))
