"""Random formulas, and the three logics worked out the slow way, without the product's code."""

import re
import subprocess
from itertools import product

from code4logic.logic import formula as f
from code4logic.logic.export.tptp import to_tptp_problem
from code4logic.logic.syntax.parser import parse
from code4logic.reason.evidence.results import Premise
from code4logic.reason.reasoner import compile_theory
from code4logic.settings import Settings

NAMES = ("a", "b")
PREDICATES = (("S", 0), ("P", 1), ("Q", 1), ("R", 2))


def theory(*premises, **settings):
    """From formulas or their texts, on lines 1, 2 and so on."""
    formulas = [parse(p) if isinstance(p, str) else p for p in premises]
    lines = [Premise(formula, line=i) for i, formula in enumerate(formulas, 1)]
    return compile_theory(lines, Settings(**settings))


def lines(judgement):
    return [premise.line for premise in judgement.used]


def random_atom(rng, bound=(), equality=0.0, functions=0.0):
    def term():
        if rng.random() < functions:
            return f.Function("g", (term(),))
        if bound and rng.random() < 0.75:
            return f.Variable(rng.choice(bound))
        return f.Constant(rng.choice(NAMES))

    if rng.random() < equality:
        return f.Comparison(rng.choice("=≠"), term(), term())
    name, arity = rng.choice(PREDICATES)
    return f.Atom(name, tuple(term() for _ in range(arity)))


def random_formula(rng, depth, bound=(), **shares):
    if not depth or rng.random() < 0.15:
        return random_atom(rng, bound, **shares)
    kind = rng.choice([f.Not, f.And, f.Or, f.Implies, f.Implies, f.Iff, f.Xor, f.ForAll, f.Exists])
    if kind in (f.ForAll, f.Exists):
        name = rng.choice("xyz")
        return kind(name, random_formula(rng, depth - 1, (*bound, name), **shares))
    left, right = (random_formula(rng, depth - 1, bound, **shares) for _ in range(2))
    return kind((left, right)) if kind in (f.And, f.Or) else kind(*[left, right][kind is f.Not :])


def ground(formula, domain, scope):
    """Without quantifiers, and with negation on atoms only: a (fact, sign), or (all or any, parts).

    `scope` gives a value to each name and variable.
    """

    def visit(node, sign, scope):
        both, either = (all, any) if sign else (any, all)
        match node:
            case f.Atom(name, terms):
                return (name, *(scope[term.name] for term in terms)), sign
            case f.Comparison(operator, left, right):
                true = (scope[left.name] == scope[right.name]) == (operator == "=")
                return both if true else either, []
            case f.Not(body):
                return visit(body, not sign, scope)
            case f.And(parts) | f.Or(parts):
                join = both if isinstance(node, f.And) else either
                return join, [visit(part, sign, scope) for part in parts]
            case f.ForAll(name, body) | f.Exists(name, body):
                join = both if isinstance(node, f.ForAll) else either
                return join, [visit(body, sign, scope | {name: one}) for one in domain]
            case f.Implies(premise, conclusion):
                return either, [visit(premise, not sign, scope), visit(conclusion, sign, scope)]
        same = isinstance(node, f.Iff) == sign
        return any, [
            (all, [visit(node.left, side, scope), visit(node.right, side == same, scope)])
            for side in (True, False)
        ]

    return visit(formula, True, scope)


def holds(grounded, literal):
    head, rest = grounded
    return head(holds(part, literal) for part in rest) if callable(head) else literal(head, rest)


def satisfiable(formulas, most=2, unique_names=False):
    """Whether they have a model of at most so many things. A set of models is an integer's bits."""
    for size in range(1, most + 1):
        facts = [(p, *row) for p, n in PREDICATES for row in product(range(size), repeat=n)]
        everything, columns = 1, {}
        for i, fact in enumerate(facts):
            columns = {other: bits | bits << (1 << i) for other, bits in columns.items()}
            columns[fact] = everything << (1 << i)
            everything |= columns[fact]
        for values in product(range(size), repeat=len(NAMES)):
            if unique_names and len(set(values)) < len(NAMES):
                continue
            scope = dict(zip(NAMES, values, strict=True))
            if _models(ground(f.conjoin(formulas), range(size), scope), columns, everything):
                return True
    return False


def _models(grounded, columns, everything):
    head, rest = grounded
    if not callable(head):
        return columns[head] if rest else everything ^ columns[head]
    bits = everything if head is all else 0
    for part in rest:
        inner = _models(part, columns, everything)
        bits = bits & inner if head is all else bits | inner
    return bits


def verdict_of(can_hold, can_fail):
    return [["inconsistent", "contradicted"], ["entailed", "neutral"]][can_hold][can_fail]


def e_satisfiable(formulas):
    """By the E prover, or None if it gives up."""
    command = ["eprover", "--auto", "--silent", "--cpu-limit=1"]
    problem = to_tptp_problem(formulas, None)
    output = subprocess.run(command, input=problem, capture_output=True, text=True).stdout
    status = re.search(r"SZS status (\w+)", output)[1]
    return {"Satisfiable": True, "Unsatisfiable": False}.get(status)


def rule_verdict(rules, claim, logic):
    """A rule is a body or None, a conclusion's atom and its sign, each over x and y."""
    names = dict(zip(NAMES, NAMES, strict=True))
    instances = [
        (ground(body, NAMES, scope) if body else (all, []), (ground(atom, NAMES, scope)[0], sign))
        for x, y in product(NAMES, repeat=2)
        for scope in [names | {"x": x, "y": y}]
        for body, atom, sign in rules
    ]

    def reading(derived, assumed):
        if logic == "forward":
            return lambda fact, sign: (fact, sign) in derived
        return lambda fact, sign: (fact, True) in derived if sign else (fact, True) not in assumed

    def closure(assumed):
        derived = set()
        for _ in instances:
            derived |= {head for body, head in instances if holds(body, reading(derived, assumed))}
        return derived

    true = set()
    while (more := closure(possible := closure(true))) != true:
        true = more
    yes, no = (
        holds(ground(formula, NAMES, names), reading(true, possible))
        for formula in (claim, f.Not(claim))
    )
    if logic == "forward":
        return verdict_of(not no, not yes)
    if any((fact, not sign) in true for fact, sign in true):
        return "inconsistent"
    return "entailed" if yes else "contradicted" if no else "unknown"
