"""Each export is read by the program that it is for, and means the same there."""

import random
import re
import shutil
import subprocess
from dataclasses import replace

import cvc5
import nltk.sem.logic as nl
import pytest
from hypothesis import assume, given, settings

from code4logic.errors import ParseError
from code4logic.formats.conversion import FORMATS, convert
from code4logic.formats.tptp import read_tptp
from code4logic.logic import formula as f
from code4logic.logic.export.numbers import has_arithmetic
from code4logic.logic.export.smtlib import _RESERVED
from code4logic.logic.export.tptp import to_tptp_problem
from code4logic.logic.sorts import Sorts
from code4logic.logic.syntax.parser import parse
from code4logic.logic.walk import children, close, rewrite, symbol_of, walk, with_children
from tests.support.strategies import AWKWARD, formulas

needs_e = pytest.mark.skipif(not shutil.which("eprover"), reason="E is not installed")
TROUBLE = [
    *AWKWARD,
    *["new_york", "new york", "caf_e9_", "café", "a_", "e", "e1", "iota", "zoe", "$true", "a|b"],
    *["str.len", "@a", "check-sat", "and_", "'a'", "fof", "equal", "%", "Thing"],
]


def _without_numbers(node):
    match node:
        case f.Number() | f.Date():
            return f.Constant(str(node))
        case f.Arithmetic(sign, left, right):
            return f.Function(sign, (left, right))
        case f.Comparison(sign, left, right) if sign not in "=≠":
            return f.Atom(sign, (left, right))
    return node


plain = formulas.map(lambda formula: close(rewrite(formula, _without_numbers)))
well_sorted = formulas.map(close).filter(lambda formula: not Sorts([formula]).clashes)


def shape(formula):
    """Equal for two formulas only if one is the other with its symbols renamed one to one."""
    numbers = {}

    def visit(node, bound):
        match node:
            case f.Variable(name):
                return f.Variable(str(bound[::-1].index(name)))
            case f.ForAll(name, body) | f.Exists(name, body):
                return type(node)("", visit(body, [*bound, name]))
            case f.Xor(left, right):
                return visit(f.Not(f.Iff(left, right)), bound)
            case f.Comparison("≠", left, right):
                return visit(f.Not(f.Comparison("=", left, right)), bound)
            case f.Truth(value):
                same = f.ForAll("x", f.Comparison("=", f.Variable("x"), f.Variable("x")))
                return visit(same if value else f.Not(same), bound)
        if symbol := symbol_of(node):
            node = replace(node, name=str(numbers.setdefault(symbol, len(numbers))))
        return with_children(node, [visit(child, bound) for child in children(node)])

    return visit(formula, [])


def names_are_distinct(formula):
    symbols = {symbol for node in walk(formula) if (symbol := symbol_of(node))}
    return len({symbol.name for symbol in symbols}) == len(symbols)


def from_nltk(expression, term=False):
    kinds = {
        nl.AndExpression: lambda *parts: f.And(parts),
        nl.OrExpression: lambda *parts: f.Or(parts),
        nl.ImpExpression: f.Implies,
        nl.IffExpression: f.Iff,
    }
    match expression:
        case nl.EqualityExpression(first=left, second=right):
            return f.Comparison("=", from_nltk(left, True), from_nltk(right, True))
        case nl.BinaryExpression(first=left, second=right):
            return kinds[type(expression)](from_nltk(left), from_nltk(right))
        case nl.NegatedExpression(term=body):
            return f.Not(from_nltk(body))
        case nl.QuantifiedExpression(variable=variable, term=body):
            kind = f.ForAll if isinstance(expression, nl.AllExpression) else f.Exists
            return kind(variable.name, from_nltk(body))
        case nl.ApplicationExpression():
            head, arguments = expression.uncurry()
            terms = tuple(from_nltk(argument, True) for argument in arguments)
            return (f.Function if term else f.Atom)(str(head), terms)
        case nl.ConstantExpression():
            return (f.Constant if term else f.Atom)(str(expression))
    return f.Variable(str(expression))


def run_cvc5(script):
    """The solver after reading the script, and the check that it ends with."""
    solver = cvc5.Solver(cvc5.TermManager())
    solver.setOption("finite-model-find", "true")
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "export")
    while (command := parser.nextCommand()).getCommandName() != "check-sat":
        assert "error" not in command.invoke(solver, parser.getSymbolManager())
    return solver


def from_cvc5(term):
    kind, parts = term.getKind().name, list(term)
    if kind in ("FORALL", "EXISTS"):
        quantifier = f.ForAll if kind == "FORALL" else f.Exists
        return quantifier(parts[0][0].getSymbol(), from_cvc5(parts[1]))
    if kind == "VARIABLE":
        return f.Variable(term.getSymbol())
    if kind == "CONST_BOOLEAN":
        return f.Truth(term.getBooleanValue())
    if kind in ("CONSTANT", "APPLY_UF"):
        name, terms = (parts or [term])[0].getSymbol(), tuple(map(from_cvc5, parts[1:]))
        if term.getSort().isBoolean():
            return f.Atom(name, terms)
        return f.Function(name, terms) if terms else f.Constant(name)
    below = tuple(map(from_cvc5, parts))
    if kind in ("EQUAL", "DISTINCT") and not parts[0].getSort().isBoolean():
        return f.Comparison("=" if kind == "EQUAL" else "≠", *below)
    if kind in ("AND", "OR"):
        return (f.And if kind == "AND" else f.Or)(below)
    return {"NOT": f.Not, "XOR": f.Xor, "IMPLIES": f.Implies, "EQUAL": f.Iff}[kind](*below)


def e_status(problem, *options):
    command = ["eprover", "--auto", "-s", "--cpu-limit=20", *options]
    done = subprocess.run(command, input=problem, capture_output=True, text=True)
    assert not done.stderr, done.stderr + problem
    return re.search(r"SZS status (\w+)", done.stdout)[1]


def all_apart(names):
    """Satisfiable only while every name, in every role, stays apart from the others."""
    parts = []
    for i, name in enumerate(dict.fromkeys(names)):
        thing = f.Constant(name)
        parts += [f.Atom(name), f.Atom(name, (thing, f.Function(name, (thing,))))]
        parts.append(f.Exists(name, f.Atom(f"p{i}", (f.Variable(name), thing))))
    return f.conjoin(parts)


@given(plain)
def test_nltk_reads_the_same_formula(formula):
    back = from_nltk(nl.Expression.fromstring(convert(formula, "nltk")))
    assert shape(back) == shape(formula)
    assert names_are_distinct(back)


@given(plain)
def test_cvc5_reads_the_same_formula(formula):
    solver = run_cvc5(convert(formula, "smtlib"))
    assert shape(from_cvc5(solver.getAssertions()[0])) == shape(formula)


@given(well_sorted)
@settings(max_examples=100)
def test_cvc5_accepts_numbers_and_dates(formula):
    assert len(run_cvc5(convert(formula, "smtlib")).getAssertions()) == 1


@given(plain)
@settings(max_examples=100)
def test_tptp_prover9_and_nltk_read_back(tmp_path_factory, formula):
    path = tmp_path_factory.getbasetemp() / "export.p"
    path.write_text(convert(formula, "tptp"), "ascii")
    own = [parse(convert(formula, to), notation=to) for to in ("prover9", "nltk")]
    for back in (read_tptp(path).axioms[0].formula, parse(convert(formula, "prover9")), *own):
        assert shape(back) == shape(formula)
        assert names_are_distinct(back)


@needs_e
@given(well_sorted | plain)
@settings(max_examples=60)
def test_e_proves_each_formula_from_itself(formula):
    assume(len(str(formula)) < 150)
    status = e_status(to_tptp_problem([formula], formula))
    assert status in ("Theorem", "ContradictoryAxioms") or has_arithmetic(formula)


def nltk_text(draw, depth):
    """With few brackets, so that precedence and scope decide."""
    pick = draw.choice
    term = lambda: pick(["x", "y", "e1", "ann", "zoe", "7", "mum(x)"])  # noqa: E731
    if not depth:
        a, b = term(), term()
        sign = pick(["=", "==", "!="])
        return pick([f"dog({a})", f"see({a},{b})", f"(see({a})({b}))", f"({a} {sign} {b})", "rain"])
    left, right = nltk_text(draw, depth - 1), nltk_text(draw, draw.randrange(depth))
    prefix = pick(["-", "!", "not ", "all x.", "exists x y.", "some e1. ", "forall y.", "exist x."])
    joint = pick(nl.Tokens.BINOPS)
    return pick([prefix + left, f"({left})", f"{left} {joint} {right}", f"x = y {joint} {left}"])


def test_nltk_notation_is_read_as_nltk_reads_it():
    draw, compared = random.Random(0), 0
    for _ in range(500):
        text = nltk_text(draw, 5)
        theirs = from_nltk(nl.Expression.fromstring(text))
        sides = (children(node) for node in walk(theirs) if isinstance(node, f.Comparison))
        if any(isinstance(side, f.Formula) for pair in sides for side in pair):  # -x = y
            with pytest.raises(ParseError):
                parse(text, notation="nltk")
        else:
            assert shape(close(parse(text, notation="nltk"))) == shape(close(theirs)), text
            compared += 1
    assert compared > 300


def test_any_name_stays_a_name():
    formula = all_apart([*TROUBLE, *sorted(_RESERVED)])
    assert shape(from_cvc5(run_cvc5(convert(formula, "smtlib")).getAssertions()[0])) == shape(
        formula
    )
    numeric = f.And((formula, parse("1 < 2")))
    assert len(run_cvc5(convert(numeric, "smtlib")).getAssertions()) == 1
    formula = all_apart(TROUBLE)
    assert shape(from_nltk(nl.Expression.fromstring(convert(formula, "nltk")))) == shape(formula)
    for to in ("prover9", "nltk"):
        assert shape(parse(convert(formula, to), notation=to)) == shape(formula)


@needs_e
def test_e_keeps_names_apart():
    names = list(dict.fromkeys(TROUBLE))
    facts = [f.Atom(name, (f.Constant(name),)) for name in names]
    others = [f.Atom(a, (f.Constant(b),)) for a in names for b in names if a != b]
    assert e_status(to_tptp_problem(facts, f.disjoin(others))) == "CounterSatisfiable"
    assert e_status(to_tptp_problem([all_apart(names)], None)) == "Satisfiable"


@pytest.mark.parametrize(
    ("text", "satisfiable"),
    [
        ("age(al) > 65 ∧ age(al) ≤ 65", False),
        ("age(al) ≥ 65 ∧ age(al) ≤ 65.0", True),
        ("0.1 + 0.2 ≠ 0.3", False),
        ("2 - 5 = -3 ∧ 2 * 1.5 = 3", True),
        ("born(al) < 1983-01-01 ∧ born(al) > 1990-05-05", False),
        ("2024-03-01 - 2024-02-28 = 2", True),
    ],
)
def test_arithmetic_keeps_its_meaning_in_smtlib(text, satisfiable):
    result = run_cvc5(convert(text, "smtlib")).checkSat()
    assert (result.isSat(), result.isUnsat()) == (satisfiable, not satisfiable)


def test_numbers_make_tptp_typed():
    assert convert("∃n (Aged(al, n) ∧ n > -2)", "tptp").split("\n") == [
        "tff(symbol_1, type, 'Aged': ($i * $real) > $o).",
        "tff(symbol_2, type, al: $i).",
        "tff(formula, axiom, ? [N: $real] : ('Aged'(al, N) & ($greater(N, -2.0)))).",
    ]


def test_prover9_constants_cannot_pass_for_variables():
    assert convert("Likes(zoe, al) ∧ x", "prover9") == 'Likes("zoe", al) & "x".'


@pytest.mark.parametrize("to", FORMATS)
@pytest.mark.parametrize("prefix", ["¬", "∀x ", "P → ", "∃x (P(x) ∧ "])
def test_the_deepest_formula_converts(to, prefix):
    times = 99 if "(" in prefix else 198
    assert convert(prefix * times + "Q(x)" + ")" * times * ("(" in prefix), to)
