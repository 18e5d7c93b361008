import pytest

from code4logic.errors import ProgramError
from code4logic.formats.vocabulary import parse_vocabulary
from code4logic.logic.syntax.parser import parse
from code4logic.program.interpreter import interpret, read_program
from code4logic.program.phrases import to_phrased
from code4logic.program.writer import to_compact


@pytest.mark.parametrize(
    ("code", "formula"),
    [
        ('Implies("x is a member", "x must sign in")', "∀x (Member(x) → MustSignIn(x))"),
        ('not "x pays fees"(tom) and "x\'s age"(tom) == 9', "¬PayFee(tom) ∧ age(tom) = 9"),
        ("\"x's rent\" > '30%' * \"x's income\"", "∀x (rent(x) > 30% * income(x))"),
        ('Exists(x, Owl(x) and "x hunts at night")', "∃x (Owl(x) ∧ HuntAtNight(x))"),
        ('Exists(y, Owl(y) and "x hunts at night"(y))', "∃y (Owl(y) ∧ HuntAtNight(y))"),
        ('not "x approves y\'s claim"', "∀x ∀y ¬ApproveClaim(x, y)"),
        ('"x\'s fee" == min("x\'s price", 5)', "∀x (fee(x) = min(price(x), 5))"),
    ],
)
def test_a_phrase_is_a_symbol_with_that_gloss(code, formula):
    program = read_program(f"formula = {code}")
    assert str(program.formula) == str(parse(formula))
    assert all(f'"{entry.gloss}"' in code for entry in program.entries)
    assert to_phrased(program.formula, {e.symbol: e for e in program.entries}) in (
        code,
        f"ForAll(x, {code})",
    )


def test_a_range_is_two_bounds():
    assert interpret('formula = 5 <= "x\'s delay" <= 7') == parse(
        "∀x (5 ≤ delay(x) ∧ delay(x) ≤ 7)"
    )


def test_a_known_gloss_keeps_its_symbol():
    known = parse_vocabulary([(1, "Late(x): x has an overdue tool")]).entries
    program = read_program('formula = "x has an overdue tool"(bo)', known)
    assert (str(program.formula), program.entries) == ("Late(bo)", known)


def test_the_outcome_of_a_requirement_is_its_last_condition():
    program = read_program('formula = Requires("x is a guest" and "x may swim", "x pays")')
    assert (str(program.formula), program.required) == (
        "∀x (Guest(x) ∧ MaySwim(x) → Pay(x))",
        "MaySwim",
    )


@pytest.mark.parametrize("formula", ["Requires(cake, flour)", "End(treaty, war)", '"x ray"(arm)'])
def test_names_that_look_like_the_dialects_own_stay_names(formula):
    assert interpret(f"formula = {to_compact(parse(formula))}") == parse(formula)


def test_a_phrase_has_as_many_arguments_as_variables():
    with pytest.raises(ProgramError, match="is said of x alone"):
        interpret('formula = "x sings"(al, bo)')
