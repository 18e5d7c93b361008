"""Random rules over things, numbers and dates, and what a plain fixpoint makes of them.

Of the product, the fixpoint uses only the formula classes.
"""

import datetime
import operator
import random
from fractions import Fraction
from functools import lru_cache
from itertools import product

from code4logic.logic import formula as f
from code4logic.logic.syntax.parser import parse
from tests.reason.oracles import theory

THINGS = ("a", "b", "c")
NUMBERS = ("0", "1", "2", "3")
DATES = ("2024-02-28", "2024-02-29", "2024-03-01")
ORDER = {"<": operator.lt, "≤": operator.le, ">": operator.gt, "≥": operator.ge}
ORDER |= {"=": operator.eq, "≠": operator.ne}
SUMS = {"+": operator.add, "-": operator.sub, "*": operator.mul}
parsed = lru_cache(1000)(parse)


class Writer:
    """The variables x, y and z are things, d is a date, and the others are numbers."""

    def __init__(self, seed, logic):
        self.rng = random.Random(f"{logic} {seed}")
        self.denials = 0.25 if logic == "forward" else 0.02

    def pick(self, *choices):
        return self.rng.choice(choices)

    def thing(self, scope, functions=True):
        name = self.pick(*THINGS, *[v for v in scope if v in "xyz"] * 6)
        return f"boss({name})" if functions and self.rng.random() < 0.12 else name

    def number(self, scope):
        plain = self.pick(*NUMBERS, "1.5", *[v for v in scope if v in "nmk"] * 6)
        one = self.pick(plain, plain, plain, f"age({self.thing(scope)})")
        span = f"{self.date(scope)} - {self.pick(*DATES)}"
        return self.pick(*[one] * 5, f"{one} {self.pick(*SUMS)} {self.pick(plain, 2)}", span)

    def date(self, scope):
        day = self.pick(*DATES, f"born({self.thing(scope)})", *["d"] * 4 * ("d" in scope))
        return self.pick(day, day, day, f"{day} + 1")

    def atom(self, scope, functions=True):
        x, y = (self.thing(scope, functions) for _ in range(2))
        return self.pick(f"P({x})", f"Q({x})", f"R({x}, {y})", f"R({x}, {y})")

    def comparison(self, scope):
        term = self.pick(self.number, self.number, self.date, self.thing)
        return f"{term(scope)} {self.pick(*('=≠' if term == self.thing else ORDER))} {term(scope)}"

    def condition(self, scope, depth):
        kind = self.pick("atom", "measure", "test", "test", *["not", "join", "bind"] * 2 * depth)
        if kind == "not":
            return f"¬({self.condition(scope, depth - 1)})"
        if kind == "join":
            left, right = (self.condition(scope, depth - 1) for _ in range(2))
            return f"(({left}) {self.pick(*'∧∨∨→↔')} ({right}))"
        if kind == "bind" and (free := [v for v in "zkd" if v not in scope]):
            v, x = self.pick(*free), self.thing(scope, functions=False)
            amount = self.pick(f"Has({x}, k)", f"k = {self.number(scope)} + 1")
            guard = {"z": f"R({x}, z)", "k": amount, "d": f"Due({x}, d)"}[v]
            if v == "z" or self.denials < 0.1 or guard.startswith("k"):
                quantifier, join = self.pick("∃∧", "∀→")
                return f"{quantifier}{v} ({guard} {join} ({self.condition(scope + v, depth - 1)}))"
        if kind == "measure":
            x = self.thing(scope)
            return self.pick(f"Has({x}, {self.number(scope)})", f"Due({x}, {self.date(scope)})")
        return self.comparison(scope) if kind == "test" else self.atom(scope)

    def signed(self, atom):
        return f"¬{atom}" if self.rng.random() < self.denials else atom

    def rule(self):
        """A sum in a conclusion is bounded, so that the fixpoint is finite."""
        step = f"n {self.pick(*SUMS)} {self.pick(1, 2)}"
        scope, guard, head = self.pick(
            ("xy", "R(x, y)", None),
            ("x", self.pick("P(x)", "Q(x)", "x = x"), None),
            ("xyz", "R(x, y) ∧ R(y, z)", "R(x, z)"),
            ("xyn", "P(x) ∧ R(x, y) ∧ Has(y, n)", self.pick("P(y)", None)),
            ("xyn", "R(x, y) ∧ Has(x, n)", "Has(y, n)"),
            ("xn", f"Has(x, n) ∧ 0 ≤ {step} ∧ {step} < 5", f"Has(x, {step})"),
            ("xynm", f"R(x, y) ∧ Has(x, n) ∧ m = {step} ∧ m ≥ 0 ∧ m ≤ 4", "Has(y, m)"),
            ("xyd", "R(x, y) ∧ Due(x, d) ∧ d < 2024-03-02", "Due(y, d + 1)"),
            ("xd", "Due(x, d)", None),
            ("x", "x = c ∧ P(x)", self.pick("age(x) = age(a) + 1", "boss(x) = a")),
        )
        tests = [self.condition(scope, self.pick(0, 0, 1, 1, 2)) for _ in range(self.pick(1, 1, 2))]
        body = " ∧ ".join([guard, *(f"({test})" for test in tests)])
        head = head or self.signed(self.atom(scope, functions=False))
        return f"{' '.join(f'∀{v}' for v in scope)} ({body} → {head})"

    def problem(self):
        pick = self.pick
        facts = [self.signed(self.atom("", functions=False)) for _ in range(7)]
        facts += [f"Has({pick(*THINGS)}, {pick(*NUMBERS)})" for _ in range(3)]
        facts += [f"Due({pick(*THINGS)}, {pick(*DATES)})" for _ in range(2)]
        for name, values in (("age", NUMBERS), ("born", DATES), ("boss", THINGS)):
            facts += [f"{name}({x}) = {pick(*values)}" for x in THINGS[: pick(2, 2, 3)]]
        # Each of these would otherwise be an individual of its own, as a term with no equation is.
        facts.append("∀x (Nobody(x) → boss(x) = x) ∧ Named(a, b, c)")
        claims = [self.condition("", depth) for depth in (1, 2)]
        claims += [self.atom("") for _ in range(2)]
        claims += [f"Has({pick(*THINGS)}, {pick(*NUMBERS)})", f"Due(b, {pick(*DATES)})"]
        premises = facts + [self.rule() for _ in range(4)]
        return [parsed(text) for text in premises], [parsed(text) for text in claims]


def values(term, scope, facts):
    """Empty for a function that has no value there, and several if the premises clash."""
    match term:
        case f.Variable(name) | f.Constant(name):
            return [] if (value := scope.get(name, name)) is None else [value]
        case f.Number(value):
            return [Fraction(value)]
        case f.Date(value):
            return [Fraction((value - datetime.date(1900, 1, 1)).days)]
        case f.Arithmetic(sign, left, right):
            return [SUMS[sign](a, b) for a, b in rows((left, right), scope, facts)]
    given = rows(term.arguments, scope, facts)
    return [fact[-1] for fact in facts if fact[0] == term.name and fact[1:-1] in given]


def rows(terms, scope, facts):
    return list(product(*[values(term, scope, facts) for term in terms]))


def conclusions(head, scope, facts):
    """A fact is a name and a row. A negation's name starts with ¬, and a value ends its row."""
    match head:
        case f.Not(f.Atom(name, terms)):
            name = f"¬{name}"
        case f.Comparison("=", f.Function(name, terms), value):
            terms = (*terms, value)
        case f.Atom(name, terms):
            pass
    return {(name, *row) for row in rows(terms, scope, facts)}


def scopes(names, guard, scope, facts):
    """Every way to bind the variables. One that is no thing is given by a part of the guard."""
    if not names:
        yield scope
        return
    variable = f.Variable(names[0])
    options = THINGS
    if variable.name not in "xyz":
        parts = guard.parts if isinstance(guard, f.And) else [guard]
        part = next(
            part
            for part in parts
            if variable in (getattr(part, "left", None), *getattr(part, "arguments", ()))
        )
        if isinstance(part, f.Atom):
            options = {fact[-1] for fact in facts if fact[0] == part.name}
        else:
            options = values(part.right, scope, facts)
    for value in options:
        yield from scopes(names[1:], guard, scope | {variable.name: value}, facts)


def shown(node, sign, scope, facts, assumed):
    """Whether the facts give it this truth. What `assumed` lacks is false, unless that is None."""

    def both(join, *pairs):
        return join(shown(part, wanted, scope, facts, assumed) for part, wanted in pairs)

    match node:
        case f.Not(body):
            return shown(body, not sign, scope, facts, assumed)
        case f.Atom() | f.Comparison() if not sign and assumed is not None:
            return not shown(node, True, scope, assumed, None)
        case f.Atom():
            return bool(conclusions(node if sign else f.Not(node), scope, facts) & facts)
        case f.Comparison(name, left, right):
            return any(ORDER[name](a, b) == sign for a, b in rows((left, right), scope, facts))
        case f.And(parts) | f.Or(parts):
            return both(all if isinstance(node, f.And) == sign else any, *product(parts, [sign]))
        case f.Implies(left, right):
            return both(any if sign else all, (left, not sign), (right, sign))
        case f.Iff(left, right):
            return any(both(all, (left, side), (right, side == sign)) for side in (True, False))
    every = isinstance(node, f.ForAll) == sign
    guard = node.body.premise if isinstance(node.body, f.Implies) else node.body
    inner = list(scopes([node.variable], guard, scope, facts | (assumed or set())))
    if not inner and assumed is None:  # a sum with no value settles nothing, but the body may
        inner = [scope | {node.variable: None}]
    return (all if every else any)(shown(node.body, sign, s, facts, assumed) for s in inner)


def closure(premises, assumed, given=()):
    rules, facts = [], set(given)
    for premise in premises:
        for node in premise.parts if isinstance(premise, f.And) else [premise]:
            names = []
            while isinstance(node, f.ForAll):
                names.append(node.variable)
                node = node.body
            if names:
                rules.append((names, node.premise, node.conclusion))
            else:
                facts |= conclusions(node, {}, facts)
    count = -1
    while count < (count := len(facts)):
        for names, body, head in rules:
            for scope in list(scopes(names, body, {}, facts)):
                if shown(body, True, scope, facts, assumed):
                    facts |= conclusions(head, scope, facts)
    return facts


def fixpoint(premises, logic):
    """What is true, and in a closed world what may be true."""
    if logic == "forward":
        return closure(premises, None), None
    true = set()
    while (more := closure(premises, possible := closure(premises, true))) != true:
        true = more
        if true == possible:
            break
    return true, possible


def verdict(claim, true, possible):
    if possible is not None:
        keys = [fact[:-1] for fact in true if fact[0].islower()]
        if len(set(keys)) < len(keys) or any((f"¬{fact[0]}", *fact[1:]) in true for fact in true):
            return "inconsistent"
    yes, no = (shown(claim, sign, {}, true, possible) for sign in (True, False))
    unsettled = "neutral" if possible is None else "unknown"
    return [[unsettled, "contradicted"], ["entailed", "inconsistent"]][yes][no]


def evidence_holds(found, claim, true, possible):
    """Each step is true and follows from its premise, and those cited give the verdict alone."""
    stated = []
    for step in found.derivation:
        if any(need > len(stated) for need in step.needs):
            return False
        if step.premise is None:
            stated.append(set())
            if not shown(step.fact, True, {}, true, possible):
                return False
            continue
        stated.append(conclusions(step.fact, {}, set()))
        needs = set().union(*(stated[need - 1] for need in step.needs))
        if not stated[-1] <= true & closure([step.premise.formula], possible, needs):
            return False
    cited = closure([premise.formula for premise in found.used], possible)
    return verdict(claim, cited, possible) == found.verdict


def trials(seed, logic):
    """For each claim: the fixpoint's verdict, the product's judgement, if its evidence holds."""
    premises, claims = Writer(seed, logic).problem()
    model, compiled = fixpoint(premises, logic), theory(*premises, logic=logic, timeout=60)
    for claim in claims:
        found = compiled.judge(claim)
        proved = found.verdict not in ("neutral", "unknown")
        yield verdict(claim, *model), found, not proved or evidence_holds(found, claim, *model)
