"""The normal forms of a name. Two names with the same form are candidates for a merge."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import TypeAlias

from code4logic.english.morphology import with_s, without_s
from code4logic.english.spelling import american, american_name
from code4logic.english.word_classes import word_class
from code4logic.english.words import equated, listed
from code4logic.logic.names import split_words
from code4logic.logic.walk import Symbol

Words: TypeAlias = tuple[str, ...]

_LETTER = r"[^\W\d_]"
_PLAIN = re.compile(rf"(?:[^\W_]|[ _]|(?<={_LETTER})\.(?!\d)|(?<=[^\W_])[-'’](?={_LETTER}))+")
_SPLIT_NUMBER = re.compile(r"\d[ _]+\d")
_COPULAS = ("is", "are")


def words_of(name: str) -> Words:
    """In lower case. A name whose punctuation may matter (`C++`, `v1.10`, `x'`) is one word."""
    if not _PLAIN.fullmatch(name) or _SPLIT_NUMBER.search(name):
        return (name.casefold(),)
    return tuple(word.casefold() for word in split_words(name)) or (name,)


def spelling(symbol: Symbol) -> str:
    """Without letter case or separators."""
    return "".join(words_of(symbol.name))


@lru_cache(maxsize=65_536)
def lemmas(symbol: Symbol) -> Words:
    """Without articles, a leading *is*, -s endings or British spellings.

    Participles, comparatives, modals and prepositions stay, since they change the meaning.
    A constant keeps its -s, since William is not Williams.

    >>> lemmas(Symbol("predicate", "IsANeighbourOf", 2))
    ('neighbor', 'of')
    """
    words = words_of(symbol.name)
    if symbol.kind == "constant":
        return tuple(map(american_name, words[words[0] == "the" and len(words) > 1 :]))
    words = _without_articles(words)
    if words[0] in _COPULAS and len(words) > 1 and words[1] not in ("a", "an"):
        head = words[1]
        if not (symbol.arity > 1 and len(words) == 2 and word_class(head) == "verb"):  # IsLike
            words = words[1:]
    words = (_progressives().get(words[0], words[0]), *words[1:])
    return tuple(_word_lemma(word) for word in words)


def meaning(symbol: Symbol) -> Words:
    """The lemmas without accents, each listed synonym replaced by the first of its group."""
    words = tuple(map(_unaccented, lemmas(symbol)))
    if symbol.kind == "constant":
        return _replaced(words, equated("names"))
    if symbol.kind == "function" and len(words) == 3 and words[1] == "of":
        words = (words[2], words[0])
    if symbol.kind == "function" and words == ("amount",):  # "over $50" names no measure
        words = ("cost",)
    if symbol.arity == 1 and len(words) == 1:  # a shop is a store, but to shop is not to store
        words = (equated("nouns").get(words[0], words[0]),)
    return _replaced(words, equated("synonyms"))


def is_state_and_act(a: Symbol, b: Symbol) -> bool:
    """Like `IsOpen` and `Opens`, whose lemmas agree."""
    for state, act in ((a, b), (b, a)):
        said, head = words_of(state.name), words_of(act.name)[0]
        base = _word_lemma(head)
        if said[0] in _COPULAS and head == with_s(base) and word_class(base) != "noun":
            return True
    return False


def _without_articles(words: Words) -> Words:
    def is_article(i: int) -> bool:
        if words[i] != "a":
            return words[i] in ("the", "an")
        before = _word_lemma(words[i - 1]) if i else ""
        return before in (*_COPULAS, "be") or word_class(before) == "verb"  # not GradeAEgg

    return tuple(w for i, w in enumerate(words) if i == len(words) - 1 or not is_article(i))


@lru_cache(maxsize=65_536)
def _word_lemma(word: str) -> str:
    return american(without_s(word))


@cache
def _progressives() -> Mapping[str, str]:
    """Only of verbs whose -ing form means nothing else, as `Building` and `Boring` do."""
    doubled = {"swim", "run", "sit", "jog", "spin", "knit", "drip"}
    return {
        (verb + verb[-1] if verb in doubled else verb.removesuffix("e")) + "ing": verb
        for verb in listed("progressive")
    }


def _unaccented(word: str) -> str:
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word))
    return bare if bare.isascii() and bare.isalpha() else word


def _replaced(words: Words, table: Mapping[str, str]) -> Words:
    """The longest listed phrase wins."""
    result: list[str] = []
    start = 0
    while start < len(words):
        ends = range(min(len(words), start + 5), start, -1)
        end = next((end for end in ends if "_".join(words[start:end]) in table), start + 1)
        phrase = "_".join(words[start:end])
        result += table[phrase].split("_") if phrase in table else [phrase]
        start = end
    return tuple(result)
