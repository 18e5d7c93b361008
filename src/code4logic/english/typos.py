"""Typing slips in the words that carry a sentence's logic, which a model takes for names."""

import re
from difflib import get_close_matches

from code4logic.english.morphology import is_known

_LOGICAL = """either neither unless except whenever everyone everybody everything someone somebody
something anyone anybody anything nobody nothing""".split()  # noqa: SIM905
_LIKENESS = 0.83
"""One wrong letter in six."""


def respelt(sentence: str) -> tuple[str, dict[str, str]]:
    """The sentence with such slips mended, and what each was read as. Capitalised words stay.

    A programmer's `!locked` is spelt out too, or the model would pass over the sign.

    >>> respelt("Esther plays the zither unles she is niether fit nor well.")[0]
    'Esther plays the zither unless she is neither fit nor well.'
    """
    slips = {}

    def mend(found: re.Match[str]) -> str:
        word = found[0]
        close = get_close_matches(word, _LOGICAL, 1, _LIKENESS)
        if not close or close[0] == word or abs(len(close[0]) - len(word)) > 1:
            return word
        if is_known(word):
            return word
        slips[word] = close[0]
        return close[0]

    sentence = re.sub(r"(?<![^\s(])[!¬](?=[^\W\d])", "not ", sentence)
    return re.sub(r"\b[a-z]{5,11}\b", mend, sentence), slips
