"""Of two rules that conflict, the one that is the more specific, and the line that lets it win."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from code4logic.decide.checking.cases import covers
from code4logic.decide.findings import OverrideFix, QuotedStatement
from code4logic.logic.conditionals import conditionals
from code4logic.logic.formula import Implies, conjoin, conjuncts
from code4logic.reason.evidence.results import Premise
from code4logic.reason.reasoner import compile_theory
from code4logic.theory.document import Reference
from code4logic.theory.individuals import Matching, RulePart
from code4logic.theory.links import RuleDirectory
from code4logic.theory.preparing import Prepared


class OverrideAdviser:
    def __init__(self, prepared: Prepared) -> None:
        self._prepared = prepared

    @cached_property
    def _directory(self) -> RuleDirectory:
        return RuleDirectory(self._prepared.document.statements)

    def fix(
        self, sides: Sequence[Premise], support: Iterable[Premise], about: str
    ) -> OverrideFix | None:
        """None unless just one side applies only where the other does, given the `support`."""
        document = self._prepared.document
        citable = all(p in self._prepared.sources and (p.rule or p.line) for p in sides)
        if len(sides) != 2 or not citable or not (document.english or document.settled):
            return None
        background = [premise for premise in support if premise not in sides]
        narrower = [
            (special, general)
            for special, general in (sides, sides[::-1])
            if self._within(special, general, background, about)
        ]
        if len(narrower) != 1:
            return None
        special, general = narrower[0]
        options: list[Reference] = [r for r in (general.rule, general.line) if r]
        reference = min(options, key=lambda option: len(self._meant(option, special)))
        line = f"overrides: {'line ' * isinstance(reference, int)}{reference}"
        return OverrideFix(line, QuotedStatement.of(special), len(self._meant(reference, special)))

    def _meant(self, reference: Reference, referrer: Premise) -> list[int]:
        own, statements = self._prepared.sources[referrer], self._directory.statements
        return [i for i in self._directory.find(reference) if statements[i] is not own]

    def _parts(self, premise: Premise, about: str) -> list[RulePart]:
        """As they were written, and those about this symbol if there are any."""
        limited = [rule.written for rule in self._prepared.limited.get(premise, ())]
        outcome = self._prepared.requirements.get(premise)
        parts = [RulePart(part, outcome) for part in limited or conditionals(premise.formula)]
        return [p for p in parts if any(symbol.name == about for symbol in p.about)] or parts

    def _within(
        self, special: Premise, general: Premise, background: Sequence[Premise], about: str
    ) -> bool:
        wide = self._parts(general, about)
        return all(
            any(self._implies(part, other, background) for other in wide)
            for part in self._parts(special, about)
        )

    def _implies(self, part: RulePart, other: RulePart, background: Sequence[Premise]) -> bool:
        wanted = Matching(other, part).said(other.conditions)
        if covers(part.conditions, conjuncts(wanted)):
            return True
        theory = compile_theory(background, replace(self._prepared.settings, logic="classical"))
        return theory.judge(Implies(conjoin(part.conditions), wanted)).verdict == "entailed"
