"""The parts of a sentence that its words show to set no condition."""

import re
from collections.abc import Iterable
from functools import lru_cache

from code4logic.english.cues import Cue
from code4logic.english.sentence import Sentence, analyse
from code4logic.english.words import Span

_CLAUSE = r"(?:[^,;:()—–]|,(?=\d))*"
_SERIES = rf"{_CLAUSE}(?:(?:,(?: [\w.-]+){{1,4}})*,? (?:and|or) {_CLAUSE})?"
_IDLE = (
    r"\([^()]*\)",
    r"^(?:\d+(?:\.\d+)+\.?|(?:\w+\. )?\d+[.)]|[a-z]\))(?= \S)",
    r"^(?:[^\W\d][\w’'/&-]* ){0,3}[\w’'-]+:(?= \S)",
    r"\b(?:sub)?(?:section|paragraph|clause) \d[\d.]*\b",
    r"\b(?:the (?:\w+ ){1,3}|it )shall (?:always )?(?:satisfy|ensure that)\b",
    rf"\b(?:even (?:if|when|where|after|while)|regardless|irrespective|no matter)\b{_CLAUSE}",
    rf"(?<=, )(?:even(?! though)|\w+ever(?<!whenever))\b{_CLAUSE}",
    rf"\b(?:such as|for example|for instance|e\.g\.|including|(?<=, )like|whether),? {_SERIES}",
)
"""Brackets, labels, references, a specification's frame, cases that do not matter, examples."""
_REMARKS = (
    rf"\b(?:(?:al|even )?though|despite|notwithstanding|in spite of)\b{_CLAUSE}",
    rf"\b(?:because(?! of)|so that|so as to)\b{_CLAUSE}",
    rf"(?<=, )(?:since|(?:just )?as(?! (?:long|well) as)|so|(?:in )?which)\b{_CLAUSE}",
    r"(?: [-–] |—)(?:(?! [-–] )[^—;])*(?: [-–] |—)?",
    r", who\b[^,;:]*$",
)
"""They state something, though they set no condition."""


@lru_cache(maxsize=4096)
def asides(text: str, remarks: bool = True) -> tuple[Span, ...]:
    """They may overlap. `remarks` takes in reasons and the like, which state something.

    >>> [span.text for span in asides("Fees: Guests (if over 5) pay, even if it rains.")]
    ['Fees:', 'even if it rains.']
    """
    sentence = analyse(text)
    limiting = [
        *sentence.cues(Cue.STRICT_CONDITION),
        *sentence.cues(Cue.EXCEPTION, outside=Cue.IDLE_NEGATION),
        *sentence.cues(Cue.ONLY),
    ]
    patterns = _IDLE + _REMARKS * remarks
    found = (Span.of(one) for pattern in patterns for one in re.finditer(pattern, text, re.I))
    return tuple(span for span in dict.fromkeys(found) if not any(map(span.covers, limiting)))


def without(sentence: Sentence, spans: Iterable[Span]) -> Sentence:
    """
    >>> sentence = analyse("Fees: Guests (and friends) pay.")
    >>> without(sentence, asides(sentence.text)).text
    'Guests pay.'
    """
    gone = {offset for span in spans for offset in range(span.start, span.end)}
    kept = "".join(" " if at in gone else letter for at, letter in enumerate(sentence.text))
    return analyse(" ".join(kept.split()).lstrip(", ")) if gone else sentence
