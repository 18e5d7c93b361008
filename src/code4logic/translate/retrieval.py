"""Finds the demonstrations that are built like a sentence, by TF-IDF over its skeleton."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import islice

import numpy as np

from code4logic.english.words import FUNCTION_WORDS
from code4logic.translate.demonstrations import Demonstration
from code4logic.translate.transcript import WINDOW, Turn
from code4logic.translate.worked_documents import shipped_documents

_TOKEN = re.compile(r"\d[\d.,]*\d|\w+(?:['’]t\b)?|[,?;]")
_KEPT = FUNCTION_WORDS | frozenset(
    """is are was were has had does did least most more less fewer exactly two three people person
    thing things true required allowed need , ? ;""".split()  # noqa: SIM905
)
_TOPIC_WEIGHT = 0.35


def skeleton(text: str) -> list[str]:
    """The sentence with its content words masked.

    >>> " ".join(skeleton("Every baker who knows Una works 5 days."))
    'every WORD who WORDs NAME WORDs NUMBER WORDs'
    """
    masked = []
    for token in _TOKEN.findall(text):
        word = token.lower()
        ending = next((e for e in ("ss", "s", "ed", "ing") if word.endswith(e)), "ss")
        if word in _KEPT or word.endswith(("'t", "’t")):
            masked.append(word)
        elif token[0].isdigit():
            masked.append("NUMBER")
        elif token[0].isupper() and (masked or ending != "s"):
            masked.append("NAME")
        else:
            masked.append("WORD" + ending.replace("ss", ""))
    return masked


def _features(text: str) -> dict[str, float]:
    tokens = ["^", *skeleton(text), "$"]
    counts = Counter(
        " ".join(tokens[i : i + n]) for n in (1, 2, 3) for i in range(len(tokens) - n + 1)
    )
    topics = {f"={word}": _TOPIC_WEIGHT for word in _TOKEN.findall(text.lower())}
    return topics | {gram: 1 + math.log(count) for gram, count in counts.items()}


class DemonstrationIndex:
    def __init__(self, pairs: Sequence[Demonstration]) -> None:
        self.pairs = pairs
        found: defaultdict[str, list[tuple[int, float]]] = defaultdict(list)
        for number, pair in enumerate(pairs):
            for feature, weight in _features(pair.text).items():
                found[feature].append((number, weight))
        self._postings = {}
        lengths = np.zeros(len(pairs))
        for feature, entries in found.items():
            rarity = math.log(1 + len(pairs) / len(entries))
            numbers = np.array([number for number, _ in entries])
            weights = np.array([weight for _, weight in entries]) * rarity
            lengths[numbers] += weights**2
            self._postings[feature] = numbers, weights * rarity
        self._lengths = np.sqrt(lengths)

    def nearest(self, text: str, count: int) -> list[Demonstration]:
        """The most alike first. Pairs whose formula does not parse are passed over."""
        scores = np.zeros(len(self.pairs))
        for feature, weight in _features(text).items():
            if feature in self._postings:
                numbers, weights = self._postings[feature]
                scores[numbers] += weight * weights
        chosen: list[Demonstration] = []
        for number in np.argsort(-scores / self._lengths, kind="stable"):
            if len(chosen) == count:
                break
            if self.pairs[number].usable:
                chosen.append(self.pairs[number])
        return chosen


def nearest_documents(text: str) -> list[list[Turn]]:
    """The two that are most like a text, and one with a list, without their questions."""
    documents, index = _documents()
    near = [documents[pair.text] for pair in index.nearest(text, 60)]
    listing = (turns for turns in near[2:] if any(turn.kind == "lead" for turn in turns))
    return [*islice(listing, 1), *reversed(near[:2])]


@cache
def _documents() -> tuple[dict[str, list[Turn]], DemonstrationIndex]:
    every = ([t for t in one.turns if t.kind != "question"] for one in shipped_documents())
    short = (turns for turns in every if sum(turn.size for turn in turns) < WINDOW // 2)
    documents = {" ".join(turn.text for turn in turns): turns for turns in short}
    return documents, DemonstrationIndex([Demonstration(text, None) for text in documents])
