import pytest

from code4logic.english.sentence import analyse
from code4logic.logic.syntax.parser import parse
from code4logic.translate.checks import find_doubts
from code4logic.translate.redrawing import parts_to_bar


@pytest.mark.parametrize(
    ("text", "formula", "barred"),
    [
        ("Ida is tall.", "Tall(ida)", []),
        ("Ida is at most 40.", "age(ida) ≥ 40", [">", "≥"]),
        ("Ida is at most 40 and Bo is over 9.", "age(ida) ≥ 40 ∧ age(bo) > 9", []),
        ("Ida failed to pay.", "¬Pay(ida)", []),
        ("Ida is tall.", "¬Tall(ida)", ["negation", "comparison"]),
        ("Ida is 40 and tall.", "age(ida) = 40 ∧ ¬Tall(ida)", ["negation"]),
        ("Ida is the mayor and tall.", "ida = mayor ∧ ¬Tall(ida)", ["negation"]),
        ("Ida is not different.", "ida = ida", ["comparison"]),
        ("Ida is 40 and different.", "age(ida) = 40 ∧ ida ≠ ida", ["negation"]),
    ],
)
def test_only_what_the_sentence_does_not_need_is_barred(text, formula, barred):
    read = parse(formula)
    assert parts_to_bar(analyse(text), read, find_doubts(analyse(text), read)) == barred
