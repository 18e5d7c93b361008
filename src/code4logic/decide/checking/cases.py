"""Asks the solver whether a case can occur, given only the rules that bear on it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count

from code4logic.decide.checking.ranges import is_empty, range_of
from code4logic.decide.checking.rules import Rule
from code4logic.decide.checking.witnesses import Witnesses
from code4logic.logic.formula import (
    Atom,
    Binder,
    Constant,
    Exists,
    Formula,
    Function,
    Implies,
    Node,
    Not,
    Variable,
    conjoin,
)
from code4logic.logic.walk import (
    children,
    close,
    free_variables,
    rewrite,
    signature,
    substitute,
    walk,
)
from code4logic.reason.evidence.results import Premise
from code4logic.reason.reasoner import compile_theory
from code4logic.settings import Settings

Case = tuple[Formula, ...]
"""Conditions that hold together, of some individuals for which their free variables stand."""

MAX_TIMEOUTS = 5


class TooHard(Exception):
    """The check cannot be finished in reasonable time."""


class CaseSolver:
    """Remembers the questions that it could not answer, and stops after a few."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.calls = 0
        self._witnesses = Witnesses()
        self.timeouts: list[tuple[str, tuple[Premise, ...]]] = []

    def refute(
        self, case: Case, premises: Iterable[Premise], question: str, about: Sequence[Premise]
    ) -> tuple[Premise, ...] | None:
        """A minimal set of premises that rules the case out, or None if none was found."""
        premises = list(premises)
        ranges = [r for r in map(range_of, case) if r]
        if is_empty(r for r in ranges if r.sort != "name"):
            return ()
        if not premises and len(ranges) == len(case) and not is_empty(ranges):
            return None
        supposed = conjoin(case)
        for name in sorted(free_variables(supposed)):
            supposed = Exists(name, supposed)
        if self._witnesses.allow(supposed, premises):
            return None
        supposition = Premise(supposed, "the case")
        self.calls += 1
        classical = replace(self.settings, logic="classical")
        judgement = compile_theory([*dict.fromkeys(premises), supposition], classical).consistency()
        if judgement.example:
            self._witnesses.add(judgement.example, premises)
        if judgement.verdict == "unknown":
            self.gave_up(question, about)
        if judgement.verdict != "inconsistent" or supposition not in judgement.used:
            return None
        return tuple(premise for premise in judgement.used if premise != supposition)

    def derives(self, premises: Sequence[Premise], rule: Rule) -> bool:
        """Whether the chosen logic gets the rule's conclusion from its conditions."""
        if self.settings.logic == "classical":
            return True
        formulas = [*rule.conditions, rule.conclusion, *(p.formula for p in premises)]
        if self.settings.logic == "closed-world" and any(map(_has_negation, formulas)):
            return False  # a fact added later could undo the derivation
        used = {symbol.name for symbol in signature(*formulas)}
        fresh = (name for n in count() if (name := f"individual{n}") not in used)
        names = {variable: Constant(next(fresh)) for variable in rule.variables}
        facts = [Premise(substitute(condition, names)) for condition in rule.conditions]
        theory = compile_theory([*premises, *facts], self.settings)
        return theory.judge(substitute(rule.conclusion, names)).verdict == "entailed"

    def gave_up(self, question: str, about: Sequence[Premise]) -> None:
        self.timeouts.append((question, tuple(about)))
        if len(self.timeouts) >= MAX_TIMEOUTS:
            raise TooHard(f"the solver gave up {MAX_TIMEOUTS} times")


def _has_negation(formula: Formula) -> bool:
    return any(isinstance(node, Not) for node in walk(formula))


def tidy(case: Iterable[Formula]) -> Case:
    """Without repeats or bounds that a tighter one implies, and with variables x, y, z."""
    parts = list(dict.fromkeys(case))
    ranges = [range_of(part) for part in parts]
    kept = [
        part
        for i, (part, own) in enumerate(zip(parts, ranges, strict=True))
        if not any(
            own and other and own.contains(other) and (own != other or j < i)
            for j, other in enumerate(ranges)
        )
    ]
    taken = {s.name for s in signature(*kept) if s.kind == "constant"}
    supply = (n for i in count() if (n := "xyzw"[i] if i < 4 else f"x{i + 1}") not in taken)
    met = (node.name for part in kept for node in walk(part) if isinstance(node, Variable))
    names = dict(zip(dict.fromkeys(met), supply, strict=False))

    def change(node: Node) -> Node:
        if isinstance(node, Binder):
            return replace(node, variable=names.get(node.variable, node.variable))
        return Variable(names[node.name]) if isinstance(node, Variable) else node

    return tuple(rewrite(part, change) for part in kept)


def exclusion(a: Atom, b: Atom) -> Formula:
    """That nothing is both."""
    first, second = tidy([a, b])
    return close(Implies(first, Not(second)))


def unify(a: Node, b: Node, variables: frozenset[str]) -> dict[str, Node] | None:
    """Values for `variables` that give both the same arguments. Other variables match anything."""
    values: dict[str, Node] = {}
    pairs = list(zip(children(a), children(b), strict=True))
    while pairs:
        left, right = (substitute(term, values) for term in pairs.pop())
        if isinstance(right, Variable) and right.name in variables:
            left, right = right, left
        if left == right or not free_variables(left) | free_variables(right) <= variables:
            continue
        if isinstance(left, Variable) and left.name not in free_variables(right):
            values = {n: substitute(term, {left.name: right}) for n, term in values.items()}
            values[left.name] = right
        elif isinstance(left, Function) and signature(left)[0] in signature(right)[:1]:
            pairs += zip(children(left), children(right), strict=True)
        else:
            return None
    return values


def covers(conditions: Sequence[Formula], case: Sequence[Formula]) -> bool:
    """Whether these conditions alone make all of `case` hold."""
    ranges = [r for c in conditions if (r := range_of(c))]
    return all(
        part in conditions or ((own := range_of(part)) and any(map(own.contains, ranges)))
        for part in case
    )
