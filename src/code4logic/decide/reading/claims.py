"""The fact or the measure of a theory that a question asks about."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from code4logic.decide.reading.measures import bounded, limits_in
from code4logic.decide.reading.results import ReadClaim
from code4logic.decide.reading.subjects import IT, Subjects
from code4logic.decide.reading.telling import Telling
from code4logic.decide.reading.topics import Topic, Topics
from code4logic.english.person import in_first_person
from code4logic.english.questions import as_claim, asks_for_value
from code4logic.english.stated import amounts
from code4logic.logic import formula as f
from code4logic.logic.walk import children, with_children
from code4logic.models.inference import InferenceModel
from code4logic.theory.preparing import Prepared

TRIED = 5
LEAST_FIT = 0.35
CONCLUDED = 0.3
LOG = []


class ClaimFinder:
    def __init__(
        self,
        topics: Topics,
        subjects: Subjects,
        prepared: Prepared,
        model: Callable[[], InferenceModel],
    ) -> None:
        self._topics, self._subjects, self._prepared, self._model = (
            topics,
            subjects,
            prepared,
            model,
        )

    def claims(self, text: str, told: Telling) -> list[ReadClaim]:
        fits = {
            topic: self._topics.fit(topic, text, told.text) + CONCLUDED * topic.concluded
            for topic in self._topics.all
        }
        ranked = sorted(fits, key=fits.__getitem__, reverse=True)
        measures = [topic for topic in ranked if isinstance(topic.node, f.Term)]
        if asks_for_value(text):
            fitting = (t for t in measures[:1] if fits[t] > CONCLUDED)
            return [ReadClaim(self._cast(topic, told)) for topic in fitting]
        options: list[tuple[f.Formula, Topic]] = [
            (node, topic)
            for topic in [t for t in ranked if t not in measures][:TRIED]
            if isinstance(node := self._cast(topic, told), f.Formula)
        ]
        options += list(self._compared(text, measures[:2], told))
        claim, pairs = as_claim(text), []
        for node, _ in options:
            said = in_first_person(self._subjects.said(node, told.person, children(node)))
            said = f"{said[0].upper()}{said[1:]}."
            pairs += [(claim, said), (said, claim)]
        scores = self._model().scores(pairs)
        best: tuple[float, f.Formula | None] = (LEAST_FIT + CONCLUDED, None)
        LOG.clear()
        for (node, topic), there, back in zip(options, scores[::2], scores[1::2], strict=True):
            alike = (there.entailment + back.entailment) / 2
            opposite = min(there.contradiction, back.contradiction)
            score = fits[topic] + max(alike, 0)
            LOG.append((str(node), round(fits[topic],2), round(there.entailment,2), round(back.entailment,2), round(opposite,2)))
            if score > best[0]:
                best = score, f.Not(node) if opposite > 0.9 else node
        return [] if best[1] is None else [ReadClaim(best[1])]

    def _compared(
        self, text: str, measures: list[Topic], told: Telling
    ) -> Iterator[tuple[f.Formula, Topic]]:
        for topic in measures:
            unit, term = self._prepared.unit_of(topic.symbol), self._cast(topic, told)
            for amount in amounts(text):
                limits = limits_in(amount, unit) if amount.unit or not unit else None
                if limits and not amount.direction and isinstance(term, f.Term):
                    yield bounded(term, limits), replace(topic)

    def _cast(self, topic: Topic, told: Telling) -> f.Node:
        """With an individual at each place that the rules leave to a variable."""
        arguments = list(children(topic.node))
        named = [n for n in (*told.mentioned, *told.names) if n not in (*arguments, told.person)]
        for place, argument in enumerate(arguments):
            if isinstance(argument, f.Variable):
                thing = self._subjects.thing_at(topic.symbol, place) if told.text else None
                if not thing and told.person not in arguments:
                    arguments[place] = told.person
                else:
                    arguments[place] = named.pop(0) if named else thing or IT
        return with_children(topic.node, arguments) if arguments else topic.node
