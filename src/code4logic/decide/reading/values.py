"""The values that a case gives to measures. Code finds them, and the model says whose they are."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from code4logic.decide.policy.rules import Policy
from code4logic.decide.reading.measures import bounded, counted_from, limits_in
from code4logic.decide.reading.results import ReadFact
from code4logic.decide.reading.subjects import as_sentence, with_value
from code4logic.decide.reading.telling import Telling
from code4logic.decide.reading.topics import content
from code4logic.english.morphology import forms
from code4logic.english.sentence import analyse
from code4logic.english.stated import StatedAmount, amounts, counted_in, dates_an_event, moments
from code4logic.english.units import period_of
from code4logic.english.words import Span
from code4logic.logic import formula as f
from code4logic.logic.names import lower_words
from code4logic.logic.units import CURRENCIES, converts, is_duration
from code4logic.logic.vocabulary import Entry
from code4logic.logic.walk import children, signature, symbol_of, walk
from code4logic.models.inference import InferenceModel
from code4logic.theory.preparing import Prepared
from code4logic.translate.conditions import ConditionReader
from code4logic.translate.glossing.wordings import stems

_MOST_AMOUNTS = 12
"""That are tried for one measure."""
_LEAST_SUPPORT = 0.5


@dataclass(frozen=True, slots=True)
class _Assignment:
    term: f.Term
    fact: f.Formula
    words: Span
    head_start: float
    """What its unit and its noun already show."""


class ValueFinder:
    def __init__(
        self,
        prepared: Prepared,
        policy: Policy,
        model: InferenceModel,
        conditions: ConditionReader,
        said: Callable[[f.Formula], str],
    ) -> None:
        self._prepared, self._policy, self._said = prepared, policy, said
        self._model, self._conditions = model, conditions

    def facts(self, terms: Sequence[f.Term], told: Telling) -> Iterator[ReadFact]:
        named = [term for term in terms if self._policy.sorts.term(term, {}) == "thing"]
        for term in named:
            yield from self._listed(term, told)
        measures = [term for term in terms if term not in named]
        options = {term: list(self._options(term, told))[:_MOST_AMOUNTS] for term in measures}
        found = list(self._assigned([one for each in options.values() for one in each], told))
        valued = {node for fact in found for node in walk(fact.formula)}
        yield from found
        left = [term for term in measures if term not in valued]
        yield from self._unnumbered(left, told)
        yield from self._implied([term for term in left if not options[term]], told)

    def _unnumbered(self, terms: Sequence[f.Term], told: Telling) -> Iterator[ReadFact]:
        """None or one is seldom given by a number: "I owe nothing", "I travel alone"."""
        for term in terms:
            symbol = symbol_of(term)
            entry = self._prepared.document.vocabulary.by_symbol.get(symbol) if symbol else None
            counts = bool(entry and _is_count(entry) and not entry.unit)
            money = bool(symbol and self._prepared.unit_of(symbol) in CURRENCIES)
            trials = [(0, "zero")] * ((counts or money) and analyse(told.text).may_negate)
            for value, word in trials + [(1, "one")] * counts:
                (own,) = self._model.scores([(told.text, self._clause(term, word))])
                rival = [(told.text, self._clause(term, "two"))]
                if own.entailment > 0.7 and self._model.scores(rival)[0].contradiction > 0.7:
                    fact = bounded(term, (("=", Decimal(value)),))
                    yield ReadFact(fact, told.nearest(self._said(fact)), True, own.entailment / 2)
                    break

    def _options(self, term: f.Term, told: Telling) -> Iterator[_Assignment]:
        sort, symbol = self._policy.sorts.term(term, {}), symbol_of(term)
        unit = self._prepared.unit_of(symbol) if symbol else None
        own = stems(content(self._clause(term, "")))
        entry = self._prepared.document.vocabulary.by_symbol.get(symbol) if symbol else None
        counts, is_age = bool(entry and _is_count(entry)), own >= stems(["age"])
        unit = unit or (counted_in(entry.gloss) if entry else None)
        for moment in moments(told.text):
            if moment.limits and self._policy.sorts.term(moment.limits[0][1], {}) == sort:
                bounds = (f.Comparison(sign, term, value) for sign, value in moment.limits)
                yield _Assignment(term, f.conjoin(bounds), moment.words, 0.3)
        for amount in amounts(told.text):
            fact, period = None, (amount.unit or "").partition(" per ")[2]
            if period and entry and period_of(entry) not in (None, period):
                continue
            if is_age and dates_an_event(amount, told.around(amount.words)):
                continue
            if sort == "date" and term != self._today:
                fact = counted_from(term, amount, self._today)
            elif sort == "number" and (limits := limits_in(amount, unit)):
                fact = bounded(term, limits)
            if (
                fact
                and (head_start := _head_start(amount, unit or sort == "date", counts, own)) > -1
            ):
                head_start += 0.3 * self._is_only_one_for(amount)
                yield _Assignment(term, fact, amount.words, head_start)

    def _is_only_one_for(self, amount: StatedAmount) -> bool:
        """Whether the theory has one measure of its kind. Cases name other sums and times too."""
        if not amount.unit or amount.unit in CURRENCIES or is_duration(amount.unit):
            return False
        return sum(converts(amount.unit, unit) for unit in self._units) == 1

    @cached_property
    def _units(self) -> list[str]:
        return list(filter(None, map(self._prepared.unit_of, self._policy.symbols)))

    @property
    def _today(self) -> f.Term | None:
        dates = (s for s in self._policy.symbols if self._policy.sorts.result(s) == "date")
        return next((f.Constant(s.name) for s in dates if "today" in lower_words(s.name)), None)

    def _assigned(self, options: Sequence[_Assignment], told: Telling) -> Iterator[ReadFact]:
        """Each amount to one measure, and each measure one amount, the surest first."""
        clauses = [self._clause(option.term, option.words.text) for option in options]
        scores = self._model.scores([(told.text, clause) for clause in clauses])
        ranked = []
        for option, score in zip(options, scores, strict=True):
            own = stems(content(self._clause(option.term, "")))
            near = stems(content(told.around(option.words))) - stems(content(option.words.text))
            shared = 0.2 * bool(own & near)
            support = score.entailment - 0.3 * score.contradiction + option.head_start + shared
            ranked.append((support, option))
        taken: set[object] = set()
        for support, option in sorted(ranked, key=lambda pair: -pair[0]):
            if support >= _LEAST_SUPPORT and taken.isdisjoint((option.term, option.words)):
                taken |= {option.term, option.words}
                yield ReadFact(option.fact, told.around(option.words), True, min(1, support))

    def _clause(self, term: f.Term, value: str) -> str:
        return as_sentence(with_value(self._said, term, value))

    def _implied(self, terms: Sequence[f.Term], told: Telling) -> Iterator[ReadFact]:
        """With no number in the case, its words may still settle a bound: "I am a pensioner"."""
        bounds = [bound for term in terms for bound in self._bounds(term)] if told.text else []
        found = self._conditions.read(told.text, list(map(self._said, bounds)))
        for bound, one in zip(bounds, found, strict=True):
            if one.truth is not None and one.confidence > 0.9:
                yield ReadFact(bound if one.truth else f.Not(bound), one.words, True, 0.5)

    def _bounds(self, term: f.Term) -> list[f.Comparison]:
        parts = (part for rule in self._policy.rules if not rule.axiom for part in rule.firing)
        own = (
            f.Comparison(node.operator, term, node.right)
            for part in parts
            for node in walk(part)
            if isinstance(node, f.Comparison)
            and symbol_of(node.left) == symbol_of(term)
            and not signature(node.right)
            and isinstance(node.right, f.Number)
        )
        return list(dict.fromkeys(own))[:3]

    def _listed(self, term: f.Term, told: Telling) -> Iterator[ReadFact]:
        symbol = symbol_of(term)
        entry = self._prepared.document.vocabulary.by_symbol.get(symbol) if symbol else None
        values = entry.value_terms if entry and entry.values else self._compared_with(term)
        whole = f"{told.text} {told.asked}"
        mentions = _mentions(whole, values)
        stated = list(dict.fromkeys(value for value, denied in mentions if not denied))
        tried = stated or [v for v in values if (v, True) not in mentions]
        facts = [f.Comparison("=", term, value) for value in tried]
        clauses = [as_sentence(self._said(fact)) for fact in facts]
        scores = self._model.scores([(told.text or whole, clause) for clause in clauses])
        ranked = sorted(zip(scores, facts, strict=True), key=lambda pair: -pair[0].entailment)
        for best, fact in ranked[:1]:
            lead = best.entailment - sum(other.entailment for other, _ in ranked[1:2])
            if lead > (0.25 if stated else 0.45) or (len(stated) == 1 and best.contradiction < 0.5):
                yield ReadFact(fact, told.nearest(self._said(fact)), True, best.entailment)
                return
        for value in (value for value, denied in mentions if denied):
            fact = f.Comparison("≠", term, value)
            yield ReadFact(fact, told.nearest(self._said(fact)), True, 0.5)

    def _compared_with(self, term: f.Term) -> list[f.Term]:
        nodes = (n for rule in self._policy.rules for part in rule.parts for n in walk(part))
        sides = (children(node) for node in nodes if isinstance(node, f.Comparison))
        own = (right for left, right in sides if symbol_of(left) == symbol_of(term))
        return list(dict.fromkeys(side for side in own if isinstance(side, f.Constant)))


def _is_count(entry: Entry) -> bool:
    return entry.whole or (entry.gloss.startswith("the number of ") and not counted_in(entry.gloss))


def _head_start(amount: StatedAmount, unit: object, counts: bool, own: set[str]) -> float:
    if amount.direction and not unit and len(amount.limits) > 1:
        return -1  # "last year" dates something, and measures nothing
    if amount.unit and unit == "years" and not converts(amount.unit, "years"):
        return -0.2  # a few days are seldom an age
    if amount.unit:
        return 0.3 if unit else -1 if own.isdisjoint(stems([amount.unit])) and counts else 0
    if not own.isdisjoint(stems(amount.noun)):
        return 0.4
    return -1 if amount.noun and unit else -0.2 if amount.noun else 0


def _mentions(text: str, values: Sequence[f.Term]) -> list[tuple[f.Term, bool]]:
    """With whether each is denied. "Basic economy" is no mention of "economy"."""
    sentence, taken, found = analyse(text), set[int](), []
    negations = [sentence.place(span.start) for span in sentence.negations]
    for value in sorted(values, key=lambda value: -len(lower_words(str(value)))):
        own = lower_words(str(value))
        for start in range(len(sentence.lower) - len(own) + 1):
            places = range(start, start + len(own))
            same = all(w in forms(sentence.lower[p]) for w, p in zip(own, places, strict=True))
            if own and same and taken.isdisjoint(places):
                taken.update(places)
                found.append((value, any(0 < start - at <= 3 for at in negations)))
    return found
