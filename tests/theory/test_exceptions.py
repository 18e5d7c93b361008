"""Exceptions that a text states in English."""

import pytest

from code4logic.decide.proving import prove
from code4logic.settings import Settings
from code4logic.theory.document import Links
from code4logic.theory.loading import load_document
from code4logic.theory.updating import translate_to_theory
from tests.support.recorded import Recorded

FORMULAS = {
    "Members may borrow.": "∀x (Member(x) → MayBorrow(x))",
    "Debtors may not borrow.": "∀x (Debtor(x) → ¬MayBorrow(x))",
    "Debtors cannot borrow books.": "∀x (Debtor(x) → ¬CanBorrowBook(x))",
    "Members must sign in.": "∀x (Member(x) → MustSignIn(x))",
    "Otherwise members are fined.": "∀x (Member(x) ∧ ¬SignIn(x) → Fined(x))",
    "Staff get tea.": "∀x (Staff(x) → GetTea(x))",
    "Students pay a fee of 5.": "∀x (Student(x) → fee(x) = 5)",
    "Nurses pay a fee of 2.": "∀x (Nurse(x) → fee(x) = 2)",
    "Everyone pays 10.": "∀x (fee(x) = 10)",
}
BORROWING = "Members may borrow. However, debtors may not borrow. This does not apply to children."


@pytest.mark.parametrize(
    ("text", "links"),
    [
        ("Members may borrow.\nHowever, debtors may not borrow.", Links((1,))),
        ("Members may borrow.\nDebtors, however, cannot borrow books.", Links((1,))),
        (
            "Members may borrow. Staff get tea. But debtors may not borrow.",
            Links(("line 1 sentence 1",)),
        ),
        ("Members may borrow.\nHowever, members must sign in.", Links()),
        (
            "3.2 Members may borrow.\n3.3 Notwithstanding 3.2, debtors may not borrow.",
            Links(("3.2",)),
        ),
        ("3. Subject to rule 4, members may borrow.\n4. Debtors may not borrow.", Links(("3",))),
        ("3. Subject to rule 4, members may borrow.\n4. Members must sign in.", Links()),
        (
            "3. Debtors may not borrow.\n4. Members may borrow, except as provided in section 3.",
            Links(otherwise=("3",)),
        ),
        (
            "1. Members may borrow.\n2. Staff get tea.\n3. Rule 1 does not apply to guests.",
            Links(exempts=("1",)),
        ),
        ("1. Members may borrow.\n2. Guests are exempt from rule 1.", Links(exempts=("1",))),
        ("1. Members may borrow.\n2. Nothing in rule 1 applies to guests.", Links(exempts=("1",))),
        (
            "1. Members may borrow.\n2. Notwithstanding anything in rule 1 debtors may not borrow.",
            Links(("1",)),
        ),
        (
            "1. Notwithstanding rule 2, debtors may not borrow.\n2. Members may borrow.",
            Links(otherwise=("1",)),
        ),
        (
            "Staff get tea if:\n- they are ill,\nbut this does not apply to interns.",
            Links(exempts=(1,)),
        ),
        ("Members may borrow.\nExcept for guests.", Links(exempts=(1,))),
        (
            "Students pay a fee of 5.\nStaff get tea.\nThe fee does not apply if you are ill.",
            Links(exempts=(1,)),
        ),
        (
            "Staff get tea.\n\nThis does not apply if you:\n- are ill\n- are late",
            Links(exempts=(1,)),
        ),
        ("Staff get tea.\n\nThis does not apply to:\n- interns", Links(exempts=(1,))),
        ("Staff get tea.\nThe tax does not apply to guests.", Links()),
        (
            "Students pay a fee of 5.\nNurses pay a fee of 2.\nEveryone else pays 10.",
            Links(otherwise=(1, 2)),
        ),
        ("Students pay a fee of 5.\nOtherwise, everyone pays 10.", Links(otherwise=(1,))),
        ("Members must sign in.\nOtherwise members are fined.", Links()),
    ],
)
def test_the_last_statement_has_the_link_that_the_text_states(text, links):
    *others, last = load_document(text, Settings(), Recorded(FORMULAS)).statements
    assert last.links == links
    assert all(statement.formula and not statement.links for statement in others)
    assert bool(links) == any("read as an exception" in warning for warning in last.warnings)


def test_a_remark_about_those_who_are_exempt_is_no_condition():
    text = "Staff get tea. This does not apply to interns, who get coffee."
    _, exemption = load_document(text, Settings(), Recorded(FORMULAS)).statements
    assert str(exemption.formula) == "∀x (Intern(x) → Excepted(x))"
    assert '"who get coffee"' in exemption.warnings[0]


@pytest.mark.parametrize(
    ("rest", "formula"),
    [
        ("the fee is 25", "∀x (fee(x) = 25)"),
        ("they pay 25", "∀x (fee(x) = 25)"),
        ("they are fined 25", "None"),
        ("students pay 25", "None"),
        ("the fee is at most 25", "None"),
    ],
)
def test_otherwise_gives_the_same_measure_another_value(rest, formula):
    text = f"Students pay a fee of 5. Otherwise, {rest}."
    _, default = load_document(text, Settings(), Recorded(FORMULAS)).statements
    assert str(default.formula) == formula


def test_naming_a_rule_that_is_not_there_gives_a_warning():
    text = "1. Members may borrow.\n2. Notwithstanding rule 7, debtors may not borrow."
    _, exception = load_document(text, Settings(), Recorded(FORMULAS)).statements
    assert [doubt.kind for doubt in exception.doubts] == ["lost-exception"]


def verdicts(theory):
    cases = ("¬Debtor(bo)", "Debtor(bo) ∧ ¬Child(bo)", "Debtor(bo) ∧ Child(bo)")
    claims = [f"∀x (x = bo ∧ Member(bo) ∧ {case} → MayBorrow(bo))" for case in cases]
    return [proof.verdict for proof in prove(theory, claims)]


def test_they_hold_for_the_raw_text():
    document = load_document(BORROWING, Settings(), Recorded(FORMULAS))
    assert verdicts(document) == ["entailed", "neutral", "entailed"]


def test_a_link_follows_the_text_until_its_user_deletes_it(tmp_path):
    source, theory = tmp_path / "a.md", tmp_path / "a.fol"

    def translate(text, **options):
        source.write_text(text)
        return translate_to_theory(source, theory, Settings(), Recorded(FORMULAS), **options)

    translate(BORROWING)
    assert not translate("Members may borrow.").orphans
    translate(BORROWING)
    translate(f"Staff get tea.\n\n{BORROWING}")
    assert verdicts(theory) == ["entailed", "neutral", "entailed"]
    link = "  overrides: line 3 sentence 1\n"
    assert link in theory.read_text()
    theory.write_text(theory.read_text().replace(link, ""))
    for options in ({}, {"afresh": True}, {}):
        document = translate(BORROWING, **options)
        assert [s.links for s in document.statements[1:]] == [
            Links(),
            Links(exempts=("line 1 sentence 2",)),
        ]
        assert not document.statements[1].warnings
