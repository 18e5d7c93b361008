"""The parts of a sentence that its words show to set no condition."""

import re
from collections.abc import Iterable
from functools import lru_cache

from code4logic.english.cues import Cue
from code4logic.english.sentence import Sentence, analyse
from code4logic.english.words import Span

_CONCESSIONS = (
    r"even (?:if|when|where|though|after|while)|whether|regardless|irrespective|no matter"
    r"|(?:al)?though|despite|notwithstanding|in spite of|(?<=, )(?:even|\w+ever(?<!whenever))"
)
_REASONS = (
    r"because|so that|so as to|(?<=, )(?:since|(?:just )?as(?! (?:long|well) as)|so|(?:in )?which)"
)
_EXAMPLES = r"such as|for example|for instance|e\.g\.|including|(?<=, )like"
_CLAUSE = r"(?:[^,;:()—–]|,(?=\d))*"
_SERIES = rf"{_CLAUSE}(?:(?:,(?: [\w-]+){{1,3}})*,? (?:and|or) {_CLAUSE})?"
_ASIDES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"\([^()]*\)",
        r"^(?:\d+(?:\.\d+)+\.?|(?:\w+\. )?\d+[.)]|[a-z]\))(?= \S)",
        r"^(?:[^\W\d][\w’'/&-]* ){0,3}[\w’'-]+:(?= \S)",
        r"\b(?:sub)?(?:section|paragraph|clause) \d[\d.]*\b|, who\b[^,;:]*$",
        r"(?: [-–] |—)(?:(?! [-–] )[^—;])*(?: [-–] |—)?",
        rf"\b(?:{_CONCESSIONS}|{_REASONS})\b{_CLAUSE}",
        rf"\b(?:{_EXAMPLES}|whether),? {_SERIES}",
    )
]


@lru_cache(maxsize=4096)
def asides(text: str) -> tuple[Span, ...]:
    """Brackets, labels, examples, reasons and concessions. They may overlap.

    >>> [span.text for span in asides("Fees: Guests (if over 5) pay, even if it rains.")]
    ['Fees:', 'even if it rains.']
    """
    sentence = analyse(text)
    limiting = [
        *sentence.cues(Cue.STRICT_CONDITION),
        *sentence.cues(Cue.EXCEPTION, outside=Cue.IDLE_NEGATION),
        *sentence.cues(Cue.ONLY),
    ]
    found = (Span.of(one) for pattern in _ASIDES for one in pattern.finditer(text))
    return tuple(span for span in found if not any(map(span.covers, limiting)))


def without(sentence: Sentence, spans: Iterable[Span]) -> Sentence:
    """
    >>> sentence = analyse("Fees: Guests (and friends) pay.")
    >>> without(sentence, asides(sentence.text)).text
    'Guests pay.'
    """
    gone = {offset for span in spans for offset in range(span.start, span.end)}
    kept = "".join(" " if at in gone else letter for at, letter in enumerate(sentence.text))
    return analyse(" ".join(kept.split()).lstrip(", ")) if gone else sentence
