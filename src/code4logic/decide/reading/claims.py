"""The fact or the measure of a theory that a question asks about, or that a sentence states."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from code4logic.decide.reading.measures import bounded, limits_in
from code4logic.decide.reading.results import ReadClaim
from code4logic.decide.reading.subjects import IT, Subjects, as_sentence, with_value
from code4logic.decide.reading.telling import Telling
from code4logic.decide.reading.topics import Topic, Topics, content
from code4logic.english.cues import Cue
from code4logic.english.questions import as_claim, asks_for_value
from code4logic.english.readback.questions import as_phrase
from code4logic.english.sentence import analyse
from code4logic.english.stated import StatedAmount, amounts
from code4logic.logic import formula as f
from code4logic.logic.units import CURRENCIES, converts, unit_named
from code4logic.logic.walk import children, walk, with_children
from code4logic.models.inference import Scores
from code4logic.theory.preparing import Prepared

_TRIED = 6
"""Topics that are put to the model."""
LOG = []


@dataclass(frozen=True, slots=True)
class _Option:
    node: f.Node
    topic: Topic
    said: str
    explains: float = 0
    """What it gains by accounting for a number or a bound in the question."""


class ClaimFinder:
    def __init__(
        self,
        topics: Topics,
        subjects: Subjects,
        prepared: Prepared,
        scores: Callable[[Sequence[tuple[str, str]]], list[Scores]],
        told: Telling,
    ) -> None:
        self._subjects, self._prepared, self._scores, self._told = subjects, prepared, scores, told
        self._policy = topics.policy
        self._fits = {topic: topics.fit(topic, told.asked, told.text) for topic in topics.all}
        fitting = (t for t, fit in self._fits.items() if t.concluded or fit.named > 0.7)
        ranked = sorted(fitting, key=lambda topic: -self._fits[topic].total)
        self._facts = [topic for topic in ranked if isinstance(topic.node, f.Formula)][:_TRIED]
        self._measures = [topic for topic in ranked if isinstance(topic.node, f.Term)]

    def asked(self) -> list[ReadClaim]:
        """Shared words rank the topics, and the model says which means the same as the question."""
        text = self._told.asked
        if asks_for_value(text):
            return self._value()
        options = [*map(self._plain, self._facts)]
        options += [one for topic in self._measures[:3] for one in self._compared(topic)]
        claim, vague = as_claim(text), not content(text)
        scores = self._scores([p for o in options for p in ((claim, o.said), (o.said, claim))])
        ranked: list[tuple[float, f.Node]] = []
        least = max(1.2, 0.6 * max((fit.direct for fit in self._fits.values()), default=0))
        for option, there, back in zip(options, scores[::2], scores[1::2], strict=True):
            fit, node = self._fits[option.topic], option.node
            alike = 2 * there.entailment + 3 * back.entailment - 2 * back.contradiction
            if min(there.contradiction, back.contradiction) > 0.9 and isinstance(node, f.Formula):
                node, alike = f.Not(node), 2.0
            LOG.append((str(node), round(fit.direct,1), round(fit.context,1), round(alike,1)))
            if vague or fit.direct + 2 * (there.entailment + back.entailment) > least:
                ranked.append((fit.total + alike + option.explains, node))
        return [ReadClaim(max(ranked, key=lambda pair: pair[0])[1])] if ranked else []

    def stated(self) -> list[ReadClaim]:
        """Only what the sentence surely says: to accuse a true one is worse than to miss one."""
        return [*self._stated_fact(), *self._stated_amounts()]

    def _stated_fact(self) -> Iterator[ReadClaim]:
        text, sentence = as_sentence(self._told.asked), analyse(self._told.asked)
        options = [self._plain(topic, truth) for topic in self._facts[:4] for truth in (True, False)]
        ranked = []
        scores = self._scores([(text, option.said) for option in options])
        for option, score in zip(options, scores, strict=True):
            fit, denied = self._fits[option.topic], isinstance(option.node, f.Not)
            LOG.append((str(option.node), round(fit.direct,1), round(fit.context,1), round(score.entailment,2)))
            plain = not sentence.may_negate and not denied and sentence.has(Cue.PERMISSION)
            worded = plain and fit.direct > 2.5 and score.contradiction < 0.1
            if worded or (score.entailment > 0.8 and fit.direct > 1):
                ranked.append((fit.total + 2 * score.entailment, option))
        if ranked:
            best = max(ranked, key=lambda pair: pair[0])[1]
            yield ReadClaim(best.node)
            yield from self._beyond_limit(best) if sentence.has(Cue.ONLY) else ()

    def _beyond_limit(self, stated: _Option) -> Iterator[ReadClaim]:
        """With "only over $75", it also says that the outcome fails at $75."""
        needed = self._policy.upstream([stated.topic.symbol])
        measures = (t for t in self._fits if t.symbol in needed and isinstance(t.node, f.Term))
        facts = [fact for topic in measures for _, _, fact in self._amounts(topic, self._told.asked)]
        match facts, stated.node:
            case [f.Comparison(">" | "<", term, limit)], f.Atom() as outcome:
                yield ReadClaim(f.Not(outcome), (f.Comparison("=", term, limit),))

    def _stated_amounts(self) -> Iterator[ReadClaim]:
        """One that neither the rules nor the case have must have been worked out, or made up."""
        text = as_sentence(self._told.asked)
        rules = (part for rule in self._policy.rules for part in rule.parts)
        known = {n.value for part in rules for n in walk(part) if isinstance(n, f.Number)}
        known |= {quantity.value for quantity in analyse(self._told.text).quantities}
        options = [one for topic in self._measures[:6] for one in self._valued(topic)]
        ranked: dict[Decimal, list[tuple[float, f.Formula]]] = defaultdict(list)
        scores = self._scores([(text, option.said) for option in options])
        for option, score in zip(options, scores, strict=True):
            fit = self._fits[option.topic]
            LOG.append((str(option.node), round(fit.direct,1), round(fit.context,1), round(score.entailment,2)))
            match option.node:
                case f.Comparison(sign, _, f.Number(value)) as fact:
                    new = sign == "=" and value not in known and option.explains
                    if new or (score.entailment > 0.5 and fit.direct > 1):
                        ranked[value].append((fit.total + score.entailment, fact))
        for found in ranked.values():
            best = max(rank for rank, _ in found)
            yield ReadClaim(f.disjoin(fact for rank, fact in found if rank > best - 1))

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

    def _plain(self, topic: Topic, truth: bool = True) -> _Option:
        node = self._cast(topic)
        assert isinstance(node, f.Formula)
        said = self._said(claim := node if truth else f.Not(node))
        return _Option(claim, topic, as_sentence(said))

    def _said(self, formula: f.Formula) -> str:
        atom = formula.body if isinstance(formula, f.Not) else formula
        own = children(children(atom)[0]) if isinstance(atom, f.Comparison) else children(atom)
        return self._subjects.said(formula, self._told.person, own)

    def _amounts(self, topic: Topic, text: str) -> Iterator[tuple[StatedAmount, f.Term, f.Formula]]:
        """Those of a text that this measure could have."""
        unit, term = self._prepared.unit_of(topic.symbol), self._cast(topic)
        for amount in amounts(text):
            limits = limits_in(amount, unit) if bool(amount.unit) == bool(unit) else None
            if limits and not amount.direction and isinstance(term, f.Term):
                yield amount, term, bounded(term, limits)

    def _valued(self, topic: Topic) -> Iterator[_Option]:
        for amount, term, fact in self._amounts(topic, self._told.asked):
            if isinstance(fact, f.Comparison):
                said = with_value(self._said, term, amount.words.text)
                sign = "=" if fact.operator == "≤" else fact.operator  # "up to" gives the limit
                yield _Option(f.Comparison(sign, term, fact.right), topic, as_sentence(said), bool(amount.unit))

    def _compared(self, topic: Topic) -> Iterator[_Option]:
        """A question may bound a measure, hold the case's amount against it, or ask if it is due."""
        told, term = self._told, self._cast(topic)
        sentence, phrase = analyse(told.asked), ""
        if not isinstance(term, f.Term):
            return
        phrase = as_phrase(term, self._subjects.vocabulary)
        for amount, _, fact in self._amounts(topic, told.asked):
            if isinstance(fact, f.Comparison) and fact.operator == "=" and sentence.has(Cue.PERMISSION):
                fact = f.Comparison("≥", term, fact.right)
            said = as_sentence(with_value(self._said, term, amount.words.text))
            yield _Option(fact, topic, said, 3.0 * bool(amount.unit))
        stated = [fact for _, _, fact in self._amounts(topic, told.text)]
        for bound in (bound for bound in sentence.bounds if not bound.number):
            for fact in (x for x in stated[-1:] if isinstance(x, f.Comparison)):
                compared = f.Comparison(bound.operator, fact.right, term)
                yield _Option(compared, topic, f"It is {bound.words.text} {phrase}.", 3)
        unit = (self._prepared.unit_of(topic.symbol) or "").partition(" per ")[0]
        if unit in CURRENCIES and not (sentence.quantities or sentence.bounds):
            due = f.Comparison(">", term, f.Number(Decimal(0)))
            yield _Option(due, topic, as_sentence(f"you have to pay {phrase}"))

    def _cast(self, topic: Topic) -> f.Node:
        """With an individual at each place that the rules leave to a variable."""
        told, arguments = self._told, list(children(topic.node))
        named = [n for n in (*told.mentioned, *told.names) if n not in (*arguments, told.person)]
        for place, argument in enumerate(arguments):
            if isinstance(argument, f.Variable):
                thing = self._subjects.thing_at(topic.symbol, place) if told.text else None
                if not thing and told.person not in arguments:
                    arguments[place] = told.person
                else:
                    arguments[place] = named.pop(0) if named else thing or IT
        return with_children(topic.node, arguments) if arguments else topic.node
