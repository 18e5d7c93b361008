"""The symbols about which two rules can disagree, so that a case may break the policy there."""

from collections.abc import Collection, Sequence
from itertools import combinations
from weakref import WeakKeyDictionary

from code4logic.decide.policy.rules import Policy, PolicyRule
from code4logic.logic import formula as f
from code4logic.logic.walk import Symbol, children, substitute, walk
from code4logic.reason.smt.ground import HELPER, GroundSolver, Workspace

_MOST_RULES = 30
"""Of one symbol, to be compared pair by pair."""
_known: WeakKeyDictionary[Policy, dict[Symbol, bool]] = WeakKeyDictionary()


def contested(policy: Policy, closed: Collection[Symbol], workspace: Workspace) -> list[Symbol]:
    """Tiers that never overlap are not, and so are left out of questions about other things."""
    known = _known.setdefault(policy, {})
    candidates = [symbol for symbol in policy.with_rival_rules if symbol not in closed]
    if new := [symbol for symbol in candidates if symbol not in known]:
        solver = GroundSolver(workspace, policy.sorts)
        clashes = {symbol: _clash(policy, symbol) for symbol in new}
        solver.learn_sorts([clash for clash in clashes.values() if clash])
        for symbol, clash in clashes.items():
            with solver.scope():
                known[symbol] = clash is None or solver.allows([clash])
    return [symbol for symbol in candidates if known[symbol]]


def definable(policy: Policy, workspace: Workspace) -> set[Symbol]:
    """The symbols that have a value to fit all their rules, whatever else is true."""
    rivalled = set(contested(policy, (), workspace))
    return {
        symbol
        for symbol, rules in policy.about.items()
        if symbol not in rivalled and symbol not in policy.declarations
        if rules[0].role != "value" or (symbol not in policy.circles and _is_simple(rules[0]))
    }


def _clash(policy: Policy, symbol: Symbol) -> f.Formula | None:
    """That two of its rules fire against each other. None where that is not all there is."""
    rules = policy.about[symbol]
    if len(rules) > _MOST_RULES or symbol in policy.declarations or symbol in policy.circles:
        return None
    if not all(map(_is_simple, rules)):
        return None
    anyone = [f.Constant(f"{HELPER}{symbol} {place}") for place in range(symbol.arity)]
    return f.disjoin(
        f.conjoin([*_firing(one, anyone), *_firing(other, anyone)])
        for one, other in combinations(rules, 2)
        if one.role == "value" or (one.role == "grant") != (other.role == "grant")
    )


def _is_simple(rule: PolicyRule) -> bool:
    """It is about anyone, and about nobody else."""
    places = children(rule.head) if rule.head else ()
    own = {place.name for place in places if isinstance(place, f.Variable)}
    nodes = (node for part in rule.parts for node in walk(part))
    plain = not any(isinstance(node, f.Binder) for node in nodes)
    return plain and len(own) == len(places) and rule.variables <= own


def _firing(rule: PolicyRule, anyone: Sequence[f.Constant]) -> list[f.Formula]:
    places = children(rule.head) if rule.head else ()
    pairs = zip(places, anyone, strict=True)
    binding = {place.name: name for place, name in pairs if isinstance(place, f.Variable)}
    return [substitute(part, binding) for part in rule.firing]
