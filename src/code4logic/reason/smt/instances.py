"""Instances of quantified formulas at the smallest terms, for proofs that Z3 does not find.

Z3 instantiates a rule with terms that it has met. A proof in algebra often needs a term that no
formula suggests, such as the inverse of an inverse. Instances add nothing to what follows.
"""

from collections.abc import Iterator, Sequence
from itertools import islice, product

import z3

from code4logic.reason.clock import Deadline

_MOST_TERMS = 40


def with_instances(solver: z3.Solver, most: int, deadline: Deadline) -> z3.Solver:
    """A solver with the same formulas, Skolemised, and about `most` instances of them."""
    context = solver.ctx
    goal = z3.Goal(ctx=context)
    goal.add(solver.assertions())
    formulas = list(z3.Then("snf", "simplify", ctx=context)(goal)[0])
    things = z3.DeclareSort("T", context)
    terms = list(islice(_terms(_functions(formulas, things, deadline)), _MOST_TERMS))
    richer = z3.SimpleSolver(ctx=context)
    richer.add(formulas)
    rules = [(rule, depth) for rule in formulas if terms and (depth := _depth(rule, things))]
    for rule, depth in rules:
        count = max(1, int((most / len(rules)) ** (1 / depth)))
        richer.add(_expanded(rule, terms[:count], deadline))
    return richer


def _is_general(node: z3.ExprRef, things: z3.SortRef) -> bool:
    """Whether it says something of all things, and not of numbers."""
    universal = z3.is_quantifier(node) and node.is_forall()
    return universal and all(node.var_sort(i) == things for i in range(node.num_vars()))


def _depth(node: z3.ExprRef, things: z3.SortRef) -> int:
    """The most variables that `_expanded` gives values to at once."""
    if _is_general(node, things):
        return int(node.num_vars()) + _depth(node.body(), things)
    parts = node.children() if z3.is_and(node) or z3.is_or(node) else ()
    return max((_depth(part, things) for part in parts), default=0)


def _expanded(node: z3.ExprRef, terms: Sequence[z3.ExprRef], deadline: Deadline) -> z3.ExprRef:
    """A consequence of the formula, in which “all” is weakened to “each of these terms”."""
    deadline.check()
    if _is_general(node, terms[0].sort()):
        body, rows = node.body(), product(terms, repeat=node.num_vars())
        nested = _depth(body, terms[0].sort())
        parts = []
        for row in rows:
            deadline.check()
            instance = z3.substitute_vars(body, *row)
            parts.append(_expanded(instance, terms, deadline) if nested else instance)
        return z3.And(parts)
    if z3.is_and(node) or z3.is_or(node):
        join = z3.And if z3.is_and(node) else z3.Or
        return join([_expanded(part, terms, deadline) for part in node.children()])
    return node


def _functions(
    formulas: Sequence[z3.ExprRef], things: z3.SortRef, deadline: Deadline
) -> list[z3.FuncDeclRef]:
    """The names of things, and the functions from things to things."""
    found, seen, waiting = {}, set(), list(formulas)
    for node in waiting:
        deadline.check()
        if node.get_id() not in seen:
            seen.add(node.get_id())
            waiting += node.children()
            if z3.is_app(node) and all(n.sort() == things for n in (node, *node.children())):
                found[node.decl().get_id()] = node.decl()
    return sorted(found.values(), key=lambda function: function.arity())


def _terms(functions: Sequence[z3.FuncDeclRef]) -> Iterator[z3.ExprRef]:
    """Terms without variables, the shortest first."""
    by_size: dict[int, list[z3.ExprRef]] = {}
    for size in range(1, 6):
        for function in (function for function in functions if function.arity() < size):
            for sizes in product(range(1, size), repeat=function.arity()):
                if 1 + sum(sizes) == size:
                    for arguments in product(*(by_size.get(n, ()) for n in sizes)):
                        by_size.setdefault(size, []).append(term := function(*arguments))
                        yield term
