from decimal import Decimal

import pytest

from code4logic.decide.proving import prove
from code4logic.english.sentence import analyse
from tests.support.recorded import Recorded


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It weighs 500g.", [("500", "g")]),
        ("It costs $1,250.50.", [("1250.5", "USD")]),
        ("A 14-day trial lasts two weeks.", [("14", "days"), ("2", "weeks")]),
        ("It takes between 2 and 5 business days.", [(n, "business days") for n in "25"]),
        ("It must stay above -18 °C.", [("-18", "°C")]),
        ("It takes half an hour.", [("0.5", "hours")]),
        ("Notice is thirty (30) days.", [("30", "days")] * 2),
        ("The fee is £5 per month.", [("5", "GBP per month")]),
        ("It weighs two hundred and fifty grams.", [("250", "g")]),
        ("It weighs between two hundred and five hundred grams.", [("200", "g"), ("500", "g")]),
        ("It takes two and a half hours.", [("2.5", "hours")]),
        ("Room 5 has 3 members.", []),
    ],
)
def test_quantities(text, expected):
    found = [(q.value, q.unit) for q in analyse(text).quantities if q.unit]
    assert found == [(Decimal(value), unit) for value, unit in expected]


def over(limit, limit_value, given, given_value, measure="size"):
    """The proof that the box is big, if everything over the limit is, and nothing else."""
    formulas = {
        f"A thing is big exactly if it is over {limit}.": (
            f"∀x (Big(x) ↔ {measure}(x) > {limit_value})"
        ),
        f"The box is {given}.": f"{measure}(box) = {given_value}",
    }
    return prove(list(formulas), "Big(box)", translate=Recorded(formulas))[0]


@pytest.mark.parametrize(
    ("case", "verdict"),
    [
        (("2 kg", 2, "500 g", 500), "contradicted"),
        (("500 grams", 500, "2 kilograms", 2), "entailed"),
        (("2 kg", 2, "2,000 g", 2000), "contradicted"),
        (("2 kg", 2, "5 pounds", 5, "weight"), "entailed"),
        (("14 days", 14, "three weeks", 3), "entailed"),
        (("an hour", 1, "45 minutes", 45), "contradicted"),
        (("1 year", 1, "18 months", 18), "entailed"),
        (("2", 2, "18 months old", 18, "age"), "contradicted"),
        (("30 °C", 30, "80 °F", 80), "contradicted"),
        (("10 km", 10, "7 miles", 7), "entailed"),
        (("1 GB", 1, "500 MB", 500), "contradicted"),
        (("2 s", 2, "300 ms", 300), "contradicted"),
        (("$2", 2, "50 cents", 50), "contradicted"),
        (("£2", 2, "50p", 50), "contradicted"),
        (("$2 million", 2000000, "$500k", 500000), "contradicted"),
        (("2 kg", 2, "1.5 million mg", 1500000), "contradicted"),
    ],
)
def test_units_convert(case, verdict):
    proof = over(*case)
    assert (proof.verdict, proof.warnings) == (verdict, ())


@pytest.mark.parametrize(
    "case",
    [
        ("$50", 50, "€60", 60),
        ("30 days", 30, "2 months", 2),
        ("5 business days", 5, "7 days", 7),
        ("$10 per month", 10, "$100 per year", 100),
        ("$50", 50, "5,000 Swedish kronor", 5000),
        ("2 kg", 2, "500 grains", 500),
        ("2 furlongs", 2, "500 cubits", 500),
    ],
)
def test_units_that_do_not_convert_prove_nothing_silently(case):
    assert over(*case).warnings


@pytest.mark.parametrize("case", [("2 points", 2, "5 points", 5), ("2 kg", 2, "5 or so", 5)])
def test_a_word_that_is_no_other_unit_casts_no_doubt(case):
    assert over(*case).warnings == ()


def test_a_unit_that_does_not_convert_is_kept_apart():
    assert over("$50", 50, "€60", 60).verdict == "neutral"


def test_a_claim_is_converted_too():
    formulas = {"It weighs 500 g.": "weight(box) = 500", "It is over 2 kg.": "weight(box) > 2"}
    (proof,) = prove("It weighs 500 g.", "It is over 2 kg.", translate=Recorded(formulas))
    assert (proof.verdict, str(proof.formula)) == ("contradicted", "weight(box) > 2000")
