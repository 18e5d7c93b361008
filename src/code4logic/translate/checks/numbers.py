"""Whether a formula has the numbers of its sentence, and compares only what that compares."""

import re
from collections.abc import Iterator

from code4logic.doubts.base import Doubt
from code4logic.doubts.sentence import AddedComparison, AddedNumber, LostNumber, LostShare
from code4logic.english.cues import Cue
from code4logic.english.sentence import Sentence, analyse
from code4logic.logic.formula import (
    Amount,
    Arithmetic,
    Comparison,
    Date,
    DateTime,
    Number,
    TimeOfDay,
    Xor,
)
from code4logic.translate.checks.alignment import Alignment


def check(aligned: Alignment) -> Iterator[Doubt]:
    said = aligned.sentence.numbers
    values = {abs(node.value) for node in aligned.all(Number)}
    values |= {abs(node.value) for node in aligned.all(Amount)}
    parts = {part for node in aligned.all(Date) for part in node.value.timetuple()[:3]}
    for time in (*aligned.all(DateTime), *aligned.all(TimeOfDay)):
        parts |= {
            n for part in re.findall("[0-9]+", str(time)) for n in (int(part), int(part) % 12)
        }
    named = {int(word) for word in aligned.name_words if word.isdecimal()}
    counted = aligned.has(Comparison, Xor)
    lost = [
        number.span
        for number in said
        if not (number.values & values or number.pieces <= values | parts | named)
        and not (number.in_words and (counted or number.vague))
        and number.span.text.lower() not in aligned.name_words
    ]
    if lost:
        yield LostNumber.at(lost)
    if aligned.sentence.has(Cue.SHARE) and values and not aligned.has(Arithmetic):
        yield LostShare.at(aligned.sentence.cues(Cue.SHARE))
    if _compares_nothing(aligned):
        yield AddedComparison()
    sources = (aligned.whole, aligned.before, *(analyse(lead.text) for lead in aligned.leads))
    known = [number for source in sources for number in source.numbers]
    possible = {value for number in known for value in number.values | number.pieces} | {0, 1}
    yield from (AddedNumber.about(n) for n in aligned.all(Number) if abs(n.value) not in possible)
    for date in aligned.all(Date):
        if not {date.value.year, date.value.day} <= possible:
            yield AddedNumber.about(date)


def properties(sentence: Sentence) -> list[str]:
    """The words that are all that a clause says of its subject, as in "Bo is different"."""
    return [span.text.rpartition(" ")[2] for span in sentence.cues(Cue.PROPERTY)]


def _compares_nothing(aligned: Alignment) -> bool:
    """Whether a thing is compared with itself, or a property is taken for a measure."""
    sentence = aligned.sentence
    if any(c.left == c.right for c in aligned.all(Comparison)) and not sentence.has(Cue.REFLEXIVE):
        return True
    measures = {symbol.name for symbol in aligned.symbols if symbol.kind == "function"}
    return bool(measures) and not measures.isdisjoint(properties(sentence)) and not sentence.numbers
