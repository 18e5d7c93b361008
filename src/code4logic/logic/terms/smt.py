"""The steps of `arithmetic` as SMT-LIB text on reals.

All are linear, but for a product or quotient of two unknowns. Each operand is written once.
"""

import math
from fractions import Fraction

from code4logic.logic import formula as f
from code4logic.logic.terms.arithmetic import StepName, magnitude
from code4logic.logic.terms.smt_calendar import days_in_months

_WHOLE = {
    "floor": "(to_int ?a)",
    "ceil": "(- (to_int (- ?a)))",
    "round": "(ite (< ?a 0.0) (- (to_int (- 0.5 ?a))) (to_int (+ ?a 0.5)))",
}


def real(value: Fraction) -> str:
    text = f"(/ {abs(value.numerator)}.0 {value.denominator}.0)"
    return f"(- {text})" if value < 0 else text


def step_text(name: StepName, first: str, second: str, right: f.Term, epoch: int = 0) -> str:
    """`second` is the text of `right`. `epoch` is the number that the texts give to `EPOCH`."""
    if name in ("min", "max"):
        body = f"(ite ({'<' if name == 'min' else '>'} ?a ?b) ?a ?b)"
    elif name == "months":
        months = math.floor(magnitude(right)) if isinstance(right, f.Number) else None
        body = f"(+ ?a (to_real {days_in_months(months, epoch)}))"
    elif name in _WHOLE:
        assert isinstance(right, f.Number)
        whole = f"(to_real {_WHOLE[name]})"
        if not right.value:
            return f"(let ((?a {first})) {whole})"
        scale = Fraction(10) ** int(right.value)
        return f"(let ((?a (* {real(scale)} {first}))) (* {real(1 / scale)} {whole}))"
    else:
        return f"({name} {first} {second})"
    return f"(let ((?a {first}) (?b {second})) {body})"
