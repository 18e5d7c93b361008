"""From a theory's premises to rules that grant, block, require or give a value."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import cast

from code4logic.decide.policy.implied import as_meant
from code4logic.decide.policy.quantifiers import pinned
from code4logic.decide.policy.rules import Head, Policy, PolicyRule, Role
from code4logic.logic import formula as f
from code4logic.logic.conditionals import Conditional, conditionals
from code4logic.logic.sorts import Sorts
from code4logic.logic.terms.operations import as_equation, may_be_operation, with_operations
from code4logic.logic.walk import (
    N,
    Symbol,
    children,
    close,
    free_variables,
    substitute,
    symbol_of,
    walk,
)
from code4logic.reason.evidence.results import Premise
from code4logic.theory.precedence import LimitedRule
from code4logic.theory.preparing import Prepared


def policy_of(prepared: Prepared) -> tuple[Policy, list[tuple[Premise, str]]]:
    """Also the premises that cannot be used, with why."""
    premises = [premise for premise in prepared.premises if not premise.error]
    left_out = [(premise, premise.error) for premise in prepared.premises if premise.error]
    while True:
        formulas = with_operations([close(premise.formula) for premise in premises])
        if not (sorts := Sorts(formulas)).clashes:
            break
        left_out += [(premises[i], message) for i, message in sorts.clashes.items()]
        premises = [premise for i, premise in enumerate(premises) if i not in sorts.clashes]
    entries = prepared.document.vocabulary.entries
    unknowns = {e.symbol for e in entries if e.values and e.symbol.kind == "constant"}
    unknowns |= {
        Symbol("constant", left.name)
        for left, right in equated_constants(formulas)
        if Symbol("constant", right.name) not in unknowns
    }
    placed = {a for x in formulas for n in walk(x) if symbol_of(n) for a in children(n)}
    rule_like = (
        x for x in formulas if not all(isinstance(p, f.Comparison) for p in f.conjuncts(x))
    )
    unlike = (left for left, _ in equated_constants(rule_like, "≠") if left not in placed)
    unknowns |= {Symbol("constant", left.name) for left in unlike}
    marked = dict.fromkeys(prepared.outcomes)

    def has_value(term: f.Term) -> bool:
        symbol = symbol_of(term)
        named = symbol and not symbol.arity and sorts.result(symbol) == "thing"
        return bool(symbol and symbol in sorts) and (not named or symbol in unknowns)

    def calculated(node: N) -> N:
        return with_known_operations(node, sorts)

    rules = [
        replace(_without_pinned(rule.mapped(calculated)), axiom=premise not in prepared.sources)
        for premise in premises
        for part in prepared.limited.get(premise) or _plain(premise)
        for rule in _rules(premise, part, prepared.requirements.get(premise), marked, has_value)
    ]
    return Policy(as_meant(rules, prepared), sorts, marked, unknowns), left_out


def equated_constants(
    formulas: Iterable[f.Node], sign: str = "="
) -> Iterator[tuple[f.Constant, f.Constant]]:
    for node in (node for formula in formulas for node in walk(formula)):
        match node:
            case f.Comparison(own, f.Constant() as left, f.Constant() as right) if own == sign:
                yield left, right


def _plain(premise: Premise) -> list[LimitedRule]:
    return [LimitedRule(part, ()) for part in conditionals(premise.formula)]


def _without_pinned(rule: PolicyRule) -> PolicyRule:
    own = free_variables(rule.head) if rule.head else frozenset()
    terms = pinned(free_variables(f.conjoin(rule.conditions)) - own, rule.conditions)
    return rule.mapped(lambda node: substitute(node, terms)) if terms else rule


def _rules(
    premise: Premise,
    part: LimitedRule,
    required_for: Symbol | None,
    marked: Collection[Symbol],
    has_value: Callable[[f.Term], bool],
) -> Iterator[PolicyRule]:
    given, then = part.written.conditions, part.written.conclusion

    def rule(role: Role, head: f.Node | None, conditions: Iterable[f.Formula]) -> PolicyRule:
        assert head is None or isinstance(head, Head)
        return PolicyRule(premise, role, head, tuple(conditions), part.limits, then)

    def subject(sides: Sequence[f.Node]) -> f.Node:
        return next((side for side in sides if symbol_of(side) in marked), sides[0])

    if outcome := next((c for c in given if required_for and symbol_of(c) == required_for), None):
        yield rule("requirement", outcome, (c for c in given if c is not outcome))
    elif symbol_of(then):
        yield rule("grant", then, given)
    elif isinstance(then, f.Not) and symbol_of(then.body):
        yield rule("block", then.body, given)
    elif isinstance(then, f.Iff) and (atoms := list(filter(symbol_of, (then.left, then.right)))):
        defined = then.left if subject(atoms) is then.left else then.right
        meaning = then.right if defined is then.left else then.left
        for half in (
            Conditional((*given, *f.conjuncts(meaning)), defined),
            Conditional((*given, f.Not(meaning)), f.Not(defined)),
        ):
            yield from _rules(premise, replace(part, written=half), None, marked, has_value)
    elif (
        isinstance(then, f.Comparison)
        and then.operator == "="
        and (valued := list(filter(has_value, (then.left, then.right))))
    ):
        yield rule("value", subject(valued), given)
    else:
        yield rule("constraint", None, given)


def with_known_operations(node: N, sorts: Sorts) -> N:
    """With `max` and its like as operations, where the policy shows that they are."""
    if not any(map(may_be_operation, walk(node))):
        return node
    (formula,) = with_operations(
        [node if isinstance(node, f.Formula) else as_equation(node)], sorts
    )
    return cast(N, formula if isinstance(node, f.Formula) else children(formula)[0])
