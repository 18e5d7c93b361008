"""The classic mistakes of formalisation, each as the edits that would put it right."""

from collections.abc import Callable, Iterator
from itertools import combinations, islice
from typing import Literal, TypeAlias

from code4logic.logic.formula import (
    And,
    Atom,
    Comparison,
    Exists,
    ForAll,
    Formula,
    Implies,
    Not,
    Or,
    conjoin,
    conjuncts,
)
from code4logic.logic.walk import (
    Symbol,
    children,
    free_variables,
    rewrite,
    signature,
    symbol_of,
    with_children,
)

Mistake: TypeAlias = Literal[
    "converse",
    "∧ under ∀",
    "→ under ∃",
    "quantifier order",
    "scope of a quantifier",
    "scope of negation",
    "swapped arguments",
    "stray variable",
]
_Edit: TypeAlias = Callable[[Formula], Iterator[Formula]]

ADVICE: dict[Mistake, str] = {
    "converse": "the implication runs the wrong way",
    "∧ under ∀": "∀x (A(x) ∧ B(x)) says that everything is A; “every A is B” needs →",
    "→ under ∃": "∃x (A(x) → B(x)) is true once anything is not A; “some A is B” needs ∧",
    "quantifier order": "∃y ∀x needs one y for every x, while ∀x ∃y lets each x have its own",
    "scope of a quantifier": "a quantifier covers too much or too little",
    "scope of negation": "the ¬ covers too much or too little",
    "swapped arguments": "a relation has its arguments in the wrong order",
    "stray variable": "a variable stands where no quantifier covers it",
}


def explanations(answer: Formula, key: Formula) -> Iterator[tuple[Mistake, Formula, Formula]]:
    """Each names the mistake if its two formulas are equivalent: one is edited, the other not.

    A mistake that is its own undoing is also tried on the key, which may have the plainer shape.
    """
    yield from (("∧ under ∀", edited, key) for edited in _edited(answer, _imply_under_all))
    yield from (("→ under ∃", edited, key) for edited in _edited(answer, _conjoin_under_some))
    reversible: dict[Mistake, Callable[[Formula], Iterator[Formula]]] = {
        "quantifier order": lambda formula: _edited(formula, _swap_quantifiers),
        "scope of a quantifier": lambda formula: _edited(formula, _widen_quantifier),
        "converse": lambda formula: _edited(formula, _converse),
        "swapped arguments": _swapped_arguments,
        "scope of negation": lambda formula: _anywhere(formula, _move_negation),
    }
    for mistake, edits in reversible.items():
        yield from ((mistake, edited, key) for edited in edits(answer))
        yield from ((mistake, edited, answer) for edited in edits(key))


def _parts(formula: Formula) -> list[Formula]:
    return [part for part in children(formula) if isinstance(part, Formula)]


def _below(formula: Formula, edit: _Edit) -> Iterator[Formula]:
    """The formula with one edit somewhere below its top."""
    parts = _parts(formula)
    for i, part in enumerate(parts):
        for edited in _anywhere(part, edit):
            yield with_children(formula, [*parts[:i], edited, *parts[i + 1 :]])


def _anywhere(formula: Formula, edit: _Edit) -> Iterator[Formula]:
    yield from edit(formula)
    yield from _below(formula, edit)


def _edited(formula: Formula, edit: _Edit) -> Iterator[Formula]:
    """With the edit in one place, and then in all: a habit shows more than once."""
    yield from _anywhere(formula, edit)
    habit = rewrite(formula, lambda n: next(edit(n), n) if isinstance(n, Formula) else n)
    if habit != formula:
        yield habit


def _imply_under_all(formula: Formula) -> Iterator[Formula]:
    match formula:
        case ForAll(variable, And(parts)):
            for i in range(1, len(parts)):
                yield ForAll(variable, Implies(conjoin(parts[:i]), conjoin(parts[i:])))
            for i, part in enumerate(parts[1:], 1):
                yield ForAll(variable, Implies(part, conjoin(parts[:i] + parts[i + 1 :])))
        case ForAll(variable, Exists(inner, And(parts))):
            for i in range(1, len(parts)):
                implied = Implies(conjoin(parts[:i]), conjoin(parts[i:]))
                yield ForAll(variable, Exists(inner, implied))


def _conjoin_under_some(formula: Formula) -> Iterator[Formula]:
    match formula:
        case Exists(variable, Implies(premise, conclusion)):
            yield Exists(variable, And((premise, conclusion)))


def _converse(formula: Formula) -> Iterator[Formula]:
    """Also of `A ∧ B → C`, which is `A ∧ C → B`: “an A is C if B” against “only if B”."""
    if isinstance(formula, Implies):
        yield Implies(formula.conclusion, formula.premise)
        parts = conjuncts(formula.premise)
        for i, part in enumerate(parts if len(parts) > 1 else ()):
            yield Implies(And((*parts[:i], formula.conclusion, *parts[i + 1 :])), part)


def _unguarded(formula: ForAll | Exists) -> Iterator[tuple[Formula, Callable[[Formula], Formula]]]:
    """What is said, and how to say something else, with and without the restriction to a kind."""
    name = formula.variable
    yield formula.body, lambda said: type(formula)(name, said)
    match formula:
        case ForAll(_, Implies(kind, rest)):
            yield rest, lambda said: ForAll(name, Implies(kind, said))
        case Exists(_, And((*kinds, rest))):
            yield rest, lambda said: Exists(name, And((*kinds, said)))


def _swap_quantifiers(formula: Formula) -> Iterator[Formula]:
    if not isinstance(formula, ForAll | Exists):
        return
    for inner, outer_says in _unguarded(formula):
        if isinstance(inner, ForAll | Exists) and type(inner) is not type(formula):
            for said, inner_says in _unguarded(inner):
                swapped = inner_says(outer_says(said))
                if free_variables(swapped) == free_variables(formula):
                    yield swapped


def _widen_quantifier(formula: Formula) -> Iterator[Formula]:
    """From one side of a connective to both, as `∃x K(x) → P` to `∃x (K(x) → P)`."""
    parts = _parts(formula)
    for i, part in enumerate(parts if len(parts) > 1 else ()):
        if isinstance(part, ForAll | Exists) and part.variable not in free_variables(formula):
            inner = with_children(formula, [*parts[:i], part.body, *parts[i + 1 :]])
            for body in (inner, *islice(_widen_quantifier(inner), 1)):
                yield type(part)(part.variable, body)


def _swap(formula: Formula, i: int, j: int) -> Formula:
    terms = list(children(formula))
    terms[i], terms[j] = terms[j], terms[i]
    return with_children(formula, terms)


def _swap_two(formula: Formula) -> Iterator[Formula]:
    if isinstance(formula, Atom | Comparison):
        for i, j in combinations(range(len(children(formula))), 2):
            yield _swap(formula, i, j)


def _swapped_arguments(formula: Formula) -> Iterator[Formula]:
    def throughout(symbol: Symbol, i: int, j: int) -> Formula:
        return rewrite(
            formula,
            lambda n: _swap(n, i, j) if isinstance(n, Atom) and symbol_of(n) == symbol else n,
        )

    yield from _anywhere(formula, _swap_two)
    for symbol in signature(formula):
        if symbol.kind == "predicate":
            yield from (throughout(symbol, i, j) for i, j in combinations(range(symbol.arity), 2))


def _negate(formula: Formula) -> Iterator[Formula]:
    yield Not(formula)


def _drop_negation(formula: Formula) -> Iterator[Formula]:
    if isinstance(formula, Not):
        yield formula.body


def _move_negation(formula: Formula) -> Iterator[Formula]:
    """Inwards from here, or from further in to here, with nothing else changed."""
    if isinstance(formula, Not):
        yield from _below(formula.body, _negate)
        if isinstance(formula.body, And | Or):
            yield type(formula.body)(tuple(map(Not, formula.body.parts)))
    else:
        yield from map(Not, _below(formula, _drop_negation))
