"""Amounts, times, operations and counts are read, written and read back."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from code4logic import basis, convert, parse
from code4logic.errors import InputError, ParseError, ProgramError
from code4logic.logic import formula as f
from code4logic.logic.syntax.parser import parse_term, read
from code4logic.logic.terms.operations import with_evident_operations
from code4logic.logic.units import _KINDS
from code4logic.logic.walk import free_variables, signature, substitute
from code4logic.program.interpreter import interpret
from tests.support.strategies import formulas, names, numbers, terms, variables


@pytest.mark.parametrize(
    ("typed", "kind", "printed"),
    [
        ("$600", f.Amount, "$600"),
        ("£1,250.50", f.Amount, "£1250.5"),
        ("5 €", f.Amount, "€5"),
        ("$25 CAD", f.Amount, "25 CAD"),
        ("-$5", f.Amount, "-$5"),
        ("$15/hour", f.Amount, "$15 per hour"),
        ("30 %", f.Amount, "30%"),
        ("30kg", f.Amount, "30 kg"),
        ("1,500 metres", f.Amount, "1500 m"),
        ("-18°C", f.Amount, "-18 °C"),
        ("50 km/h", f.Amount, "50 km/h"),
        ("1 years", f.Amount, "1 year"),
        ("12,345,678", f.Number, "12345678"),
        ("9:05", f.TimeOfDay, "09:05"),
        ("24:00", f.TimeOfDay, "24:00"),
        ("2024-05-14 16:00:30", f.DateTime, "2024-05-14T16:00:30"),
        ("a ÷ b / (c * d)", f.Arithmetic, "a / b / (c * d)"),
        ("min(cost(x), $1,850)", f.Operation, "min(cost(x), $1850)"),
        ("round(a / 3, 2)", f.Operation, "round(a / 3, 2)"),
        ("count(x, Bag(x) and not Lost(x))", f.Sum, "count(x, Bag(x) ∧ ¬Lost(x))"),
        ("sum(x, bag(x), -fee(x))", f.Sum, "sum(x, bag(x), 0 - fee(x))"),
        ("count(b, (bag(b)))", f.Sum, "count(b, (bag(b)))"),
        ("floor(office)", f.Function, "floor(office)"),
        ("max(tom, 2024)", f.Function, "max(tom, 2024)"),
        ("count(tom, kids(tom))", f.Function, "count(tom, kids(tom))"),
        ("count(salt, oil and vinegar)", f.Function, 'count(salt, "oil and vinegar")'),
        ('"30 kg"', f.Constant, '"30 kg"'),
    ],
)
def test_terms(typed, kind, printed):
    term = parse_term(typed)
    assert (type(term), str(term)) == (kind, printed)
    assert parse_term(printed) == term


@pytest.mark.parametrize(
    ("typed", "warning"),
    [
        ("Cost(tea, $2.50)", "$2.50 is a name, unless"),
        ("Weigh(box, 30 kg)", "30 kg is a name, unless"),
        ("Cost(car, 1,000)", "read as two arguments"),
        ("pay(al) > 10k", "10k was read as a name"),
        ("load(al) = 3 bags", "3 bags was read as a name"),
        ("due(al) = 2024-5-1", "2024-5-1 was read as a name"),
        ("pay(al) = $5k", "$5k was read as a variable"),
    ],
)
def test_what_looks_like_a_number_is_no_name_in_silence(typed, warning):
    assert any(warning in each for each in read(typed).warnings)


@pytest.mark.parametrize("typed", ["seat(al) = 12A", 'Cost(tea, "$2")', "era(al) = 1980s"])
def test_a_plain_name_gets_no_warning(typed):
    reading = read(typed)
    assert not reading.warnings
    assert len(signature(reading.formula)) == 3


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("d = 14/05/2024", "write a date as"),
        ("t = 25:00", "no such time"),
        ("t = 2023-02-29T10:00", "no such time"),
        ("p = £5k", "plain digits"),
        ("p = $5 off", "no amount"),
        ("sum(x, Bag(x)) > 1", "write count"),
    ],
)
def test_refusals(typed, message):
    with pytest.raises(ParseError, match=message):
        parse(typed)


def test_a_sum_binds_its_variable():
    term = parse_term("sum(x, Own($y, x), fee(x))")
    assert free_variables(term) == {"y"}
    assert [symbol.name for symbol in signature(term)] == ["Own", "fee"]
    moved = substitute(term, {"y": f.Variable("x"), "x": f.Constant("a")})
    assert str(moved) == "sum(x1, Own($x, x1), fee(x1))"


literals = st.one_of(
    st.builds(f.Amount, numbers.map(lambda n: n.value), st.sampled_from([*_KINDS, "GBP per week"])),
    st.datetimes().map(lambda t: f.DateTime(t.replace(microsecond=0, fold=0))),
    st.times().map(lambda t: parse_term(t.strftime("%H:%M:%S"))),
    st.sampled_from(["30kg", "$5", "16:00", "5%"]).map(f.Constant),
)
pairs = st.tuples(terms, terms)
rich = st.recursive(
    terms | literals,
    lambda inner: st.one_of(
        st.builds(f.Arithmetic, st.sampled_from("+-*/"), inner, inner),
        st.builds(f.Function, st.sampled_from(["min", "max"]), st.tuples(inner, numbers)),
        st.builds(
            f.Function, st.sampled_from(["count", "sum", "Count", "Quotient"]) | names, pairs
        ),
        st.builds(
            lambda x, p, t: f.Sum(x, f.And((p, f.Truth(True))), t), variables, formulas, inner
        ),
        variables.map(lambda x: f.Sum(x, f.Atom("bag", (f.Variable(x),)))),
    ),
    max_leaves=4,
)


@given(st.builds(f.Comparison, st.sampled_from("=<"), rich, rich).map(with_evident_operations))
def test_every_notation_and_dialect_reads_back(formula):
    for to in ("unicode", "ascii", "latex"):
        assert parse(convert(formula, to)) == formula
    assert interpret(f"formula = {convert(formula, 'code')}") == formula
    assert interpret(convert(formula, "steps")) == formula
    assert convert(formula, "english")


def test_the_basis_functions_build_terms():
    x = basis.Variable("x")
    total = basis.Sum(x, basis.Predicate("Bag", [x]), basis.Function("fee", [x]))
    mean = basis.Quotient(total, basis.Count(x, basis.Predicate("Bag", [x])))
    formula = basis.Predicate("<", [mean, basis.Quantity("$30")])
    assert formula == parse("sum(x, Bag(x), fee(x)) / count(x, Bag(x)) < $30")
    with pytest.raises(ProgramError, match="no number with a known unit"):
        basis.Quantity("3 bags")


def test_the_papers_functions_and_a_users_own_are_as_they_were():
    assert basis.Constant("30 kg") == f.Constant("30 kg")
    assert isinstance(basis.Function("/", [f.Constant("a"), f.Constant("b")]), f.Function)
    assert interpret("formula = Count(tom, figs) == 3 and Sum(a, b, c)") == parse(
        "Count(tom, figs) = 3 ∧ Sum(a, b, c)"
    )


@pytest.mark.parametrize(
    ("formula", "english"),
    [
        (
            "∀x (Bag(x) ∧ weight(x) > 30 kg → Heavy(x))",
            "Every bag that has a weight of more than 30 kg is heavy.",
        ),
        (
            "tax(ann) = min(30% * income(ann), $900)",
            "The tax of Ann is (the lesser of (30% of the income of Ann) and $900).",
        ),
        ("arrival(ann) ≤ 09:00", "The arrival of Ann is at or before 09:00."),
        (
            "review(ann) > start(ann) + 6 months",
            "The review of Ann is after (the start of Ann plus 6 months).",
        ),
        (
            "count(x, Bag(x) ∧ Own(ann, x)) ≤ 2",
            "(The number of named things x such that x is a bag and Ann owns x) is at most 2.",
        ),
        (
            "share(ann) = round(bill(ann) / 3, 2)",
            "The share of Ann is ((the bill of Ann divided by 3), rounded to 2 decimal places).",
        ),
    ],
)
def test_read_back(formula, english):
    assert convert(formula, "english") == english


@pytest.mark.parametrize(
    ("formula", "to", "message"),
    [
        *(("count(x, Bag(x)) > 1", to, "count") for to in ("tptp", "smtlib", "prover9", "nltk")),
        ("due(a) = sent(a) + 1 month", "tptp", "no calendar"),
        ("fee(a) > £1 ∧ fee(a) < $9", "smtlib", "do not convert"),
    ],
)
def test_an_export_refuses_what_it_cannot_say(formula, to, message):
    with pytest.raises(InputError, match=message):
        convert(formula, to)
