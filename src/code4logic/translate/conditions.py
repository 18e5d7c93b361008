"""Whether a case states a condition, denies it or leaves it open, by the inference model."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from code4logic.english.boundaries import sentences, unwrap
from code4logic.english.morphology import content_lemmas
from code4logic.english.person import has_speaker, in_first_person
from code4logic.english.polarity import affirmed, denial
from code4logic.english.questions import as_claim
from code4logic.errors import InputError
from code4logic.models.inference import InferenceModel, Scores, open_inference
from code4logic.settings import Settings

MAX_CASE = 20_000
"""Characters."""
MAX_CONDITION = 600
"""Characters. A longer condition is left open."""

_HINT, _LIKELY, _FAIRLY_SURE, _SURE = 0.2, 0.5, 0.7, 0.95
_JOINT = re.compile(r"; |,? (?:and|but|so|because|although) ")


@dataclass(frozen=True, slots=True)
class Found:
    truth: bool | None
    """None where the case leaves the condition open."""
    words: str
    """The sentence or clause of the case that shows it. Empty for an open condition."""
    confidence: float


class ConditionReader:
    def __init__(self, settings: Settings) -> None:
        self._model = open_inference(settings)

    def read(self, case: str, conditions: Sequence[str]) -> list[Found]:
        """Each condition is a statement or a yes-or-no question. Its "you" is the case's "I"."""
        if len(case) > MAX_CASE:
            raise InputError(f"a case can have at most {MAX_CASE:,} characters")
        runs = unwrap(list(enumerate(case.splitlines())))
        parts = [sentence for run in runs for _, sentence in sentences(run)]
        return [self._read(parts, " ".join(condition.split())) for condition in conditions]

    def _read(self, parts: Sequence[str], condition: str) -> Found:
        if not parts or not condition or len(condition) > MAX_CONDITION:
            return Found(None, "", 1.0)
        claim = in_first_person(as_claim(condition))
        positive = affirmed(claim)
        found = _ConditionInCase(self._model, parts, positive or claim).found()
        return replace(found, truth=not found.truth) if positive and found.words else found


class _ConditionInCase:
    """One claim against the sentences of a case."""

    def __init__(self, model: InferenceModel, parts: Sequence[str], claim: str) -> None:
        self.model, self.parts, self.claim = model, parts, claim
        self.case = " ".join(p if p[-1] in ".!?" else f"{p}." for p in parts)
        self.to_speaker = not has_speaker(self.case)

    def found(self) -> Found:
        (whole,) = self.scores([self.case], self.claim)
        if whole.entailment > _LIKELY:
            words, support = self.words(lambda scores: scores.entailment)
            return Found(True, words if support > _HINT else self.case, whole.entailment)
        if whole.contradiction > _LIKELY and self.is_denied():
            words, support = self.words(lambda scores: scores.contradiction)
            if support > _LIKELY:
                return Found(False, words, whole.contradiction)
        return Found(None, "", 1 - whole.entailment if whole.contradiction < _LIKELY else _LIKELY)

    def is_denied(self) -> bool:
        """The model takes a case for all that there is to say: to it, a student is no parent.

        So a contradiction counts only if it survives an "as well", or if the case speaks of the
        same matter and entails the denial, as "I live in Peru" does that of "I live in Chile".
        """
        (added,) = self.scores([self.case], f"{self.claim[:-1]} as well.")
        if added.contradiction > _SURE:
            return True
        if set(content_lemmas(self.claim)).isdisjoint(content_lemmas(self.case)):
            return False
        return self.scores([self.case], denial(self.claim))[0].entailment > _FAIRLY_SURE

    def words(self, support: Callable[[Scores], float]) -> tuple[str, float]:
        """The sentence that gives the most support, or a clause of it that is enough; how much."""

        def best(texts: Sequence[str]) -> tuple[str, float]:
            given = map(support, self.scores(texts, self.claim))
            return max(zip(texts, given, strict=True), key=lambda pair: pair[1])

        sentence, most = best(self.parts)
        clause, its = best([c for c in _JOINT.split(sentence) if " " in c] or [sentence])
        return clause if its > _SURE else sentence, most

    def scores(self, texts: Sequence[str], hypothesis: str) -> list[Scores]:
        said = map(in_first_person, texts) if self.to_speaker else texts
        return self.model.scores([(text, hypothesis) for text in said])
