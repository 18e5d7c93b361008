"""The conditions that an answered question is about, where it does not use the theory's words."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from code4logic.decide.policy.rules import Policy
from code4logic.decide.reading.measures import limits_in
from code4logic.decide.reading.subjects import as_sentence
from code4logic.decide.reading.topics import content
from code4logic.english.person import in_first_person
from code4logic.english.questions import as_claim
from code4logic.english.sentence import analyse
from code4logic.english.stated import amounts, moments
from code4logic.english.words import GENERIC
from code4logic.logic import formula as f
from code4logic.logic.walk import children, free_variables, substitute, symbol_of, walk
from code4logic.models.inference import InferenceModel
from code4logic.theory.preparing import Prepared
from code4logic.translate.glossing.wordings import stems

_WHOLE, _MOST, _PART = 0.75, 0.58, 0.3
"""Shares of a condition's words that a question has, or of a question's that a condition has."""
_SURE = 0.7
_TRIED = 3
"""Conditions that are put to the model as paraphrases of one question."""


@dataclass(frozen=True, slots=True)
class WordedCondition:
    node: f.Formula
    said: str
    """As a sentence of whoever puts the case."""
    source: str
    """The text of a rule that has it, with the asides and examples that its gloss leaves out."""
    unit: str | None = None


def conditions_like(
    wanted: Sequence[f.Node], policy: Policy, prepared: Prepared, said: Callable[[f.Formula], str]
) -> Iterator[WordedCondition]:
    """These, and their neighbours in the rules, which a question may be about instead."""
    symbols, seen = set(map(symbol_of, wanted)), set[f.Node]()
    own = [arguments[0] for arguments in map(children, wanted) if len(arguments) == 1]
    heads = {rule.symbol for rule in policy.rules if not symbols.isdisjoint(rule.needs)}
    for rule in (rule for rule in policy.rules if rule.symbol in heads and not rule.axiom):
        for node in (node for part in rule.firing for node in walk(part)):
            if isinstance(node, f.Atom | f.Comparison) and len(free_variables(node)) == 1 and own:
                node = substitute(node, dict.fromkeys(free_variables(node), own[0]))
                measure = symbol_of(node.left) if isinstance(node, f.Comparison) else None
                if node not in seen:
                    seen.add(node)
                    unit = prepared.unit_of(measure) if measure else None
                    yield WordedCondition(node, as_sentence(said(node)), rule.premise.text, unit)
    for node in (node for node in wanted if isinstance(node, f.Atom) and node not in seen):
        yield WordedCondition(node, as_sentence(said(node)), "")


class Dialogue:
    """Shared words say which conditions a question has, and the model which way round it is put."""

    def __init__(
        self,
        conditions: Sequence[WordedCondition],
        model: InferenceModel,
        is_person: Callable[[str], bool],
    ) -> None:
        self._model, self._is_person = model, is_person
        self._bounds = [c for c in conditions if _limit(c.node) is not None]
        self._plain = {c: _words(c.said) for c in conditions if _limit(c.node) is None}
        self._counts = Counter(stem for own in self._plain.values() for stem in stems(own))
        self._denied: dict[WordedCondition, set[str]] = {}
        """Of a condition that has alternatives, the words of those that were denied so far."""

    def fact(self, question: str, truth: bool) -> f.Formula | None:
        claim = in_first_person(as_claim(question))
        heard = stems(_words(claim))
        near = [c for c in self._plain if self._cover(c, heard) and self._may_be(c, claim)]
        near.sort(key=lambda c: -self._cover(c, heard) - _share(claim, c.said))
        return self._covered(claim, near, truth) or self._nearest(claim, near[:_TRIED], truth)

    def _cover(self, condition: WordedCondition, heard: set[str]) -> float:
        """Words that many conditions have say little about which is meant."""
        each = [stems([word]) for word in self._plain[condition]]
        weights = [(own, 1 / max(self._counts[stem] for stem in own)) for own in each]
        total = sum(weight for _, weight in weights)
        return sum(weight for own, weight in weights if own & heard) / total if total else 0

    def _may_be(self, condition: WordedCondition, claim: str) -> bool:
        """Level 6 is not level 7, and what is asked about my partner is not about me."""
        own, asked = ({n.value for n in analyse(t).numbers} for t in (condition.said, claim))
        return not (own and asked and own.isdisjoint(asked)) and self._same_one(condition, claim)

    def _same_one(self, condition: WordedCondition, claim: str) -> bool:
        match analyse(claim).lower[:2], analyse(condition.said).lower:
            case ("my", noun), own if noun not in own and self._is_person(noun):
                return own[0] != "i" and any(map(self._is_person, content(condition.said)[:2]))
        return True

    def _covered(
        self, claim: str, near: Sequence[WordedCondition], truth: bool
    ) -> f.Formula | None:
        """For a question that has all of some conditions, and little else."""
        heard, whole, taken = stems(_words(claim)), [], set[str]()
        for condition in sorted(near, key=lambda c: -len(stems(self._plain[c]) & heard)):
            own = stems(self._plain[condition]) & heard
            if self._cover(condition, heard) >= _WHOLE and not own <= taken:
                whole.append(condition)
                taken |= own
        bounds = list(self._bounded(claim, " ".join(c.said for c in whole)))
        found = [*whole, *(condition for condition, _ in bounds)]
        if not found or _share(claim, " ".join(f"{c.said} {c.source}" for c in found)) < _MOST:
            return None
        parts = [part for c in whole if (part := self._as_put(claim, c, len(found) == 1))]
        if len(parts) < len(whole):
            return None
        parts += (bound for _, bound in bounds)
        either, both = (_joins(word, claim, found) for word in ("or", "and"))
        joined = f.disjoin(parts) if either and (truth or not both) else f.conjoin(parts)
        return joined if truth else _denial(joined)

    def _as_put(self, claim: str, condition: WordedCondition, alone: bool) -> f.Formula | None:
        """None where like words say something else, as "over 65" and "under 65" do."""
        (scores,) = self._model.scores([(claim, condition.said)])
        asked, own = analyse(claim), analyse(condition.said)
        turned = bool(asked.negations) != bool(own.negations)
        if scores.contradiction > _SURE and (turned or asked.may_negate != own.may_negate):
            return f.Not(condition.node)
        if alone and (scores.contradiction > _SURE or (turned and scores.entailment < _SURE)):
            return None
        return condition.node

    def _bounded(self, claim: str, others: str) -> Iterator[tuple[WordedCondition, f.Formula]]:
        """A rule's own number in a question shows which measure that is about."""
        taken = {number.value for number in analyse(others).numbers}
        ranked = [c for c in self._bounds if self._same_one(c, claim)]
        ranked.sort(key=lambda c: -_share(claim, c.said))
        for moment in moments(claim):
            stated = ((c, s, v) for c in ranked for s, v in moment.limits if v == _limit(c.node))
            yield from [(c, _with_sign(c.node, sign)) for c, sign, _ in stated][:1]
        for amount in (a for a in amounts(claim) if a.limits[0][1] not in taken):
            for condition in ranked:
                counted = not amount.noun or _share(" ".join(amount.noun), condition.source)
                match limits_in(amount, condition.unit):
                    case [(sign, value)] if counted and f.Number(value) == _limit(condition.node):
                        yield condition, _with_sign(condition.node, sign)
                        break

    def _nearest(
        self, claim: str, near: Sequence[WordedCondition], truth: bool
    ) -> f.Formula | None:
        """For a paraphrase, or a part. A no denies what would have made the answer yes."""
        heard = stems(_words(claim))
        covers = [self._cover(condition, heard) for condition in near]
        clear = len(covers) < 2 or covers[0] > covers[1]
        for condition in near[:1] if clear else ():
            listing = "or" in analyse(condition.said).lower
            least = _MOST if truth and not listing else _PART
            if covers[0] >= least and _share(claim, condition.said) >= _MOST:
                if listing and not truth:
                    self._denied[condition] = heard | self._denied.get(condition, set())
                    if self._cover(condition, self._denied[condition]) < _WHOLE:
                        return None
                if put := self._as_put(claim, condition, True):
                    return put if truth else _denial(put)
        pairs = [(claim, c.said) if truth else (c.said, claim) for c in near]
        sure = (s.entailment > _SURE for s in self._model.scores(pairs))
        found = [c.node for c, follows in zip(near, sure, strict=True) if follows][:1]
        return next((node if truth else _denial(node) for node in found), None)


def _words(text: str) -> list[str]:
    digits = [word for word in analyse(text).lower if word.isdigit()]
    return sorted({*content(text), *digits} - GENERIC)


def _share(text: str, other: str) -> float:
    own, known = _words(text), stems(_words(other))
    return sum(bool(stems([word]) & known) for word in own) / len(own) if own else 0


def _joins(word: str, claim: str, conditions: Sequence[WordedCondition]) -> bool:
    """Whether the word stands between conditions, and not just within one or in "18 or over"."""
    sentence = analyse(claim)
    within = [*(c.said for c in conditions), *(bound.words.text for bound in sentence.bounds)]
    return sentence.lower.count(word) > analyse(" ".join(within)).lower.count(word)


def _limit(node: f.Formula) -> f.Term | None:
    match node:
        case f.Comparison(right=f.Number() | f.Date() | f.TimeOfDay() as limit):
            return limit
    return None


def _with_sign(bound: f.Formula, sign: f.Comparator) -> f.Formula:
    """Whoever asks "Have you worked for 2 years?" of a rule's "at least 2" means at least."""
    assert isinstance(bound, f.Comparison)
    kept = sign == "=" and bound.operator in "≤≥"
    return bound if kept else f.Comparison(sign, bound.left, bound.right)


def _denial(formula: f.Formula) -> f.Formula:
    match formula:
        case f.Or(parts):
            return f.conjoin(map(_denial, parts))
        case f.Comparison(sign, left, right):
            return f.Comparison(f.OPPOSITE[sign], left, right)
        case f.Not(body):
            return body
    return f.Not(formula)
