"""Merges that no list knows: acronyms and slips of spelling.

A pair must be related by its letters, in a way that leaves no room for another number, an affix or
another real word. Similarity of meaning is no guide: at every threshold it also pairs opposites
(husband, wife), siblings (Lithuanian, Latvian) and broader terms (car, vehicle).
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from code4logic.english.morphology import is_known
from code4logic.english.word_classes import word_class
from code4logic.english.words import FUNCTION_WORDS
from code4logic.logic.walk import Symbol
from code4logic.theory.merging.forms import Words, lemmas, meaning, words_of

_MINOR = frozenset(["of", "the", "and", "for", "in", "on", "at", "de"])
_NEGATING = frozenset(["not", "non", "no", "un", "anti", "never", "without", "ex", "former"])


@dataclass(frozen=True, slots=True)
class Proposal:
    a: Symbol
    b: Symbol
    reason: str


def propose(symbols: Sequence[Symbol]) -> list[Proposal]:
    """The pairs related by their letters. A name with two possible partners gets neither."""
    proposals = [*_acronyms(symbols), *_slips(symbols)]
    partners = Counter(symbol for p in proposals for symbol in (p.a, p.b))
    return [p for p in proposals if partners[p.a] == partners[p.b] == 1]


def _acronyms(symbols: Sequence[Symbol]) -> Iterator[Proposal]:
    short: dict[tuple[str, int, str], Symbol] = {}
    for symbol in symbols:
        words = words_of(symbol.name)
        if len(words) == 1 or all(len(word) == 1 for word in words):  # BBC or B.B.C.
            short.setdefault((symbol.kind, symbol.arity, "".join(words)), symbol)
    for long in symbols:
        words = words_of(long.name)
        major = [word for word in words if word not in _MINOR]
        if len(major) < 2 or _NEGATING.intersection(words) or not all(map(str.isalpha, words)):
            continue
        if major[0] in FUNCTION_WORDS or word_class(major[0]) == "verb":  # MP is not MustPay
            continue
        for letters in dict.fromkeys("".join(w[0] for w in kept) for kept in (major, words)):
            other = short.get((long.kind, long.arity, letters))
            if other and other != long and _is_initials(other, letters):
                yield Proposal(long, other, "acronym")


def _is_initials(symbol: Symbol, letters: str) -> bool:
    """Whether a short name is no word, nor a given name such as Bo, and has no listed meaning."""
    if "".join(meaning(symbol)) != letters:
        return False
    if symbol.name.isupper() or not re.search("[aeiou]", letters):
        return True
    return len(letters) > 2 and not is_known(letters)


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
                    yield Proposal(other, symbol, "misspelling")
            alike.append((symbol, word))


def _is_slip(a: str, b: str) -> bool:
    swaps = {a[:i] + a[i + 1] + a[i] + a[i + 2 :] for i in range(2, len(a) - 2)}
    singles = {re.sub(r"([^aeiou])\1", r"\1", word) for word in (a, b)}
    if b not in swaps and len(singles) > 1:
        return False
    return is_known(a) != is_known(b)
