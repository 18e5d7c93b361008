"""Which rules gave way to which, for the individuals of one claim."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from code4logic.logic.formula import Constant, Exists, Formula, Function, Node, Variable, conjoin
from code4logic.logic.walk import children, free_variables, signature, substitute, symbol_of, walk
from code4logic.reason.evidence.results import Premise
from code4logic.theory.individuals import RulePart
from code4logic.theory.preparing import Prepared


@dataclass(frozen=True, slots=True)
class GaveWay:
    rule: Premise
    to: Premise

    def to_row(self) -> dict[str, Any]:
        return {"rule": self.rule.to_row(), "to": self.to.to_row()}


def gave_way(
    prepared: Prepared, claim: Formula, used: Sequence[Premise], holds: Callable[[Formula], bool]
) -> Iterator[GaveWay]:
    """Pairs whose conditions both hold, and of which one is used or limits one that is.

    Where nothing is used, the rules about the claim's own symbols count, since one that gave way
    may be why the claim is open.
    """
    parts = (part for premise in used for part in prepared.limited.get(premise, ()))
    limiting = {limit.premise for part in parts for limit in part.limits}
    asked = set() if used else set(signature(claim))
    for premise, limited in prepared.limited.items():
        found: set[Premise] = set()
        for rule in limited:
            part = RulePart(rule.written, prepared.requirements.get(premise))
            matters = premise in used or premise in limiting or part.about & asked
            limits = [limit for limit in rule.limits if matters or limit.premise in used]
            for values in _individuals(part, claim) if limits else ():
                if part.conditions and not holds(_case(part.conditions, values)):
                    continue
                for limit in limits:
                    both = (*part.conditions, limit.condition)
                    if limit.premise not in found and holds(_case(both, values)):
                        found.add(limit.premise)
                        yield GaveWay(premise, limit.premise)


def _individuals(part: RulePart, claim: Formula) -> list[dict[str, Node]]:
    """The ways in which a rule may be about the claim's individuals."""
    named = [node for node in walk(claim) if not free_variables(node)]
    direct = [
        {a.name: b for a, b in pairs if isinstance(a, Variable) and a.name in part.variables}
        for subject in part.subjects
        for node in named
        if symbol_of(node) == symbol_of(subject)
        for pairs in [zip(children(subject), children(node), strict=True)]
    ]
    if direct or not part.variables:
        return direct or [{}]
    things = dict.fromkeys(node for node in named if isinstance(node, Constant | Function))
    return [{name: thing} for name in sorted(part.variables) for thing in things] or [{}]


def _case(conditions: Sequence[Formula], values: dict[str, Node]) -> Formula:
    case = substitute(conjoin(conditions), values)
    for name in sorted(free_variables(case)):
        case = Exists(name, case)
    return case
