import pytest
from hypothesis import given

from code4logic.errors import ProgramError
from code4logic.logic.syntax.parser import parse
from code4logic.program import basis
from code4logic.program.interpreter import NoStatementError, interpret
from code4logic.program.writer import to_compact, to_steps
from tests.logic.test_parser import DEEP
from tests.support.strategies import formulas

WHALES = parse("∀x (Whale(x) → Mammal(x))")
STEPS = """\
formula1 = Variable('x')
formula2 = Predicate('Whale', [formula1])
formula3 = Predicate('Mammal', [formula1])
formula4 = Implication(formula2, formula3)
formula5 = UniversalQuantification(formula4, formula1)
formula = End(formula5)"""
COMPACT = "ForAll(x, Implies(Whale(x), Mammal(x)))"


@given(formulas)
def test_both_dialects_give_the_same_tree_back(formula):
    assert interpret(to_steps(formula)) == formula
    assert interpret(f"formula = {to_compact(formula)}") == formula


@pytest.mark.parametrize("nest", DEEP)
def test_the_deepest_formulas_survive_both_dialects(nest):
    formula = parse(nest(199))
    assert interpret(to_steps(formula)) == formula
    assert interpret(f"formula = {to_compact(formula)}") == formula


def test_the_dialects_as_written():
    assert to_steps(WHALES) == STEPS
    assert to_compact(WHALES) == COMPACT


def test_a_shared_subexpression_is_written_once():
    assert to_steps(parse("(P(a) ∨ Q) ∧ ¬(P(a) ∨ Q)")).count("Disjunction") == 1


def test_the_basis_functions_keep_brackets():
    a, b, c = (basis.Predicate(name, []) for name in "ABC")
    assert str(basis.Conjunction(basis.Disjunction(a, b), c)) == "(A ∨ B) ∧ C"
    assert len(basis.__all__) == 15


def test_numbers_in_the_basis_functions():
    total = basis.Function("+", [basis.Constant("65"), basis.Constant("0.10")])
    assert basis.Predicate(">=", [total, basis.Constant("n")]) == parse("65 + 0.1 ≥ n")
    assert basis.Predicate("True", []) == parse("True")


@pytest.mark.parametrize(
    "reply",
    [
        f"Sure! Here's the program (in Python):\n\n```python\n{STEPS}\n```\nIt says: whales(all).",
        f"The program is\n{STEPS}\nHope that helps!",
        f"{STEPS}\n```\n\nAnother:\n```python\nformula = Rain\n```",
        f"{STEPS}\n\nnatural_language_statement = 'Next.'\nformula1 = Constant('a'",
        f"natural_language_statement = 'Every whale' + \\\n' is a mammal.'\n{STEPS}",
        STEPS.replace("'Whale'", "'Whale '").replace("\n", "  # a step\r\n    "),
        STEPS.replace("formula = End(formula5)", "End(formula5)"),
        "x = Variable('$x')\nformula = End(UniversalQuantification(\n"
        "  Implication(Predicate('Whale', [x]), Predicate('Mammal', terms=[x])),\n  x))",
        "UniversalQuantification(Implication(Predicate('Whale', ['x']), Mammal(x)), 'x')",
        COMPACT,
        f"The answer is `{COMPACT}`.",
        f"<think>\nformula = Whale(x)?\n</think>\nformula = {COMPACT}\nformula = Other(a)",
        "ForAll([x], Implies(And(Whale(x)), Mammal(x)))",
    ],
)
def test_replies_as_models_write_them(reply):
    assert interpret(reply) == WHALES


def test_numbers_stay_exact():
    formula = interpret("formula = f(a) == 0.12345678901234567890123 and d(a) < 1983-11-12")
    assert formula == parse("f(a) = 0.12345678901234567890123 ∧ d(a) < 1983-11-12")


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ("I cannot help with that.", "no program"),
        ("Sorry", "no program"),
        ("formula1 = Variable('x')", "ends before"),
        (STEPS.replace("formula = End(formula5)", "sentence = 'b'\nformula = P"), "ends before"),
        (STEPS.replace("(formula2,", "(formula9,"), "formula9 is used before"),
        (STEPS.replace("Implication", "Causes"), "Causes is not a basis function"),
        (STEPS.replace("(formula2,", "(formula1,"), "expected a formula"),
        (STEPS.replace("formula4, formula1", "formula4, formula2"), "only a variable"),
        (STEPS.replace("(formula2, formula3)", "(formula2)"), "Implication takes"),
        ("formula = ForAll(x, Whale(x)", "not valid Python"),
        ("formula = Like(a, not P)", "expected a term"),
        ("formula = f(a) > 1e999999", "plain digits"),
        ("formula = " + "not " * 5000 + "P", "nested more|not valid"),
        ("a = P\n" + "a = Implication(a, a)\n" * 100 + "formula = a", "more than 50,000 parts"),
        ("a = P\n" + "a = Negation(a)\n" * 300 + "formula = a", "nested more than 200"),
    ],
)
def test_faulty_programs_are_refused(reply, message):
    with pytest.raises(ProgramError, match=message):
        interpret(reply)


def test_none_says_that_there_is_no_statement():
    with pytest.raises(NoStatementError):
        interpret("formula = None")


@pytest.mark.parametrize(
    "code",
    [
        "formula = open({path!r}, 'w')",
        "formula = Predicate('P', [open({path!r}, 'w')])",
        "__import__('pathlib').Path({path!r}).touch()\nformula = P(a)",
        "import pathlib\npathlib.Path({path!r}).touch()\nformula = P(a)",
        "formula = (lambda: open({path!r}, 'w'))()",
        "formula = [open({path!r}, 'w') for _ in 'a']",
        "formula = P(f'{{open({path!r})}}')",
    ],
)
def test_other_python_is_refused_and_never_run(code, tmp_path):
    path = tmp_path / "made"
    with pytest.raises(ProgramError):
        interpret(code.format(path=str(path)))
    assert not path.exists()


@pytest.mark.parametrize(
    ("program", "formula"),
    [
        ("formula = ReportTo(una, elif)", "ReportTo(una, elif)"),
        (
            "formula = ForAll(x, yield(x) > 3 and not In(x, class))",
            "∀x (yield(x) > 3 ∧ ¬In(x, class))",
        ),
        (
            "formula = Like(una, 'a class, b') and pass == del",
            "Like(una, 'a class, b') ∧ pass = del",
        ),
    ],
)
def test_a_python_keyword_can_be_a_name(program, formula):
    assert interpret(program) == parse(formula)


@pytest.mark.parametrize("name", ["True", "False", "None"])
def test_a_python_constant_with_arguments_is_a_predicate(name):
    assert interpret(f"formula = {name}(rumour)") == parse(f'"{name}"(rumour)')


@pytest.mark.parametrize("digits", [1_001, 5_000])
@pytest.mark.parametrize("program", ["formula = P({})", "formula = P('{}')", "formula = P(.{})"])
def test_a_number_past_the_limit_is_refused(program, digits):
    with pytest.raises(ProgramError, match="at most 1,000 digits"):
        interpret(program.format("9" * digits))
