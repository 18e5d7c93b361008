"""Whether a formula denies what its sentence denies."""

from collections.abc import Iterator

from code4logic import doubts
from code4logic.doubts import Doubt
from code4logic.english.cues import Cue
from code4logic.logic.formula import And, Comparison, Not, Number, Or, Xor
from code4logic.translate.checks.alignment import Alignment


def check(aligned: Alignment) -> Iterator[Doubt]:
    sentence, nots = aligned.sentence, aligned.all(Not)
    written = sum(len(node.body.parts) if isinstance(node.body, Or) else 1 for node in nots)
    written += 2 * len(aligned.all(Xor))
    written += sum(node.operator != "=" for node in aligned.all(Comparison))
    written += sum(node.value == 0 for node in aligned.all(Number))
    if len(sentence.negations) > written:
        yield doubts.LostNegation.at(sentence.negations)
    if nots and not sentence.may_negate:
        yield doubts.AddedNegation()
    split = any(sum(isinstance(p, Not) for p in node.parts) > 1 for node in aligned.all(And))
    if split and sentence.denies_jointly:
        yield doubts.SplitDenial.at(sentence.cues(Cue.JOINT_DENIAL))
