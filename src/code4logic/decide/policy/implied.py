"""What English rules mean beyond their formulas. Nothing that a user wrote or marked is read so."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from code4logic.decide.policy.rules import PolicyRule
from code4logic.english.readback.phrasebook import Phrasebook
from code4logic.logic import formula as f
from code4logic.logic.names import lower_words
from code4logic.logic.walk import Symbol, signature
from code4logic.theory.precedence import Limit
from code4logic.theory.preparing import Prepared

_PERMITTING = frozenset({"may", "can", "allowed", "permitted"})


def as_meant(rules: Sequence[PolicyRule], prepared: Prepared) -> list[PolicyRule]:
    def translated(rule: PolicyRule) -> bool:
        source = None if rule.axiom else prepared.sources[rule.premise]
        return bool(source and source.english and not (source.corrected or source.links.role))

    rules = [_without_itself(rule) if translated(rule) else rule for rule in rules]
    rules = _with_prohibitions(_without_idle_axioms(rules), translated, prepared)
    return _with_special_cases(_with_caps(rules, translated), translated)


def _without_itself(rule: PolicyRule) -> PolicyRule:
    """ "The banned goods are: furs" does not ban only those furs that are banned already."""
    others = tuple(part for part in rule.conditions if part != rule.head)
    return replace(rule, conditions=others) if rule.role == "grant" and others else rule


def _without_idle_axioms(rules: Sequence[PolicyRule]) -> list[PolicyRule]:
    """One that starts from a relation of its own making would only be asked about."""
    stated = {s for rule in rules if not rule.axiom for s in signature(*rule.parts)}
    stated.update(rule.symbol for rule in rules if rule.symbol)
    return [
        rule
        for rule in rules
        if rule.role != "grant" or all(s in stated or s.arity < 2 for s in rule.needs)
    ]


def _with_prohibitions(
    rules: Sequence[PolicyRule], translated: Callable[[PolicyRule], bool], prepared: Prepared
) -> list[PolicyRule]:
    """A text that only ever says who does not get a thing gives it to the others.

    That holds of a permission, and of a document's phrase, but not of "No van is a bus".
    """
    words = Phrasebook(prepared.document.vocabulary)
    spoken_for = {
        *prepared.outcomes,
        *(r.symbol for r in rules if not r.axiom and not (r.role == "block" and translated(r))),
    }

    def is_only_denied(rule: PolicyRule) -> bool:
        if not (rule.head and rule.symbol) or rule.axiom or rule.symbol in spoken_for:
            return False
        permission = not _PERMITTING.isdisjoint(lower_words(rule.symbol.name)[:1])
        return permission or bool(words.entry(rule.head))

    return [
        replace(
            rule, role="requirement", conditions=(), conclusion=f.Not(f.conjoin(rule.conditions))
        )
        if is_only_denied(rule)
        else rule
        for rule in rules
    ]


def _with_caps(
    rules: Sequence[PolicyRule], translated: Callable[[PolicyRule], bool]
) -> list[PolicyRule]:
    """`allowedWeight(x) ≤ 8` says what the allowance is, where no lower cap applies."""
    caps: dict[PolicyRule, tuple[f.Function, f.Number]] = {}
    for rule in (rule for rule in rules if rule.role == "constraint" and translated(rule)):
        match rule.conclusion:
            case f.Comparison("≤", f.Function() as measure, f.Number() as most):
                valued = any(other.head == measure for other in rules)
                if "allowed" in lower_words(measure.name) and not valued:
                    caps[rule] = measure, most

    def as_value(rule: PolicyRule) -> PolicyRule:
        measure, most = caps[rule]
        lower = (r for r, (other, n) in caps.items() if other == measure and n.value < most.value)
        value = replace(
            rule, role="value", head=measure, conclusion=f.Comparison("=", measure, most)
        )
        return _giving_way(value, [r for r in lower if r.variables <= rule.variables])

    return [as_value(rule) if rule in caps else rule for rule in rules]


def _with_special_cases(
    rules: Sequence[PolicyRule], translated: Callable[[PolicyRule], bool]
) -> list[PolicyRule]:
    """In "Delivery costs $6. It is free for members", the first amount is for the others."""
    values: dict[Symbol | None, list[PolicyRule]] = {}
    for rule in (rule for rule in rules if rule.role == "value" and translated(rule)):
        values.setdefault(rule.symbol, []).append(rule)

    def special(rule: PolicyRule) -> list[PolicyRule]:
        rivals = values.get(rule.symbol, []) if translated(rule) else []
        return [
            other
            for other in rivals
            if other.head == rule.head
            and set(rule.conditions) < set(other.conditions)
            and other.variables <= rule.variables
            and not _is_ranked(rule, other)
        ]

    return [_giving_way(rule, special(rule)) if rule.role == "value" else rule for rule in rules]


def _is_ranked(one: PolicyRule, other: PolicyRule) -> bool:
    pairs = ((one, other), (other, one))
    return any(limit.premise == b.premise for a, b in pairs for limit in a.limits)


def _giving_way(rule: PolicyRule, others: Sequence[PolicyRule]) -> PolicyRule:
    limits = (Limit(other.premise, f.conjoin(other.firing), "override") for other in others)
    return replace(rule, limits=(*rule.limits, *limits)) if others else rule
