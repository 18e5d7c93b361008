"""From a word to its dictionary form, and from that to its inflections."""

import re
from functools import lru_cache

from code4logic.english.words import FUNCTION_WORDS, equated, listed, words
from code4logic.logic.names import split_words

_ENDINGS = (
    ("ies", "y"),
    ("ied", "y"),
    ("ves", "f"),
    ("ves", "fe"),
    ("men", "man"),
    ("ying", "ie"),
    *((ending, "") for ending in ("s", "es", "ed", "ing")),
    *((ending, "e") for ending in ("ed", "ing")),
)
_ALSO_VERBS = dict(
    pair.split(":")
    for pair in """bore:bear born:bear bent:bend bound:bind bit:bite broke:break drunk:drink
    felt:feel gone:go ground:grind left:leave rung:ring rose:rise shook:shake shot:shoot swore:swear
    thought:think won:win wound:wind""".split()  # noqa: SIM905
)
"""Past forms that the lemmatiser takes for words of their own."""
_DOUBLED = re.compile(r"(.{2,}?(.))\2(?:ed|ing)")


@lru_cache(maxsize=50_000)
def is_known(word: str) -> bool:
    import simplemma

    return bool(word and simplemma.is_known(word, lang="en"))


@lru_cache(maxsize=50_000)
def lemma(word: str) -> str:
    """The dictionary form, in lower case.

    >>> [lemma(word) for word in ("Whales", "mice", "bought")]
    ['whale', 'mouse', 'buy']
    """
    from simplemma import lemmatize

    word = word.lower()
    return word if word in FUNCTION_WORDS or not word else lemmatize(word, lang="en").lower()


def name_lemmas(name: str) -> tuple[str, ...]:
    return tuple(lemma(word) for word in split_words(name))


def is_content(word: str) -> bool:
    """Whether a word does more than hold a sentence together."""
    return lemma(word) not in FUNCTION_WORDS


def content_lemmas(text: str) -> list[str]:
    return [lemma(word) for word in words(text) if is_content(word)]


@lru_cache(maxsize=50_000)
def forms(word: str) -> tuple[str, ...]:
    """A word in lower case, and what it may be an inflection of.

    >>> forms("leaves"), forms("wumpuses")
    (('leaves', 'leave', 'leaf'), ('wumpuses', 'wumpuse', 'wumpus'))
    """
    word = word.lower()
    if word in FUNCTION_WORDS or not word.isalpha():
        return (word,)
    stems = [word.removesuffix(old) + new for old, new in _ENDINGS if word.endswith(old)]
    if doubled := _DOUBLED.fullmatch(word):
        stems.append(doubled[1])
    stems = [stem for stem in stems if len(stem) > 1]
    if is_known(word):
        stems = [stem for stem in stems if is_known(stem)]
    return tuple(dict.fromkeys([word, lemma(word), _ALSO_VERBS.get(word, word), *stems]))


def name_forms(word: str) -> tuple[str, ...]:
    """The forms that mean what the word does: `Small` does not say "smallest".

    >>> name_forms("smallest"), name_forms("Owls")
    (('smallest',), ('owls', 'owl'))
    """
    word = word.lower()
    return (word,) if word.endswith(("er", "est")) else forms(word)


def participle_of(word: str) -> tuple[str, ...]:
    """The verbs whose past participle this may be."""
    return () if word.endswith(("s", "ing", "er", "est")) else forms(word)[1:]


def without_s(word: str) -> str:
    """A noun's singular or a verb's base, where it certainly means the same: not `goods`.

    >>> [without_s(word) for word in ("flies", "firemen", "goods", "economics")]
    ['fly', 'fireman', 'goods', 'economics']
    """
    if word in equated("irregular"):
        return equated("irregular")[word]
    if word.endswith("men") and word[:-3] in listed("trades"):
        return word[:-3] + "man"
    if len(word) < 4 or not word.endswith(("s", "use")) or word in listed("not plural"):
        return word
    if word.endswith(("use", "uses")) and len(word) > 5 and not is_known(word):
        return word[: word.rindex("us") + 2]  # a made-up plural does not show where its stem ends
    base = lemma(word)
    is_subject = base.endswith("ic") and base not in listed("countable")
    return base if word in (base + "s", base + "es", with_s(base)) and not is_subject else word


def with_s(word: str) -> str:
    """A regular noun's plural, or a verb's third person."""
    if re.search("[^aeiou]y$", word):
        return word[:-1] + "ies"
    irregular = {"have": "has", "do": "does", "go": "goes"}
    return irregular.get(word) or word + ("es" if re.search("(s|x|z|ch|sh)$", word) else "s")


def with_ed(verb: str) -> str:
    """The past of a regular verb that does not double its last letter."""
    return verb[:-1] + "ied" if re.search("[^aeiou]y$", verb) else verb.removesuffix("e") + "ed"


def article(word: str) -> str:
    vowel = re.match(r"[aeio]|u(?!ni[^mn]|[srt][aeiou])|hour|hon[eo][sur]|heir", word.lower())
    return "an" if vowel and not word.startswith(("eu", "one")) else "a"
