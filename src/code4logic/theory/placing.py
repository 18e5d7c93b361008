"""Each of a document's premises with its role, and with all that it gives way to."""

import difflib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from code4logic.doubts.base import Doubt
from code4logic.doubts.theory import DoubtfulLimit, UnfitRole
from code4logic.errors import InputError
from code4logic.logic import formula as f
from code4logic.logic.conditionals import Conditional, conditionals
from code4logic.logic.walk import Symbol, signature
from code4logic.reason.evidence.results import Premise, cite
from code4logic.theory.document import Document, Statement
from code4logic.theory.individuals import RulePart
from code4logic.theory.links import idle_links, referable
from code4logic.theory.precedence import Limit, LimitedRule, unless
from code4logic.theory.ranking import Ranking
from code4logic.theory.requirements import fits, required_outcome, role_of


@dataclass(frozen=True, slots=True)
class PlacedRule:
    statement: Statement
    premise: Premise
    doubts: tuple[Doubt, ...] = ()
    outcome: Symbol | None = None
    """That for which it is a requirement."""
    parts: tuple[LimitedRule, ...] = ()
    """Empty if it gives way nowhere."""
    limiters: tuple[Statement, ...] = ()


def marked_outcomes(document: Document, names: Mapping[Symbol, str]) -> tuple[Symbol, ...]:
    """Under their final names. A name that the theory has nowhere is an InputError."""
    if not document.outcomes:
        return ()
    unused = filter(None, (s.formula for s in (*document.statements, *document.orphans)))
    known = {s: s.name for s in (*signature(*unused), *document.vocabulary.by_symbol)} | dict(names)
    found: dict[Symbol, None] = {}
    for outcome in document.outcomes:
        alike = [
            symbol
            for symbol, name in known.items()
            if outcome.casefold() in (symbol.name.casefold(), name.casefold())
        ]
        if not alike:
            near = difflib.get_close_matches(outcome, [symbol.name for symbol in known], 1)
            hint = f": did you mean {near[0]}?" if near else ""
            raise InputError(f"`outcome` names {outcome}, which no formula has{hint}")
        alike = [s for s in alike if outcome in (s.name, known[s])] or alike
        found |= {replace(symbol, name=known[symbol]): None for symbol in alike}
    return tuple(found)


def placed(
    document: Document,
    rules: Sequence[PlacedRule],
    names: Mapping[Symbol, str],
    outcomes: Sequence[Symbol],
) -> list[PlacedRule]:
    """The rules, which are as written, with their roles and limits, and without the exemptions."""
    final = {s.name.casefold(): name for s, name in names.items() if s.kind == "predicate"}
    rules = [_with_role(rule, final, outcomes) for rule in rules]
    if not any(s.links.ranks and not s.ignored for s in document.statements):
        return rules
    statements, waiting = referable(document), iter(rules)
    used = (i for i, s in enumerate(statements) if s.formula is not None and not s.ignored)
    own = dict(zip(used, waiting, strict=False))
    idle: dict[int, list[Doubt]] = {}
    for statement, doubt in idle_links(document):
        idle.setdefault(id(statement), []).append(doubt)
    ranking = Ranking(statements, {i: _parts(rule) for i, rule in own.items()})

    premises = {i: rule.premise for i, rule in own.items()}
    limited = [i for i in own if ranking.limiters[i] and not statements[i].links.exempts]
    for i in limited:
        formulas = (
            replace(
                part.written,
                conditions=(*part.written.conditions, *(unless(x.condition) for x in limits)),
            ).formula
            for part, limits in ranking.limits(i)
        )
        faulty = (own[j].premise for j in sorted(ranking.limiters[i]) if own[j].premise.error)
        errors = (f"it gives way to {cite([p])}, where {p.error}" for p in faulty)
        error = premises[i].error or next(errors, None)
        premises[i] = replace(premises[i], formula=f.conjoin(formulas), error=error)
    doubts = {
        i: (*rule.doubts, *idle.get(id(rule.statement), ()), *ranking.doubts[i])
        for i, rule in own.items()
    }
    done = {i: replace(rule, premise=premises[i], doubts=doubts[i]) for i, rule in own.items()}
    for i in limited:
        others = sorted(ranking.limiters[i] - {i})
        named = {j: statements[j].place_beside(statements[i]) for j in others}
        borrowed = (DoubtfulLimit.about(named[j], d) for j in others for d in doubts[j])
        parts = tuple(
            LimitedRule(
                part.written, tuple(Limit(premises[x.source], x.condition, x.kind) for x in limits)
            )
            for part, limits in ranking.limits(i)
        )
        limiters = tuple(statements[j] for j in others)
        done[i] = replace(done[i], doubts=(*doubts[i], *borrowed), parts=parts, limiters=limiters)
    return [*(rule for rule in done.values() if not rule.statement.links.exempts), *waiting]


def _with_role(
    rule: PlacedRule, final: Mapping[str, str], outcomes: Sequence[Symbol]
) -> PlacedRule:
    role = written = role_of(rule.statement)
    if not (role or outcomes) or rule.statement.links.exempts:
        return rule
    parts = conditionals(rule.premise.formula)
    if role and role.outcome:
        role = replace(role, outcome=final.get(role.outcome.casefold(), role.outcome))
    if role and not fits(parts, role):
        rule, role = replace(rule, doubts=(*rule.doubts, UnfitRole.about(written))), None
    return replace(rule, outcome=required_outcome(parts, role, outcomes))


def _parts(rule: PlacedRule) -> list[RulePart]:
    """An exemption is a condition, or a rule whose conditions are taken."""
    formula = body = rule.premise.formula
    while isinstance(body, f.ForAll | f.Exists):
        body = body.body
    if not rule.statement.links.exempts:
        return [RulePart(part, rule.outcome) for part in conditionals(formula, rule.outcome)]
    if _is_rule(body):
        return [RulePart(part) for part in conditionals(body)]
    return [RulePart(Conditional(f.conjuncts(body), f.Truth(True)))]


def _is_rule(formula: f.Formula) -> bool:
    if isinstance(formula, f.ForAll):
        return _is_rule(formula.body)
    if isinstance(formula, f.And):
        return all(map(_is_rule, formula.parts))
    return isinstance(formula, f.Implies)
