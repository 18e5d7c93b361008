"""Each logic and each export agrees with Python's own decimals and calendar, on seeded cases."""

import calendar
import random
from datetime import date, datetime, timedelta
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_UP, Decimal
from fractions import Fraction

import pytest
import z3

from code4logic import Settings, convert, parse, prove
from code4logic.logic.terms.arithmetic import EPOCH, number_of
from code4logic.logic.terms.smt import step_text

MODES = {"round": ROUND_HALF_UP, "floor": ROUND_FLOOR, "ceil": ROUND_CEILING}
LOGICS = ["classical", "closed-world", "forward"]


def verdicts(premises, claims, logic="classical"):
    return [p.verdict for p in prove(premises, claims, Settings(formulas=True, logic=logic))]


def drawn_term(draw, values, depth):
    """A term's text, and its value."""
    if not depth:
        name = draw.choice([*values])
        return name, values[name]
    (a, x), (b, y) = (
        drawn_term(draw, values, depth - 1),
        drawn_term(draw, values, draw.randrange(depth)),
    )
    kind = draw.choice([*"+-*/", "min", "max", *MODES])
    if kind in MODES:
        places = draw.randrange(3)
        rounded = (Decimal(x.numerator) / x.denominator).quantize(
            Decimal(10) ** -places, MODES[kind]
        )
        return f"{kind}({a}{f', {places}' * bool(places)})", Fraction(rounded)
    if kind in ("min", "max"):
        return f"{kind}({a}, {b})", min(x, y) if kind == "min" else max(x, y)
    if kind == "/" and y:
        return f"({a} / {b})", x / y
    kind = kind.replace("/", "+")
    return f"({a} {kind} {b})", {"+": x + y, "-": x - y, "*": x * y}[kind]


def drawn_sums(seed, count):
    draw = random.Random(seed)
    values = {f"n{i}": Fraction(draw.randint(-60, 60), 8) for i in range(4)}
    facts = [f"{name} = {float(value)}" for name, value in values.items()]
    terms = [drawn_term(draw, values, 3) for _ in range(count)]
    return facts, [f"{text} = {value.numerator} / {value.denominator}" for text, value in terms]


@pytest.mark.parametrize("logic", LOGICS)
@pytest.mark.parametrize("seed", range(3))
def test_arithmetic(seed, logic):
    facts, claims = drawn_sums(seed, 15)
    assert set(verdicts(facts, claims, logic)) == {"entailed"}
    assert set(verdicts(facts, [f"{claim} + 0.001" for claim in claims[:5]], logic)) == {
        "contradicted"
    }


def months_on(start, months):
    """Month by month, from the first of each, and then back to the day."""
    first = start.replace(day=1)
    for _ in range(abs(months)):
        first = (first + timedelta(31 if months > 0 else -1)).replace(day=1)
    return first.replace(day=min(start.day, calendar.monthrange(first.year, first.month)[1]))


def drawn_day(draw):
    """Often near a month's end, and near a century's turn."""
    year = draw.choice([1899, 1900, 1999, 2000, 2023, 2024, 2099, 2100, draw.randint(1500, 2900)])
    first = date(year, draw.choice([1, 2, 3, 3, draw.randint(1, 12)]), 1)
    return first + timedelta(draw.choice([-3, -2, -1, 0, draw.randrange(28)]))


def drawn_moves(seed, count):
    draw = random.Random(seed)
    for _ in range(count):
        start = datetime.combine(drawn_day(draw), datetime.min.time())
        start += timedelta(minutes=draw.randrange(1440))
        n, unit = (
            draw.randint(-30, 30),
            draw.choice(["months", "years", "weeks", "days", "hours", "minutes"]),
        )
        if unit in ("months", "years"):
            end = months_on(start, n * (12 if unit == "years" else 1))
        else:
            end = start + timedelta(**{unit: n})
        yield start.isoformat(), f"{'+-'[n < 0]} {abs(n)} {unit}", end.isoformat()


@pytest.mark.parametrize("logic", LOGICS)
def test_moving_a_time(logic):
    moves = list(drawn_moves(1, 30))
    facts = [f"t{i} = {start}" for i, (start, _, _) in enumerate(moves)]
    claims = [f"t{i} {move} = {end}" for i, (_, move, end) in enumerate(moves)]
    assert set(verdicts(facts, claims, logic)) == {"entailed"}


@pytest.mark.parametrize("known", [True, False])
def test_the_solvers_calendar(known):
    draw, lines = random.Random(2), []
    for _ in range(400):
        start, months = drawn_day(draw), draw.choice([1, -1, 12, 48, draw.randint(-1300, 1300)])
        day, end = ((d - EPOCH).days for d in (start, months_on(start, months)))
        count = number_of(Fraction(months)) if known else parse("n = n").left
        text = step_text("months", f"(- 0.0 {-day}.0)", f"(- 0.0 {-months}.0)", count)
        lines.append(f"(= {text} (- 0.0 {-end}.0))")
    (conjunction,) = z3.parse_smt2_string(f"(assert (and {' '.join(lines)}))")
    assert z3.is_true(z3.simplify(conjunction))


@pytest.mark.parametrize("seed", range(8))
def test_months_from_an_unknown_date(seed):
    """The solver finds the last day from which so many months end by a deadline."""
    draw = random.Random(seed)
    deadline, months = drawn_day(draw), draw.choice([1, 6, 12, 18, 216])
    near = (months_on(deadline, -months) + timedelta(n) for n in range(-5, 6))
    last = max(day for day in near if months_on(day, months) <= deadline)
    premise = f"{deadline} - start ≥ {months} months"
    assert verdicts([premise], [f"start ≤ {last}", f"start < {last}"]) == ["entailed", "neutral"]


def test_smtlib_means_the_same():
    facts, claims = drawn_sums(7, 20)
    claims += [f"{start} {move} = {end}" for start, move, end in drawn_moves(3, 20)]
    for formula, answer in ((" ∧ ".join(claims), z3.sat), (f"¬({' ∧ '.join(claims)})", z3.unsat)):
        solver = z3.Solver()
        solver.from_string(convert(" ∧ ".join([*facts, formula]), "smtlib"))
        assert solver.check() == answer
