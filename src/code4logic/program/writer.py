"""A formula as a program, in the paper's step-by-step dialect or the compact one."""

from code4logic.logic.formula import (
    And,
    Arithmetic,
    Atom,
    Comparison,
    Constant,
    Date,
    Exists,
    ForAll,
    Formula,
    Function,
    Iff,
    Implies,
    Node,
    Not,
    Number,
    Or,
    Truth,
    Variable,
    Xor,
)
from code4logic.logic.names import literal_text
from code4logic.logic.walk import children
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
        parts = [visit(child) for child in children(node)]
        listed = ", ".join(parts)
        match node:
            case Variable(name) | Constant(name):
                return step(f"{type(node).__name__}({spell(name)!r})")
            case Number() | Date():
                return step(f"Constant({literal_text(node)!r})")
            case Function(name):
                return step(f"Function({spell(name)!r}, [{listed}])")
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


def to_compact(formula: Formula) -> str:
    """The formula as one nested Python expression.

    >>> from code4logic.logic.syntax.parser import parse
    >>> to_compact(parse("∀x (Customer(x) ∧ age(x) ≥ 65 → ¬LiveIn(x, new-york))"))
    "ForAll(x, Implies(Customer(x) and age(x) >= 65, not LiveIn(x, 'new-york')))"
    """
    return _compact(formula, frozenset())


def _compact(node: Node, bound: frozenset[str]) -> str:
    if isinstance(node, ForAll | Exists):
        bound |= {node.variable}
    parts = []
    for i, child in enumerate(children(node)):
        text = _compact(child, bound)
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
        case Truth(value):
            return str(value)
        case Atom(name, ()) if name in bound or not is_bare(name):
            return f"Predicate({spell(name)!r}, [])"
        case Atom(name) | Function(name):
            if name.isidentifier() and not is_bare(name):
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


def _head(name: str) -> str:
    return name if is_bare(name) else repr(spell(name))


def _needs_brackets(parent: Node, child: Node, position: int) -> bool:
    if isinstance(parent, Arithmetic) and isinstance(child, Arithmetic):
        outer, inner = parent.operator == "*", child.operator == "*"
        return inner < outer or (inner == outer and position > 0)
    if isinstance(parent, Not):
        return isinstance(child, And | Or | Comparison)
    return isinstance(parent, And | Or) and isinstance(child, And | Or)
