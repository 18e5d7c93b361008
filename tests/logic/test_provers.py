import pytest

from code4logic import Settings, check, compare, prove
from code4logic.errors import ParseError
from code4logic.logic.syntax.parser import parse, read
from code4logic.theory.file.reading import loads
from code4logic.theory.file.writing import dumps

NOTATIONS = ["standard", "textbook", "nltk", "prover9"]


@pytest.mark.parametrize(
    ("notation", "typed", "meant"),
    [
        ("nltk", "P ^ Q -> R -> S", "(P ∧ Q → R) → S"),
        ("nltk", "all x.P(x) -> Q(x, zoe)", "(∀x P(x)) → Q($x, zoe)"),
        ("nltk", "∀x P(x) → Q(a)", "∀x P(x) → Q(a)"),
        ("prover9", "-otter(x) | swims(x).", "∀x (¬otter(x) ∨ swims(x))"),
        ("prover9", 'Like(zoe, "zoe", a) # label(rule).', '∀zoe Like(zoe, "zoe", a)'),
        ("prover9", "all a P(a) -> Q(a). % a is free", '(∀a P(a)) → Q("a")'),
        ("prover9", "-x' * e = 0", '∀x ("*"("-"("\'"(x)), e) = "0")'),
        ("prover9", "v v a <= a ^ (a + b)", '∀v "<="("v"(v, a), "^"(a, "+"(a, b)))'),
        ("prover9", "p <- -q & -all x r(x) | $F", "¬q ∧ ¬∀x r(x) ∨ ⊥ → p"),
    ],
)
def test_read_as_the_tool_reads(notation, typed, meant):
    assert parse(typed, notation=notation) == parse(meant)


@pytest.mark.parametrize(
    ("notation", "text", "message"),
    [
        ("nltk", r"(\y.sings(y))(mira)", "lambda terms"),
        ("nltk", "all P.P(ann)", "cannot be a predicate"),
        ("nltk", "all x Dog(x)", "a dot follows"),
        ("nltk", "-ann = bo", "binds tighter"),
        ("nltk", "~P(ann)", "--notation standard"),
        ("nltk", "(" * 5000 + "P" + ")" * 5000, "nested more than"),
        ("prover9", "p -> q -> r", "needs brackets"),
        ("prover9", "p -> q <-> r", "needs brackets"),
        ("prover9", "a * b + c = d", "needs brackets"),
        ("prover9", "formulas(goals).", "--claim"),
        ("prover9", "p(" + "-" * 5000 + "a)", "nested more than"),
        ("standard", "x @ y = y / x", "--notation prover9"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals(notation, text, message):
    with pytest.raises(ParseError, match=message):
        parse(text, notation=notation)


@pytest.mark.parametrize(
    ("text", "notation"),
    [
        ("dog(rex) ^ bark(rex)", "nltk"),
        ("P -> Q -> R", "nltk"),
        ("all x.P(x) -> Q(x)", "nltk"),
        ("all x P(x) -> Q(x)", "prover9"),
        ("man(x) -> mortal(x)", "nltk"),
        ("-otter(x) | swims(x)", "prover9"),
        ("likes(who, ann).", "prover9"),
        ("all p (p * skip = p)", "prover9"),
        ("all x (x + 0 = x)", "prover9"),
        ("all x (-x = x)", "prover9"),
        ("all x (x'' = x)", "prover9"),
        ("p(a) & -a = b", "prover9"),
    ],
)
def test_the_default_warns_of_another_reading(text, notation):
    assert any(f"--notation {notation}" in warning for warning in read(text).warnings)


@pytest.mark.parametrize(
    "text",
    [
        *["P → Q → R", "Dog(x) → Pet(x)", "∀p (p * skip = p)", "~P ^ Q", "(P -> Q) & (Q -> R)"],
        *["Like(a, zoe)", "age(al) + 5 > 65", "age(al) > age(bo)", "all x.(P(x) -> -Q(x))"],
        *["Exam(a)", "Lives In(al, new york)", "P <-> Q <-> R", "Axe(a)", "ExHusband(al)"],
    ],
)
def test_no_needless_warning(text):
    assert read(text).warnings == ()


@pytest.mark.parametrize(
    ("notation", "premises", "claim", "verdict"),
    [
        ("prover9", ["all p (p * skip = p)"], "wash * dry = dry * wash", "neutral"),
        ("prover9", ["-otter(x) | swims(x)", "otter(pip)"], "swims(pip)", "entailed"),
        ("prover9", ["x = y", "P(a)"], "P(b)", "entailed"),
        ("nltk", ["dog(rex) ^ bark(rex)", "dog(rex)"], "bark(rex)", "entailed"),
    ],
)
def test_a_verdict_that_depends_on_the_notation_says_so(notation, premises, claim, verdict):
    (proof,) = prove(premises, claim, Settings(formulas=True, notation=notation))
    assert proof.verdict == verdict
    (proof,) = prove(premises, claim, Settings(formulas=True))
    assert proof.verdict != verdict
    assert f"--notation {notation}" in " ".join(proof.warnings)
    (finding,) = [f for f in check(premises, Settings(formulas=True)) if f.kind == "notation"]
    assert f"--notation {notation}" in finding.warnings[0]
    assert not finding.failing


def test_letter_case_tells_names_apart():
    assert compare("P(A)", "P(a)", Settings(notation="prover9")).differ
    (proof,) = prove(["P(A)"], "P(a)", Settings(formulas=True, notation="prover9"))
    assert proof.verdict == "neutral"


@pytest.mark.parametrize("notation", NOTATIONS)
def test_a_theory_file_opens_alike_in_any_notation(notation):
    text = dumps(loads("Rain\nGo\nLike(x, zoe) ∧ Wet\nLike(a, zoe)\n∀p (p * 2 > p)\nage(al) > 3"))
    assert loads(text, notation) == loads(text)
    assert not any("prover9" in w for s in loads(text).statements for w in s.warnings)


def test_a_formula_typed_into_a_theory_file_is_in_the_notation():
    text = "code4logic theory 1\nline 1: Both.\n  formula: P ^ Q\n"
    assert str(loads(text, "nltk").statements[0].formula) == "P ∧ Q"
    assert "--notation nltk" in loads(text).statements[0].warnings[0]
    assert str(loads(text.replace("P ^ Q", "Fa"), "textbook").statements[0].formula) == "F(a)"


def test_a_saved_formula_keeps_its_warning_until_it_is_edited():
    text = dumps(loads("P ^ Q"))
    assert "--notation nltk" in loads(text).statements[0].warnings[0]
    assert loads(text.replace("⊕", "∧")).statements[0].warnings == ()
