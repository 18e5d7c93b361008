import pytest

from code4logic.english.sentence import analyse
from code4logic.logic.syntax.parser import parse
from code4logic.translate.mending import mended
from code4logic.translate.results import Context


@pytest.mark.parametrize(
    ("text", "written", "meant"),
    [
        (
            "Guests who are old or ill may sit or leave.",
            "∀x (Guest(x) ∧ (Old(x) ∨ Ill(x)) → MaySit(x) ∨ MayLeave(x))",
            "∀x (Guest(x) ∧ (Old(x) ∨ Ill(x)) → MaySit(x) ∧ MayLeave(x))",
        ),
        ("Bo is allowed to sit or go.", "MaySit(bo) ∨ MayGo(bo)", "MaySit(bo) ∧ MayGo(bo)"),
        ("The hatch is at most 3 m wide.", "allowedWidth(hatch) ≤ 3", "width(hatch) ≤ 3"),
        ("Big things fall.", "∀x (Big(x) ∧ Thing(x) → Fall(x))", "∀x (Big(x) → Fall(x))"),
        ("Bo is a tall cook.", "Tall(bo) ∧ Cook(bo) ∧ Tall(bo)", "Tall(bo) ∧ Cook(bo)"),
    ],
)
def test_a_slip_with_one_repair_is_mended(text, written, meant):
    assert mended(analyse(text), parse(written))[0] == parse(meant)


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("Bo may sit or Al may go.", "MaySit(bo) ∨ MayGo(al)"),
        ("Bo or Al may sit.", "MaySit(bo) ∨ MaySit(al)"),
        ("Bo may sit or go, but not both.", "(MaySit(bo) ∨ MayGo(bo)) ∧ ¬(Sit(bo) ∧ Go(bo))"),
        ("Whoever may sit or go is a guest.", "∀x (MaySit(x) ∨ MayGo(x) → Guest(x))"),
        ("Nobody may sit or go.", "∀x ¬(MaySit(x) ∨ MayGo(x))"),
        ("Only guests may sit or go.", "∀x (MaySit(x) ∨ MayGo(x) → Guest(x))"),
        ("The key may be in the car or in the shed.", "MayBeIn(key, car) ∨ MayBeIn(key, shed)"),
        ("Bo must sit or go.", "MustSit(bo) ∨ MustGo(bo)"),
        ("The hatch must be at most 3 m wide.", "allowedWidth(hatch) ≤ 3"),
        ("The hatch is limited to a width of 3 m.", "allowedWidth(hatch) ≤ 3"),
        ("Love is a strange thing.", "Strange(love) ∧ Thing(love)"),
        ("There is a thing.", "∃x Thing(x)"),
    ],
)
def test_anything_else_stays_as_written(text, written):
    assert mended(analyse(text), parse(written)) == (parse(written), [])


def test_a_rule_may_take_its_modal_from_the_sentence_before():
    formula = parse("∀x (Box(x) → allowedWeight(x) ≤ 5)")
    assert mended(analyse("For boxes, 5 kg."), formula, Context(before="Bags may weigh 9 kg.")) == (
        formula,
        [],
    )


@pytest.mark.parametrize(
    ("text", "written", "kinds"),
    [
        ("Bo may sit or go.", "MaySit(bo) ∨ MayGo(bo)", ["both-permitted"]),
        ("The hatch is at most 3 m wide.", "allowedWidth(hatch) ≤ 3", ["limit-as-fact"]),
        ("Bo is a tall cook.", "Tall(bo) ∧ Cook(bo) ∧ Tall(bo)", []),
    ],
)
def test_a_repair_that_changes_the_meaning_says_so(text, written, kinds):
    assert [doubt.kind for doubt in mended(analyse(text), parse(written))[1]] == kinds
