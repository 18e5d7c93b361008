"""The fewest and most plausible candidates that settle a claim which the premises leave open."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice

from code4logic.decide import caveats
from code4logic.decide.assuming.assumption import Assumption
from code4logic.decide.assuming.candidates import Gaps, is_flat
from code4logic.english.morphology import content_lemmas
from code4logic.english.polarity import denial
from code4logic.english.readback.clauses import to_english
from code4logic.logic.formula import Formula, Not
from code4logic.logic.walk import close
from code4logic.models.inference import open_inference
from code4logic.reason.clock import Deadline
from code4logic.reason.evidence.results import Premise
from code4logic.reason.reasoner import Theory, compile_theory
from code4logic.reason.smt.vacuity import cases
from code4logic.theory.preparing import Prepared

MAX_ASSUMPTIONS = 2
MAX_PREMISES = 30
"""Those closest to the claim, in which gaps are looked for."""
MAX_FOUND, MAX_RATED = 3000, 150
"""Candidates for a proof, and as many for a refutation: those found, and those put to the model."""
MAX_PLAUSIBLE = 12
PLAUSIBLE, DENIED = 0.8, 0.9


class Assumer:
    """For one claim. `facts` are the premises of `prepared` that the theory lacks."""

    def __init__(
        self, claim: Premise, theory: Theory, facts: Sequence[Premise], prepared: Prepared
    ) -> None:
        self.claim, self.theory, self.facts, self.prepared = claim, theory, facts, prepared
        self.model = open_inference(prepared.settings)
        others = [premise for premise in prepared.premises if premise is not claim]
        tied = caveats.connected(claim.formula, others)
        self.premises = list(dict.fromkeys([*tied, *others]))[:MAX_PREMISES]
        sources = prepared.sources
        self.stated = [p for p in self.premises if p in sources and sources[p].english]

    def assumptions(self) -> tuple[Assumption, ...]:
        """There are none if a proof and a refutation would take equally many."""
        goals = close(self.claim.formula), Not(close(self.claim.formula))
        plausible = [self._plausible(goal) for goal in goals]
        deadline = Deadline(self.prepared.settings.timeout)
        for size in range(1, MAX_ASSUMPTIONS + 1):
            sides = zip(goals, plausible, strict=True)
            proof, refutation = (next(self._proofs(*side, size, deadline), ()) for side in sides)
            if proof or refutation:
                return () if proof and refutation else proof or refutation
        return self._restated(*goals)

    def _restated(self, claim: Formula, opposite: Formula) -> tuple[Assumption, ...]:
        """The claim or its denial as a whole, where one premise says that in other words.

        The model calls unrelated facts a contradiction, so a denial must be entailed, and by a
        premise that speaks of the claim's subject.
        """
        source = self.prepared.sources.get(self.claim)
        if not (source and source.english and is_flat(source.text)):
            return ()
        flat = [premise for premise in self.stated if is_flat(premise.text)]
        subject = set(content_lemmas(source.text)[:1])
        about = [premise for premise in flat if subject <= set(content_lemmas(premise.text))]
        found = []
        for formula, words, premises, least in (
            (claim, source.text, flat, PLAUSIBLE),
            (opposite, denial(source.text), about, DENIED),
        ):
            scores = self.model.scores([(premise.text, words) for premise in premises])
            rated = zip((one.entailment for one in scores), premises, strict=True)
            score, premise = max(rated, key=lambda pair: pair[0], default=(0, None))
            if score > least:
                found.append(Assumption(Premise(formula, words), score, premise))
        return tuple(found) if len(found) == 1 else ()

    def _plausible(self, goal: Formula) -> list[Assumption]:
        vocabulary = self.prepared.document.vocabulary
        gaps = Gaps(goal, self.premises, self.stated, vocabulary)
        found = dict.fromkeys(islice(gaps.candidates(), MAX_FOUND))
        tried = sorted(found, key=lambda candidate: -candidate.overlap)[:MAX_RATED]
        scores = self.model.scores([(candidate.given, candidate.said) for candidate in tried])
        rated = zip(tried, (one.entailment for one in scores), strict=True)
        best: dict[Formula, Assumption] = {}
        for candidate, score in sorted(rated, key=lambda pair: -pair[1]):
            if score > PLAUSIBLE and candidate.formula not in best:
                premise = Premise(candidate.formula, to_english(candidate.formula, vocabulary))
                best[candidate.formula] = Assumption(premise, score, candidate.source)
        return list(best.values())[:MAX_PLAUSIBLE]

    def _proofs(
        self, goal: Formula, plausible: Sequence[Assumption], size: int, deadline: Deadline
    ) -> Iterator[tuple[Assumption, ...]]:
        def verdict(formula: Formula, assumed: Sequence[Assumption]) -> str:
            facts = [*self.facts, *(one.premise for one in assumed)]
            return self.theory.possibility(formula, facts, deadline.part(0.2)).verdict

        if not plausible or verdict(Not(goal), plausible) == "neutral":
            return
        for chosen in combinations(plausible, size):
            if not deadline.left:
                return
            if verdict(Not(goal), chosen) != "contradicted":
                continue
            # Neither the premises nor the claim or an assumed rule may be left with no case.
            rules = (goal, *(one.premise.formula for one in chosen))
            possible = [goal, *(case for rule in rules for case in cases(rule))]
            sound = all(verdict(case, chosen) == "neutral" for case in possible)
            if sound and not self._begs_the_question(goal, chosen, deadline):
                yield chosen

    def _begs_the_question(
        self, goal: Formula, chosen: Sequence[Assumption], deadline: Deadline
    ) -> bool:
        """Whether they say what is to be proved, with no help from any premise."""
        alone = compile_theory([one.premise for one in chosen], self.prepared.settings)
        return alone.possibility(Not(goal), (), deadline.part(0.2)).verdict != "neutral"
