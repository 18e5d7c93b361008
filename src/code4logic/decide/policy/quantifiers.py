"""Quantified formulas in one form, so that two wordings of one fact are the same fact."""

from collections.abc import Collection, Sequence

from code4logic.logic import formula as f
from code4logic.logic.walk import children, free_variables, substitute, symbol_of, walk


def some(formula: f.Formula) -> f.Formula:
    """With its free variables read as "for some"."""
    for name in sorted(free_variables(formula), reverse=True):
        formula = f.Exists(name, formula)
    return formula


def prefix(formula: f.Formula) -> tuple[list[str], f.Formula]:
    variables = []
    while isinstance(formula, f.Exists):
        variables.append(formula.variable)
        formula = formula.body
    return list(dict.fromkeys(variables)), formula


def is_arithmetical(formula: f.Formula) -> bool:
    """Whether no symbol is applied to its variables, so that the solver can deal with them."""
    return not any(
        isinstance(node, f.Sum) or (symbol_of(node) and any(map(free_variables, children(node))))
        for node in walk(formula)
    )


def pinned(variables: Collection[str], conditions: Sequence[f.Formula]) -> dict[str, f.Node]:
    """The terms that conditions such as `price(x) = n` give to these variables."""
    terms: dict[str, f.Node] = {}
    for condition in conditions:
        if isinstance(condition, f.Comparison) and condition.operator == "=":
            sides = [substitute(side, terms) for side in children(condition)]
            for one, other in (sides, sides[::-1]):
                name = one.name if isinstance(one, f.Variable) else ""
                if name in variables and name not in free_variables(other):
                    terms = {n: substitute(t, {name: other}) for n, t in terms.items()}
                    terms[name] = other
                    break
    return terms


def narrowed(formula: f.Exists | f.ForAll) -> f.Formula:
    """With ∃ alone, over no more than needs it. What cannot be narrowed gets standard variables.

    >>> from code4logic.logic.syntax.parser import parse
    >>> print(narrowed(parse("∃a ∃n (P(a) ∧ Q ∧ size(a) = n ∧ n > 2)")))
    Q ∧ ∃x (P(x) ∧ size(x) > 2)
    """
    if isinstance(formula, f.ForAll):
        return f.Not(f.Exists(formula.variable, _denied(formula.body)))
    variables, body = prefix(formula)
    if isinstance(body, f.Or):
        return f.Or(tuple(map(some, body.parts)))
    terms = pinned(variables, f.conjuncts(body))
    parts = [part for part in f.conjuncts(substitute(body, terms)) if not _is_trivial(part)]
    groups: list[tuple[set[str], list[f.Formula]]] = []
    for part in parts:
        own = set(free_variables(part))
        joined = [group for group in groups if group[0] & own]
        groups = [group for group in groups if not group[0] & own]
        shared = own.union(*(names for names, _ in joined))
        groups.append((shared, [*(p for _, members in joined for p in members), part]))
    groups.sort(key=lambda group: bool(group[0]))
    return f.conjoin(_standard(f.conjoin(members)) for _, members in groups)


def _is_trivial(part: f.Formula) -> bool:
    return isinstance(part, f.Comparison) and part.operator == "=" and part.left == part.right


def _standard(body: f.Formula) -> f.Formula:
    free = free_variables(body)
    used = dict.fromkeys(n.name for n in walk(body) if isinstance(n, f.Variable) and n.name in free)
    names = ["xyzw"[i] if i < 4 else f"x{i}" for i in range(len(used))]
    return some(substitute(body, dict(zip(used, map(f.Variable, names), strict=True))))


def _denied(formula: f.Formula) -> f.Formula:
    match formula:
        case f.Not(body):
            return body
        case f.Implies(premise, conclusion):
            return f.And((premise, _denied(conclusion)))
        case f.ForAll(name, body):
            return f.Exists(name, _denied(body))
    return f.Not(formula)
