"""Rules that add nothing, because they follow from the rest."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from code4logic.decide.checking.cases import CaseSolver, covers
from code4logic.decide.checking.causes import Reporter
from code4logic.decide.checking.index import RuleIndex
from code4logic.decide.checking.rules import Rule, names_in, negate
from code4logic.decide.findings import Finding
from code4logic.reason.evidence.results import Premise

_MAX_EVIDENCE = 40
"""The most rules from which one is tested for redundancy."""


@dataclass(frozen=True)
class Redundancy:
    rules: Mapping[Premise, Sequence[Rule]]
    index: RuleIndex
    solver: CaseSolver
    report: Reporter

    def findings(self, dead: set[Premise]) -> Iterator[Finding]:
        """Last first, each against the rules that are kept, so that all of them could go."""
        masks: dict[Premise, int] = defaultdict(int)
        for i, rule in enumerate(self.index.rules):
            masks[rule.premise] |= 1 << i
        dropped = sum(masks[premise] for premise in dead)
        for premise, rules in reversed(list(self.rules.items())):
            if premise in dead or premise not in self.report.prepared.sources:
                continue
            if all(rule.is_fact for rule in rules):
                continue
            causes: set[Premise] = set()
            for rule in rules:
                core = self._source_of(rule, dropped | masks[premise])
                if core is None:
                    break
                causes.update(core)
            else:
                dropped |= masks[premise]
                message = "The first rule adds nothing: it follows from the rest."
                if not causes:
                    message = "This rule adds nothing: it is always true."
                quoted = [premise, *self.report.in_order(causes)]
                yield self.report.finding("redundant", message, quoted, [premise.text])

    def _source_of(self, rule: Rule, without: int) -> tuple[Premise, ...] | None:
        """Other statements from which the rule follows."""
        case = (*rule.conditions, negate(rule.conclusion))
        if self.index.leaves_open(case[-1], rule.conditions, without):
            return None  # it could follow only from conditions that cannot hold, and they can
        names = names_in(case) | rule.concludes
        near = self.index.relevant(case, without) if self.index.concluding(names) & ~without else []
        if len(near) > _MAX_EVIDENCE:
            near = sorted(near, key=lambda r: not covers(case, r.conditions))[:_MAX_EVIDENCE]
        question = "whether this rule is redundant"
        core = self.solver.refute(case, (r.premise for r in near), question, [rule.premise])
        if core is None or not self.solver.derives(core, rule):
            return None
        # "No dog is a cat" follows from "dogs bark" and "cats do not", yet is worth saying.
        direct = any(other.concludes & names for premise in core for other in self.rules[premise])
        return core if direct or not core else None
