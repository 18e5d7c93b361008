import pytest
from hypothesis import given

from code4logic.logic.syntax.parser import parse
from code4logic.logic.syntax.printer import to_ascii, to_latex, to_unicode
from tests.support.strategies import formulas


@given(formulas)
def test_print_then_parse_gives_the_same_tree(formula):
    for printer in (to_unicode, to_ascii, to_latex):
        assert parse(printer(formula)) == formula


@pytest.mark.parametrize(
    "text",
    [
        "(A ∨ B) ∧ C",
        "∀x (Dog(x) → ∃y (Owner(y) ∧ Own(y, x)))",
        "∀x ∃y ¬Love(x, y)",
        "(P → Q) → R",
        "¬(a = b)",
        "(a + b) * 2 ≥ a - (b - 1)",
        '∀x P(x) → Q("x")',
        'Hero("captain america", new-york, 1983-01-01, -3.5)',
    ],
)
def test_canonical_text_is_kept(text):
    assert str(parse(text)) == text


def test_ascii_and_latex():
    formula = parse("∀x (Big_Dog(x) ∧ ¬P(x) → age(x) ≥ 3)")
    assert to_ascii(formula) == "forall x (Big_Dog(x) & ~P(x) -> age(x) >= 3)"
    assert to_latex(formula) == (
        r"\forall x\, (\mathrm{Big\_Dog}(x) \land \neg P(x) \rightarrow \mathrm{age}(x) \geq 3)"
    )
