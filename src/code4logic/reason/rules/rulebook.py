"""Formulas as rules with one conclusion and a flat list of conditions.

A nested condition gets a helper relation with rules of its own. A function is a relation between
its arguments and its value. Relations and values are numbered, so clingo sees no user's name.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, TypeAlias

from code4logic.logic import formula as f
from code4logic.logic.sorts import Sort, Sorts
from code4logic.logic.terms.arithmetic import as_step, magnitude
from code4logic.logic.walk import (
    children,
    free_variables,
    rewrite,
    substitute,
    symbol_of,
    walk,
    with_children,
)
from code4logic.reason.division import is_risky
from code4logic.reason.normal_forms import negated

Pattern: TypeAlias = tuple[int, tuple[str, ...]]
"""A relation, and for each argument a variable or the number of a value."""
Datum: TypeAlias = tuple[Sort, f.Term | Fraction]


class Inexpressible(Exception):
    """A formula is no rule. The message says why."""


@dataclass(frozen=True, slots=True)
class TupleMeaning:
    """What a tuple means: the formula, with the tuple put for the parameters."""

    formula: f.Formula
    parameters: tuple[str, ...]
    kind: Literal["fact", "value", "denial", "helper", "clash", "by zero"]


@dataclass(slots=True)
class CompiledRule:
    head: Pattern = (-1, ())
    positive: list[Pattern] = field(default_factory=list)
    negative: list[Pattern] = field(default_factory=list)
    """What must fail to be derived."""
    tests: list[tuple[str, str, str]] = field(default_factory=list)
    """A comparator and its operands."""
    sums: list[tuple[str, str, str, str]] = field(default_factory=list)
    """A variable for the result, an operator and its operands."""
    every: tuple[Pattern, str] | None = None
    """What must be derived for each value of a variable."""

    def copy(self) -> CompiledRule:
        return CompiledRule(
            self.head, [*self.positive], [*self.negative], [*self.tests], [*self.sums]
        )


class Numbering:
    """The numbering of relations and values, and the sorts of the variables."""

    def __init__(self) -> None:
        self.relations: list[TupleMeaning] = []
        self.data: list[Datum] = []
        self.variables: dict[str, Sort] = {}
        self._relations: dict[TupleMeaning, int] = {}
        self._data: dict[Datum, int] = {}

    def relation(self, relation: TupleMeaning) -> int:
        if relation.kind in ("fact", "value"):
            number = self._relations.setdefault(relation, len(self.relations))
            if number < len(self.relations):
                return number
        self.relations.append(relation)
        return len(self.relations) - 1

    def datum(self, datum: Datum) -> int:
        datum = _domain(datum[0]), datum[1]
        if datum not in self._data:
            self._data[datum] = len(self.data)
            self.data.append(datum)
        return self._data[datum]

    def variable(self, sort: Sort) -> str:
        name = f"V{len(self.variables)}"
        self.variables[name] = _domain(sort)
        return name


def _domain(sort: Sort) -> Sort:
    """A date is the same value as its midnight."""
    return "date" if sort == "datetime" else sort


class Compiler:
    """Collects the rules for one premise or claim."""

    def __init__(self, vocabulary: Numbering, sorts: Sorts, forward: bool) -> None:
        self.vocabulary, self.sorts, self.forward = vocabulary, sorts, forward
        self.rules: list[CompiledRule] = []
        self.idle = False
        """Whether some conclusion is a disjunction, and so derives nothing."""
        self._written: dict[str, f.Variable] = {}
        """Each variable as its formula names it."""
        self._helpers: dict[tuple[f.Formula, bool], Pattern] = {}

    def assert_(self, formula: f.Formula) -> None:
        """Add the rules of a premise, or raise `Inexpressible`."""
        self._conclude(self._renamed(formula), True, CompiledRule(), backwards=False)

    def ask(self, formula: f.Formula, truth: bool) -> int:
        """Add a relation without arguments that is derived where the formula has this truth."""
        return self._helper(self._renamed(formula), truth)[0]

    def give_value(self, term: f.Function) -> None:
        """Let a term such as `father(ivo)` be an individual of its own."""
        rule = CompiledRule()
        rule.head = self._graph(term, str(self.vocabulary.datum(("thing", term))), rule)
        self.rules.append(rule)

    def _renamed(self, formula: f.Formula) -> f.Formula:
        binders = iter(self.sorts.binders(formula))

        def visit(node: f.Node, scope: dict[str, str]) -> f.Node:
            if isinstance(node, f.Variable):
                return f.Variable(scope[node.name])
            if isinstance(node, f.Sum):
                raise Inexpressible("only the classical logic has counts and sums")
            if isinstance(node, f.ForAll | f.Exists):
                name = self.vocabulary.variable(next(binders))
                self._written[name] = f.Variable(node.variable)
                return type(node)(name, visit(node.body, scope | {node.variable: name}))  # type: ignore[arg-type]
            return with_children(node, [visit(child, scope) for child in children(node)])

        return rewrite(visit(formula, {}), _without_sum)  # type: ignore[return-value]

    def _conclude(
        self, formula: f.Formula, truth: bool, rule: CompiledRule, backwards: bool
    ) -> None:
        """Derive the formula under the rule's conditions. `backwards` is the far side of `↔`."""
        rule = rule.copy()
        match formula, truth:
            case f.Not(body), _:
                self._conclude(body, not truth, rule, backwards)
            case f.Truth(value), _ if value == truth:
                pass
            case f.IsWhole(), True:
                self._deny(f.Not(formula), rule)
            case (f.ForAll(_, body), True) | (f.Exists(_, body), False):
                self._conclude(body, truth, rule, backwards)
            case f.Implies(premise, conclusion), True:
                self._require(premise, True, rule)
                self._conclude(conclusion, True, rule, backwards)
            case f.Iff(left, right), True:
                self._conclude(f.Implies(left, right), True, rule, True)
                self._conclude(f.Implies(right, left), True, rule, True)
            case f.Comparison(sign, f.Constant() as a, f.Constant() as b), _ if (
                sign == ("≠" if truth else "=") and a != b and self._sort(a) == "thing"
            ):
                pass  # different names are different individuals already
            case (f.And() | f.Or() | f.Implies(), _) if isinstance(formula, f.And) == truth:
                for part, wanted in _signed(formula, truth):
                    self._conclude(part, wanted, rule, backwards)
            case _ if not self.forward and (not truth or formula == f.Truth(False)):
                self._deny(f.Not(formula) if truth else formula, rule)
            case f.Atom(), _:
                rule.head = self._literal(formula, truth, rule)
                self.rules.append(rule)
            case f.Comparison("=", left, right), True if self._is_function(left, right):
                term, other = (left, right) if self._is_function(left) else (right, left)
                rule.head = self._graph(term, self._term(other, rule), rule)
                self.rules.append(rule)
            case f.Comparison() | f.Truth(), _:
                raise Inexpressible(
                    "a rule can conclude that a function has a value, but no other comparison"
                    if isinstance(formula, f.Comparison)
                    else "a forward rule cannot conclude False"
                )
            case f.ForAll() | f.Exists(), _ if not (self.forward and backwards):
                raise Inexpressible("a rule cannot conclude that something unnamed exists")
            case _ if self.forward:
                self.idle = True
            case _:
                raise Inexpressible("a closed-world rule cannot conclude a disjunction")

    def _deny(self, formula: f.Formula, rule: CompiledRule) -> None:
        rule.head = self._fresh(negated(formula), "denial")
        clash = CompiledRule(self._fresh(f.Truth(False), "clash"), [rule.head])
        self._require(formula, True, clash)
        self.rules += [rule, clash]

    def _require(self, formula: f.Formula, truth: bool, rule: CompiledRule) -> None:
        """Add to the rule the condition that the formula has this truth."""
        match formula:
            case f.Not(body):
                self._require(body, not truth, rule)
            case f.Truth(value):
                rule.tests += [("≠", "0", "0")] * (value != truth)
            case f.IsWhole(_, (amount,)):
                number = self._term(amount, rule)
                rule.tests.append(("whole" if truth else "fractional", number, number))
            case f.Atom() | f.Comparison() if not (truth or self.forward or self._plain(formula)):
                rule.negative.append(self._helper(formula, True))
            case f.Atom() if truth or self.forward:
                rule.positive.append(self._literal(formula, truth, rule))
            case f.Atom():
                rule.negative.append(self._literal(formula, True, rule))
            case f.Comparison(sign, left, right):
                operands = self._term(left, rule), self._term(right, rule)
                rule.tests.append((sign if truth else f.OPPOSITE[sign], *operands))
            case f.And() | f.Or() | f.Implies() if isinstance(formula, f.And) == truth:
                for part, wanted in _signed(formula, truth):
                    self._require(part, wanted, rule)
            case _:
                rule.positive.append(self._helper(formula, truth))

    def _helper(self, formula: f.Formula, truth: bool) -> Pattern:
        if (formula, truth) in self._helpers:
            return self._helpers[formula, truth]
        head = self._fresh(formula if truth else f.Not(formula), "helper")
        self._helpers[formula, truth] = head
        ways: list[list[tuple[f.Formula, bool]]] = [[(formula, truth)]]
        match formula:
            case f.ForAll(name, body) | f.Exists(name, body):
                ways = [[(body, truth)]]
                if isinstance(formula, f.ForAll) == truth:
                    ways = []
                    self.rules.append(CompiledRule(head, every=(self._helper(body, truth), name)))
            case f.And() | f.Or() | f.Implies() if isinstance(formula, f.And) != truth:
                ways = [[pair] for pair in _signed(formula, truth)]
            case f.Iff(left, right) | f.Xor(left, right):
                same = isinstance(formula, f.Iff) == truth
                ways = [[(left, side), (right, side == same)] for side in (True, False)]
        for way in ways:
            rule = CompiledRule(head)
            for part, wanted in way:
                self._require(part, wanted, rule)
            self.rules.append(rule)
        return head

    def _fresh(
        self, formula: f.Formula, kind: Literal["denial", "helper", "clash", "by zero"]
    ) -> Pattern:
        variables = tuple(sorted(free_variables(formula)))
        return self.vocabulary.relation(TupleMeaning(formula, variables, kind)), variables

    def _literal(self, atom: f.Atom, truth: bool, rule: CompiledRule) -> Pattern:
        names = tuple(f"x{i}" for i in range(len(atom.arguments)))
        general = f.Atom(atom.name, tuple(map(f.Variable, names)))
        relation = TupleMeaning(general if truth else f.Not(general), names, "fact")
        arguments = tuple([self._term(argument, rule) for argument in atom.arguments])
        return self.vocabulary.relation(relation), arguments

    def _graph(self, term: f.Term, value: str, rule: CompiledRule) -> Pattern:
        arguments = term.arguments if isinstance(term, f.Function) else ()
        names = tuple(f"x{i}" for i in range(len(arguments)))
        general = with_children(term, [f.Variable(name) for name in names])
        relation = TupleMeaning(f.Comparison("=", general, f.Variable("y")), (*names, "y"), "value")
        return self.vocabulary.relation(relation), (
            *[self._term(a, rule) for a in arguments],
            value,
        )

    def _term(self, term: f.Term, rule: CompiledRule) -> str:
        sort = self._sort(term)
        match term:
            case f.Variable(name):
                return name
            case f.Number() | f.Date() | f.DateTime() | f.TimeOfDay():
                return str(self.vocabulary.datum((sort, magnitude(term))))
            case f.Constant() if sort == "thing":
                return str(self.vocabulary.datum((sort, term)))
        value = self.vocabulary.variable(sort)
        if isinstance(term, f.Calculation):
            sign, first, second = as_step(term)
            left, right = self._term(first, rule), self._term(second, rule)
            if is_risky(term):
                self._watch(term, right, rule)
            rule.sums.append((value, sign, left, right))
        else:
            rule.positive.append(self._graph(term, value, rule))
        return value

    def _watch(self, quotient: f.Term, divisor: str, rule: CompiledRule) -> None:
        """Derive a mark where the conditions so far hold, and the divisor is zero."""
        watch = rule.copy()
        quotient = substitute(quotient, self._written)
        watch.head = self._fresh(f.Comparison("=", quotient, quotient), "by zero")[0], ()
        watch.tests.append(("=", divisor, str(self.vocabulary.datum(("number", Fraction(0))))))
        self.rules.append(watch)

    def _sort(self, term: f.Term) -> Sort:
        return self.sorts.term(term, self.vocabulary.variables)

    def _is_function(self, *terms: f.Node) -> bool:
        """Whether any of them is a term whose value is looked up."""
        return any(
            isinstance(t, f.Function) or (isinstance(t, f.Constant) and self._sort(t) != "thing")
            for t in terms
        )

    def _plain(self, formula: f.Formula) -> bool:
        return not self._is_function(*(node for node in walk(formula) if symbol_of(node)))


def _without_sum(node: f.Node) -> f.Node:
    """`∀m (m = n + 1 ∧ … → …)` or its `∃` form, with the sum put for `m`.

    The sum need not be among the numbers that `m` ranges over. No two variables share a name.
    """
    if not isinstance(node, f.ForAll | f.Exists):
        return node
    variable, body = f.Variable(node.variable), node.body
    while isinstance(body, type(node)):
        body = body.body
    guards = [body] if isinstance(node, f.Exists) else []
    while isinstance(node, f.ForAll) and isinstance(body, f.Implies):
        guards.append(body.premise)
        body = body.conclusion
    for guard in guards:
        match guard:
            case f.And(parts):
                guards += parts
            case f.Comparison("=", left, right) if variable in (left, right):
                total = right if left == variable else left
                if isinstance(total, f.Calculation) and node.variable not in free_variables(total):
                    return substitute(node.body, {node.variable: total})
    return node


def _signed(formula: f.And | f.Or | f.Implies, truth: bool) -> Iterator[tuple[f.Formula, bool]]:
    if isinstance(formula, f.Implies):
        yield from ((formula.premise, not truth), (formula.conclusion, truth))
    else:
        yield from ((part, truth) for part in formula.parts)
