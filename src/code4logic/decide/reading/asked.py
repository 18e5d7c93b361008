"""What a question asks about."""

from collections.abc import Iterator
from decimal import Decimal

from code4logic.decide.reading.candidates import ClaimFinder, WordedTopic, permits
from code4logic.decide.reading.results import ReadClaim
from code4logic.decide.reading.subjects import as_sentence, with_value
from code4logic.decide.reading.topics import Topic, content
from code4logic.english.cues import Cue
from code4logic.english.person import has_speaker
from code4logic.english.questions import as_claim, asks_for_value, asks_to_calculate, is_sought
from code4logic.english.readback.questions import as_phrase
from code4logic.english.sentence import analyse
from code4logic.english.words import PRONOUNS
from code4logic.logic import formula as f
from code4logic.logic.units import CURRENCIES, converts, unit_named
from code4logic.logic.walk import symbol_of, walk

_POINTING = PRONOUNS | {"that", "this", "one", "both"}
_LEAD = 0.3
"""By which the case must favour one outcome, where the question does not name it."""
_REACH = 3.5
"""A topic further behind the first in shared words is not put to the model."""


class QuestionFinder(ClaimFinder):
    def claims(self) -> list[ReadClaim]:
        """Shared words rank the topics, and the model says which means the same as the question."""
        text = self._told.asked
        if asks_for_value(text):
            return self._value()
        options = [*map(self._plain, self._facts)]
        options += [one for topic in self._measures[:3] for one in self._compared(topic)]
        ahead = max((self._fits[o.topic].total + o.explains for o in options), default=0)
        options = [o for o in options if self._fits[o.topic].total + o.explains > ahead - _REACH]
        claim, vague = as_claim(text), not content(text)
        scores = self._scores([p for o in options for p in ((claim, o.said), (o.said, claim))])
        ranked: list[tuple[float, f.Node]] = []
        least = max(1.2, 0.6 * max((fit.direct for fit in self._fits.values()), default=0))
        for option, there, back in zip(options, scores[::2], scores[1::2], strict=True):
            fit, node = self._fits[option.topic], option.node
            alike = 2 * there.entailment + 3 * back.entailment - 2 * back.contradiction
            turned = bool(analyse(option.said).negations) != bool(analyse(text).negations)
            opposed = (max if turned else min)(there.contradiction, back.contradiction) > 0.9
            if opposed and isinstance(node, f.Formula):
                node, alike = f.Not(node), 2.0
            if vague or fit.direct + 2 * (there.entailment + back.entailment) > least:
                ranked.append((fit.total + alike + option.explains, node))
        if ranked:
            return [ReadClaim(max(ranked, key=lambda pair: pair[0])[1])]
        return [ReadClaim(self._cast(topic)) for topic in self._shown_by_case()]

    def _shown_by_case(self) -> list[Topic]:
        """For a question in other words than the theory's, which leans on what the case says."""
        sentence, fits = analyse(self._told.asked), self._fits
        outcomes = [t for t in (*self._facts, *self._measures) if fits[t].told and t.concluded]
        outcomes.sort(key=lambda topic: -fits[topic].told)
        if not outcomes or outcomes[0] not in self._facts:
            return []
        best, *others = outcomes
        only = sum(topic.concluded for topic in fits) == 1 and has_speaker(sentence.text)
        pointing = not _POINTING.isdisjoint(sentence.lower) or len(content(sentence.text)) < 2
        ahead = fits[best].told - max((fits[topic].told for topic in others), default=0)
        return [best] if only or (pointing and ahead > _LEAD) else []

    def _value(self) -> list[ReadClaim]:
        sentence = analyse(self._told.asked)
        units = [unit for word in sentence.lower if len(word) > 2 and (unit := unit_named(word))]
        money = [unit for unit in units if unit in CURRENCIES]
        measures = [
            topic
            for topic in self._measures
            if not money or converts(self._prepared.unit_of(topic.symbol) or "%", money[0])
        ]
        if sentence.lower[:2] == ("how", "many") or sentence.lower[1:3] == ("how", "many"):
            measures = [t for t in measures if money or not self._is_money(t)]
        linked = [t for t in measures if self._fits[t].direct > 0] or [
            topic for topic in measures if money or self._fits[topic].context > 5.5
        ]
        if limit := self._limit(max((self._fits[t].direct for t in linked[:1]), default=0)):
            return [limit]
        return [ReadClaim(self._cast(t)) for t in linked[:1] if not self._needs_arithmetic(t)]

    def _needs_arithmetic(self, topic: Topic) -> bool:
        """The days that I have left are not those that I get, nor a total one price."""
        rules = self._policy.about.get(topic.symbol, ())
        worked_out = any(isinstance(n, f.Calculation) for r in rules for n in walk(r.conclusion))
        named = asks_to_calculate(" ".join(topic.own))
        return asks_to_calculate(self._told.asked) and not (worked_out or named)

    def _limit(self, to_beat: float) -> ReadClaim | None:
        """ "How many may I borrow?" asks for the number in a condition of borrowing."""
        sentence = analyse(self._told.asked)
        if not (permits(sentence) or sentence.has(Cue.NEED)) or asks_to_calculate(sentence.text):
            return None
        topics = {topic.symbol: topic for topic in self._fits}
        ranked = [
            (self._fits[measure].direct + self._fits[outcome].direct, outcome, measure, bound)
            for outcome in self._facts
            for rule in self._policy.about.get(outcome.symbol, ())
            for part in (rule.conditions if rule.role == "grant" else ())
            + (f.conjuncts(rule.conclusion) if rule.role == "requirement" else ())
            if isinstance(bound := part, f.Comparison)
            and isinstance(bound.right, f.Number)
            and bound.operator in "<≤≥>"
            and (symbol := symbol_of(bound.left))
            and (measure := topics.get(symbol))
            and is_sought(sentence, self._prepared.unit_of(symbol), measure.own)
        ]
        if not ranked or (best := max(ranked, key=lambda row: row[0]))[0] <= max(2 * to_beat, 1):
            return None
        _, outcome, measure, bound = best
        rivals = {row[3] for row in ranked if row[1:3] == (outcome, measure)}
        if len(rivals) > 1 or not isinstance(term := self._cast(measure), f.Term):
            return None
        limit = f.Comparison(bound.operator, term, bound.right)
        return ReadClaim(self._cast(outcome), (limit,), limit=limit)

    def _compared(self, topic: Topic) -> Iterator[WordedTopic]:
        """A question may bound a measure, hold the case's amount to it, or ask if it is due."""
        told, term = self._told, self._cast(topic)
        sentence = analyse(told.asked)
        if not isinstance(term, f.Term):
            return
        asks_leave = permits(sentence) and "free" not in sentence.lower
        phrase = as_phrase(term, self._subjects.vocabulary)
        for amount, _, fact in self._amounts(topic, told.asked):
            if isinstance(fact, f.Comparison) and fact.operator == "=" and permits(sentence):
                fact = f.Comparison("≥", term, fact.right)
            said = as_sentence(with_value(self._said, term, amount.words.text))
            yield WordedTopic(fact, topic, said, 3.0 * bool(amount.unit))
        stated = [fact for _, _, fact in self._amounts(topic, told.text)]
        for bound in (bound for bound in sentence.bounds if not bound.number):
            for fact in (x for x in stated[-1:] if isinstance(x, f.Comparison)):
                compared = f.Comparison(bound.operator, fact.right, term)
                yield WordedTopic(compared, topic, f"It is {bound.words.text} {phrase}.", 3)
        if self._is_money(topic) and not (sentence.quantities or sentence.bounds or asks_leave):
            due = f.Comparison(">", term, f.Number(Decimal(0)))
            payer = as_phrase(told.person, self._subjects.vocabulary)
            for verb in ("have to pay", "get") if payer == "you" else ("has to pay", "gets"):
                yield WordedTopic(due, topic, as_sentence(f"{payer} {verb} {phrase}"))

    def _is_money(self, topic: Topic) -> bool:
        return (self._prepared.unit_of(topic.symbol) or "").partition(" per ")[0] in CURRENCIES
