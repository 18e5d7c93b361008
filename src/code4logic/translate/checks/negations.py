"""Whether a formula denies what its sentence denies."""

from collections.abc import Iterator

from code4logic.doubts.base import Doubt
from code4logic.doubts.sentence import AddedNegation, LostNegation, SplitDenial
from code4logic.english.cues import Cue
from code4logic.english.morphology import forms
from code4logic.english.words import Span, words
from code4logic.logic import formula as f
from code4logic.translate.checks.alignment import Alignment
from code4logic.translate.checks.bounds import holds_a_negation


def check(aligned: Alignment) -> Iterator[Doubt]:
    sentence = aligned.sentence
    oblique = list(_in_other_words(aligned))
    said = sorted([*sentence.negations, *oblique], key=lambda span: span.start)
    missing = len(said) + len(sentence.cues(Cue.BARE_NEITHER)) - _written(aligned)
    # "Never without a pass" and "no cat that does not purr" need no ¬ at all.
    cancels = oblique or not {"no", "nobody", "nothing", "none"}.isdisjoint(sentence.lower)
    if (missing > 0 and not (missing == len(said) == 2 and cancels)) or (
        sentence.has(Cue.NONE_OF) and len(said) == 1 and _denies_only_some(aligned)
    ):
        yield LostNegation.at(said)
    if aligned.has(f.Not) and not sentence.may_negate:
        yield AddedNegation()
    split = any(sum(isinstance(p, f.Not) for p in node.parts) > 1 for node in aligned.all(f.And))
    if split and sentence.denies_jointly:
        yield SplitDenial.at(sentence.cues(Cue.JOINT_DENIAL))


def _in_other_words(aligned: Alignment) -> Iterator[Span]:
    """Such as "unless" and "forbidden", where no name has taken the word in."""
    sentence = aligned.sentence
    for cue in (Cue.EXCEPTION, Cue.DENIAL):
        for span in sentence.cues(cue, outside=Cue.IDLE_NEGATION):
            if aligned.name_words.isdisjoint(forms(words(span.text)[0])):
                yield span


def _written(aligned: Alignment) -> int:
    """How many words of negation the formula can account for."""
    sentence, lower = aligned.sentence, aligned.sentence.lower
    count = len(aligned.all(f.Not))
    if "both" in lower or "neither" in lower:
        count += len(aligned.all(f.Xor)) * (1 + ("neither" in lower))
    for node in aligned.all(f.Or):  # one ¬ serves "neither … nor", and "unless" may need none
        if "neither" in lower or "nor" in lower:
            count += (len(node.parts) - 1) * (id(node) in aligned.denied | aligned.assumed)
        count += "unless" in lower and "or" not in lower
    count += sum(holds_a_negation(aligned, comparison) for comparison in aligned.all(f.Comparison))
    return count + (sentence.has(Cue.EXCEPTION) and aligned.has(f.Iff))


def _denies_only_some(aligned: Alignment) -> bool:
    """Whether one conjunction has a predicate both with and without ¬."""
    for node in aligned.all(f.And):
        denied = (part.body for part in node.parts if isinstance(part, f.Not))
        names = {atom.name for atom in denied if isinstance(atom, f.Atom)}
        if any(isinstance(part, f.Atom) and part.name in names for part in node.parts):
            return True
    return False
