"""One translated claim against prepared premises: the verdict, its doubts, and other readings."""

import time
from collections.abc import Sequence
from dataclasses import replace

from code4logic.decide import caveats
from code4logic.decide.explaining.wording import explained
from code4logic.decide.giving_way import GaveWay, gave_way
from code4logic.decide.proof import Alternative, Proof
from code4logic.logic.formula import Exists, Formula
from code4logic.reason.clock import Deadline
from code4logic.reason.evidence.results import Judgement, Premise, Verdict, cite, with_missing
from code4logic.reason.reasoner import Theory, compile_theory
from code4logic.reason.smt.vacuity import cases
from code4logic.theory.document import Statement
from code4logic.theory.preparing import Prepared, prepare

MAX_READINGS = 8
"""Other readings tried for one claim."""
MAX_PRECEDENCE_CALLS = 100
"""Questions to the solver, for one claim, about which rule gave way to which."""

_PROVED = ("entailed", "contradicted", "inconsistent")


class Judge:
    """`theory`, if there is one, has the first `compiled` of the premises already."""

    def __init__(self, prepared: Prepared, theory: Theory | None, compiled: int) -> None:
        self.prepared = prepared
        self.settings = prepared.settings
        self.theory = theory or compile_theory(prepared.premises, self.settings)
        self.compiled = compiled if theory else len(prepared.premises)
        self.missing = caveats.shortened(
            [f"{s.place} was not translated: {s.error}" for s in prepared.untranslated],
            "premises were not translated",
        )

    def _judgement(self, claim: Statement) -> tuple[Judgement, Prepared, Premise, list[Premise]]:
        """Also the premises with the claim among them, the claim, and the axioms that it brings."""
        whole = self.prepared.extend([claim])
        goal, *axioms = whole.premises[len(self.prepared.premises) :]
        facts = [*self.prepared.premises[self.compiled :], *axioms]
        if goal.error:
            return Judgement("unknown", (goal.error,), goal.error), whole, goal, axioms
        return self.theory.judge(goal.formula, facts), whole, goal, axioms

    def proof(self, claim: Statement, *, advice: bool = False) -> Proof:
        """A general statement that is given as `advice` takes for granted that its case occurs."""
        proof = self._strict_proof(claim)
        if advice and proof.verdict == "neutral" and self.settings.logic == "classical":
            return self._as_advice(claim, proof)
        if not self.settings.assume or proof.verdict not in ("neutral", "unknown"):
            return proof
        if self.settings.logic != "classical":
            return replace(proof, notes=(*proof.notes, "only classical logic makes assumptions"))
        return (claim.formula and self._assuming(claim)) or proof

    def _as_advice(self, claim: Statement, neutral: Proof) -> Proof:
        _, whole, goal, axioms = self._judgement(claim)
        if not (against := self._against(goal.formula, axioms)):
            return self._assuming(claim) or neutral if self.settings.assume else neutral
        warnings = [f"the claim: {doubt}" for doubt in whole.doubts.get(goal, ())]
        warnings += [*whole.document.warnings, *caveats.premise_doubts(whole, against)]
        return replace(
            neutral,
            verdict="contradicted",
            warnings=(*warnings, *caveats.merge_doubts(whole.merges_between([*against, goal]))),
            evidence=Judgement("contradicted", used=tuple(against)),
            axioms=tuple(premise for premise in against if premise not in whole.sources),
            notes=("it could be true only if the case that it speaks of never occurred",),
        )

    def _assuming(self, claim: Statement) -> Proof | None:
        from code4logic.decide.assuming.choosing import Assumer

        found, whole, goal, axioms = self._judgement(claim)
        if found.verdict != "neutral":
            return None
        facts = [*self.prepared.premises[self.compiled :], *axioms]
        if not (assumed := Assumer(goal, self.theory, facts, whole).assumptions()):
            return None
        premises = [*self.prepared.premises, *(one.premise for one in assumed)]
        judge = Judge(replace(self.prepared, premises=premises), self.theory, self.compiled)
        proof = judge._strict_proof(claim)
        if proof.verdict not in ("entailed", "contradicted"):
            return None
        warnings = (*(one.warning for one in assumed), *proof.warnings)
        return replace(proof, assumptions=assumed, warnings=warnings)

    def _strict_proof(self, claim: Statement) -> Proof:
        if claim.formula is None:
            error = f"the claim was not translated: {claim.error}"
            return Proof(claim.text, "unknown", None, (error, *self.missing), error)
        deadline = time.monotonic() + self.settings.timeout
        found, whole, goal, axioms = self._judgement(claim)
        judgement = with_missing(found, self.settings.logic, self.missing)
        verdict, classical = judgement.verdict, self.settings.logic == "classical"
        proved = verdict == "inconsistent" or (classical and verdict in _PROVED)
        basis = list(judgement.used)
        readable = any(statement.readings for statement in whole.behind(whole.sources))
        if not proved and (whole.doubts or whole.merges or readable):
            tied = caveats.connected(goal.formula, [*self.prepared.premises, *axioms])
            basis = list(dict.fromkeys([*basis, *tied]))
        asked = not (classical and verdict == "inconsistent")
        merges = whole.merges_between([*basis, goal] if asked else basis)

        warnings = [*self.prepared.document.warnings, *judgement.warnings]
        warnings += [f"the claim: {doubt}" for doubt in whole.doubts.get(goal, ()) if asked]
        doubted = dict.fromkeys([*caveats.misread(self.prepared), *basis])
        warnings += caveats.premise_doubts(whole, doubted)
        if verdict != "neutral" or not classical:  # a merge only adds to what follows classically
            warnings += caveats.merge_doubts(merges)
        notes: list[str] = []
        if asked and not self.prepared.document.exact:  # a proof holds whatever they mean
            unknown = caveats.unknown_symbols(goal.formula, self.prepared, axioms)
            (notes if proved else warnings).extend(unknown)
        if not (whole.english or self.prepared.document.exact):
            warned = [premise for premise in (*basis, goal) if premise in whole.doubts]
            warnings += caveats.mixed_arities(whole, [*basis, goal] if proved else None, warned)
        if whole.english:
            warnings += caveats.exceptions(judgement.used, whole)
            if classical and found.verdict == "neutral":
                warnings += self._only_if_empty(goal.formula, axioms)

        readings: list[Alternative] = []
        if verdict != "unknown":
            readings, untried = self._readings(claim, whole.behind(basis), verdict, deadline)
            warnings += untried
        if readings:
            warnings.insert(0, "the verdict depends on how a sentence is read")
        yielded: tuple[GaveWay, ...] = ()
        if whole.limited and verdict not in ("unknown", "inconsistent"):
            yielded, cut_short = self._gave_way(goal.formula, judgement.used, axioms, deadline)
            notes += ["more rules may have given way: not all were tried"] * cut_short
        if judgement.verdict == "neutral" and classical:
            facts = [*self.prepared.premises[self.compiled :], *axioms]
            left = Deadline(deadline - time.monotonic())
            judgement = explained(judgement, goal.formula, self.theory, facts, whole, left)
        return Proof(
            claim.text,
            "ambiguous" if readings else verdict,
            goal.formula,
            tuple(dict.fromkeys(warnings)),
            judgement.error,
            tuple(merges),
            judgement,
            tuple(readings),
            tuple(premise for premise in judgement.used if premise not in whole.sources),
            notes=tuple(notes),
            gave_way=yielded,
        )

    def _gave_way(
        self, claim: Formula, used: Sequence[Premise], axioms: Sequence[Premise], deadline: float
    ) -> tuple[tuple[GaveWay, ...], bool]:
        """Also whether some were left untried."""
        facts = [*self.prepared.premises[self.compiled :], *axioms]
        known: dict[Formula, bool | None] = {}

        def holds(case: Formula) -> bool:
            if case not in known:
                in_time = len(known) < MAX_PRECEDENCE_CALLS and time.monotonic() < deadline
                verdict = self.theory.judge(case, facts).verdict if in_time else None
                known[case] = verdict and verdict == "entailed"
            return bool(known[case])

        found = tuple(gave_way(self.prepared, claim, used, holds))
        return found, None in known.values()

    def _against(self, claim: Formula, axioms: Sequence[Premise]) -> list[Premise]:
        """In logic, "Visitors may smoke" agrees with "Visitors may not": there may be none."""
        supposed = [Premise(case) for case in cases(claim) if isinstance(case, Exists)]
        if not supposed:
            return []
        facts = [*self.prepared.premises[self.compiled :], *axioms, *supposed]
        judgement = self.theory.judge(claim, facts)
        refuted = judgement.verdict == "contradicted"
        return [premise for premise in judgement.used if refuted and premise not in supposed]

    def _only_if_empty(self, claim: Formula, axioms: Sequence[Premise]) -> list[str]:
        if not (against := self._against(claim, axioms)):
            return []
        return [
            f"the claim goes against {cite(against)} wherever it applies: "
            "it can be true only if there is no such case"
        ]

    def _readings(
        self, claim: Statement, sources: Sequence[Statement], verdict: Verdict, deadline: float
    ) -> tuple[list[Alternative], list[str]]:
        """The readings that change the verdict, one sentence at a time, and any doubt left."""
        trials = [(s, reading) for s in (claim, *sources) for reading in s.readings]
        found: dict[Alternative, None] = {}
        undecided = max(0, len(trials) - MAX_READINGS)
        for statement, reading in trials[:MAX_READINGS]:
            if (left := deadline - time.monotonic()) <= 0:
                undecided += 1
                continue
            other = replace(statement, formula=reading, readings=())
            if statement is claim:
                judgement = self._judgement(other)[0]
            else:
                judgement = self._rejudged(claim, statement, other, left)
            changed = with_missing(judgement, self.settings.logic, self.missing).verdict
            undecided += changed == "unknown"
            if changed not in (verdict, "unknown") and statement.formula is not None:
                for formula, outcome in ((statement.formula, verdict), (reading, changed)):
                    text, line = statement.text, statement.line
                    found[Alternative(text, line, formula, outcome, statement.rule)] = None
        doubt = f"other readings of the English are undecided ({undecided}), and may differ"
        return list(found), [doubt] if undecided else []

    def _rejudged(self, claim: Statement, old: Statement, new: Statement, left: float) -> Judgement:
        settings, document = replace(self.settings, timeout=left), self.prepared.document
        own = {id(statement) for statement in (*document.statements, *document.added)}
        if self.prepared.limited and id(old) in own:  # its conditions may be part of other rules
            statements = tuple(new if s is old else s for s in document.statements)
            facts = [s for s in self.prepared.sources.values() if id(s) not in own]
            prepared = prepare(replace(document, statements=statements), settings)
            return Judge(prepared.extend(facts), None, 0)._judgement(claim)[0]
        whole = self.prepared.extend([claim])
        start = len(self.prepared.premises)
        changed = whole.extend([new])
        premises = [
            premise
            for index, premise in enumerate(changed.premises)
            if index != start and (index > start or whole.sources.get(premise) is not old)
        ]
        return compile_theory(premises, settings).judge(whole.premises[start].formula)
