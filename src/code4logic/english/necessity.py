"""Sentences that state a necessary condition, and the words for what it is needed for."""

import re
from dataclasses import dataclass

from code4logic.english.cues import Cue
from code4logic.english.sentence import Sentence
from code4logic.english.words import AUXILIARIES


@dataclass(frozen=True, slots=True)
class Needed:
    """What a sentence's condition is needed for."""

    words: tuple[str, ...]
    """In lower case. They may take in the sentence's subject."""
    verb: str | None = None
    """The word after "to", where that is all that marks it."""
    permitted: bool = False
    """It counts only if it is a permission, since "only" may as well belong to an amount."""


def needed_for(sentence: Sentence) -> Needed | None:
    """None if the sentence has no sign of a necessary condition.

    >>> from code4logic.english.sentence import analyse
    >>> needed_for(analyse("Only members may borrow.")).words
    ('may', 'borrow')
    >>> needed_for(analyse("You must be 18 to vote.")).verb
    'vote'
    """
    text, words = sentence.text, sentence.lower
    if sentence.has(Cue.BOTH_WAYS, Cue.EQUIVALENCE):
        return None
    for cue in sentence.cues(Cue.ONLY_IF):
        if at := sentence.place(cue.start):
            return Needed(words[:at])
        if "," in text:
            return Needed(words[sentence.place(text.rindex(",")) :])
    for cue in sentence.cues(Cue.ONLY):
        at = sentence.place(cue.start)
        if at and "," not in sentence.gap(at):
            return Needed(words, permitted=True)
        verbs = [i for i in range(at, len(words)) if words[i] in AUXILIARIES]
        return Needed(words[verbs[-1] if verbs else at + 2 :])
    if sentence.has(Cue.PRECONDITION):
        start = words.index("to") + 1
        end = text.index(",") if "," in text else text.lower().index(" you")
        return Needed(words[start : sentence.place(end)], words[start])
    for cue in sentence.cues(Cue.NEED)[:1]:
        purposes = list(re.compile(r"\bto (?=[a-z])").finditer(text, cue.end))
        if purposes:
            start = sentence.place(purposes[-1].end())
            return Needed(words[start:], "".join(words[start : start + 1]))
    return None
