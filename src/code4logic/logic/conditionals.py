"""A formula as its writer would list it: for all these, if this and this, then that."""

from collections.abc import Iterator
from dataclasses import dataclass

from code4logic.logic import formula as f
from code4logic.logic.walk import Symbol, close, free_variables, substitute, symbol_of, unused_name


@dataclass(frozen=True, slots=True)
class Conditional:
    """Its free variables are universal."""

    conditions: tuple[f.Formula, ...]
    conclusion: f.Formula

    @property
    def formula(self) -> f.Formula:
        given = f.conjoin(self.conditions)
        return close(f.Implies(given, self.conclusion) if self.conditions else self.conclusion)


def conditionals(formula: f.Formula, required_for: Symbol | None = None) -> list[Conditional]:
    """One for each thing that the formula concludes. Together they say what it says.

    What a requirement asks for stays in the conclusion, however it is worded.

    >>> from code4logic.logic.syntax.parser import parse
    >>> for part in conditionals(parse("∀x (A(x) ∨ B(x) → C(x) ∧ ¬(D(x) ∧ E(x)))")):
    ...     print(part.formula)
    ∀x (A(x) ∨ B(x) → C(x))
    ∀x ((A(x) ∨ B(x)) ∧ D(x) → ¬E(x))
    """
    return list(_split(formula, (), free_variables(formula), required_for))


def _split(
    formula: f.Formula, given: tuple[f.Formula, ...], bound: frozenset[str], outcome: Symbol | None
) -> Iterator[Conditional]:
    required = outcome is not None and outcome in map(symbol_of, given)
    match formula:
        case f.ForAll(name, body):
            unused = unused_name(name, bound)
            body = body if unused == name else substitute(body, {name: f.Variable(unused)})
            yield from _split(body, given, bound | {unused}, outcome)
        case f.And(parts):
            for part in parts:
                yield from _split(part, given, bound, outcome)
        case f.Implies(premise, conclusion):
            yield from _split(conclusion, (*given, *f.conjuncts(premise)), bound, outcome)
        case f.Not(f.Not(body)):
            yield from _split(body, given, bound, outcome)
        case f.Not(f.Exists(name, body)):
            yield from _split(f.ForAll(name, f.Not(body)), given, bound, outcome)
        case f.Not(f.Or(parts)):
            yield from _split(f.And(tuple(map(f.Not, parts))), given, bound, outcome)
        case f.Not(f.And(parts)) if not required:
            yield from _split(f.Not(parts[-1]), (*given, *parts[:-1]), bound, outcome)
        case f.Or(parts) if not required and (
            denied := [p.body for p in parts if isinstance(p, f.Not)]
        ):
            rest = [part for part in parts if not isinstance(part, f.Not)]
            then = f.disjoin(rest) if rest else f.Not(denied.pop())
            yield from _split(f.Implies(f.conjoin(denied), then), given, bound, outcome)
        case _:
            yield Conditional(given, formula)
