"""Guesses how a reply goes on. The model checks a whole guess in one run, at little more than the
cost of one token, and a wrong guess changes nothing but the time taken."""

from collections import Counter
from collections.abc import Hashable, Iterator

import numpy as np
from numpy.typing import NDArray

from code4logic.models.decoding.matching import GrammarPlace
from code4logic.models.decoding.tokens import TokenTable

WORTHWHILE = 0.12
"""The chance of being right at which a guessed token repays its share of the run."""
_LONGEST, _MATCHED, _REMEMBERED, _TRIED = 24, 6, 4000, 12


class Drafter:
    """Draws on the prompt, on earlier replies, and on text that the grammar forces.

    It learns as it goes how often each kind of guess is right.
    """

    def __init__(self, table: TokenTable) -> None:
        self._table = table
        self._earlier: list[int] = []
        self._right, self._made = Counter[Hashable](), Counter[Hashable]()
        self._guesses: list[tuple[int, list[tuple[int, Hashable]]]] = []

    def guess(self, tokens: list[int], place: GrammarPlace | None) -> list[int]:
        text = np.array(self._earlier + tokens)
        guessed: list[tuple[int, Hashable]] = []
        chance = 1.0
        while len(guessed) < _LONGEST and (best := self._next(text, place)):
            token, kind = best
            chance *= self._chance(kind)
            if guessed and chance < WORTHWHILE:  # a run reads at least one in any case
                break
            guessed.append(best)
            text, place = np.append(text, token), place and place.after(self._table.piece(token))
        self._guesses.append((len(tokens), guessed))
        return [token for token, _ in guessed]

    def learn(self, tokens: list[int], prompt_length: int) -> None:
        """From a prompt with its finished reply."""
        for start, guessed in self._guesses:
            for (token, kind), chosen in zip(guessed, tokens[start:], strict=False):
                self._made[kind] += 1
                if token != chosen:
                    break
                self._right[kind] += 1
        self._guesses = []
        self._earlier = (self._earlier + tokens[max(prompt_length - 2, 0) :])[-_REMEMBERED:]

    def _chance(self, kind: Hashable) -> float:
        return (self._right[kind] + 2) / (self._made[kind] + 3)

    def _next(
        self, text: NDArray[np.int64], place: GrammarPlace | None
    ) -> tuple[int, Hashable] | None:
        """A token, and the kind of evidence for it."""
        forced = place.forced() if place else ""
        for token, matched, share in _followers(text):
            piece = self._table.piece(token)
            if piece and (place is None or place.after(piece)):
                return token, (matched, round(3 * share), bool(forced))
        spelt = self._table.encode(forced)
        return (spelt[0], len(spelt) > 1) if spelt else None


def _followers(text: NDArray[np.int64]) -> Iterator[tuple[int, int, float]]:
    """The tokens that have followed the text's ending, the likeliest first.

    Each comes with the length of the longest ending that it followed, and its share of the votes
    that are left. A longer ending and a later place have more votes.
    """
    places = np.flatnonzero(text[:-1] == text[-1])
    alike, lengths = np.ones(len(places), bool), np.ones(len(places), int)
    for back in range(1, min(_MATCHED, len(text))):
        alike &= (places >= back) & (text[np.maximum(places - back, 0)] == text[-1 - back])
        lengths += alike
    followers, which = np.unique(text[places + 1], return_inverse=True)
    votes = np.bincount(which, 4.0**lengths / (len(text) - places + 30))
    order = np.argsort(-votes)
    for rank, one in enumerate(order[:_TRIED]):
        share = votes[one] / votes[order[rank:]].sum()
        yield int(followers[one]), int(lengths[which == one].max()), float(share)
