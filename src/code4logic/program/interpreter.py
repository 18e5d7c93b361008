"""Reads a program in either dialect by walking its syntax tree. Nothing is executed."""

import ast
import inspect
import re
from collections.abc import Callable, Iterable
from decimal import Decimal
from typing import Any, Literal, TypeAlias, get_args

from code4logic.errors import ProgramError
from code4logic.logic import formula as tree
from code4logic.logic.formula import MAX_DEPTH, Formula, Node, Term
from code4logic.logic.names import MAX_DIGITS, TOO_LONG, is_literal
from code4logic.logic.quantities import quantity_named
from code4logic.logic.terms.operations import with_evident_operations
from code4logic.logic.vocabulary import Entry
from code4logic.logic.walk import children, close
from code4logic.program import basis, term_basis
from code4logic.program.extract import statements
from code4logic.program.phrases import PARAMETERS, Phrases, SentenceProgram, parameters_of
from code4logic.program.words import CONNECTIVES, PYTHON, QUANTIFIERS

MAX_REPLY = 200_000
MAX_NODES = 50_000

Role: TypeAlias = Literal["formula", "term"]

_BASIS: dict[str, Callable[..., Any]] = {
    name.lower(): getattr(basis, name) for name in basis.__all__
}
_TERM_BASIS: dict[str, Callable[..., Any]] = {
    name: getattr(term_basis, name) for name in term_basis.__all__
}
_PARAMETERS = {
    call: list(inspect.signature(call).parameters)
    for call in (*_BASIS.values(), *_TERM_BASIS.values())
}
_PAIRED = {"Implies": basis.Implication, "Iff": basis.Equivalence, "Xor": basis.Nonequivalence}
_COMPARATORS = {ast.Eq: "=", ast.NotEq: "≠", ast.Lt: "<", ast.LtE: "≤", ast.Gt: ">", ast.GtE: "≥"}
_OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}
_BITWISE = {
    ast.BitAnd: basis.Conjunction,
    ast.BitOr: basis.Disjunction,
    ast.BitXor: basis.Nonequivalence,
}
_STEP = re.compile(r"f[or]{2}mula_?\d+")
_TOO_DEEP = f"the formula is nested more than {MAX_DEPTH} deep"


class NoStatementError(ProgramError):
    """The program's value is None: the model found no statement in the text."""


def interpret(reply: str) -> Formula:
    """The formula that the first program in a model's reply builds.

    >>> print(interpret("Here:\\n```python\\nformula = Exists(x, Cat(x) and not Grey(x))\\n```"))
    ∃x (Cat(x) ∧ ¬Grey(x))
    """
    return read_program(reply).formula


def read_program(reply: str, known: Iterable[Entry] = ()) -> SentenceProgram:
    """As `interpret`, with its phrases. `known` has the symbols of those in use already."""
    if len(reply) > MAX_REPLY:
        raise ProgramError(f"the reply is over {MAX_REPLY:,} characters long")
    reader = _PhraseInterpreter(Phrases(known))
    try:
        formula = with_evident_operations(reader.run(reply))
        formula = close(formula) if reader.phrases else formula
        return SentenceProgram(formula, reader.phrases.entries(formula), reader.required)
    except RecursionError:
        raise ProgramError(_TOO_DEEP) from None


class Interpreter:
    def __init__(self) -> None:
        self.values: dict[str, Any] = {}
        self.bound: list[str] = []
        self.source = ""
        self.stepwise = False
        self.sizes: dict[int, tuple[Node, int, int]] = {}

    def run(self, reply: str) -> Formula:
        for statement, self.source in statements(reply):
            match statement:
                case ast.Assign([ast.Name("formula")], ast.Constant(None)):
                    raise NoStatementError("the text states nothing that could be true or false")
                case ast.Assign([ast.Name(name)], expression):
                    pass
                case ast.Expr(expression):
                    name = "formula"
                case _:
                    raise ProgramError(f"this is not allowed in a program: {self.source[:120]}")
            self.stepwise |= bool(_STEP.fullmatch(name))
            value = self.values[name] = self.value(expression, "formula")
            for node in value if isinstance(value, list) else [value]:
                self.measure(node)
            if name == "formula" or _callee(expression) == "End":
                return basis.End(value)
        if not self.values:
            raise ProgramError("the reply holds no program")
        raise ProgramError("the program ends before it assigns formula")

    def measure(self, node: Node) -> tuple[int, int]:
        """Size and depth. Steps can share a subtree, and so double the size with every line."""
        if id(node) not in self.sizes:
            below = [self.measure(child) for child in children(node)]
            size = 1 + sum(size for size, _ in below)
            depth = max((depth + 1 for _, depth in below), default=0)
            if size > MAX_NODES:
                raise ProgramError(f"the formula has more than {MAX_NODES:,} parts")
            if depth > MAX_DEPTH:
                raise ProgramError(_TOO_DEEP)
            self.sizes[id(node)] = node, size, depth
        return self.sizes[id(node)][1:]

    def value(self, node: ast.expr, role: Role) -> Any:
        """`role` decides only what the compact dialect leaves open: whether `f(x)` is a term."""
        match node:
            case ast.Call():
                return self.call(node, role)
            case ast.Name(name):
                return self.name(name, role)
            case ast.Constant(bool(truth)):
                return tree.Truth(truth)
            case ast.Constant(str(text)) if role == "term":
                return self.quoted(text)
            case ast.Constant(int() | float()):
                return self.number(node)
            case ast.UnaryOp(ast.USub(), ast.Constant(int() | float()) as number):
                return tree.Number(self.number(number).value.copy_negate())
            case ast.UnaryOp(ast.Not() | ast.Invert(), body):
                return basis.Negation(self.value(body, "formula"))
            case ast.BoolOp(operator, parts):
                return self.connective(type(operator).__name__, parts)
            case ast.Compare(left, operators, rest) if all(
                type(operator) in _COMPARATORS for operator in operators
            ):
                terms = [self.operand(part) for part in (left, *rest)]
                return tree.conjoin(
                    basis.Predicate(_COMPARATORS[type(operator)], terms[i : i + 2])
                    for i, operator in enumerate(operators)
                )
            case ast.BinOp(left, operator, right) if type(operator) in _OPERATORS:
                if is_literal(written := self.written(node)):  # a date without its quotes
                    return basis.Constant(written)
                terms = [self.operand(left), self.operand(right)]
                if isinstance(operator, ast.Div):
                    return term_basis.Quotient(*terms)
                return basis.Function(_OPERATORS[type(operator)], terms)
            case ast.BinOp(left, operator, right) if type(operator) in _BITWISE:
                sides = self.value(left, "formula"), self.value(right, "formula")
                return _BITWISE[type(operator)](*sides)
            case ast.List(parts) | ast.Tuple(parts):
                terms = [self.value(part, "term") for part in parts]
                if all(isinstance(term, Term) for term in terms):
                    return terms
                raise ProgramError(f"only terms can stand in a list: {self.written(node)[:120]}")
        raise ProgramError(f"this is not allowed in a program: {self.written(node)[:120]}")

    def operand(self, node: ast.expr) -> Any:
        """Where it is compared or calculated with, `'30 kg'` is an amount and no name."""
        text = node.value if isinstance(node, ast.Constant) else None
        free = isinstance(text, str) and text.strip().removeprefix("$") not in self.bound
        return (free and quantity_named(str(text).strip())) or self.value(node, "term")

    def written(self, node: ast.expr) -> str:
        line = self.source.split("\n")[node.lineno - 1].encode()
        end = node.end_col_offset if node.end_lineno == node.lineno else None
        return line[node.col_offset : end].decode()

    def number(self, node: ast.expr) -> tree.Number:
        """From the digits as written, since a float would round them."""
        digits = self.written(node).replace("_", "")
        if not re.fullmatch(r"[0-9]*\.?[0-9]*", digits):
            raise ProgramError(f"write {digits[:40]} in plain digits")
        if len(digits.replace(".", "")) > MAX_DIGITS:
            raise ProgramError(TOO_LONG)
        return tree.Number(Decimal(digits))

    def name(self, name: str, role: Role) -> Any:
        if name in self.bound:
            return tree.Variable(name)
        if name in self.values:
            return self.values[name]
        if self.stepwise:
            raise ProgramError(f"{name} is used before it is assigned")
        return tree.Constant(name) if role == "term" else tree.Atom(name)

    def quoted(self, text: str) -> Term:
        name = text.strip().removeprefix("$")
        if name in self.bound:
            return basis.Variable(name)
        if text.strip().startswith("$"):
            return quantity_named(text.strip()) or basis.Variable(name)
        return basis.Constant(text)

    def call(self, node: ast.Call, role: Role) -> Any:
        name = _callee(node)
        quoted = isinstance(node.func, ast.Constant)
        if name and not quoted:
            function = _BASIS.get(name.lower()) if name[0].isupper() else None
            if function and (self.stepwise or self.means_basis(name, node.args)):
                return self.basis_call(function, node)
            if name in _TERM_BASIS and (self.stepwise or (role == "term" and _builds_term(node))):
                return self.basis_call(_TERM_BASIS[name], node)
            if not self.stepwise and not node.keywords and name in QUANTIFIERS:
                return self.quantified(name, node.args)
            if not self.stepwise and not node.keywords and name in CONNECTIVES:
                return self.connective(name, node.args)
        if (
            not name
            or self.stepwise
            or node.keywords
            or (name in PYTHON or name[0] == "_") > quoted
        ):
            raise ProgramError(f"{self.written(node.func)[:60]} is not a basis function")
        calculates = role == "term" and name in get_args(tree.OperationName)
        terms = [self.operand(a) if calculates else self.value(a, "term") for a in node.args]
        return (basis.Predicate if role == "formula" else basis.Function)(name, terms)

    def means_basis(self, name: str, arguments: list[ast.expr]) -> bool:
        """`Function(x)` and `End(x)` are predicates, in a sentence about functions or ends."""
        bare = [a.id for a in arguments if isinstance(a, ast.Name) and a.id not in self.values]
        if name in ("Constant", "Variable", "Function", "Predicate"):
            return not bare or len(bare) < len(arguments)
        if name == "End" and len(bare) == len(arguments) > 1:
            return False
        about_things = name not in ("Equal", "NonEqual") and len(bare) == len(arguments) == 1
        return name in basis.__all__ and not (about_things and bare[0] in self.bound)

    def basis_call(self, function: Callable[..., Any], node: ast.Call) -> Any:
        parameters = _PARAMETERS[function]
        given = dict(zip(parameters, node.args, strict=False))
        given |= {str(keyword.arg): keyword.value for keyword in node.keywords}
        if function in (basis.Conjunction, basis.Disjunction) and len(node.args) > 2:
            return self.connective("And" if function is basis.Conjunction else "Or", node.args)
        if set(given) != set(parameters) or len(node.args) + len(node.keywords) > len(given):
            raise ProgramError(f"{function.__name__} takes ({', '.join(parameters)})")
        arguments: dict[str, Any] = {}
        bound = len(self.bound)
        binds_first = parameters[0] == "variable_symbol"  # the paper has it after the body
        for parameter in parameters if binds_first else reversed(parameters):
            argument = given[parameter]
            if parameter.endswith("_name"):
                arguments[parameter] = self.label(argument)
            elif parameter == "variable_symbol":
                arguments[parameter] = self.binder(argument)
            else:
                role: Role = "term" if parameter.startswith("term") else "formula"
                arguments[parameter] = self.value(argument, role)
        del self.bound[bound:]
        return function(**arguments)

    def label(self, node: ast.expr) -> object:
        match node:
            case ast.Constant(str(text)):
                return text
            case ast.Constant(int() | float()):
                return self.written(node)
        return self.value(node, "term")

    def binder(self, node: ast.expr) -> Any:
        """The variable of a quantifier. From here on, its bare name stands for it."""
        match node:
            case ast.Constant(str(text)):
                variable = basis.Variable(text)
            case ast.Name(name) if name not in self.values and not self.stepwise:
                variable = tree.Variable(name)
            case _:
                return self.value(node, "term")
        self.bound.append(variable.name)
        return variable

    def quantified(self, name: str, arguments: list[ast.expr]) -> Formula:
        if len(arguments) < 2:
            raise ProgramError(f"{name} takes a variable and a formula")
        first = arguments[0]
        listed = first.elts if isinstance(first, ast.List | ast.Tuple) else [first]
        bound = len(self.bound)
        variables = [self.binder(node) for node in (*listed, *arguments[1:-1])]
        formula = basis.End(self.value(arguments[-1], "formula"))
        del self.bound[bound:]
        bind = (
            basis.ExistentialQuantification if name == "Exists" else basis.UniversalQuantification
        )
        for variable in reversed(variables):
            formula = bind(formula, variable)
        return formula

    def connective(self, name: str, arguments: list[ast.expr]) -> Formula:
        parts = []
        for argument in arguments:
            parts.append(basis.End(self.value(argument, "formula")))
        if name in ("And", "Or") and parts:
            return (tree.conjoin if name == "And" else tree.disjoin)(parts)
        if len(parts) != (1 if name == "Not" else 2):
            raise ProgramError(f"{name} takes {'one formula' if name == 'Not' else 'two formulas'}")
        return tree.Not(parts[0]) if name == "Not" else _PAIRED[name](*parts)


class _PhraseInterpreter(Interpreter):
    """Adds phrases, in which a free variable means "for all", and `Requires`."""

    def __init__(self, phrases: Phrases) -> None:
        super().__init__()
        self.phrases = phrases
        self.required: str | None = None

    def value(self, node: ast.expr, role: Role) -> Any:
        match node:
            case ast.Constant() if role == "formula" and (gloss := self.gloss(node)):
                return self.phrases.said(gloss, False, None)
            case ast.Call(head, arguments, []) if gloss := self.gloss(head):
                return self.phrases.said(gloss, role == "term", list(map(self.subject, arguments)))
            case ast.Call(ast.Name("Requires"), [ast.expr() as first, _], []) if not isinstance(
                first, ast.Name
            ):
                rule: Any = self.connective("Implies", node.args)
                outcome = tree.conjuncts(rule.premise)[-1]
                self.required = outcome.name if isinstance(outcome, tree.Atom) else None
                return rule
        return super().value(node, role)

    def operand(self, node: ast.expr) -> Any:
        gloss = self.gloss(node)
        return self.phrases.said(gloss, True, None) if gloss else super().operand(node)

    def gloss(self, node: ast.expr) -> str | None:
        """A name that needs quotes has single ones."""
        match node:
            case ast.Constant(str(text)) if not self.stepwise and parameters_of(text):
                return " ".join(text.split()) if self.written(node).startswith('"') else None
        return None

    def subject(self, node: ast.expr) -> Any:
        free = isinstance(node, ast.Name) and node.id in PARAMETERS
        return tree.Variable(self.written(node)) if free else self.value(node, "term")


def _builds_term(call: ast.Call) -> bool:
    """`Count(x, Bag(x))` counts, and `Count(tom, apples)` is a function of that name."""
    match _callee(call), call.args:
        case "Quantity", [ast.Constant(str(text))]:
            return quantity_named(text.strip()) is not None
        case "Count" | "Sum", [_, ast.Call() | ast.BoolOp() | ast.Compare() | ast.UnaryOp(), *_]:
            return True
        case "Count" | "Sum", [_, ast.Constant(bool()), *_]:
            return True
    return _callee(call) == "Quotient" and len(call.args) == 2


def _callee(node: ast.expr) -> str | None:
    match node:
        case ast.Call(ast.Name(name) | ast.Constant(str(name))):
            return name
        case ast.Call(ast.Constant(True | False | None as word)):  # "Some rumours are false."
            return str(word)
    return None
