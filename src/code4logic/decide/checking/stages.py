"""The stages of a check, in order: each builds on what the earlier ones found."""

import logging
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence

from code4logic.decide.checking.cases import CaseSolver, TooHard, tidy
from code4logic.decide.checking.causes import Reporter
from code4logic.decide.checking.clashes import Clash, ClashSearch
from code4logic.decide.checking.definitions import definitions_in
from code4logic.decide.checking.index import RuleIndex
from code4logic.decide.checking.redundancy import Redundancy
from code4logic.decide.checking.rules import Rule, rules_of
from code4logic.decide.findings import Finding, QuotedStatement, finding_id
from code4logic.doubts.base import worded
from code4logic.doubts.notation import OtherNotation
from code4logic.logic.formula import Variable
from code4logic.logic.walk import Symbol, signature, walk
from code4logic.reason.evidence.results import Premise
from code4logic.reason.reasoner import compile_theory
from code4logic.settings import Settings
from code4logic.theory.preparing import Prepared

log = logging.getLogger(__name__)

MAX_CONTRADICTIONS = 50


class Stages:
    def __init__(self, prepared: Prepared, settings: Settings) -> None:
        self.prepared, self.settings = prepared, settings
        self.report = Reporter(prepared)
        self.solver = CaseSolver(settings)
        self.rules = {premise: rules_of(premise) for premise in prepared.premises}
        self.contradictory: dict[Premise, list[frozenset[Premise]]] = defaultdict(list)

    def findings(self) -> Iterator[Finding]:
        for statement in self.prepared.untranslated:
            yield Finding(
                "untranslated",
                finding_id("untranslated", [statement.text]),
                f"This statement was not checked: {statement.error or 'it has no formula'}",
                (QuotedStatement.of(statement),),
            )
        for statement in self.prepared.sources.values():
            if doubts := worded(d for d in statement.doubts if isinstance(d, OtherNotation)):
                quote = QuotedStatement.of(statement)
                name = finding_id("notation", [statement.text])
                message = "This formula may be meant in another notation."
                yield Finding("notation", name, message, (quote,), warnings=doubts)
        whole = compile_theory(self.prepared.premises, self.settings)
        for premise, reason in whole.rejected:
            self.rules.pop(premise, None)
            if premise in self.prepared.sources:
                message = f"This statement was not checked: {reason}"
                yield self.report.finding("untranslated", message, [premise])
        try:
            yield from self._contradictions()
            yield from self._rule_findings()
        except TooHard as error:
            yield self.report.finding("timeout", f"The check is unfinished: {error}.", [], ["all"])
        for question, about in dict.fromkeys(self.solver.timeouts):
            message = f"The solver could not tell in {self.settings.timeout:g} s {question}."
            key = [question, *(premise.text for premise in about)]
            yield self.report.finding("timeout", message, self.report.in_order(about), key)

    def _contradictions(self) -> Iterator[Finding]:
        """After each, one of its statements is set aside, so that the others come to light."""
        uses = Counter(s for premise in self.rules for s in signature(premise.formula))

        def generality(premise: Premise) -> tuple[bool, bool, int, str]:
            is_fact = all(rule.is_fact for rule in self.rules[premise])
            rarest = min((uses[s] for s in signature(premise.formula)), default=0)
            return premise not in self.prepared.sources, not is_fact, rarest, str(premise.formula)

        for _ in range(MAX_CONTRADICTIONS):
            suspects = list(self.rules)
            if self.settings.logic == "classical":
                index = RuleIndex([r for rules in self.rules.values() for r in rules], {}, True)
                suspects = list(dict.fromkeys(rule.premise for rule in index.relevant()))
            suspects.sort(key=lambda premise: str(premise.formula))  # the same in any order
            judgement = compile_theory(suspects, self.settings).consistency()
            if judgement.verdict == "unknown":
                self.solver.gave_up("whether these statements can all be true", suspects)
            if judgement.verdict != "inconsistent":
                return
            used = self.report.in_order(judgement.used)
            message = "These statements cannot all be true."
            if len(used) == 1:
                message = "This statement cannot be true."
            yield self.report.finding("contradiction", message, used)
            for premise in used:
                self.contradictory[premise].append(frozenset(used))
            del self.rules[min(used, key=generality)]
        raise TooHard(f"it stops after {MAX_CONTRADICTIONS} contradictions")

    def _rule_findings(self) -> Iterator[Finding]:
        every = [rule for rules in self.rules.values() for rule in rules]
        general = {s for r in every if not r.is_fact for s in signature(r.premise.formula)}
        kept = [r for r in every if not r.is_fact or _may_matter(r, general)]
        index = RuleIndex(kept, definitions_in(self.prepared))
        search = ClashSearch(index, self.prepared.sources, self.solver)
        clashes: list[Clash] = []
        stopped = None
        try:
            for clash in search.clashes():
                if not self._reported(clash.sides):
                    clashes.append(clash)
            impossible = self._impossible(index)
            clashes = self._with_chains(clashes, impossible)
        except TooHard as error:
            stopped = error
        yield from self.report.by_cause([c for c in clashes if not self._is_unmet_requirement(c)])
        if search.cut_short:
            log.info("Some rules conflict with more rules than are listed.")
        if stopped:
            raise stopped
        yield from self._never_firing(impossible, clashes)
        redundancy = Redundancy(self.rules, index, self.solver, self.report)
        yield from redundancy.findings({rule.premise for rule in impossible})

    def _is_unmet_requirement(self, clash: Clash) -> bool:
        """A rule that denies what an outcome requires only keeps the outcome from holding."""
        required = [premise in self.prepared.requirements for premise in clash.sides]
        return any(required) and not all(required) and not clash.nested

    def _reported(self, premises: Sequence[Premise]) -> bool:
        """Whether these are all part of one contradiction."""
        return any(used.issuperset(premises) for used in self.contradictory.get(premises[0], ()))

    def _impossible(self, index: RuleIndex) -> dict[Rule, tuple[Premise, ...]]:
        """The rules whose conditions cannot hold, with why: without the rule itself if possible."""
        question = "whether this rule can apply"
        rules = [r for r in index.rules if r.conditions and r.premise in self.prepared.sources]
        relevant = index.relevant_to_each([rule.conditions for rule in rules])
        cores: dict[Rule, tuple[Premise, ...] | None] = {}
        # The widest first, since a situation that is found for it often shows the others possible.
        for rule, found in sorted(zip(rules, relevant, strict=True), key=lambda e: -len(e[1])):
            near = [other.premise for other in found]
            core = self.solver.refute(rule.conditions, near, question, [rule.premise])
            if core and rule.premise in core:
                others = [premise for premise in near if premise != rule.premise]
                without = self.solver.refute(rule.conditions, others, question, [rule.premise])
                core = core if without is None else without
            cores[rule] = core
        return {rule: core for rule in rules if (core := cores[rule]) is not None}

    def _with_chains(
        self, clashes: list[Clash], impossible: dict[Rule, tuple[Premise, ...]]
    ) -> list[Clash]:
        """Adds the rules that lead to a contradiction whenever they apply."""
        found = dict.fromkeys(clashes)
        among = _ClashFinder(clashes)
        for rule, core in sorted(impossible.items(), key=lambda e: (len(e[1]), e[0].premise.text)):
            has_fact = any(all(r.is_fact for r in self.rules[premise]) for premise in core)
            if rule.premise not in core or has_fact or self._reported(core):
                continue
            inner = among.within(core)
            if any(clash.nested for clash in inner):
                continue
            sides, about = (inner[0].sides, inner[0].about) if inner else (core, "")
            chain = Clash(sides, core, tidy(rule.conditions), about, nested=True)
            for clash in inner:  # the two classes do meet, so this is no mere overlap
                found.pop(clash, None)
            found[chain] = None
            among.add(chain)
        return list(found)

    def _never_firing(
        self, impossible: dict[Rule, tuple[Premise, ...]], clashes: list[Clash]
    ) -> Iterator[Finding]:
        among = _ClashFinder(clashes)
        for premise in dict.fromkeys(rule.premise for rule in impossible):
            rules = [rule for rule in self.rules[premise] if not rule.converse]
            if not rules or not all(rule in impossible for rule in rules):
                continue
            core = {cause for rule in rules for cause in impossible[rule]}
            if among.within(core) or self._reported([premise, *core]):
                continue
            yield self.report.never_firing(premise, self.report.in_order(core - {premise}))


def _may_matter(fact: Rule, general: set[Symbol]) -> bool:
    """Whether a fact is only about things that some rule names."""
    symbols = signature(fact.conclusion)
    is_ground = not any(isinstance(node, Variable) for node in walk(fact.conclusion))
    return is_ground and all(s in general for s in symbols if s.kind == "constant")


class _ClashFinder:
    def __init__(self, clashes: Iterable[Clash]) -> None:
        self._by_side: dict[Premise, list[Clash]] = defaultdict(list)
        for clash in clashes:
            self.add(clash)

    def add(self, clash: Clash) -> None:
        self._by_side[clash.sides[0]].append(clash)

    def within(self, premises: Collection[Premise]) -> list[Clash]:
        """The clashes whose sides are all among these."""
        candidates = (clash for premise in premises for clash in self._by_side.get(premise, ()))
        return [clash for clash in candidates if all(side in premises for side in clash.sides)]
