"""A case for which a table or a set of tiers gives no value."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import islice, product

from code4logic.decide.policy.deciding import Decider
from code4logic.decide.policy.examples import CaseWriter, subjects, world_for
from code4logic.decide.policy.facts import alike
from code4logic.decide.policy.quantifiers import some
from code4logic.decide.policy.rules import Policy, PolicyRule
from code4logic.decide.policy.solving import Solved, applied
from code4logic.decide.policy.world import CLOSED, CaseWorld, facts_in
from code4logic.logic import formula as f
from code4logic.logic.terms.arithmetic import number_of
from code4logic.logic.vocabulary import Vocabulary
from code4logic.logic.walk import Symbol, children, free_variables, substitute, symbol_of, walk
from code4logic.reason.smt.ground import Workspace

_MOST_CELLS = 10_000


@dataclass(frozen=True, slots=True)
class Gap:
    subject: f.Node
    case: tuple[f.Formula, ...]


def tables(policy: Policy) -> Iterator[tuple[Symbol, list[PolicyRule]]]:
    """Each function to which several statements, or parts of one, give values."""
    for symbol, rules in policy.about.items():
        if len(own := [rule for rule in rules if rule.role == "value" and not rule.axiom]) > 1:
            yield symbol, own


def gap_in(
    decider: Decider, symbol: Symbol, rules: list[PolicyRule], vocabulary: Vocabulary
) -> Gap | None:
    """Raises `GaveUp`."""
    if all(rule.is_fact for rule in rules):
        return _empty_cell(symbol, rules, vocabulary)
    if not any(isinstance(n, f.Comparison) for r in rules for c in r.conditions for n in walk(c)):
        return None
    anyone = subjects(decider.policy, symbol)[: len(rules)]
    found = (decider.run(partial(_uncovered, decider.policy, s)) for s in anyone)
    return next(filter(None, found), None)


def _empty_cell(symbol: Symbol, rules: list[PolicyRule], vocabulary: Vocabulary) -> Gap | None:
    """In a table whose keys are all listed values."""
    heads = {rule.head for rule in rules if rule.head}
    lists = [[*map(f.Constant, entry.values)] for entry in vocabulary.entries if entry.values]
    ranges = []
    for place in range(symbol.arity):
        keys = {children(head)[place] for head in heads}
        ranges.append(next((values for values in lists if keys <= set(values)), []))
    cells = (applied(symbol, row) for row in islice(product(*ranges), _MOST_CELLS))
    return next((Gap(cell, ()) for cell in cells if cell not in heads), None)


def _uncovered(policy: Policy, subject: f.Node, workspace: Workspace) -> Gap | None:
    world = world_for(policy, policy.closing(()), subject)
    node = world.ground(subject)
    world.complete()
    applications = world.facts[node].applications
    own = [
        [substitute(part, each.binding) for part in each.rule.conditions] for each in applications
    ]
    keys = [[world.ground(some(part)) for part in parts] for parts in own]
    scopes = [world.ground(some(f.conjoin(filter(_is_scope, parts)))) for parts in own]
    common = [part for part in keys[0] if all(part in parts for parts in keys)] if keys else []
    if len(applications) < 2 or any(free_variables(part) for parts in own for part in parts):
        return None
    facts = list(dict.fromkeys(facts_in(world, (part for parts in keys for part in parts))))
    solved = Solved(world, workspace, policy.sorts)
    wanted = [CLOSED, *common, f.disjoin(scopes), *(f.Not(each.fires) for each in applications)]
    wanted += _usual(world, [part for parts in keys for part in parts], policy)
    for _ in range(2):  # the rest of the policy is brought in only if there seems to be a gap
        solved.catch_up()
        if not solved.solver.preferring(
            [*wanted, *world.switches.values()], [*solved.wishes(facts)]
        ):
            return None
        writer = CaseWriter(solved, solved.solver.model())
        gap = Gap(writer.plain(subject), tuple(writer.statements(facts)))
        world.widen(workspace)
    return gap


def _is_scope(condition: f.Formula) -> bool:
    """It says whom a rule is for, and is no key of the table."""
    return not any(isinstance(node, f.Comparison) for node in walk(condition))


def _usual(world: CaseWorld, keys: list[f.Formula], policy: Policy) -> Iterator[f.Formula]:
    """Amounts are above zero unless a rule goes lower, and a category is one that is named."""
    compared: dict[f.Node, list[f.Node]] = {}
    for node in (n for key in keys for n in walk(key) if isinstance(n, f.Comparison)):
        for one, other in ((node.left, node.right), (node.right, node.left)):
            if one in world.facts:
                compared.setdefault(one, []).append(other)
    for term, others in compared.items():
        assert isinstance(term, f.Term)
        sort = policy.sorts.term(term, {})
        if sort == "number" and not any(isinstance(o, f.Number) and o.value < 0 for o in others):
            yield f.Comparison(">", term, number_of(Fraction(0)))
        elif sort == "thing" and symbol_of(term) not in policy.declarations:
            yield f.disjoin(alike(term, other) for other in others)
