"""The facts and measures of a theory that a sentence might be about, each put into words."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from code4logic.decide.reading.measures import bounded, limits_in
from code4logic.decide.reading.subjects import IT, Subjects, as_sentence
from code4logic.decide.reading.telling import Telling
from code4logic.decide.reading.topics import Topic, Topics
from code4logic.english.cues import Cue
from code4logic.english.sentence import Sentence, analyse
from code4logic.english.stated import StatedAmount, amounts
from code4logic.logic import formula as f
from code4logic.logic.walk import children, walk, with_children
from code4logic.models.inference import Scores
from code4logic.theory.preparing import Prepared

_TRIED = 6
"""Topics that are put to the model."""


@dataclass(frozen=True, slots=True)
class WordedTopic:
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
        self._fits = topics.fits(told.asked, told.text)
        fitting = (t for t, fit in self._fits.items() if t.concluded or fit.named > 0.7)
        ranked = sorted(fitting, key=lambda topic: -self._fits[topic].total)
        self._facts = [topic for topic in ranked if isinstance(topic.node, f.Formula)][:_TRIED]
        self._measures = [topic for topic in ranked if isinstance(topic.node, f.Term)]

    def _plain(self, topic: Topic, truth: bool = True) -> WordedTopic:
        node = self._cast(topic)
        assert isinstance(node, f.Formula)
        said = self._said(claim := node if truth else f.Not(node))
        return WordedTopic(claim, topic, as_sentence(said))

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

    def _cast(self, topic: Topic) -> f.Node:
        """With an individual at each place that the rules leave to a variable."""
        told, arguments = self._told, list(children(topic.node))
        named = [n for n in (*told.mentioned, *told.names) if n not in (*arguments, told.person)]
        for place, argument in enumerate(arguments):
            if isinstance(argument, f.Variable):
                thing = self._subjects.thing_at(topic.symbol, place) if told.text else None
                thing = thing or (IT if self._is_about_it(topic) else None)
                one_case = told.person in told.names and self._policy.is_about_one
                if (one_case or not thing) and told.person not in arguments:
                    arguments[place] = told.person
                else:
                    arguments[place] = named.pop(0) if named else thing or IT
        return with_children(topic.node, arguments) if arguments else topic.node

    def _is_about_it(self, topic: Topic) -> bool:
        """In "Is this a digital service?", where a rule says so of an app."""
        if analyse(self._told.asked).lower[:2] not in (("is", "this"), ("is", "it")):
            return False
        rules = self._policy.about.get(topic.symbol, ())
        nodes = (node for rule in rules for part in rule.parts for node in walk(part))
        return any(map(self._subjects.is_kind_of_thing, nodes))


def permits(sentence: Sentence) -> bool:
    return sentence.has(Cue.PERMISSION) or "can" in sentence.lower
