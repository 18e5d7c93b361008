import pytest

from code4logic.errors import InputError, ParseError
from code4logic.logic.syntax.parser import parse
from code4logic.marking.compare import compare
from code4logic.settings import Settings


@pytest.mark.parametrize(
    ("a", "b", "relation"),
    [
        ("¬(P ∧ Q)", "-P | -Q", "equivalent"),
        ("all y.(OWL(y) -> hunt(y))", "∀x (Owl(x) → Hunt(x))", "equivalent"),
        ("Owl(Hedda)", "owl(hedda)", "equivalent"),
        ("∀x Owl(x)", "Owl(hedda)", "stronger"),
        ("weight(box) < 5", "weight(box) ≤ 2.5", "weaker"),
        ("Trust(al, bo)", "Trust(bo, al)", "incomparable"),
        ("P($x)", "∀y P(y)", "equivalent"),
    ],
)
def test_relations_come_with_a_situation_that_tells_the_formulas_apart(a, b, relation):
    found = compare(a, b)
    assert found.relation == relation
    assert (found.situation is None) == (relation == "equivalent")
    if found.situation:
        truths = (found.situation.holds(parse(a)), found.situation.holds(parse(b)))
        assert truths == (found.holds == "a", found.holds == "b")


@pytest.mark.parametrize(
    ("answer", "key", "mistake"),
    [
        ("∀x (B(x) → A(x))", "∀x (A(x) → B(x))", "converse"),
        ("∃x (K(x) → K(i))", "∃x K(x) → K(i)", "scope of a quantifier"),
        ("∀x K(x) → K(i)", "∀x (K(x) → K(i))", "scope of a quantifier"),
        ("∀x (K(x) → K(i))", "∀x K(x) → K(i)", "scope of a quantifier"),
        ("∀y (¬A(y) → ¬B(y))", "¬∃x (A(x) ∧ ¬B(x))", "converse"),
        ("∀x (A(x) ∧ C(x) → B(x))", "∀x (A(x) ∧ B(x) → C(x))", "converse"),
        ("∀x (A(x) ∧ B(x))", "∀x (A(x) → B(x))", "∧ under ∀"),
        ("∀x ∀y (A(x) ∧ B(y) ∧ R(x, y))", "∀x (A(x) → ∀y (B(y) → R(x, y)))", "∧ under ∀"),
        ("∀x (A(x) ∧ ∀y (B(y) ∧ R(x, y)))", "∀x (A(x) → ∀y (B(y) → R(x, y)))", "∧ under ∀"),
        ("∃x (A(x) → B(x))", "∃x (B(x) ∧ A(x))", "→ under ∃"),
        ("∀x (A(x) → ∃y (B(y) → R(x, y)))", "∀x (A(x) → ∃y (B(y) ∧ R(x, y)))", "→ under ∃"),
        ("∃y ∀x R(x, y)", "∀x ∃y R(x, y)", "quantifier order"),
        ("∃y (B(y) ∧ ∀x (A(x) → R(x, y)))", "∀x (A(x) → ∃y (B(y) ∧ R(x, y)))", "quantifier order"),
        ("∀x ¬A(x)", "¬∀x A(x)", "scope of negation"),
        ("¬∀x (A(x) → B(x))", "∀x (A(x) → ¬B(x))", "scope of negation"),
        ("¬P ∧ ¬Q", "¬(P ∧ Q)", "scope of negation"),
        ("∀x ∃y R(y, x)", "∀x ∃y R(x, y)", "swapped arguments"),
        ("R(b, a) ∧ R(c, a)", "R(a, b) ∧ R(a, c)", "swapped arguments"),
        ("A(x) → B(x)", "∀x (A(x) → B(x))", "stray variable"),
        ("(∀x A(x)) → B(x)", "∀x (A(x) → B(x))", "stray variable"),
        ("Aged(al, 3) ∧ P", "Aged(al, 4) ∨ Q", None),
        ("∀x (A(x) → C(x))", "∀x (A(x) → B(x))", None),
        ("∀x (A(x) ∧ B(x))", "∀x A(x) ∧ ∀x B(x)", None),
    ],
)
def test_classic_mistakes(answer, key, mistake):
    assert compare(answer, key).mistake == mistake


def test_a_scope_is_never_widened():
    with pytest.raises(ParseError, match="stray variable"):
        compare("∀x A(x) → B(x)", "∀x (A(x) → B(x))")


def test_a_symbol_that_the_key_lacks_is_named():
    assert compare("Likes(al) ∧ Z", "Like(al, bo)").warnings == (
        "A uses Likes(x), which B lacks; it has Like(x, y)",
        "A uses Z, which B lacks",
    )


def test_settings():
    assert compare("(x)(Fx ⊃ Gx)", "~Ex(Fx & ~Gx)", Settings(notation="textbook")).differ is False
    assert compare("al ≠ bo", "True").relation == "stronger"
    assert compare("al ≠ bo", "True", Settings(unique_names=True)).relation == "equivalent"


def test_a_sort_clash_is_bad_input():
    with pytest.raises(InputError, match="born"):
        compare("born(al) = 3", "born(al) = 1990-01-01")


@pytest.mark.parametrize(
    ("answer", "key", "hint"),
    [
        ("AxF(x)", "∀x F(x)", "--notation textbook"),
        ("Fa & G b", "F(a) ∧ G(b)", "--notation textbook"),
        ("F(a)", "Fa", "--notation textbook"),
        ("p > q", "p → q", "--notation textbook"),
        ("∀x (dog(x) > pet(x))", "∀x (dog(x) → pet(x))", "write ->"),
        ("Ax.Fx", "∀x F(x)", "put none after"),
        ("not all dogs bark", "¬∀x (Dog(x) → Bark(x))", "English"),
        ("if P then Q", "P → Q", "English"),
        ("all dogs bark", "∀x (Dog(x) → Bark(x))", "English"),
    ],
)
def test_an_answer_that_differs_by_its_spelling_is_refused_with_a_hint(answer, key, hint):
    with pytest.raises(ParseError, match=hint):
        compare(answer, key)


def test_a_tautology_is_not_the_converse():
    assert compare("P ∨ ¬P", "∃x K(x) → K(i)").mistake is None


def test_a_product_too_long_to_print_is_refused():
    with pytest.raises(InputError, match="at most 4,000 digits"):
        compare("n = " + " * ".join(["9" * 900] * 6), "n = 3")
