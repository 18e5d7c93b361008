"""Whether a formula has its sentence's connectives, and its condition on the right side."""

from collections.abc import Iterator

from code4logic.doubts.base import Doubt
from code4logic.doubts.sentence import (
    AddedConverse,
    CircularRule,
    ForgottenSubject,
    LostLogic,
    SwappedCondition,
)
from code4logic.english.cues import Cue
from code4logic.english.sentence import Sentence
from code4logic.english.word_classes import base_form, is_verb
from code4logic.logic import formula as f
from code4logic.logic.walk import free_variables, walk
from code4logic.translate.checks.alignment import Alignment
from code4logic.translate.transcript import ITEMS

_WANTED = {
    Cue.STRICT_CONDITION: (f.Implies, f.Iff, f.Or, f.Xor),
    Cue.EQUIVALENCE: (f.Iff,),
    Cue.UNIVERSAL: (f.ForAll, f.Exists),
    Cue.NO_ONE_ELSE: (f.Comparison,),
    Cue.EITHER: (f.Or, f.Xor, f.Not, f.Comparison),
}
_NEITHER = (range(0), range(0))


def check(aligned: Alignment) -> Iterator[Doubt]:
    sentence, rules = aligned.sentence, aligned.all(f.Implies)
    whole = aligned.context.kind == "sentence" and not aligned.has(f.Operation)
    for cue, kinds in _WANTED.items():
        if whole and sentence.has(cue) and not aligned.has(*kinds):
            yield LostLogic.at(sentence.cues(cue)[0])
    if _is_swapped(aligned) or _mistakes_need(aligned):
        yield SwappedCondition.at(sentence.cues(Cue.ONLY) + sentence.cues(Cue.CONDITION))
    if aligned.has(f.Iff) and sentence.one_way:
        yield AddedConverse.at(sentence.cues(Cue.ONLY_IF))
    if any({*f.conjuncts(rule.premise)} & {*f.conjuncts(rule.conclusion)} for rule in rules):
        yield CircularRule()
    match aligned.formula:
        case f.ForAll(subject, f.Implies(_, conclusion)) if sentence.has(Cue.UNIVERSAL):
            if subject not in free_variables(conclusion):
                yield ForgottenSubject.at(sentence.cues(Cue.UNIVERSAL))


def _mistakes_need(aligned: Alignment) -> bool:
    """Whether what is enough for an outcome is required for it, or what must be so is enough."""
    sentence = aligned.sentence
    if aligned.required:
        signs = (Cue.NEED, Cue.ONLY, Cue.THE_ONLY, Cue.EXCEPTION, Cue.LIMIT, Cue.REQUIREMENT)
        return not sentence.negations and not aligned.whole.has(*signs)
    rules = aligned.all(f.Implies)
    if len(rules) != 1 or not aligned.outcomes or "must" in aligned.name_words:
        return False
    given, then = aligned.places(rules[0].premise), aligned.places(rules[0].conclusion)
    for cue in sentence.cues(Cue.NEED):
        later = [place for place in given | then if place >= sentence.place(cue.end)]
        if min(later) not in then if later else ITEMS in walk(rules[0].premise):
            return not sentence.negations and not sentence.has(Cue.CONDITION)
    return False


def _is_swapped(aligned: Alignment) -> bool:
    """Says so only of one plain rule, whose two sides have words of their own."""
    rule, sentence = aligned.formula, aligned.sentence
    while isinstance(rule, f.ForAll):
        rule = rule.body
    contraposed = len(aligned.all(f.Not)) != len(sentence.cues(Cue.NEGATION))
    if not isinstance(rule, f.Implies) or contraposed or len(aligned.all(f.Implies)) > 1:
        return False
    if aligned.required and sentence.has(Cue.NEED):  # its "if" says whom it binds
        return False
    given, then = _sides(sentence)
    left, right = aligned.places(rule.premise), aligned.places(rule.conclusion)
    left, right = left - right, right - left
    said_twice = {sentence.lower[p] for p in given} & {sentence.lower[p] for p in then}
    left, right = (
        {p for p in side if sentence.lower[p] not in said_twice} for side in (left, right)
    )
    return bool(right & set(given) and left & set(then) and not right & set(then))


def _sides(sentence: Sentence) -> tuple[range, range]:
    """The words of the condition and those of what follows, where one cue tells them apart."""
    cues = [*sentence.cues(Cue.CONDITION, outside=Cue.ONLY_IF), *sentence.cues(Cue.ONLY)]
    cues += sentence.cues(Cue.NECESSITY)
    if (
        len(cues) != 1
        or len(sentence.words) < 2
        or sentence.has(Cue.BOTH_WAYS, Cue.EXCEPTION, Cue.THE_ONLY)
        or "otherwise" in sentence.lower
    ):
        return _NEITHER
    at, end, word = sentence.place(cues[0].start), len(sentence.words), cues[0].text.lower()
    earlier, later = range(at), range(at + 1, end)
    if word == "only" and not at:  # "Only cats purr"
        return (range(end - 1, end), range(1, 2)) if not sentence.has(Cue.ONLY_IF) else _NEITHER
    if word == "only" and not sentence.has(Cue.ONLY_IF):  # "Una only buys what is cheap"
        verb = at + 1 < end and is_verb(base_form(sentence.lower[at + 1]))
        return range(at + 1 + verb), range(at + 1 + verb, end)
    if word in ("only", "sufficient"):
        return earlier, later
    if at:
        return _NEITHER if "," in sentence.gap(at) else (later, earlier)
    cut = next((p for p in later if "," in sentence.gap(p) or sentence.lower[p] == "then"), end)
    return range(1, cut), range(cut, end)
