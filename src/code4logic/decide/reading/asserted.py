"""What a sentence of a reply asserts."""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal

from code4logic.decide.reading.candidates import ClaimFinder, WordedTopic, permits
from code4logic.decide.reading.results import ReadClaim
from code4logic.decide.reading.subjects import as_sentence, with_value
from code4logic.decide.reading.topics import Topic
from code4logic.english.cues import Cue
from code4logic.english.sentence import analyse
from code4logic.logic import formula as f
from code4logic.logic.walk import walk


class AssertionFinder(ClaimFinder):
    def claims(self) -> list[ReadClaim]:
        """Only what the sentence surely says: to accuse a true one is worse than to miss one."""
        return [*self._stated_fact(), *self._stated_amounts()]

    def _stated_fact(self) -> Iterator[ReadClaim]:
        text, sentence = as_sentence(self._told.asked), analyse(self._told.asked)
        options = [
            self._plain(topic, truth) for topic in self._facts[:4] for truth in (True, False)
        ]
        ranked = []
        scores = self._scores([(text, option.said) for option in options])
        for option, score in zip(options, scores, strict=True):
            fit, denied = self._fits[option.topic], isinstance(option.node, f.Not)
            plain = not sentence.may_negate and not denied and permits(sentence)
            worded = plain and fit.direct > 2.5 and score.contradiction < 0.1
            if worded or (score.entailment > 0.8 and fit.direct > 1):
                ranked.append((fit.total + 2 * score.entailment, option))
        if ranked:
            best = max(ranked, key=lambda pair: pair[0])[1]
            yield ReadClaim(best.node)
            yield from self._beyond_limit(best) if sentence.has(Cue.ONLY) else ()

    def _beyond_limit(self, stated: WordedTopic) -> Iterator[ReadClaim]:
        """With "only over $75", it also says that the outcome fails at $75."""
        needed = self._policy.upstream([stated.topic.symbol])
        measures = (t for t in self._fits if t.symbol in needed and isinstance(t.node, f.Term))
        facts = [
            fact for topic in measures for _, _, fact in self._amounts(topic, self._told.asked)
        ]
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
            match option.node:
                case f.Comparison(sign, _, f.Number(value)) as fact:
                    new = sign == "=" and value not in known and option.explains
                    named = sign == "=" and fit.named > 0.6 and score.contradiction < 0.5
                    if new or named or (score.entailment > 0.5 and fit.direct > 1):
                        ranked[value].append((fit.total + score.entailment, fact))
        for found in ranked.values():
            best = max(rank for rank, _ in found)
            yield ReadClaim(f.disjoin(fact for rank, fact in found if rank > best - 1))

    def _valued(self, topic: Topic) -> Iterator[WordedTopic]:
        for amount, term, fact in self._amounts(topic, self._told.asked):
            if isinstance(fact, f.Comparison):
                said = with_value(self._said, term, amount.words.text)
                sign = "=" if fact.operator == "≤" else fact.operator  # "up to" gives the limit
                yield WordedTopic(
                    f.Comparison(sign, term, fact.right),
                    topic,
                    as_sentence(said),
                    bool(amount.unit),
                )
