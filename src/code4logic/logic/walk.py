"""Walking and rewriting trees; the variables and symbols in them."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, count
from typing import Any, Literal, TypeVar

from code4logic.logic.formula import (
    And,
    Arithmetic,
    Atom,
    Binder,
    Comparison,
    Constant,
    Exists,
    ForAll,
    Formula,
    Function,
    Iff,
    Implies,
    IsWhole,
    Node,
    Not,
    Operation,
    Or,
    Shift,
    Sum,
    Summand,
    Variable,
    Xor,
)

N = TypeVar("N", bound=Node)


@dataclass(frozen=True, slots=True, order=True)
class Symbol:
    """A name in one role. One name at two arities is two symbols."""

    kind: Literal["predicate", "function", "constant"]
    name: str
    arity: int = 0

    def __str__(self) -> str:
        """The symbol with placeholders for its arguments, such as `LiveIn(x, y)`."""
        if self.kind == "constant":
            return str(Constant(self.name))
        names = "xyzw" if self.arity <= 4 else [f"x{i + 1}" for i in range(self.arity)]
        head = str(Atom(self.name))
        return f"{head}({', '.join(names[: self.arity])})" if self.arity else head


def children(node: Node) -> tuple[Node, ...]:
    match node:
        case Variable() | Constant():
            return ()
        case Atom(_, parts) | Function(_, parts) | Operation(_, parts):
            return parts
        case And() | Or():
            return node.parts
        case Not(body) | ForAll(_, body) | Exists(_, body):
            return (body,)
        case Implies(premise, conclusion):
            return (premise, conclusion)
        case Comparison() | Arithmetic() | Xor() | Iff():
            return (node.left, node.right)
        case Shift():
            return (node.start, node.count)
        case Sum() | Summand():
            return (node.condition, node.term)
    return ()


def with_children(node: N, new: Sequence[Any]) -> N:
    """A node of the same kind over other children."""
    kind: Any = type(node)
    built: N = node
    match node:
        case Variable() | Constant():
            pass
        case Atom(name, _) | Function(name, _) | Operation(name, _):
            built = kind(name, tuple(new))
        case And() | Or():
            built = kind(tuple(new))
        case ForAll(label, _) | Exists(label, _) | Comparison(label) | Arithmetic(label):
            built = kind(label, *new)
        case Not() | Implies() | Xor() | Iff() | Summand():
            built = kind(*new)
        case Sum(variable):
            built = kind(variable, *new)
        case Shift(operator, _, _, unit):
            built = kind(operator, *new, unit)
    return built


def walk(node: Node) -> Iterator[Node]:
    """Every node, parents first, left to right."""
    stack = [node]
    while stack:
        current = stack.pop()
        yield current
        stack.extend(reversed(children(current)))


def rewrite(node: N, change: Callable[[Node], Node]) -> N:
    """Apply `change` to every node, children first."""
    rebuilt = with_children(node, [rewrite(child, change) for child in children(node)])
    return change(rebuilt)  # type: ignore[return-value]


def free_variables(node: Node) -> frozenset[str]:
    """The variables that no quantifier binds."""
    free: set[str] = set()
    stack: list[tuple[Node, frozenset[str]]] = [(node, frozenset())]
    while stack:
        current, bound = stack.pop()
        if isinstance(current, Variable) and current.name not in bound:
            free.add(current.name)
        elif isinstance(current, Binder):
            bound |= {current.variable}
        stack.extend((child, bound) for child in children(current))
    return frozenset(free)


def substitute(node: N, terms: Mapping[str, Node]) -> N:
    """With terms for free variables. A quantifier that would capture one gets another variable."""
    if isinstance(node, Variable):
        return terms.get(node.name, node)  # type: ignore[return-value]
    if isinstance(node, Binder):
        inner = {name: term for name, term in terms.items() if name != node.variable}
        taken = {name for term in inner.values() for name in free_variables(term)}
        name = node.variable
        if name in taken:
            name = unused_name(name, taken | free_variables(node))
            inner[node.variable] = Variable(name)
        node, terms = replace(node, variable=name), inner
    parts = children(node)
    return with_children(node, [substitute(part, terms) for part in parts]) if parts else node


def unused_name(name: str, taken: Container[str]) -> str:
    numbered = (f"{name}{number}" for number in count(1))
    return next(other for other in chain([name], numbered) if other not in taken)


def close(formula: Formula) -> Formula:
    """The formula, said of every value of its free variables."""
    for name in sorted(free_variables(formula), reverse=True):
        formula = ForAll(name, formula)
    return formula


def symbol_of(node: Node) -> Symbol | None:
    match node:
        case Atom(name, arguments) if not isinstance(node, IsWhole):
            return Symbol("predicate", name, len(arguments))
        case Function(name, arguments):
            return Symbol("function", name, len(arguments))
        case Constant(name):
            return Symbol("constant", name)
    return None


def signature(*nodes: Node) -> list[Symbol]:
    """The predicates, functions and constants, each once, in order of first use."""
    found = (symbol_of(part) for node in nodes for part in walk(node))
    return list(dict.fromkeys(symbol for symbol in found if symbol))


def rename(node: N, names: Mapping[Symbol, str]) -> N:
    """Give some symbols other names."""

    def change(part: Node) -> Node:
        symbol = symbol_of(part)
        if isinstance(part, Atom | Function | Constant) and symbol and symbol in names:
            return replace(part, name=names[symbol])
        return part

    return rewrite(node, change) if names else node


def case_variants(symbols: Iterable[Symbol]) -> dict[Symbol, str]:
    """For `rename`: each symbol that differs from an earlier one only in letter case."""
    first: dict[Symbol, str] = {}
    variants = {}
    for symbol in symbols:
        name = first.setdefault(replace(symbol, name=symbol.name.casefold()), symbol.name)
        if name != symbol.name:
            variants[symbol] = name
    return variants


def arity_warnings(symbols: Iterable[Symbol]) -> list[str]:
    """One warning for each name that is used with different numbers of arguments."""
    arities: dict[tuple[bool, str], set[int]] = {}
    for symbol in symbols:
        arities.setdefault((symbol.kind == "predicate", symbol.name), set()).add(symbol.arity)
    return [
        f"{name} is used with {' and '.join(map(str, sorted(counts)))} arguments: "
        "these are different symbols"
        for (_, name), counts in arities.items()
        if len(counts) > 1
    ]


def formula_warnings(formula: Formula) -> list[str]:
    """What is doubtful in a formula: idle quantifiers, free variables, mixed arities."""
    idle: dict[str, None] = {}
    free: set[str] = set()

    def visit(node: Node, binders: dict[str, list[bool]]) -> None:
        if isinstance(node, Variable):
            if binders.get(node.name):
                binders[node.name][-1] = True
            else:
                free.add(node.name)
        elif isinstance(node, Binder):
            binders.setdefault(node.variable, []).append(False)
            for child in children(node):
                visit(child, binders)
            if not binders[node.variable].pop():
                idle[node.variable] = None
        else:
            for child in children(node):
                visit(child, binders)

    visit(formula, {})
    return [
        *(f"{name} is quantified but never used" for name in idle),
        *(f"no quantifier binds the variable {name}" for name in sorted(free)),
        *arity_warnings(signature(formula)),
    ]
