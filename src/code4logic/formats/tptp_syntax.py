"""The entries of one TPTP file: annotated `fof` and `cnf` formulas, and includes."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import combinations

from code4logic.errors import ParseError
from code4logic.logic.formula import (
    MAX_DEPTH,
    And,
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
    Or,
    Term,
    Truth,
    Variable,
    Xor,
    conjoin,
)
from code4logic.logic.walk import close, free_variables

_TOKEN = re.compile(
    r"""(?P<skip>\s+|[%\#][^\n]*|/\*.*?\*/)
    |(?P<variable>[A-Z]\w*) | (?P<word>[a-z]\w*) | (?P<defined>\$\$?\w+)
    |(?P<quoted>'(?:[^'\\\n]|\\.)+')
    |(?P<object>"(?:[^"\\\n]|\\.)*"|[+-]?[0-9]+(?:/[0-9]+|(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?))
    |(?P<unclosed>/\*|['"]) | (?P<sign><=>|<~>|=>|<=|~\||~&|!=|.) | (?P<end>\Z)""",
    re.VERBOSE | re.DOTALL,
)
_BINARY: dict[str, Callable[[Formula, Formula], Formula]] = {
    "<=>": Iff,
    "<~>": Xor,
    "=>": Implies,
    "<=": lambda left, right: Implies(right, left),
    "~|": lambda left, right: Not(Or((left, right))),
    "~&": lambda left, right: Not(And((left, right))),
}
_MAX_DISTINCT = 500


@dataclass(frozen=True, slots=True)
class Annotated:
    name: str
    role: str
    formula: Formula
    line: int
    objects: tuple[Constant, ...]
    """Its numbers and "distinct objects", which TPTP takes to be all different."""


@dataclass(frozen=True, slots=True)
class Include:
    path: str
    names: frozenset[str] | None
    line: int


def entries(text: str) -> Iterator[Annotated | Include]:
    """Raises ParseError, with a position in the whole text."""
    reader = _Reader(text)
    line, counted = 1, 0
    while reader.kind != "end":
        line += text.count("\n", counted, reader.start)
        counted = reader.start
        yield reader.entry(line)


class _Reader:
    def __init__(self, text: str) -> None:
        self.source = text
        self.tokens = (found for found in _TOKEN.finditer(text) if found.lastgroup != "skip")
        self.kind, self.text, self.start = "", "", 0
        self.objects: list[Constant] = []
        self.take()

    def take(self) -> str:
        taken, found = self.text, next(self.tokens)
        self.kind, self.text, self.start = str(found.lastgroup), found[0], found.start()
        if self.kind == "unclosed":
            raise self.error(f"this {'comment' if self.text == '/*' else 'quote'} is never closed")
        return taken

    def error(self, message: str) -> ParseError:
        at = len(self.source.rstrip()) if self.kind == "end" else self.start
        return ParseError(message, self.source, at)

    def unexpected(self, wanted: str) -> ParseError:
        return self.error(f"expected {wanted}, not {self.text[:40] or 'the end of the file'}")

    def accept(self, sign: str) -> bool:
        return self.text == sign and bool(self.take())

    def expect(self, sign: str) -> None:
        if not self.accept(sign):
            raise self.unexpected(f"“{sign}”")

    def name(self) -> str:
        if self.kind == "quoted":
            return re.sub(r"\\(.)", r"\1", self.take()[1:-1])
        if self.kind not in ("word", "object", "variable"):
            raise self.unexpected("a name")
        return self.take()

    def names(self) -> list[str]:
        self.expect("[")
        names = [] if self.text == "]" else [self.name()]
        while self.accept(","):
            names.append(self.name())
        self.expect("]")
        return names

    def entry(self, line: int) -> Annotated | Include:
        if self.text in ("tff", "thf", "tcf", "tpi"):
            raise self.error(f"only untyped first-order TPTP (fof, cnf) is read, not {self.text}")
        if self.text not in ("fof", "cnf", "include"):
            raise self.unexpected("fof, cnf or include")
        language = self.take()
        self.expect("(")
        name = self.name()
        entry: Annotated | Include
        if language == "include":
            listed = self.accept(",") and self.text == "["
            entry = Include(name, frozenset(self.names()) if listed else None, line)
            self.skip_to(")")
        else:
            self.expect(",")
            role = self.name()
            if self.accept("-"):  # a subrole
                self.skip_to(",")
            self.expect(",")
            self.objects = []
            formula = self.formula(0)
            self.deeper(0, len(free_variables(formula)))
            entry = Annotated(name, role, close(formula), line, tuple(self.objects))
            if self.accept(","):  # its source, and useful information
                self.skip_to(")")
        self.expect(")")
        self.expect(".")
        return entry

    def skip_to(self, sign: str) -> None:
        depth = 0
        while self.kind != "end" and (depth or self.text != sign):
            depth += (self.text in ("(", "[")) - (self.text in (")", "]"))
            self.take()

    def formula(self, depth: int) -> Formula:
        formula = self.unit(depth)
        sign = self.text
        if sign in _BINARY:
            formula = _BINARY[self.take()](formula, self.unit(depth))
        elif sign in ("&", "|"):
            parts = [formula]
            while self.accept(sign):
                parts.append(self.unit(depth))
            formula = (And if sign == "&" else Or)(tuple(parts))
        if self.text in (*_BINARY, "&", "|"):
            raise self.error(f"TPTP needs brackets where {self.text} follows {sign}")
        return formula

    def deeper(self, depth: int, levels: int = 1) -> int:
        if depth + levels > MAX_DEPTH:
            raise self.error(f"the formula is nested more than {MAX_DEPTH} deep")
        return depth + levels

    def unit(self, depth: int) -> Formula:
        if self.accept("("):
            inner = self.formula(self.deeper(depth))
            self.expect(")")
            return inner
        if self.accept("~"):
            return Not(self.unit(self.deeper(depth)))
        if self.text in ("!", "?"):
            return self.quantified(depth)
        if self.text in ("$true", "$false"):
            return Truth(self.take() == "$true")
        if self.accept("$distinct"):
            if len(terms := self.arguments(depth)) > _MAX_DISTINCT:
                raise self.error(f"$distinct takes at most {_MAX_DISTINCT} terms")
            return conjoin(Comparison("≠", *pair) for pair in combinations(terms, 2))
        predicate = self.kind in ("word", "quoted")
        left = self.term(depth, "a formula")
        if self.text in ("=", "!="):
            return Comparison("=" if self.take() == "=" else "≠", left, self.term(depth))
        if not predicate or not isinstance(left, Constant | Function):
            raise self.unexpected("= or != after a variable or a value")
        return Atom(left.name, left.arguments if isinstance(left, Function) else ())

    def quantified(self, depth: int) -> Formula:
        kind = ForAll if self.take() == "!" else Exists
        self.expect("[")
        variables: list[str] = []
        while not variables or self.accept(","):
            if self.kind != "variable":
                raise self.unexpected("a variable, with a capital first letter")
            variables.append(self.take())
        self.expect("]")
        self.expect(":")
        formula = self.unit(self.deeper(depth, len(variables)))
        for variable in reversed(variables):
            formula = kind(variable, formula)
        return formula

    def term(self, depth: int, wanted: str = "a term") -> Term:
        if self.kind == "variable":
            return Variable(self.take())
        if self.kind == "object":
            self.objects.append(Constant(self.take().removeprefix("+")))
            return self.objects[-1]
        if self.kind == "defined":
            raise self.error(f"{self.text} has no meaning in untyped first-order TPTP")
        if self.kind not in ("word", "quoted"):
            raise self.unexpected(wanted)
        name = self.name()
        if re.match(r"""[-"'0-9]""", name):  # '1' is not the number 1, and may equal 2
            name = f"'{name}'"
        return Function(name, self.arguments(depth)) if self.text == "(" else Constant(name)

    def arguments(self, depth: int) -> tuple[Term, ...]:
        self.expect("(")
        terms = [self.term(self.deeper(depth))]
        while self.accept(","):
            terms.append(self.term(depth + 1))
        self.expect(")")
        return tuple(terms)
