"""First-order logic with equality, numbers and dates, on Z3.

The premises are searched once with the claim and once with its negation. A refutation of one is
a proof, and a model of the other shows that the proof does not rest on a contradiction.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

import z3

from code4logic.logic.formula import Exists, Formula, disjoin
from code4logic.logic.sorts import Sorts
from code4logic.logic.walk import close, walk
from code4logic.reason.clock import Deadline
from code4logic.reason.division import divides_by_zero, is_risky, zero_divisions
from code4logic.reason.evidence.evaluation import Table
from code4logic.reason.evidence.results import Judgement, Premise, Verdict, cite
from code4logic.reason.evidence.shrinking import shrink
from code4logic.reason.evidence.situation import Situation
from code4logic.reason.smt.clauses import Clause, Encoder
from code4logic.reason.smt.cores import minimise, refute
from code4logic.reason.smt.search import Engine, Search
from code4logic.reason.smt.slicing import ClauseIndex, connected
from code4logic.reason.smt.vacuity import cases
from code4logic.settings import Settings

_SMALL = 40
"""Up to this many formulas, a counterexample covers them all."""
_MOST_CASES = 24


class Classical:
    rejected: Sequence[tuple[Premise, str]] = ()

    def __init__(self, premises: Sequence[Premise], sorts: Sorts, settings: Settings) -> None:
        self.settings = settings
        self.engine = Engine(z3.Context(), Encoder(sorts), settings.unique_names)
        self.premises = {self.engine.encoder.encode(close(p.formula)): p for p in premises}
        self.index = ClauseIndex(list(self.premises))
        self.dividing = [p for p in premises if any(map(is_risky, walk(p.formula)))]
        kept, self.fixed = self.index.pruned()
        self.consistent = Search(self.engine, kept)
        """Shared by all claims, and taken up where the last one left it."""

    def judge(
        self, claim: Formula | None, facts: Sequence[Premise], sorts: Sorts, deadline: Deadline
    ) -> tuple[Judgement, Sequence[tuple[Premise, str]]]:
        question = _Judging(self, facts, sorts, deadline)
        if claim is None:
            return question.consistency(), ()
        judgement = question.judge(claim)
        warnings = (*judgement.warnings, *islice(question.zero_divisions(claim, judgement), 1))
        return replace(judgement, warnings=warnings), ()

    def possibility(
        self,
        formula: Formula,
        facts: Sequence[Premise],
        sorts: Sorts,
        deadline: Deadline,
        shown: bool,
    ) -> Judgement:
        return _Judging(self, facts, sorts, deadline).possibility(formula, shown)


class _Goal:
    """The search for a model of one formula with the premises that bear on it."""

    def __init__(self, question: "_Judging", clause: Clause, check: bool = True) -> None:
        self.clause = clause
        self.own = [*question.facts, clause]
        kept, self.fixed = question.base.index.pruned(self.own)
        near = connected(kept, self.own)
        self.whole = len(near) == len(kept)
        """If not, the rest is satisfiable provided that the premises alone are."""
        self.search = Search(question.engine, near + self.own, check=check)


class _Judging:
    def __init__(
        self, base: Classical, facts: Sequence[Premise], sorts: Sorts, deadline: Deadline
    ) -> None:
        self.base, self.deadline = base, deadline
        self.encoder = Encoder(sorts, base.engine.encoder)
        self.engine = replace(base.engine, encoder=self.encoder)
        self.facts = {self.encoder.encode(close(fact.formula)): fact for fact in facts}

    def consistency(self) -> Judgement:
        search = self.base.consistent
        match search.run(self.deadline.part(0.9)):
            case "unsat":
                return self._inconsistent(search.core)
            case "sat" if found := search.situation:
                names, fixed = self.encoder.names, self.base.fixed
                rest = {s: Table({}, fixed[name]) for s, name in names.items() if name in fixed}
                return Judgement("neutral", example=replace(found, tables={**found.tables, **rest}))
            case "sat":
                return Judgement("neutral")
        return self._gave_up()

    def possibility(self, formula: Formula, shown: bool) -> Judgement:
        goal = _Goal(self, self.encoder.encode(formula), check=shown)
        if shown and (example := self._situation(goal)):
            return Judgement("neutral", example=example)
        match goal.search.run(self.deadline):
            case "unsat":
                return Judgement("contradicted")
            case "sat":
                return Judgement("neutral")
        return self._gave_up()

    def judge(self, claim: Formula) -> Judgement:
        clauses = self.encoder.encode(claim, False), self.encoder.encode(claim)
        false, true = goals = _Goal(self, clauses[0]), _Goal(self, clauses[1])
        searches = [false.search, true.search]
        if not (false.whole and true.whole) or self.base.consistent.outcome:
            searches.append(self.base.consistent)
        # The negated claim goes first, and gets two turns: most claims are asked to be proved.
        _take_turns([false.search, *searches], self.deadline.part(0.95), stop_after=1)
        if any(search.outcome == "unsat" for search in searches):
            if all(s.outcome != "unsat" or {*s.core} & {*clauses} for s in searches):
                _take_turns(searches, self.deadline.part(0.4), stop_after=2)
            return self._refuted(goals)
        if not (self._possible(false) and self._possible(true)):
            return self._gave_up(*(self._possible(goal) for goal in goals))
        counterexample, example = self._situation(false), self._situation(true)
        warnings = []
        if counterexample is None or example is None:
            warnings.append(
                "the solver's model is infinite or too large, so it was not checked independently"
            )
        return Judgement("neutral", tuple(warnings), counterexample=counterexample, example=example)

    def zero_divisions(self, claim: Formula, judgement: Judgement) -> Iterator[str]:
        """A warning for each quotient that bears on the verdict, and whose divisor must be zero."""
        if judgement.verdict in ("inconsistent", "unknown"):
            return
        given = [*self.base.dividing, *self.facts.values()]
        premises = given if judgement.verdict == "neutral" else judgement.used
        formulas = [claim, *(close(premise.formula) for premise in premises)]
        sites = [site for formula in formulas for site in zero_divisions(formula)]
        deadline = self.deadline.part(0.9, most=3)

        def certain(case: Formula) -> bool:
            search = _Goal(self, self.encoder.encode(case, False)).search
            return search.run(deadline.part(0.5)) == "unsat"

        if len(sites) < 2 or certain(disjoin(case for _, case in sites)):
            yield from (divides_by_zero(term) for term, case in sites if certain(case))

    def _possible(self, goal: _Goal) -> bool:
        rest = goal.whole or self.base.consistent.outcome == "sat"
        return rest and goal.search.outcome == "sat"

    def _gave_up(self, may_fail: bool = False, may_hold: bool = False) -> Judgement:
        message = f"the solver gave up after {self.base.settings.timeout:g} s"
        if may_fail or may_hold:
            known, unknown = ("false", "true") if may_fail else ("true", "false")
            message += f": the claim can be {known}, but whether it can be {unknown} is open"
        return Judgement("unknown", (message,))

    def _refuted(self, goals: tuple[_Goal, _Goal]) -> Judgement:
        if self.base.consistent.outcome == "unsat":
            return self._inconsistent(self.base.consistent.core)
        refuted = [goal for goal in goals if goal.search.outcome == "unsat"]
        for goal in refuted:
            if goal.clause not in goal.search.core:
                return self._inconsistent(goal.search.core)
        if len(refuted) == 2:
            cores = (c for goal in goals for c in goal.search.core if c is not goal.clause)
            return self._inconsistent(list(dict.fromkeys(cores)))
        goal = refuted[0]
        other = goals[goal is goals[0]]
        verdict: Verdict = "entailed" if goal is goals[0] else "contradicted"
        core, minimal = minimise(
            self.engine, goal.search.core, [goal.clause], self.deadline.part(0.6)
        )
        warnings = []
        alone = not self.facts and self.base.consistent.outcome == "sat"
        if not (alone or self._possible(other)):
            check = refute(self.engine, core, [], self.deadline.part(0.3, most=2))
            if check.outcome == "unsat":
                return self._inconsistent(check.core)
            warnings.append("the premises could not be shown consistent in the time allowed")
        warnings += islice(self._vacuities(other.clause.formula, core), 1)
        return Judgement(verdict, tuple(warnings), used=self._premises(core), minimal=minimal)

    def _inconsistent(self, core: Sequence[Clause]) -> Judgement:
        kept, minimal = minimise(self.engine, core, [], self.deadline.part(0.9))
        return Judgement("inconsistent", used=self._premises(kept), minimal=minimal)

    def _premises(self, clauses: Sequence[Clause]) -> tuple[Premise, ...]:
        chosen = set(clauses)
        given = (*self.base.premises.items(), *self.facts.items())
        return tuple(premise for clause, premise in given if clause in chosen)

    def _vacuities(self, proved: Formula, core: list[Clause]) -> Iterator[str]:
        """Warnings that a proof holds only because some case cannot occur."""
        deadline = self.deadline.part(0.9, most=3)
        for case in islice(cases(proved), _MOST_CASES) if core else ():
            goal = self.encoder.encode(case)
            near = connected(self.base.index.pruned([*self.facts, goal])[0], [*self.facts, goal])
            if culprits := self._rule_out(goal, [*near, *self.facts], deadline):
                yield (
                    "this holds only because its case cannot occur: "
                    f"{case} is ruled out by {cite(self._premises(culprits))}"
                )
        rules = {
            clause: found
            for clause in core
            if (found := [case for case in cases(clause.formula) if isinstance(case, Exists)])
        }
        conditions = (case for found in rules.values() for case in found)
        for case in islice(conditions, _MOST_CASES) if len(rules) > 1 else ():
            culprits = self._rule_out(self.encoder.encode(case), list(rules), deadline)
            if len(culprits) > 1:
                yield (
                    f"this rests on rules that clash: by {cite(self._premises(culprits))}, "
                    f"the case {case} cannot occur. One may be meant as an exception to another"
                )

    def _rule_out(self, case: Clause, clauses: list[Clause], deadline: Deadline) -> list[Clause]:
        """Clauses under which the case cannot occur, if some are found."""
        search = refute(self.engine, clauses, [case], deadline.part(0.5))
        if search.outcome != "unsat":
            return []
        return minimise(self.engine, search.core, [case], deadline.part(0.5))[0]

    def _situation(self, goal: _Goal) -> Situation | None:
        """The goal's model, made fit to read."""
        deadline = self.deadline.part(0.45, most=2)
        search = goal.search
        everything = [*self.base.premises, *goal.own]
        if len(everything) <= _SMALL:
            equates = any(clause.equates for clause in everything)
            for apart in (True, False) if equates else (False,):
                if len(search.clauses) < len(everything) or apart:
                    fuller = Search(self.engine, everything, apart=apart)
                    fuller.run(deadline.part(0.4))
                    if fuller.situation:
                        search = fuller
                        break
        search.run(deadline)
        if search.situation is None:
            return None
        situation = search.situation
        partial = len(search.clauses) < len(everything)
        formulas = [clause.formula for clause in search.clauses]
        situation = shrink(situation, formulas, deadline, facts=len(formulas) <= 5 * _SMALL)
        if partial:  # the premises that were set aside count on these values
            names = self.encoder.names
            fixed = {s: goal.fixed[names[s]] for s in situation.tables if names[s] in goal.fixed}
            tables = {**situation.tables, **{s: Table({}, value) for s, value in fixed.items()}}
            situation = replace(situation, tables=tables)
        return replace(situation, focus=tuple(goal.clause.symbols.values()))


def _take_turns(searches: Sequence[Search], deadline: Deadline, stop_after: int) -> None:
    """Step each search in turn, until so many are refuted or nothing is left to try."""
    while deadline.left and any(search.open for search in searches):
        for search in searches:
            if len({s for s in searches if s.outcome == "unsat"}) >= stop_after:
                return
            if search.open and deadline.left:
                search.step(deadline)
