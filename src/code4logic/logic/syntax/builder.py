"""Lark's tree of a formula to the formula."""

from collections import Counter
from decimal import Decimal
from itertools import islice
from typing import Any, TypeAlias

from lark import Token, Tree

from code4logic.errors import ParseError
from code4logic.logic.formula import (
    MAX_DEPTH,
    And,
    Arithmetic,
    Atom,
    Comparison,
    Constant,
    Exists,
    ForAll,
    Formula,
    Function,
    Iff,
    Implies,
    Not,
    Number,
    Or,
    Sum,
    Term,
    Truth,
    Variable,
    Xor,
    conjoin,
)
from code4logic.logic.names import OPERATION_NAMES, SUMS, literal, reads_as_condition
from code4logic.logic.quantities import amount_named, is_time, time_named
from code4logic.logic.syntax.lexer import TOO_DEEP
from code4logic.logic.syntax.numerals import Use, numeric_name

Parsed: TypeAlias = Any  # a lark Tree or Token

_NAMES = ("NAME", "QUOTED", "VARIABLE")
_CONNECTIVES: dict[str, type[Iff | Implies | Xor]] = {"IFF": Iff, "IMPLIES": Implies, "XOR": Xor}


class StrayVariableError(ParseError):
    """A variable stands outside its quantifier's scope, and widening was not allowed."""


class Builder:
    """Tells terms from formulas and variables from constants."""

    def __init__(self, text: str, widen: bool) -> None:
        self.text = text
        self.widen = widen
        self.bound: Counter[str] = Counter()
        self.ended: list[dict[str, Token]] = [{}]  # per open bracket, quantifiers already left
        self.too_short: dict[int, Token] = {}
        self.warnings: list[str] = []

    def error(self, message: str, node: Parsed) -> ParseError:
        while isinstance(node, Tree):
            node = next((c for c in node.children if isinstance(c, Token)), node.children[0])
        return ParseError(message, self.text, node.start_pos)

    def formula(self, node: Parsed, depth: int) -> Formula:
        if depth > MAX_DEPTH:
            raise self.error(TOO_DEEP, node)
        if isinstance(node, Token):
            if node.type in ("TRUE", "FALSE"):
                return Truth(node.type == "TRUE")
            if node.type in ("NAME", "QUOTED"):
                return Atom(str(node))
            raise self.error("expected a formula here, not a term", node)
        parts = node.children
        match node.data:
            case "bracket":
                self.ended.append({})
                inner = self.formula(parts[1], depth)
                self.ended.pop()
                return inner
            case "application":
                return Atom(str(parts[0]), self.terms(parts[2:-1:2], depth + 1, "argument"))
            case "connective":
                left, right = self.formula(parts[0], depth + 1), self.formula(parts[2], depth + 1)
                if parts[1].type == "IMPLIED":
                    return Implies(right, left)
                return _CONNECTIVES[parts[1].type](left, right)
            case "conjunction" | "disjunction":
                kind = And if node.data == "conjunction" else Or
                return kind(tuple([self.formula(part, depth + 1) for part in parts[::2]]))
            case "negation":
                body = parts[1]
                if parts[0] == "-" and isinstance(body, Tree) and _is_order(body):
                    raise self.error("write ¬(…) for a negation, or 0 - … for a minus sign", node)
                return Not(self.formula(body, depth + 1))
            case "quantified":
                return self.quantified(parts[0], parts[1], depth)
            case "comparison":
                use: Use = "equated" if set(parts[1::2]) <= {"=", "≠"} else "calculated"
                terms = self.terms(parts[::2], depth + 1, use)
                links = zip(parts[1::2], terms, terms[1:], strict=False)
                return conjoin(Comparison(sign.value, left, right) for sign, left, right in links)
        raise self.error("expected a formula here, not a term", node)

    def quantified(self, sign: Token, body: Parsed, depth: int) -> Formula:
        name = sign[1:]
        self.bound.update({name: 1, str(sign): 1})
        inner = self.formula(body, depth + 1)
        self.bound.subtract({name: 1, str(sign): 1})
        self.ended[-1][name] = sign
        return ForAll(name, inner) if sign.type == "FORALL" else Exists(name, inner)

    def terms(self, nodes: list[Parsed], depth: int, use: Use = "calculated") -> tuple[Term, ...]:
        return tuple([self.term(node, depth, use) for node in nodes])

    def term(self, node: Parsed, depth: int, use: Use = "calculated") -> Term:
        if depth > MAX_DEPTH:
            raise self.error(TOO_DEEP, node)
        if isinstance(node, Token):
            return self.leaf(node, use)
        parts = node.children
        match node.data:
            case "bracket":
                return self.term(parts[1], depth, use)
            case "application" if len(parts) == 3:
                return Constant(str(parts[0]))
            case "application" if self.is_sum(parts[0], parts[2:-1:2]):
                return self.sum(parts[0], parts[2:-1:2], depth)
            case "application":
                use = "equated" if parts[0] in OPERATION_NAMES else "argument"
                return Function(str(parts[0]), self.terms(parts[2:-1:2], depth + 1, use))
            case "arithmetic":
                return Arithmetic(parts[1].value, *self.terms(parts[::2], depth + 1))
            case "negative":
                return Arithmetic("-", Number(Decimal(0)), self.term(parts[1], depth + 1))
        raise self.error("expected a term here: a formula cannot be an argument", node)

    def is_sum(self, head: Token, arguments: list[Parsed]) -> bool:
        """Whether this is `count(x, Bag(x))`, and not a function of that name."""
        if head.type != "NAME" or head not in SUMS or len(arguments) < 2:
            return False
        variable, condition = arguments[:2]
        if not isinstance(variable, Token) or variable.type not in _NAMES:
            return False
        if isinstance(condition, Token):
            return bool(condition.type in ("TRUE", "FALSE"))
        if condition.data != "application":
            used = any(condition.scan_values(lambda token: token == variable))
            inner = condition.children[1] if condition.data == "bracket" else condition
            if isinstance(inner, Token) or inner.data in ("arithmetic", "negative"):
                return False
            return used or inner.data != "application"
        used = any(t == variable for t in islice(condition.scan_values(bool), 1, None))
        bound = bool(self.bound[str(variable)])
        return used and reads_as_condition(variable, condition.children[0], bound)

    def sum(self, head: Token, arguments: list[Parsed], depth: int) -> Sum:
        if len(arguments) != SUMS[head]:
            raise self.error("write count(x, Bag(x)), or sum(x, Bag(x), weight(x))", head)
        name = str(arguments[0])
        binding = {name: 1, '"' + name: int(arguments[0].type == "QUOTED")}
        self.bound.update(binding)
        self.ended.append({})
        condition = self.formula(arguments[1], depth + 1)
        self.ended.pop()
        terms = self.terms(arguments[2:], depth + 1)
        self.bound.subtract(binding)
        return Sum(name, condition, *terms)

    def leaf(self, token: Token, use: Use) -> Term:
        name = str(token)
        if token.type == "LITERAL":
            try:
                return time_named(name) if is_time(name) else literal(name)
            except ValueError as error:
                raise self.error(str(error), token) from None
        if token.type in ("TRUE", "FALSE"):
            raise self.error("expected a term here, not a truth value", token)
        if token.type == "QUOTED":
            return Variable(name) if self.bound['"' + name] else Constant(name)
        if self.bound[name]:
            return Variable(name)
        if sign := next((ended[name] for ended in reversed(self.ended) if name in ended), None):
            if not self.widen:
                message = f"stray variable: this {name} is outside the scope of its quantifier"
                raise StrayVariableError(message, self.text, token.start_pos or 0)
            self.too_short[id(sign)] = sign
        if token.type == "VARIABLE":
            if name[0].isdigit():
                self.warnings.append(f"${name} was read as a variable: write an amount in digits")
            return Variable(name)
        if (use != "argument" or name[0] == "-") and (amount := amount_named(name)):
            return amount
        self.warnings += filter(None, [numeric_name(name, use)])
        return Constant(name)


def _is_order(node: Tree[Token]) -> bool:
    return node.data == "comparison" and node.children[1] not in ("=", "≠")
