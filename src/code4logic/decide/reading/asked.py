"""What a question asks about."""

from collections.abc import Iterator
from decimal import Decimal

from code4logic.decide.reading.candidates import ClaimFinder, WordedTopic, permits
from code4logic.decide.reading.results import ReadClaim
from code4logic.decide.reading.subjects import as_sentence, with_value
from code4logic.decide.reading.topics import Topic, content
from code4logic.english.questions import as_claim, asks_for_value
from code4logic.english.readback.questions import as_phrase
from code4logic.english.sentence import analyse
from code4logic.logic import formula as f
from code4logic.logic.units import CURRENCIES, converts, unit_named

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
            if min(there.contradiction, back.contradiction) > 0.9 and isinstance(node, f.Formula):
                node, alike = f.Not(node), 2.0
            if vague or fit.direct + 2 * (there.entailment + back.entailment) > least:
                ranked.append((fit.total + alike + option.explains, node))
        return [ReadClaim(max(ranked, key=lambda pair: pair[0])[1])] if ranked else []

    def _value(self) -> list[ReadClaim]:
        sentence = analyse(self._told.asked)
        units = [unit for word in sentence.lower if len(word) > 2 and (unit := unit_named(word))]
        money = [unit for unit in units if unit in CURRENCIES]
        measures = [
            topic
            for topic in self._measures
            if not money or converts(self._prepared.unit_of(topic.symbol) or "%", money[0])
        ]
        linked = [t for t in measures if self._fits[t].direct > 0] or [
            topic for topic in measures if money or self._fits[topic].context > 5.5
        ]
        return [ReadClaim(self._cast(topic)) for topic in linked[:1]]

    def _compared(self, topic: Topic) -> Iterator[WordedTopic]:
        """A question may bound a measure, hold the case's amount to it, or ask if it is due."""
        told, term = self._told, self._cast(topic)
        sentence = analyse(told.asked)
        if not isinstance(term, f.Term):
            return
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
        unit = (self._prepared.unit_of(topic.symbol) or "").partition(" per ")[0]
        if unit in CURRENCIES and not (sentence.quantities or sentence.bounds):
            due = f.Comparison(">", term, f.Number(Decimal(0)))
            yield WordedTopic(due, topic, as_sentence(f"you have to pay {phrase}"))
