"""Typing slips in the words that carry a sentence's logic, which a model takes for names."""

import re
from difflib import get_close_matches

_LOGICAL = """either neither unless except whenever everyone everybody everything someone somebody
something anyone anybody anything nobody nothing""".split()  # noqa: SIM905
_LIKENESS = 0.83
"""One wrong letter in six."""


def respelt(sentence: str) -> tuple[str, list[str]]:
    """The sentence with such slips mended, and a warning for each. Capitalised words stay.

    >>> respelt("Esther plays the zither unles she is niether fit nor well.")[0]
    'Esther plays the zither unless she is neither fit nor well.'
    """
    warnings = []

    def mend(found: re.Match[str]) -> str:
        word = found[0]
        close = get_close_matches(word, _LOGICAL, 1, _LIKENESS)
        if not close or close[0] == word or abs(len(close[0]) - len(word)) > 1:
            return word
        from simplemma import is_known

        if is_known(word, lang="en"):
            return word
        warnings.append(f'"{word}" was read as "{close[0]}"')
        return close[0]

    return re.sub(r"\b[a-z]{5,11}\b", mend, sentence), warnings
