import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from code4logic.english.readback.clauses import to_english
from code4logic.errors import ParseError
from code4logic.logic.syntax.parser import StrayVariableError, parse, read
from code4logic.logic.walk import free_variables, signature


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("¬A ∧ B ∨ C ⊕ D → E ↔ F", "((((¬A ∧ B) ∨ C) ⊕ D) → E) ↔ F"),
        ("P -> Q -> R", "P → (Q → R)"),
        ("all x.(Dog(x) -> exists y.Owns(y,x))", "∀x (Dog(x) → ∃y Owns(y, x))"),
        ("all x y.R(x,y)", "∀x ∀y R(x, y)"),
        ("all x (man(x) -> -immortal(x)).", "∀x (man(x) → ¬immortal(x))"),
        ("forall u v (order(u, v))", "∀u ∀v order(u, v)"),
        ("∀x, y: R(x, y)", "∀x ∀y R(x, y)"),
        ("∀x, P(x)", "∀x P(x)"),
        ("∀x P (x)", "∀x P(x)"),
        ("∀x∃yLove(x,y)", "∀x ∃y Love(x, y)"),
        ("(∀x)(∃y) R(x, y)", "∀x ∃y R(x, y)"),
        ("∀x x = x", "∀x (x = x)"),
        ("∀x [Bird(x) ⟷ Flies(x)]", "∀x (Bird(x) ↔ Flies(x))"),
        ("∀$x(Man($x) → Mortal($x))", "∀x (Man(x) → Mortal(x))"),
        (r"$\forall x\,\left(\text{P}(x) \to \lnot Q(x)\right)$", "∀x (P(x) → ¬Q(x))"),
        (r"\exists x_{1} (x_1 \neq a)", "∃x_1 (x_1 ≠ a)"),
        ("not P and notable(a) or ally(b)", "(¬P ∧ notable(a)) ∨ ally(b)"),
        ("!P ^ ~Q <-> a != b", "(¬P ⊕ ¬Q) ↔ a ≠ b"),
        ("Film(pride and prejudice, St. Louis)", 'Film("pride and prejudice", "St. Louis")'),
        ("∀x Lives In(x, 'new york')", '∀x "Lives In"(x, "new york")'),
        ("Wins(s\u0301wia\u0328tek)", "Wins(świątek)"),
        ("price(a) = 3.50", "price(a) = 3.5"),
        ("1 < n <= 5", "1 < n ∧ n ≤ 5"),
        ("a + b * c > -d", "a + (b * c) > 0 - d"),
        ("$T & -$F", "True ∧ ¬False"),
        ("Rain()", "Rain"),
        ("wet(a) <- rain & out(a)", "rain ∧ out(a) → wet(a)"),
        ("∀x P(x) ← Q(x)", "∀x (Q(x) → P(x))"),
        ("t<-5 <--> P", "t < -5 ↔ P"),
        ("Forall x (P(x) -> EXISTS y.R(x, y))", "∀x (P(x) → ∃y R(x, y))"),
        ("All Star(a) & Exists(a)", '"All Star"(a) ∧ "Exists"(a)'),
        ("Cost(tea, $2.50)", 'Cost(tea, "$2.50")'),
    ],
)
def test_notations_are_read_alike(typed, meant):
    assert parse(typed) == parse(meant)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("(x)(Fx ⊃ Gx)", "∀x (F(x) → G(x))"),
        ("AxEyRxy", "∀x ∃y R(x, y)"),
        ("Ax(Ax -> Ex)", "∀x (A(x) → E(x))"),
        ("(Ex)(Fx /\\ ~Gxa)", "∃x (F(x) ∧ ¬G(x, a))"),
        ("Fa v Gb ≡ P", "F(a) ∨ G(b) ↔ P"),
        ("Fav(Gb & P)", "F(a) ∨ (G(b) ∧ P)"),
        ("(x)(Fx . Gx) . P . ∀y. Fy.", "∀x (F(x) ∧ G(x)) ∧ P ∧ ∀y F(y)"),
        ("∀x∃yLxy", "∀x ∃y L(x, y)"),
        ("∀x(Fx ⊃ x = a)", "∀x (F(x) → x = a)"),
        ("AxF(x) > ExEy-R(x,y)", "∀x F(x) → ∃x ∃y ¬R(x, y)"),
        ("@x3yRxy & Ax3yR(x,y) & (3x)Fx", "∀x ∃y R(x, y) ∧ ∀x ∃y R(x, y) ∧ ∃x F(x)"),
        ("@xF(x)vG(a).H(a)", "∀x F(x) ∨ G(a) ∧ H(a)"),
        ("AxDog(x) & ExHusband(tom)", "∀x Dog(x) ∧ ExHusband(tom)"),
        ("Ax(ExHusband(x))", "∀x ExHusband(x)"),
        ("(Gc > _|_) <> ~!?", "(G(c) → ⊥) ↔ ¬⊥"),
        ("A x (F x > E y R x y)", "∀x (F(x) → ∃y R(x, y))"),
        ("q . p ∙ r > -s <> (p.q)", "q ∧ p ∧ r → ¬s ↔ p ∧ q"),
        ("[A . B] . [C_1 > (~R_2 \\/ {S <> T})]", "A ∧ B ∧ (C_1 → ¬R_2 ∨ (S ↔ T))"),
        ("AxAy(x=y > y=x . Rx_1a_2)", "∀x ∀y (x = y → y = x ∧ R(x_1, a_2))"),
        ("Ax(x > 3 > Fx) & AxEy y > x", "∀x (x > 3 → F(x)) ∧ ∀x ∃y (y > x)"),
        ("Age(a) > 5 > age(a) > age(b)", "Age(a) > 5 > age(a) > age(b)"),
        ("Ax(Dog(x) > Pet(x))", "∀x (Dog(x) → Pet(x))"),
        ("Ev(Hav & ~a=v) v P", "∃v (H(a, v) ∧ ¬(a = v)) ∨ P"),
        ("Ev(H(a,v)) & EvLva", "∃v H(a, v) ∧ ∃v L(v, a)"),
        ("Axx=x & Rx3y & PvQ", "∀x (x = x) ∧ R(x3, y) ∧ P ∨ Q"),
        ("((p) > q) & (Pv_|_) & 3 x Fx", "(p → q) ∧ (P ∨ ⊥) ∧ ∃x F(x)"),
        ("Fa & Fb & a > b", "F(a) ∧ F(b) ∧ a > b"),
        ("Ax (Dog(x) ⊃ Own(ivan, x))", "∀x (Dog(x) → Own(ivan, x))"),
    ],
)
def test_textbook_notation(typed, meant):
    assert parse(typed, notation="textbook") == parse(meant)


@pytest.mark.parametrize(
    "text", ["(x)(Fx -> Gx)", "Ax(Fx -> Gx)", "P ⊃ Q", "P v Q", "P /\\ Q", "q . p", "@xFx", "P ∙ Q"]
)
def test_textbook_input_is_refused_with_a_hint(text):
    with pytest.raises(ParseError, match="--notation textbook"):
        parse(text)


@pytest.mark.parametrize(
    "text",
    ["Fa & Gab", "∀x (Fx → Gx)", "Ax Fx", "AxF(x)", "3xFx", "P > Q", "F(a) <> G(a)", "F x", "q.p"],
)
def test_textbook_input_that_parses_gets_the_hint_as_a_warning(text):
    assert any("--notation textbook" in warning for warning in read(text).warnings)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("∀x P(x) → Q(x)", "∀x (P(x) → Q(x))"),
        ("(A ∧ ∀x P(x) → Q(x)) ∨ B", "(A ∧ ∀x (P(x) → Q(x))) ∨ B"),
        ("∀x ∃y P(x, y) → Q(x)", "∀x ((∃y P(x, y)) → Q(x))"),
        ("∀x ∃y P(x) → (B ∧ Q(y))", "∀x ∃y (P(x) → B ∧ Q(y))"),
    ],
)
def test_a_short_scope_is_widened_with_a_warning_or_refused(typed, meant):
    reading = read(typed)
    assert reading.formula == parse(meant)
    assert "end of its bracket" in reading.warnings[0]
    with pytest.raises(StrayVariableError):
        read(typed, widen=False)


@pytest.mark.parametrize("notation", ["standard", "textbook", "nltk", "prover9"])
@pytest.mark.parametrize(
    "text",
    [
        "if P then Q",
        "all dogs bark",
        "P unless Q",
        "if P(a) then Q(a)",
        "Every dog barks.",
        "Fido barks",
    ],
)
def test_english_is_called_english(text, notation):
    try:
        said = read(text, notation=notation).warnings[0]
    except ParseError as error:
        said = error.message
    assert "looks like English" in said


def test_a_scope_that_needs_no_widening_stays():
    assert read("∀x P(x) → Q(a)") == read("(∀x P(x)) → Q(a)")
    assert read("∀x P(x) → Q(a)").warnings == ()


def test_idle_quantifiers_and_mixed_arities_are_warned_of():
    assert read("∀x P(a)").warnings == ("x is quantified but never used",)
    assert "1 and 2 arguments" in read("P(a) ∧ P(a, b)").warnings[0]


def test_variables_and_signature():
    formula = parse("∀Person Like(Person, father(x)) ∧ age($y) > 3")
    assert free_variables(formula) == {"y"}
    assert list(map(str, signature(formula))) == ["Like(x, y)", "father(x)", "x", "age(x)"]


@pytest.mark.parametrize(
    ("text", "message", "position"),
    [
        ("∀x (Dog(x) → Pet(x)", "never closed", 3),
        ("P(a))", "never opened", 4),
        ("(P]", "does not match", 2),
        ("P(a) ∧", "ends too early", 6),
        ("P(a) Q(a)", "expected a connective", 5),
        ("P ∧ ∨ Q", "expected a name", 4),
        ("Know(a, P ∧ Q)", "cannot be an argument", 8),
        ("P ∧ 3", "not a term", 4),
        ("P @ Q", "not a known symbol", 2),
        ('P("a)', "quote is never closed", 2),
        ("∀ (P)", "variable must follow", 0),
        ("P ∧ ∃!x Q(x)", "write ∃!x", 4),
        ("d = 2023-02-30", "no such date", 4),
        ("-x < 3", "minus sign", 0),
        ("  ", "empty", 0),
        ("(\\y.sings(y))(mira)", "lambda terms", 1),
        ("λx.P(x)", "lambda terms", 0),
        pytest.param("n = " + "9" * 5000, "at most 1,000 digits", 4, id="long"),
    ],
)
def test_errors_point_at_the_place(text, message, position):
    with pytest.raises(ParseError, match=message) as caught:
        parse(text)
    assert caught.value.position == position
    assert str(caught.value).splitlines()[-1] == " " * (2 + position) + "^"
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


DEEP = [
    lambda n: "¬" * n + "P",
    lambda n: "(" * n + "P" + ")" * n,
    lambda n: "P → " * n + "P",
    lambda n: "P(" + "f(" * (n - 1) + "a" + ")" * n,
    lambda n: "".join(f"P {'∧∨'[i % 2]} (" for i in range(n)) + "P" + ")" * n,
    lambda n: "∀x " * (n - 1) + "P(x)",
]


@pytest.mark.parametrize("nest", DEEP)
def test_nesting_is_limited_to_200(nest):
    formula = read(nest(200)).formula
    assert {parse(str(formula))} == {formula}
    assert to_english(formula)
    for depth in (201, 3_000):
        with pytest.raises(ParseError, match="nested more than 200"):
            parse(nest(depth))


def test_a_long_flat_formula_is_not_deep():
    assert len(parse(" ∧ ".join(f"P{i}(a)" for i in range(3000))).parts) == 3000


@given(
    st.lists(st.sampled_from([*"∀∃¬∧→()[],.-$\"'\\=<xyvPAE1 ", "all ", "\\text{"]), max_size=12),
    st.sampled_from(["standard", "textbook", "nltk", "prover9"]),
)
def test_any_text_parses_or_raises_parse_error(parts, notation):
    text = "".join(parts)
    try:
        formula = read(text, notation=notation).formula
    except ParseError as error:
        assert 0 <= error.position <= len(text)
    else:
        assert parse(str(formula)) == formula
