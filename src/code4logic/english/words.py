"""The words of sentences and names, reduced to their dictionary forms."""

import re
from functools import lru_cache

from code4logic.logic.names import split_words

PREPOSITIONS = frozenset(
    """about above across after against along alongside among around as at away back before behind
    below beneath beside between beyond by despite down during for from in inside into near of off
    on onto out outside over past per since than through throughout to together toward towards
    under until up upon via with within without""".split()  # noqa: SIM905
)
MODALS = frozenset({"must", "may", "can", "should", "might", "shall", "could", "would", "will"})
FUNCTION_WORDS = (
    PREPOSITIONS
    | MODALS
    | frozenset(
        """a all also although always an and another any anybody anyone anything be because both
        but cannot do each either else every everybody everyone everything except have he her hers
        herself him himself his i if it its itself me my neither never no nobody none nor not
        nothing one only or other otherwise our s she so some somebody someone something such t
        that the their them themselves then there these they this those though too unless us we
        what whatever when whenever where whereas wherever whether which whichever while who
        whoever whom whose yet you your yourself""".split()  # noqa: SIM905
    )
)

_WORD = re.compile(r"[^\W_]+")
_CONTRACTIONS = (
    (re.compile(r"\bcan['’]t\b|\bcannot\b", re.IGNORECASE), "can not"),
    (re.compile(r"\bwon['’]t\b", re.IGNORECASE), "will not"),
    (re.compile(r"\bshan['’]t\b", re.IGNORECASE), "shall not"),
    (re.compile(r"n['’]t\b", re.IGNORECASE), " not"),
    (re.compile(r"(?<=\w)['’](?:s|re|ve|ll|d|m)\b"), ""),
)


@lru_cache(maxsize=50_000)
def lemma(word: str) -> str:
    """The dictionary form, in lower case.

    >>> [lemma(word) for word in ("Whales", "mice", "bought")]
    ['whale', 'mouse', 'buy']
    """
    from simplemma import lemmatize

    word = word.lower()
    return word if word in FUNCTION_WORDS or not word else lemmatize(word, lang="en").lower()


def words(text: str) -> list[str]:
    """The words of a sentence in their own letter case, with contractions opened.

    >>> words("Una's well-fed cat can't open Door9.")
    ['Una', 'well', 'fed', 'cat', 'can', 'not', 'open', 'Door', '9']
    """
    for pattern, opened in _CONTRACTIONS:
        text = pattern.sub(opened, text)
    return [word for piece in _WORD.findall(text) for word in split_words(piece)]


def name_lemmas(name: str) -> tuple[str, ...]:
    """
    >>> name_lemmas("LivesInCities")
    ('live', 'in', 'city')
    """
    return tuple(lemma(word) for word in split_words(name))


def content_lemmas(text: str) -> list[str]:
    """The lemmas of a sentence or a name, without the words that only hold it together."""
    return [found for word in words(text) if (found := lemma(word)) not in FUNCTION_WORDS]
