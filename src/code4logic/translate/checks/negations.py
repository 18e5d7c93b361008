"""Whether a formula denies what its sentence denies."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from code4logic.doubts.base import Doubt
from code4logic.doubts.sentence import AddedNegation, LostNegation, SplitDenial
from code4logic.english.cues import Cue
from code4logic.english.morphology import forms
from code4logic.english.sentence import analyse
from code4logic.english.words import Span, words
from code4logic.logic import formula as f
from code4logic.translate.checks.alignment import Alignment
from code4logic.translate.checks.bounds import holds_a_negation
from code4logic.translate.checks.words import lost_words, opposed
from code4logic.translate.transcript import EXCEPTED

_DENIED = re.compile(rf"\b(?:not|{EXCEPTED.name})\b")


def check(aligned: Alignment) -> Iterator[Doubt]:
    sentence = aligned.sentence
    oblique = list(_in_other_words(aligned))
    if lost := _lost(aligned, oblique):
        yield LostNegation.at(lost)
    if (denials := _denials(aligned)) and len(denials) > len(oblique) + _deniable(aligned):
        yield AddedNegation()
    split = any(sum(isinstance(p, f.Not) for p in node.parts) > 1 for node in aligned.all(f.And))
    if split and sentence.denies_jointly:
        yield SplitDenial.at(sentence.cues(Cue.JOINT_DENIAL))


def _lost(aligned: Alignment, oblique: list[Span]) -> Sequence[Span]:
    sentence = aligned.sentence
    said = sorted([*sentence.negations, *oblique], key=lambda span: span.start)
    if not said:
        return () if _written(aligned) else _left_by_lead(aligned)
    if sentence.has(Cue.NONE_OF) and len(said) == 1 and _denies_only_some(aligned):
        return said
    missing = len(said) + len(sentence.cues(Cue.BARE_NEITHER)) - _written(aligned)
    if aligned.required:  # "not … unless" and "not … until"
        needs = oblique or not {"until", "before"}.isdisjoint(sentence.lower)
        if needs and (sentence.negations or not sentence.has(Cue.ONLY, Cue.NEED)):
            missing -= bool(oblique) + bool(sentence.negations)
    # "Never without a pass" and "no cat that does not purr" need no ¬ at all.
    cancels = oblique or not {"no", "nobody", "nothing", "none"}.isdisjoint(sentence.lower)
    if missing <= 0 or (missing == len(said) == 2 and cancels and not _in_rules(aligned)):
        return ()
    return said if missing > sum(_goes_with_its_words(aligned, span) for span in said) else ()


def _in_rules(aligned: Alignment) -> bool:
    """There "not … unless" sets a requirement, and grants nothing."""
    return aligned.context.in_document and bool(aligned.phrases)


def _goes_with_its_words(aligned: Alignment, negation: Span) -> bool:
    """Whether all that it denies is left out too, which is another doubt and a slighter one."""
    sentence = aligned.sentence
    later = range(sentence.place(negation.end), len(sentence.words))
    scope = set(takewhile(lambda at: {",", ";"}.isdisjoint(sentence.gap(at)), later))
    if not all(map(aligned.symbol_places, aligned.reused)) or scope & aligned.places(
        aligned.formula
    ):
        return False
    return any(sentence.place(word.start) in scope for word in lost_words(aligned))


def _deniable(aligned: Alignment) -> int:
    """The most things that the words could deny: one each, and any that are joined to those."""
    sentence = analyse(aligned.sentence.text) if aligned.left_to_items else aligned.sentence
    open_leads = [lead for lead in aligned.leads if not _DENIED.search(lead.program or "")]
    inherited = sum(analyse(lead.text).may_negate for lead in open_leads)
    if not inherited and not sentence.may_negate:
        return 0
    several = "neither" in sentence.lower and "nor" not in sentence.lower
    if several or sentence.has(Cue.JOINT_DENIAL, Cue.NONE_OF, Cue.POSSIBLE_NEGATION):
        return len(aligned.nodes)
    cues = [
        span for cue in (Cue.NEGATION, Cue.EXCEPTION, Cue.DENIAL) for span in sentence.cues(cue)
    ]
    joined = sum(
        word in ("and", "or") or not {",", "/"}.isdisjoint(sentence.gap(at))
        for at, word in enumerate(sentence.lower)
        if inherited or any(cue.start < sentence.words[at].start for cue in cues)
    )
    return inherited + len(cues) + joined


def _denials(aligned: Alignment) -> set[f.Not]:
    """Not those of a second rule for the cases that the first one leaves."""
    given = [part for rule in aligned.all(f.Implies) for part in f.conjuncts(rule.premise)]
    return {node for node in aligned.all(f.Not) if not (node in given and node.body in given)}


def _left_by_lead(aligned: Alignment) -> tuple[Span, ...]:
    """The negation of an item's lead-in, where the program of that does not have it."""
    if aligned.context.kind != "item" or not aligned.leads:
        return ()
    lead = aligned.leads[-1]
    program = lead.program or ""
    written = _DENIED.search(program) or program.startswith("Requires") or {"<", ">"} & set(program)
    return () if written else analyse(lead.text).negations


def _in_other_words(aligned: Alignment) -> Iterator[Span]:
    """Such as "unless" and "forbidden", where no name has taken the word in."""
    sentence = aligned.sentence
    for cue in (Cue.EXCEPTION, Cue.DENIAL):
        for span in sentence.cues(cue, outside=Cue.IDLE_NEGATION):
            linked = aligned.phrases and not span.start and span.text.lower() == "otherwise"
            if not linked and aligned.coined_words.isdisjoint(forms(words(span.text)[0])):
                yield span
    yield from sentence.cues(Cue.WITHHOLDING) if aligned.outcomes and not sentence.negations else ()
    yield from (word for word in opposed(aligned) if not sentence.within(word, Cue.DENIAL))


def _written(aligned: Alignment) -> int:
    """How many words of negation the formula can account for."""
    sentence, lower = aligned.sentence, aligned.sentence.lower
    count = len(aligned.all(f.Not)) + (EXCEPTED in aligned.nodes)
    count += sum(node.name in ("min", "max") for node in aligned.all(f.Operation))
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
