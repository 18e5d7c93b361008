"""The entries of one TPTP file: annotated `fof` and `cnf` formulas, and includes."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Context, Inexact
from fractions import Fraction
from functools import cache
from importlib.resources import files
from itertools import combinations
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedCharacters, UnexpectedToken, v_args

from code4logic.errors import ParseError
from code4logic.logic import formula as f
from code4logic.logic.names import MAX_DIGITS, TOO_LONG
from code4logic.logic.syntax.lexer import TOO_DEEP
from code4logic.logic.walk import children, close

_BINARY: dict[str, Callable[[f.Formula, f.Formula], f.Formula]] = {
    "<=>": f.Iff,
    "<~>": f.Xor,
    "=>": f.Implies,
    "<=": lambda left, right: f.Implies(right, left),
    "~|": lambda left, right: f.Not(f.Or((left, right))),
    "~&": lambda left, right: f.Not(f.And((left, right))),
}
_MAX_DISTINCT = 500
_FAULTS = {  # by what stands where the parser stopped
    r"(?:tff|thf|tcf|tpi)\b": "only untyped first-order TPTP (fof, cnf) is read, not {}",
    r"\$(?!true|false|distinct)\$?\w+": "{} has no meaning in untyped first-order TPTP",
    r"/\*": "this comment is never closed",
    r"""(['"])(?!.*\1)""": "this quote is never closed",
}
_WANTED = {  # by what could have stood there: the first that fits
    "LANGUAGE": "fof, cnf or include",
    "TRUTH": "a formula",
    "LOWER": "a name",
    "UPPER": "a variable, with a capital first letter",
    "EQUALITY": "= or != after a variable or a value",
    "RSQB": "“]”",
    "RPAR": "“)”",
    "COMMA": "“,”",
    "COLON": "“:”",
    "LSQB": "“[”",
    "LPAR": "“(”",
}


@dataclass(frozen=True, slots=True)
class AnnotatedFormula:
    name: str
    role: str
    formula: f.Formula
    line: int
    objects: tuple[f.Constant, ...]
    """Its numbers and "distinct objects", which TPTP takes to be all different."""


@dataclass(frozen=True, slots=True)
class Include:
    path: str
    names: frozenset[str] | None
    line: int


def entries(text: str) -> list[AnnotatedFormula | Include]:
    """Raises ParseError, with a position in the whole text."""
    parser: Any = _lark().parse_interactive(text)
    try:
        return list(parser.resume_parse().children)
    except ParseError as error:
        raise ParseError(error.message, text, error.position) from None
    except (UnexpectedCharacters, UnexpectedToken) as error:
        ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        at = len(text.rstrip()) if ended else error.pos_in_stream or 0
        raise ParseError(_fault(text[at:], set(parser.choices())), text, at) from None


def _fault(rest: str, wanted: set[str]) -> str:
    for pattern, message in _FAULTS.items():
        if found := re.match(pattern, rest):
            return message.format(found[0])
    if "RPAR" in wanted and (found := re.match(r"<=>|<~>|=>|<=|~?[&|]", rest)):
        return f"TPTP needs brackets where {found[0]} follows another connective"
    wanted -= {"EQUALITY"} if "LPAR" in wanted else set()
    word = re.match(r"\w{1,40}|\S", rest)
    what = next((said for kind, said in _WANTED.items() if kind in wanted), "“.”")
    return f"expected {what}, not {word[0] if word else 'the end of the file'}"


@cache
def _lark() -> Lark:
    grammar = files("code4logic.formats").joinpath("tptp.lark").read_text("utf-8")
    return Lark(grammar, parser="lalr", transformer=_Entries())


def _refusal(message: str, token: Token) -> ParseError:
    return ParseError(message, "", token.start_pos or 0)


@v_args(inline=True)
class _Entries(Transformer[Token, object]):
    """A method for each rule of `tptp.lark`."""

    def annotated(
        self, start: Token, name: str, role: str, body: f.Formula, *_: object
    ) -> AnnotatedFormula:
        formula = close(body)
        level: list[f.Node] = [formula]
        objects: list[f.Constant] = []
        for _depth in range(f.MAX_DEPTH + 1):
            if not (level := [child for node in level for child in children(node)]):
                return AnnotatedFormula(name, str(role), formula, start.line or 0, tuple(objects))
            objects += [
                n for n in level if isinstance(n, f.Constant) and n.name[0] in '"-0123456789'
            ]
        raise _refusal(TOO_DEEP, start)

    def include(self, start: Token, path: str, names: frozenset[str] | None) -> Include:
        return Include(path, names, start.line or 0)

    def selection(self, *names: str) -> frozenset[str]:
        return frozenset(names)

    def everything(self) -> None:
        return None

    def name(self, token: Token) -> str:
        return re.sub(r"\\(.)", r"\1", token[1:-1]) if token.type == "QUOTED" else str(token)

    def binary(self, left: f.Formula, sign: Token, right: f.Formula) -> f.Formula:
        return _BINARY[sign](left, right)

    def conjunction(self, *parts: f.Formula) -> f.Formula:
        return f.And(parts)

    def disjunction(self, *parts: f.Formula) -> f.Formula:
        return f.Or(parts)

    def negation(self, body: f.Formula) -> f.Formula:
        return f.Not(body)

    def quantified(self, sign: Token, *rest: f.Formula) -> f.Formula:
        *variables, formula = rest
        for variable in reversed(variables):
            formula = (f.ForAll if sign == "!" else f.Exists)(str(variable), formula)
        return formula

    def truth(self, word: Token) -> f.Formula:
        return f.Truth(word == "$true")

    def distinct(self, word: Token, *terms: f.Term) -> f.Formula:
        if len(terms) > _MAX_DISTINCT:
            raise _refusal(f"$distinct takes at most {_MAX_DISTINCT} terms", word)
        return f.conjoin(f.Comparison("≠", *pair) for pair in combinations(terms, 2))

    def equality(self, left: f.Term, sign: Token, right: f.Term) -> f.Formula:
        return f.Comparison("=" if sign == "=" else "≠", left, right)

    def atom(self, term: f.Constant | f.Function) -> f.Formula:
        return f.Atom(term.name, term.arguments if isinstance(term, f.Function) else ())

    def applied(self, token: Token, *arguments: f.Term) -> f.Term:
        name = self.name(token)
        if re.match(r"""[-"'0-9]""", name):  # '1' is not the number 1, and may equal 2
            name = f"'{name}'"
        return f.Function(name, arguments) if arguments else f.Constant(name)

    def variable(self, token: Token) -> f.Term:
        return f.Variable(str(token))

    def distinct_object(self, token: Token) -> f.Term:
        return f.Constant(str(token))

    def number(self, token: Token) -> f.Term:
        """A thing with one name for each value: `1.50`, `15e-1` and `3/2` are all `1.5`."""
        digits, _, exponent = token.lower().partition("e")
        if sum(map(str.isdigit, digits)) + abs(float(exponent or 0)) > MAX_DIGITS:
            raise _refusal(TOO_LONG, token)
        try:
            value = Fraction(digits) * Fraction(10) ** int(float(exponent or 0))
            exact = Context(prec=MAX_DIGITS, traps=[Inexact]).divide(*value.as_integer_ratio())
        except ZeroDivisionError:
            raise _refusal("a rational cannot have 0 below the line", token) from None
        except Inexact:
            return f.Constant(str(value))
        return f.Constant(str(f.Number(exact)))
