"""An inference model reads a case, one condition at a time."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from code4logic.decide.policy.rules import Policy
from code4logic.decide.reading.asked import QuestionFinder
from code4logic.decide.reading.asserted import AssertionFinder
from code4logic.decide.reading.dialogue import Dialogue, conditions_like
from code4logic.decide.reading.results import GivenCase, ReadClaim, ReadFact
from code4logic.decide.reading.subjects import Subjects, as_sentence
from code4logic.decide.reading.telling import Telling
from code4logic.decide.reading.topics import Topics
from code4logic.decide.reading.values import ValueFinder
from code4logic.english.cues import Cue
from code4logic.english.morphology import content_lemmas
from code4logic.english.questions import as_claim, gist, truth_of
from code4logic.english.readback.questions import as_statement
from code4logic.english.sentence import analyse
from code4logic.english.stated import on_other_day
from code4logic.logic import formula as f
from code4logic.logic.vocabulary import Vocabulary
from code4logic.logic.walk import signature, symbol_of
from code4logic.models.inference import InferenceModel, open_inference
from code4logic.settings import Settings
from code4logic.theory.preparing import Prepared
from code4logic.translate.conditions import ConditionReader
from code4logic.translate.results import Usage

_OF_THE_BODY = re.compile(r"^(\w+ (?:is|are) an? \w+) (?:of|at) the \w+$")
_SURE_OF_CONDITION = 0.8
_SURE_OF_KIND = 0.6
_SURE_OF_OTHER_KIND = 0.9


class SmallReader:
    """The model is loaded only for what the theory's own words do not settle."""

    def __init__(self, settings: Settings, prepared: Prepared, policy: Policy) -> None:
        self.prepared, self.policy, self._settings = prepared, policy, settings
        self.topics = Topics(policy, prepared.document.vocabulary)
        self.subjects = Subjects(policy, prepared.document.vocabulary, self._is_person)

    @property
    def vocabulary(self) -> Vocabulary:
        return self.subjects.vocabulary

    @cached_property
    def model(self) -> InferenceModel:
        return open_inference(self._settings)

    @cached_property
    def conditions(self) -> ConditionReader:
        return ConditionReader(self._settings)

    def _is_person(self, noun: str) -> bool:
        (scores,) = self.model.scores([(f"I see the {noun}.", "I see someone.")])
        return scores.entailment > 0.5

    def reading(self, case: GivenCase, texts: Sequence[str], replying: bool) -> "SmallReading":
        return SmallReading(self, case, replying)


class SmallReading:
    def __init__(self, reader: SmallReader, case: GivenCase, replying: bool) -> None:
        self._reader, self._case, self._replying = reader, case, replying
        self.usage = Usage()
        self.warnings: list[str] = []
        self._matched = False
        self._spent: set[tuple[str, str]] = set()
        """The answered questions that have no more to say."""

    def claims(self, text: str) -> list[ReadClaim]:
        reader, self._matched = self._reader, True
        told = self._telling(self._case.told, text)
        finder = AssertionFinder if self._replying else QuestionFinder
        return finder(
            reader.topics, reader.subjects, reader.prepared, reader.model.scores, told
        ).claims()

    def facts(self, wanted: Sequence[f.Node], text: str) -> list[ReadFact]:
        """A reply's sentence may set its own conditions, and the case then fills in the rest."""
        found = self._facts_in(own, wanted, "") if (own := self._own_case(text)) else []
        answered = self._answered(_left_open(wanted, found), text)
        found += answered.values()
        self._spent.update(p for p, fact in answered.items() if not _affirms(p[1], fact.formula))
        told, rest = self._case.told_without(self._spent), _left_open(wanted, found)
        found += self._facts_in(told, rest, text) if told and rest else []
        return [*found, *self._presumed(_left_open(wanted, found), text)]

    def _answered(self, wanted: Sequence[f.Node], text: str) -> dict[tuple[str, str], ReadFact]:
        """Each answered question by itself, since the model loses track of several in one text."""
        reader, symbols = self._reader, set(signature(*wanted))
        replies = [(p, truth) for p in self._case.replies if (truth := truth_of(p[1])) is not None]
        if not (replies and wanted):
            return {}
        said = self._wording(self._telling(self._case.told, text), wanted)
        conditions = list(conditions_like(wanted, reader.policy, reader.prepared, said))
        dialogue = Dialogue(conditions, reader.model, reader.subjects.is_person)
        found = {pair: dialogue.fact(pair[0], truth) for pair, truth in replies}
        return {
            pair: ReadFact(fact, f"{pair[0]} {pair[1].rstrip('.')}.")
            for pair, fact in found.items()
            if fact and any(s in symbols and s.kind != "constant" for s in signature(fact))
        }

    def _presumed(self, wanted: Sequence[f.Node], text: str) -> Iterator[ReadFact]:
        """Whoever describes a case under rules for tenants is a tenant, unless they deny it."""
        answered = any("?" in fact.text for fact in self._case.facts)
        described = self._case.told or (self._matched and answered)
        for node in wanted if described and not self._replying else ():
            if isinstance(node, f.Atom) and self._reader.subjects.is_addressee(node):
                said = as_statement(node, self._reader.vocabulary)
                self.warnings.append(f"the case does not say that {said}: it is presumed")
                yield ReadFact(node, text, True, 0)

    def _wording(self, told: Telling, wanted: Sequence[f.Node]) -> Callable[[f.Formula], str]:
        known = self._reader.policy.symbols
        cast = {f.Constant(s.name) for s in signature(*wanted) if s not in known}
        return lambda formula: self._reader.subjects.said(formula, told.person, cast)

    def _telling(self, case: str, text: str) -> Telling:
        reader = self._reader
        return Telling(case, text, self._case.names, reader.policy, reader.subjects.is_person)

    def _own_case(self, text: str) -> str:
        if not self._replying:
            return ""
        sentence = analyse(text)
        if condition := next(iter(sentence.cues(Cue.CONDITION)), None):
            return as_sentence(text[condition.end :].strip().partition(", ")[0] or text)
        return "" if {"you", "your"} & set(sentence.lower) else text

    def _facts_in(self, case: str, wanted: Sequence[f.Node], text: str) -> list[ReadFact]:
        reader, told = self._reader, self._telling(case, text)
        said = self._wording(told, wanted)
        open_ones = [node for node in wanted if isinstance(node, f.Formula)]
        if stated := list(_in_own_words(told, open_ones, said)):
            return stated
        kinds = list(filter(reader.subjects.is_kind_of_thing, open_ones))
        others = [node for node in open_ones if node not in kinds and _is_plain(said(node))]
        found = list(self._kinds(told, kinds, said))
        found += (fact for node in others for fact in self._condition(told, node, said(node)))
        terms = [node for node in wanted if isinstance(node, f.Term)]
        values = ValueFinder(reader.prepared, reader.policy, reader.model, reader.conditions, said)
        return [*found, *values.facts(terms, told)]

    def _condition(self, told: Telling, node: f.Formula, clause: str) -> Iterator[ReadFact]:
        """To the library, "I am a member" says "I am a member of the library"."""
        if on_other_day(told.text, clause) and isinstance(node, f.Atom):
            yield ReadFact(f.Not(node), told.nearest(clause), True, 0.5)
            return
        for wording in dict.fromkeys([clause, _OF_THE_BODY.sub(r"\1", clause)]):
            (one,) = self._reader.conditions.read(told.text, [wording])
            echoed = set(content_lemmas(wording)[-1:]).intersection(content_lemmas(one.words))
            if one.truth is False or (
                one.truth and (echoed or one.confidence > _SURE_OF_CONDITION)
            ):
                yield ReadFact(_held(node, one.truth), one.words, True, one.confidence)
                return

    def _kinds(
        self, told: Telling, kinds: Sequence[f.Formula], said: Callable[[f.Formula], str]
    ) -> Iterator[ReadFact]:
        """What a thing is may show only in the question, and one kind rules out another."""
        whole = f"{told.text} {'' if self._replying else as_claim(told.asked)}".strip()
        pairs = [(whole, as_sentence(said(kind))) for kind in kinds]
        for kind, scores in zip(kinds, self._reader.model.scores(pairs), strict=True):
            words = told.nearest(said(kind))
            if scores.entailment > _SURE_OF_KIND:
                yield ReadFact(kind, words, True, scores.entailment)
            elif scores.contradiction > _SURE_OF_OTHER_KIND:
                yield ReadFact(f.Not(kind), words, True, scores.contradiction / 2)


def _in_own_words(
    told: Telling, wanted: Sequence[f.Formula], said: Callable[[f.Formula], str]
) -> Iterator[ReadFact]:
    sentences = {gist(sentence): sentence for sentence in told.sentences}
    for fact in (_held(node, truth) for node in wanted for truth in (True, False)):
        if sentence := sentences.get(gist(said(fact))):
            yield ReadFact(fact, sentence, inferred=False)


def _left_open(wanted: Sequence[f.Node], found: Sequence[ReadFact]) -> list[f.Node]:
    parts = (part for fact in found for part in f.conjuncts(fact.formula))
    literals = (part.body if isinstance(part, f.Not) else part for part in parts)
    settled = set(signature(*(part for part in literals if not isinstance(part, f.And | f.Or))))
    return [node for node in wanted if symbol_of(node) not in settled]


def _affirms(answer: str, fact: f.Formula) -> bool:
    """A plain yes may show more than its own conditions. The model misreads any other answer."""
    return bool(truth_of(answer)) and all(isinstance(p, f.Atom) for p in f.conjuncts(fact))


def _is_plain(clause: str) -> bool:
    """The model makes nothing of "some x such that"."""
    return "such that" not in clause


def _held(formula: f.Formula, truth: bool) -> f.Formula:
    return formula if truth else f.Not(formula)
