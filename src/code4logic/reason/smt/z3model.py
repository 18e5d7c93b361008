"""Reading the text of a Z3 model into tables.

Z3 gives each symbol an expression. It is evaluated once for all argument tuples: a set of tuples
is the bits of an integer, and a value that varies is a dict from value to such a set.
"""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import reduce
from itertools import product
from typing import Any, TypeAlias

from code4logic.logic.formula import Constant
from code4logic.logic.sorts import Sorts
from code4logic.logic.walk import Symbol
from code4logic.reason.clock import Deadline
from code4logic.reason.evidence.evaluation import Arguments, Table, Undecided
from code4logic.reason.evidence.situation import Situation
from code4logic.reason.evidence.values import OPERATIONS, Value, printable
from code4logic.reason.smt.clauses import IN_MINUTES, REALS

_Spread: TypeAlias = dict[Any, int]

_MOST_TUPLES = 2_000_000
_BINARY = OPERATIONS | {
    "<=": OPERATIONS["≤"],
    ">=": OPERATIONS["≥"],
    "distinct": OPERATIONS["≠"],
    "xor": OPERATIONS["≠"],
    "/": lambda a, b: a / b if b else b,  # only in a branch not taken: see `BY_ZERO`
    "div": lambda a, b: Fraction(a // b),
    "mod": lambda a, b: a % b,
    "and": lambda a, b: a and b,
    "or": lambda a, b: a or b,
    "=>": lambda a, b: b or not a,
}
_UNARY = {
    "not": lambda a: not a,
    "-": lambda a: -a,
    "is_int": lambda a: a.denominator == 1,
    "to_real": lambda a: a,
    "to_int": lambda a: Fraction(math.floor(a)),
}


def read_model(
    text: str,
    symbols: Mapping[str, Symbol],
    sorts: Sorts,
    numbers: Iterable[Fraction],
    deadline: Deadline,
) -> Situation:
    """The model, at `numbers` and those that it names. Raises `Undecided` if no table fits it."""
    model = _Z3Model(text, deadline)
    for name, symbol in symbols.items():
        if symbol.kind == "constant" and sorts.result(symbol) == "thing":
            body = model.definitions.get(name, ((), next(iter(model.elements))))[1]
            model.labels.setdefault(body, str(Constant(symbol.name)))
    unnamed = [element for element in model.elements if element not in model.labels]
    model.labels.update((element, f"#{i}") for i, element in enumerate(unnamed, 1))
    things = tuple(model.labels.values())

    points = sorted({Fraction(0), *numbers, *model.numbers()})
    points.append(Fraction(math.floor(points[-1]) + 1))
    ranges: dict[str, Sequence[Value]] = {"thing": things, **dict.fromkeys(REALS, points)}
    ranges["date"] = [point for point in points if point.denominator == 1]
    tables = {}
    for name, symbol in symbols.items():
        places = sorts.arguments(symbol)
        if name in model.definitions:
            sparse = symbol.kind == "predicate" and set(places) == {"thing"}
            tables[symbol] = model.table(name, [ranges[sort] for sort in places], sparse)
        elif symbol.kind == "predicate":
            tables[symbol] = Table({})
        elif sorts.result(symbol) == "thing":
            tables[symbol] = Table({}, model.labels[next(iter(model.elements))])
        else:
            tables[symbol] = Table({}, Fraction(1))
        if sorts.result(symbol) in IN_MINUTES:
            table = tables[symbol]
            rows = {row: Fraction(value) / 1440 for row, value in table.rows.items()}
            tables[symbol] = Table(rows, Fraction(table.default) / 1440)
    return Situation(things, tables, sorts)


class _Z3Model:
    def __init__(self, text: str, deadline: Deadline) -> None:
        self.deadline = deadline
        self.elements = dict.fromkeys(re.findall(r"T!val!\d+", text) or ["T!val!0"])
        self.labels: dict[str, str] = {}
        self._calls: dict[tuple[Any, ...], tuple[_Spread, list[_Spread]]] = {}
        stack: list[list[Any]] = [[]]
        for token in re.findall(r"[()]|[^\s()]+", re.sub(r";.*", "", text)):
            if token == "(":
                stack.append([])
            elif token == ")":
                stack[-2].append(stack.pop())
            else:
                stack[-1].append(token)
        self.definitions: dict[str, tuple[Any, Any]] = {
            form[1]: ([name for name, _ in form[2]], form[4])
            for form in stack[0]
            if form[0] == "define-fun"
        }

    def numbers(self) -> Iterable[Fraction]:
        waiting = [body for _, body in self.definitions.values()]
        while waiting:
            node = waiting.pop()
            if (number := _numeral(node)) is not None:
                yield number
            elif isinstance(node, list):
                waiting += node

    def table(self, name: str, ranges: list[Sequence[Value]], sparse: bool) -> Table:
        """A sparse table lists what is true. Another lists what differs from its last tuple."""
        size = math.prod(map(len, ranges))
        if size > _MOST_TUPLES:
            raise Undecided("the model is too large to tabulate")
        everywhere, run = (1 << size) - 1, size
        self._calls.clear()
        arguments = []
        for values in ranges:
            period, run = run, run // len(values)
            first = int(("0" * (period - run) + "1" * run) * (size // period), 2)
            arguments.append({value: first << (i * run) for i, value in enumerate(values)})
        parameters, body = self.definitions[name]
        try:
            spread = self._spread(body, dict(zip(parameters, arguments, strict=True)), everywhere)
        except (KeyError, TypeError, ZeroDivisionError, RecursionError) as error:
            raise Undecided("the model has values that are not rational") from error
        default = False if sparse else max(spread, key=spread.__getitem__)
        rows: dict[Arguments, Value] = {}
        for value, bits in spread.items():
            if value != default:
                for match in re.finditer("1", f"{bits:b}"[::-1]):
                    rows[_tuple_at(match.start(), ranges)] = value
                self.deadline.check()
        return Table(rows, default)

    def _spread(self, node: Any, scope: dict[str, _Spread], everywhere: int) -> _Spread:
        result: _Spread = {}
        left = everywhere
        while isinstance(node, list) and node[0] in ("ite", "let"):  # chains are long: no recursion
            self.deadline.check()
            if node[0] == "let":
                scope = scope | {k: self._spread(v, scope, everywhere) for k, v in node[1]}
            elif taken := self._spread(node[1], scope, everywhere).get(True, 0) & left:
                _merge(result, self._spread(node[2], scope, everywhere), taken)
                left &= ~taken
            node = node[-1]
        last = self._plain(node, scope, everywhere)
        return last if left == everywhere else _merge(result, last, left)

    def _plain(self, node: Any, scope: dict[str, _Spread], everywhere: int) -> _Spread:
        if isinstance(node, str):
            if node in scope:
                return scope[node]
            if node in self.labels:
                return {self.labels[node]: everywhere}
            if node in ("true", "false"):
                return {node == "true": everywhere}
            if node[0].isdigit():
                return {printable(Fraction(Decimal(node))): everywhere}
            node = [node]
        head = node[0]
        operands = [self._spread(part, scope, everywhere) for part in node[1:]]
        if head in self.definitions:
            key = (head, *map(id, operands))
            if key not in self._calls:  # the operands are kept, so that their ids stay theirs
                parameters, body = self.definitions[head]
                inner = dict(zip(parameters, operands, strict=True))
                self._calls[key] = (self._spread(body, inner, everywhere), operands)
            return self._calls[key][0]
        if head == "=":
            small, large = sorted(operands, key=len)
            equal = sum(bits & large.get(value, 0) for value, bits in small.items())
            return {True: equal, False: everywhere & ~equal}
        if len(operands) == 1 and head in _UNARY:
            return _apply(_UNARY[head], *operands)
        return reduce(lambda a, b: _apply(_BINARY[head], a, b), operands)


def _apply(function: Any, *operands: _Spread) -> _Spread:
    result: _Spread = {}
    for pairs in product(*(operand.items() for operand in operands)):
        if bits := pairs[0][1] & pairs[-1][1]:
            value = function(*(value for value, _ in pairs))
            result[value] = result.get(value, 0) | bits
    return result


def _merge(result: _Spread, more: _Spread, within: int) -> _Spread:
    for value, bits in more.items():
        if bits & within:
            result[value] = result.get(value, 0) | bits & within
    return result


def _numeral(node: Any) -> Fraction | None:
    match node:
        case str() if node[0].isdigit():
            return printable(Fraction(Decimal(node)))
        case ["-", inner] if (value := _numeral(inner)) is not None:
            return -value
        case ["/", top, bottom] if (a := _numeral(top)) is not None and (b := _numeral(bottom)):
            return a / b
    return None


def _tuple_at(position: int, ranges: list[Sequence[Value]]) -> Arguments:
    row = []
    for values in reversed(ranges):
        position, i = divmod(position, len(values))
        row.append(values[i])
    return tuple(reversed(row))
