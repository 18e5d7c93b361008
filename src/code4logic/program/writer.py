"""A formula as a program, in the paper's step-by-step dialect or the compact one."""

from collections.abc import Callable

from code4logic.logic.durations import unshifted
from code4logic.logic.formula import (
    Amount,
    And,
    Arithmetic,
    Atom,
    Binder,
    Comparison,
    Constant,
    Date,
    DateTime,
    Exists,
    ForAll,
    Formula,
    Function,
    Iff,
    Implies,
    Node,
    Not,
    Number,
    Operation,
    Or,
    Shift,
    Sum,
    TimeOfDay,
    Truth,
    Variable,
    Xor,
)
from code4logic.logic.names import literal_text
from code4logic.logic.quantities import quantity_named, quantity_text
from code4logic.logic.walk import children
from code4logic.program import term_basis
from code4logic.program.basis import spell
from code4logic.program.words import is_bare

_BASIS = {
    Not: "Negation",
    And: "Conjunction",
    Or: "Disjunction",
    Xor: "Nonequivalence",
    Implies: "Implication",
    Iff: "Equivalence",
    ForAll: "UniversalQuantification",
    Exists: "ExistentialQuantification",
}
_PYTHON_SIGNS = {"=": "==", "≠": "!=", "≤": "<=", "≥": ">="}


def to_steps(formula: Formula) -> str:
    """The paper's Algorithm 2: one basis function a line, and a shared subexpression once."""
    steps: dict[str, str] = {}

    def step(call: str) -> str:
        return steps.setdefault(call, f"formula{len(steps) + 1}")

    def visit(node: Node) -> str:
        if isinstance(node, Shift):
            node = unshifted(node)
        if isinstance(node, Sum):
            return step(_sum(node, visit(Variable(node.variable)), visit))
        parts = [visit(child) for child in children(node)]
        listed = ", ".join(parts)
        match node:
            case Variable(name) | Constant(name):
                return step(f"{type(node).__name__}({spell(name)!r})")
            case Number() | Date():
                return step(f"Constant({literal_text(node)!r})")
            case Amount() | DateTime() | TimeOfDay():
                return step(f"Quantity({quantity_text(node)!r})")
            case Function(name) | Operation(name):
                return step(f"Function({spell(name)!r}, [{listed}])")
            case Arithmetic("/"):
                return step(f"Quotient({listed})")
            case Arithmetic(sign):
                return step(f"Function({sign!r}, [{listed}])")
            case Truth(value):
                return step(f"Predicate('{value}', [])")
            case Atom(name):
                return step(f"Predicate({spell(name)!r}, [{listed}])")
            case Comparison("=" | "≠" as sign):
                return step(f"{'Equal' if sign == '=' else 'NonEqual'}({listed})")
            case Comparison(sign):
                return step(f"Predicate({_PYTHON_SIGNS.get(sign, sign)!r}, [{listed}])")
            case ForAll(variable) | Exists(variable):
                parts.append(visit(Variable(variable)))
            case Not():
                return step(f"Negation({listed})")
        joined = parts[0]
        for part in parts[1:]:
            joined = step(f"{_BASIS[type(node)]}({joined}, {part})")
        return joined

    last = visit(formula)
    lines = [f"{name} = {call}" for call, name in steps.items()]
    return "\n".join([*lines, f"formula = End({last})"])


def to_compact(formula: Formula, bound: frozenset[str] = frozenset()) -> str:
    """The formula as one nested Python expression. `bound` are variables bound around it.

    >>> from code4logic.logic.syntax.parser import parse
    >>> to_compact(parse("∀x (Customer(x) ∧ age(x) ≥ 65 → ¬LiveIn(x, new-york))"))
    "ForAll(x, Implies(Customer(x) and age(x) >= 65, not LiveIn(x, 'new-york')))"
    """
    return _compact(formula, bound)


def _compact(node: Node, bound: frozenset[str]) -> str:
    if isinstance(node, Shift):
        node = unshifted(node)
    if isinstance(node, Binder):
        bound |= {node.variable}
    if isinstance(node, Sum):
        return _sum(node, _head(node.variable), lambda part: _part_of_sum(part, bound))
    parts = []
    for i, child in enumerate(children(node)):
        text = _operand(child, bound) if isinstance(node, Comparison | Arithmetic) else None
        text = text or _compact(child, bound)
        parts.append(f"({text})" if _needs_brackets(node, child, i) else text)
    listed = ", ".join(parts)
    match node:
        case Variable(name):
            return name if name in bound and is_bare(name) else f"Variable({spell(name)!r})"
        case Constant(name) if name in bound:
            return f"Constant({spell(name)!r})"
        case Constant(name):
            return _head(name)
        case Number():
            return literal_text(node)
        case Date():
            return repr(literal_text(node))
        case Amount() | DateTime() | TimeOfDay():
            return f"Quantity({quantity_text(node)!r})"
        case Truth(value):
            return str(value)
        case Atom(name, ()) if name in bound or not is_bare(name):
            return f"Predicate({spell(name)!r}, [])"
        case Atom(name) | Function(name) | Operation(name):
            taken = isinstance(node, Function) and name in term_basis.__all__
            if taken or (name.isidentifier() and not is_bare(name)):
                kind = "Predicate" if isinstance(node, Atom) else "Function"
                return f"{kind}({spell(name)!r}, [{listed}])"
            return _head(name) + (f"({listed})" if parts else "")
        case Comparison(sign) | Arithmetic(sign):
            return f" {_PYTHON_SIGNS.get(sign, sign)} ".join(parts)
        case Not():
            return f"not {listed}"
        case And() | Or():
            return f" {type(node).__name__.lower()} ".join(parts)
        case ForAll(variable) | Exists(variable):
            listed = f"{_head(variable)}, {listed}"
    return f"{type(node).__name__}({listed})"


def _operand(node: Node, bound: frozenset[str]) -> str | None:
    """Where it is compared or calculated with, a text in quotes is an amount if it can be."""
    if isinstance(node, Amount | DateTime | TimeOfDay):
        text = quantity_text(node)
        return None if text.removeprefix("$") in bound else repr(text)
    if isinstance(node, Constant) and quantity_named(node.name):
        return f"Constant({spell(node.name)!r})"
    return None


def _sum(node: Sum, variable: str, written: Callable[[Node], str]) -> str:
    if node.is_count:
        return f"Count({variable}, {written(node.condition)})"
    return f"Sum({variable}, {written(node.condition)}, {written(node.term)})"


def _part_of_sum(part: Node, bound: frozenset[str]) -> str:
    bare = isinstance(part, Atom) and not part.arguments  # it would pass for a name
    return f"Predicate({spell(part.name)!r}, [])" if bare else _compact(part, bound)  # type: ignore[union-attr]


def _head(name: str) -> str:
    return name if is_bare(name) else repr(spell(name))


def _needs_brackets(parent: Node, child: Node, position: int) -> bool:
    if isinstance(parent, Arithmetic) and isinstance(child, Arithmetic | Shift):
        outer, inner = parent.operator in "*/", child.operator in "*/"
        return inner < outer or (inner == outer and position > 0)
    if isinstance(parent, Not):
        return isinstance(child, And | Or | Comparison)
    return isinstance(parent, And | Or) and isinstance(child, And | Or)
