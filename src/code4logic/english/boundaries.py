"""Where sentences end, in time linear in the text.

Most full stops are plain. pysbd is slow, and is asked only about the few words around the others.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import Any

from code4logic.english.morphology import is_known
from code4logic.english.subjects import is_clause, subject_end
from code4logic.english.words import AUXILIARIES, FUNCTION_WORDS, PREPOSITIONS

Line = tuple[int, str]
"""A line's number and its text."""

_STARTERS = frozenset(
    """A All An Any Anyone Anything Both But Each Either Every Everyone Everything He However If It
    Neither No Nobody None Not Nothing Only She So Some Someone Something The There Therefore These
    They This Those Unless We When Whenever Whoever You""".split()  # noqa: SIM905
)
_DANGLING = (
    (PREPOSITIONS - {"away", "back", "down", "off", "out", "together", "up", "inside", "outside"})
    | AUXILIARIES
    | {"a", "an", "the", "and", "or", "nor", "but", "if", "that", "who", "which", "not", "then"}
    | {"every", "each", "any", "no", "their", "its", "be", "unless", "when", "only", "either"}
)
_BEFORE_NAME = frozenset({"mr", "mrs", "ms", "dr", "prof", "st", "mt", "e.g", "i.e", "cf", "vs"})
_SHORT = frozenset({"approx", "max", "min", "incl", "excl", "para", "sec", "art", "fig", "no"})
_DAYS = frozenset({"Mon", "Tue", "Tues", "Wed", "Thu", "Thur", "Thurs", "Fri", "Sat", "Sun"})
_BEFORE_LETTER = FUNCTION_WORDS - PREPOSITIONS - {"and", "if", "then", "that", "when"} | frozenset(
    """is are was appendix annex block building category class gate grade group level option part
    phase plan room row schedule section team tier type vitamin ward wing zone""".split()  # noqa: SIM905
)
_STOP = re.compile(
    r"(?<![.!?])[.!?]+[\"'”’)\]]*(?:\s+|(?<=[a-z]{2}\.)(?=[A-Z][a-z]*\s))"
    r"|[。！？](?![。！？”’」』）)])\s*"  # the sentence may go on after a quotation
)
_END = re.compile(r"[.!?。！？][\"'”’」』）)\]]*$")
_TWO_LETTERS = re.compile(r"(?<![^\s(])([^\W\d])\. [^\W\d]\.")
_LABEL = re.compile(
    r"(?:(?:§ ?|(?i:section|article|clause|rule|premise|fact|requirement) )\d+(?:\.\d+)*[.:)]\s+"
    r"|§ ?\d+(?:\.\d+)*\s+"
    r"|\d{1,3}(?:\.\d{1,3})+(?:[.:)]\s+|\s+(?=[A-Z\"“(](?:[a-z ]|[A-Z]{2})))"
    r"|\d{1,3}(?:\.\d{1,3})*(?:\(\w{1,3}\))+\s+(?=[A-Z])"
    r"|\d{1,3}[.)]\s+|\(\d{1,3}\)\s+"
    r"|\[[A-Z]+[-_ ]?[\w.-]*\d[\w.-]{0,20}\]:?\s+"
    r"|[A-Z]{1,8}(?:[-_][A-Z]{1,8}){0,3}[-_ ]?\d[\d.]{0,12}[a-z]?(?:[:.)]| [-–—])\s+"
    r"|[A-Z]{2,8}(?:[-_][A-Z]{1,8}){0,3}[-_]\d[\d.]{0,12}\s+(?=[A-Z][a-z ])"
    r"|(?i:note|important|warning|premises?|facts?):\s+|[QA]:\s+(?=[A-Z]))"
)


def unlabelled(text: str) -> str:
    """Without a clause number or an id.

    >>> [unlabelled(s) for s in ("3.2 The tenant pays.", "REQ-12: It stops.", "3.2 kg is heavy.")]
    ['The tenant pays.', 'It stops.', '3.2 kg is heavy.']
    """
    label = _LABEL.match(text)
    return text[label.end() :] if label else text


def ends_sentence(text: str) -> bool:
    return bool(_END.search(text[-12:]))


def dangles(text: str) -> bool:
    """Whether the last word is one that no sentence ends with."""
    return text.rpartition(" ")[2] in _DANGLING


def has_auxiliary(text: str) -> bool:
    return not AUXILIARIES.isdisjoint(re.findall(r"[a-z]+?(?=n['’]t|\b)", text.lower()))


def is_title(text: str) -> bool:
    """Whether a line with no full stop is written as only a title would be."""
    words = re.findall(r"[^\W\d_][\w'’-]*", text)
    return (
        0 < len(words) <= 12
        and not ends_sentence(text)
        and not text.endswith((",", ";", ":"))
        and not has_auxiliary(text)
        and not re.search(r": \W?\d", text)
        and all(word[0].isupper() or word in FUNCTION_WORDS for word in words)
        and words[0][0].isupper()
        and words[-1] not in _DANGLING
    )


def unwrap(lines: Sequence[Line]) -> list[list[Line]]:
    """A paragraph's lines in runs. No sentence goes on from one run to the next."""
    lines = [(number, " ".join(text.split())) for number, text in lines if text.strip()]
    width = max((len(text) for _, text in lines), default=0)
    stops = any(ends_sentence(text) for _, text in lines)
    runs: list[list[Line]] = []
    for number, text in lines:
        if runs and _goes_on(runs[-1], text, width, stops, lines[0][1][0].islower()):
            runs[-1].append((number, text))
        else:
            runs.append([(number, unlabelled(text))])
    return runs


def sentences(run: Sequence[Line]) -> Iterator[Line]:
    """The sentences of a run, each with the line on which it starts.

    >>> [s for _, s in sentences([(1, "Dr. Li is in group B. Ann paid 3.50 approx. twice.")])]
    ['Dr. Li is in group B.', 'Ann paid 3.50 approx. twice.']
    """
    text = " ".join(part for _, part in run)
    stops = [stop.end() for stop in _STOP.finditer(text) if _is_end(text, stop)]
    start, index, limit = 0, 0, len(run[0][1])
    for end in (*stops, len(text)):
        sentence = text[start:end].strip()
        if re.fullmatch(r"\d{1,3}(?:\.\d{1,3})*\.", sentence) and end < len(text):
            continue
        while start > limit:
            index += 1
            limit += len(run[index][1]) + 1
        if any(character.isalnum() for character in sentence):
            yield run[index][0], unlabelled(sentence) if start else sentence
        start = end


def _goes_on(run: Sequence[Line], text: str, width: int, stops: bool, lower: bool) -> bool:
    """Whether a line continues the one before, as in a hard-wrapped paragraph."""
    before = run[-1][1]
    first = text.partition(" ")[0]
    if dangles(before) and (first not in _STARTERS or before.count(" ") < 1):
        return not (lower and not stops and first.title() in _STARTERS - {"A", "An", "The"})
    if unlabelled(text) != text and (ends_sentence(before) or " " in unlabelled(text)):
        return False
    if ends_sentence(before) or before.endswith(","):
        return True
    if before.endswith(":"):
        return False
    if not text[0].isupper() and not text[0].isdigit():
        return stops or not lower
    if not stops or first in _STARTERS or (len(run) == 1 and is_title(before)):
        return False
    return ends_sentence(first) or (width >= 30 and len(before) + 1 + len(first) > 0.85 * width)


def _is_end(text: str, stop: re.Match[str]) -> bool:
    before = text[max(0, stop.start() - 60) : stop.start()].split(" ")[-3:]
    after = text[stop.end() : stop.end() + 60].split(" ")[:3]
    word, following = before[-1].lstrip("(\"'“‘"), after[0].lstrip("(\"'“‘").rstrip(",")
    if not following:
        return True
    if stop[0].strip() != ".":
        return not following[0].islower()
    if _is_spaced_out(before, after) and following not in _STARTERS:
        return False
    if re.fullmatch(r"\d{1,2}", word) and _is_foreign(text, stop):  # an ordinal, as in "3. Mai"
        return False
    if word.lower() in _BEFORE_NAME and not (word == "ms" or following in _STARTERS - {"A"}):
        return False
    if word.lower() in ("e.g", "i.e", "cf", "vs"):
        return False
    if len(word) == 1 and word.isupper():
        label = len(before) > 1 and before[-2].lower() in _BEFORE_LETTER
        follows = following in _STARTERS or (len(following) == 1 and following.isupper())
        return follows or (label and following[0].isupper() and not following.endswith("."))
    if following in _STARTERS:
        return True
    short = word.lower() in _SHORT or (word in _DAYS and not following[0].isupper())
    dotted = re.fullmatch(r"(?:[^\W\d]{1,2}\.)+[^\W\d]", word)
    so_far = re.split(r"[a-z]{2}[.!?] +(?=[A-Z])", text[max(0, stop.start() - 300) : stop.end()])[
        -1
    ]
    if not (short or dotted or _is_abbreviation(word)):
        return following[0].isupper() or not _is_shortened(word, following, so_far)
    if not following[0].isupper():
        return False
    if dotted and _is_complete(so_far) and _opens_sentence(text[stop.end() : stop.end() + 100]):
        return True
    return _ends_here(" ".join([*before[:-1], before[-1] + "."]), " ".join(after))


def _is_spaced_out(before: Sequence[str], after: Sequence[str]) -> bool:
    """Whether the stop is one of those in an abbreviation such as "z. B."."""
    near = f"{' '.join(before[-2:])}. {after[0]}"
    return any(pair[1].islower() for pair in _TWO_LETTERS.finditer(near))


def _is_foreign(text: str, stop: re.Match[str]) -> bool:
    """Whether a third of the words around are not English. Those with capitals may be names."""
    words = text[max(0, stop.start() - 100) : stop.end() + 100].split()[1:]
    plain = [word for word in words if word.isalpha() and word.islower()]
    unknown = sum(word not in FUNCTION_WORDS and not is_known(word) for word in plain)
    return 3 * unknown >= len(plain) > 0


def _is_shortened(word: str, following: str, so_far: str) -> bool:
    """Whether a full stop that no capital follows is that of an abbreviation, as in "Acctg."."""
    if not word.isalpha() or following.title() in _STARTERS or is_known(word.lower()):
        return False
    goes_on = following in AUXILIARIES | FUNCTION_WORDS or not re.search("[aeiouy]", word[1:])
    return goes_on or (so_far[:1].isupper() and following.islower() and not is_clause(so_far))


def _is_complete(text: str) -> bool:
    """Whether it has its verb, and awaits no other."""
    awaits = re.search(
        r"(?i)\b(?:if|when|unless|who|that|which|because|and|or|says?)\b[^,]*$", text
    )
    return not awaits and is_clause(text)


def _opens_sentence(text: str) -> bool:
    """Whether a subject and its verb come next, as they do not after the "U.S." of "U.S. Army"."""
    text = re.split(r"(?<=[.!?,;])", text)[0]
    subject = text[: subject_end(text) or 0].lower().split()
    return 0 < len(subject) <= 3 and FUNCTION_WORDS.isdisjoint(subject)


def _is_abbreviation(word: str) -> bool:
    return 0 < len(word) <= 6 and word.lower() in _abbreviations()


@cache
def _abbreviations() -> frozenset[str]:
    from pysbd.lang.english import English

    return frozenset(English.Abbreviation.ABBREVIATIONS)


@cache
def _segmenter() -> Any:
    from pysbd import Segmenter

    return Segmenter(language="en", clean=False)


@lru_cache(maxsize=10_000)
def _ends_here(before: str, after: str) -> bool:
    pieces = _segmenter().processor(f"{before} {after}").process()
    return any(piece.strip().endswith(before.rpartition(" ")[2]) for piece in pieces[:-1])
