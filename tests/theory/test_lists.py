"""Lists as formulas. With a model that translates nothing, every part is kept whole."""

import shutil
from pathlib import Path

import pytest

import code4logic
from code4logic.decide.proving import prove
from code4logic.logic.syntax.parser import parse
from code4logic.settings import Settings
from code4logic.theory.loading import load_document
from code4logic.theory.updating import translate_to_theory
from code4logic.translate.results import Translation
from tests.support.recorded import Recorded

BOAT = """3(2) A boat may moor if –
  (a) the boat is registered –
      (i) in Oslo, or
      (ii) in Bergen; and
  (b) the boat is –
      (i) wooden; or
      (ii) small.
"""
GRANT = """To get the grant you must live in the county.

All of the following must also apply:

- you are 16 or over
- you are not a student
"""


def statements(text, model=None):
    return load_document(text, Settings(), model or Recorded({})).statements


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        (
            "A loan is refused if any of the following is true:\n- It is late.\n- It is large.",
            "Loan(x) ∧ Late(x) → Refused(x); Loan(x) ∧ Large(x) → Refused(x)",
        ),
        (
            "A claim fails unless all of these hold:\n- It is signed.\n- It is dated.",
            "Claim(x) ∧ ¬(Signed(x) ∧ Dated(x)) → Fail(x)",
        ),
        (
            "A loan is made only if:\n(1) it is small; and\n(2) it is secured.",
            "Loan(x) ∧ Made(x) → Small(x); Loan(x) ∧ Made(x) → Secured(x)",
        ),
        (
            "A user is an admin if and only if any of these hold:\n- It is root.\n- It is staff.",
            "User(x) → (Admin(x) ↔ Root(x) ∨ Staff(x))",
        ),
        (
            "A car passes if none of the following is true:\n- It leaks.\n- It smokes.",
            "Car(x) ∧ ¬Leak(x) ∧ ¬Smoke(x) → Pass(x)",
        ),
        (
            "You pass if at least two of these hold:\n- you are fit\n"
            "- you are calm\n- you are kind",
            "Fit(x) ∧ Calm(x) ∨ Fit(x) ∧ Kind(x) ∨ Calm(x) ∧ Kind(x) → Pass(x)",
        ),
        (
            "You pass if at most one of the following holds:\n- you are late\n- you are rude",
            "¬(Late(x) ∧ Rude(x)) → Pass(x)",
        ),
        (
            "Staff may leave if any of these apply:\n- they are ill\n"
            "- all of the following apply:\n  - they are tired\n  - they are done",
            "Staff(x) ∧ Ill(x) → MayLeave(x); Staff(x) ∧ Tired(x) ∧ Done(x) → MayLeave(x)",
        ),
        ("Staff must not:\n• smoke\n• run", "Staff(x) → ¬MaySmoke(x); Staff(x) → ¬MayRun(x)"),
        (
            "No guest shall:\n  (a) cook; or\n  (b) smoke,\nwithout a permit.",
            "Guest(x) → ¬MayCookWithoutPermit(x); Guest(x) → ¬MaySmokeWithoutPermit(x)",
        ),
        (
            "Any clerk who:\n    (a) steals; or\n    (b) lies,\nmust leave.",
            "Clerk(x) ∧ Steal(x) → MustLeave(x); Clerk(x) ∧ Lie(x) → MustLeave(x)",
        ),
        ("You can claim for:\n- travel, or\n- meals", "CanClaimForTravel(x); CanClaimForMeal(x)"),
        (
            "Applicants must be one of the following:\n- a citizen\n- a resident",
            "Applicant(x) → MustBeCitizen(x) ∨ MustBeResident(x)",
        ),
        (
            "To be certified, a member must:\n- be insured\n- not be banned",
            "Member(x) ∧ Certified(x) → Insured(x); Member(x) ∧ Certified(x) → ¬Banned(x)",
        ),
        (
            "You must meet all these conditions to park:\n- you pay, unless you are a carer",
            "Park(x) → (¬Carer(x) → Pay(x))",
        ),
        (
            "You qualify if you:\n- are a pupil, except a boarder; or\n- are ill, even if you work",
            "Pupil(x) ∧ ¬Boarder(x) → Qualify(x); Ill(x) → Qualify(x)",
        ),
        (
            "You get help if you don't have:\n- a job, or\n- a pension",
            "¬HaveJob(x) ∧ ¬HavePension(x) → GetHelp(x)",
        ),
        (
            "You get help if you’re ill and you get one of these:\n- a grant\n- a pension",
            "Ill(x) ∧ GetGrant(x) → GetHelp(x); Ill(x) ∧ GetPension(x) → GetHelp(x)",
        ),
        (
            "All members may vote, except:\n- juniors\n- guests",
            "Member(x) ∧ ¬(Junior(x) ∨ Guest(x)) → MayVote(x)",
        ),
        (
            "Members may:\n- swim\n- borrow if:\n  - they are adults, and\n  - they are insured",
            "Member(x) → MaySwim(x); Member(x) ∧ Adult(x) ∧ Insured(x) → MayBorrow(x)",
        ),
        (
            "If you are a student:\n- You get a discount.\n- You can borrow.",
            "Student(x) → GetDiscount(x); Student(x) → CanBorrow(x)",
        ),
        (
            "To park, staff must meet all requirements including:\n- Be insured;\n- Not be banned",
            "Staff(x) ∧ Park(x) → Insured(x); Staff(x) ∧ Park(x) → ¬Banned(x)",
        ),
        (
            "A senior is any person who:\n- is old, and\n- is retired",
            "Old(x) ∧ Retired(x) → Senior(x)",
        ),
        ("Shops that sell need to:\n- register", "ShopThatSell(x) → NeedToRegister(x)"),
        ("If you are ill, a nurse may ask you to:\n- rest", "Ill(x) → NurseMayAskToRest(x)"),
        (
            "The following people get tea:\n- children\n- nurses",
            "Child(x) → GetTea(x); Nurse(x) → GetTea(x)",
        ),
        ("None of the following are eligible:\n- interns", "Intern(x) → ¬Eligible(x)"),
        ("Only the following get tea:\n- nurses\n- cooks", "GetTea(x) → Nurse(x) ∨ Cook(x)"),
        ("All staff except the following get tea:\n- interns", "Staff(x) ∧ ¬Intern(x) → GetTea(x)"),
        (
            "You pass if more than one of these holds:\n- you are fit\n- you are calm",
            "Fit(x) ∧ Calm(x) → Pass(x)",
        ),
        (
            "You fail if fewer than two of these hold:\n- you are fit\n- you are calm",
            "¬(Fit(x) ∧ Calm(x)) → Fail(x)",
        ),
        (
            "You fail if not all of these hold:\n- you are fit\n- you are calm",
            "¬(Fit(x) ∧ Calm(x)) → Fail(x)",
        ),
        (
            "You pass if all but one of these hold:\n- you are fit\n- you are calm",
            "Fit(x) ∨ Calm(x) → Pass(x)",
        ),
        (
            "You pass if most of these hold:\n- you are fit\n- you are calm",
            "Fit(x) ∧ Calm(x) → Pass(x)",
        ),
        (
            "You pass if you are old or if both of these hold:\n- you are fit\n- you are calm",
            "Old(x) ∨ Fit(x) ∧ Calm(x) → Pass(x)",
        ),
        (
            "You pass if any of these hold, unless you are late:\n- you are fit",
            "Fit(x) ∧ ¬Late(x) → Pass(x)",
        ),
        (
            "A van is exempt where—\n(a) it is old, or\n(b) it is small,\nand it is insured.",
            "Van(x) ∧ Old(x) ∧ Insured(x) → Exempt(x); Van(x) ∧ Small(x) ∧ Insured(x) → Exempt(x)",
        ),
        (
            "You pass if:\n- you are fit\n\nOR\n\n- you are calm",
            "Fit(x) → Pass(x); Calm(x) → Pass(x)",
        ),
        ("A member may vote if he or she:\n- is present", "Member(x) ∧ Present(x) → MayVote(x)"),
        (
            "You pass if you are either old or you are not out because you are:\n- ill",
            "Old(x) ∨ NotOutBecauseIsIll(x) → Pass(x)",
        ),
        ("Staff must do one of these:\n- pay\n- leave", "Staff(x) → MustPay(x) ∨ MustLeave(x)"),
        (
            "We may ban you if:\n- you lie, or\n- we are sued",
            "Lie(x) → WeMayBan(x); WeAreSued(x) → WeMayBan(x)",
        ),
        (
            "Members may renew a book if:\n- it is undamaged",
            "Member(x) ∧ BookIsUndamaged(x) → MayRenewBook(x)",
        ),
        (
            "If a member:\n- is late, and\n- is rude,\nthe member is fined.",
            "Member(x) ∧ Late(x) ∧ Rude(x) → Fined(x)",
        ),
        ("You pass if all of these hold:\nyou are fit\nyou are calm", "Fit(x) ∧ Calm(x) → Pass(x)"),
        (
            "The tax does not apply to:\n- books\n- maps",
            "Book(x) → ¬TaxApplyTo(x); Map(x) → ¬TaxApplyTo(x)",
        ),
        ("The tax applies only to:\n- books\n- maps", "TaxApplyTo(x) → Book(x) ∨ Map(x)"),
    ],
)
def test_a_list_has_the_formula_of_its_tree(text, rules):
    found = statements(text)
    assert [s.formula for s in found] == [parse(f"∀x ({rule})") for rule in rules.split("; ")]
    assert ("including" in text) == any(s.doubts for s in found)
    assert [s.formula for s in statements("\n\n".join(s.text for s in found))] == [
        s.formula for s in found
    ]


def test_a_list_that_does_not_say_all_or_any_has_both_readings():
    document = load_document(
        "You qualify if:\n- you are ill\n- you are old", Settings(), Recorded({})
    )
    facts = [*(str(s.formula) for s in document.statements)]
    assert facts == ["∀x (Ill(x) ∧ Old(x) → Qualify(x))"]
    (proof,) = prove(document, "∀x (Ill(x) → Qualify(x))")
    assert proof.verdict == "ambiguous"


def test_a_list_with_both_and_and_or_has_both_groupings():
    (statement,) = statements("You pass if:\n- you are fit, and\n- you are old, or\n- you are ill")
    assert [str(formula) for formula in (statement.formula, *statement.readings)] == [
        "∀x (Fit(x) ∧ (Old(x) ∨ Ill(x)) → Pass(x))",
        "∀x (Fit(x) ∧ Old(x) ∨ Ill(x) → Pass(x))",
    ]
    assert [doubt.kind for doubt in statement.doubts] == ["mixed-list"]


def test_a_long_condition_is_one_symbol_with_its_own_words(tmp_path):
    item = "spend at least 35 hours a week caring for someone who lives with you or near your home"
    (tmp_path / "a.md").write_text(f"You qualify if you:\n- {item}")
    for model in (Recorded({}), None):
        document = translate_to_theory(tmp_path / "a.md", tmp_path / "a.fol", Settings(), model)
        assert (
            "x spends at least 35 hours a week caring for someone who lives with x or near x's home"
            in [entry.gloss for entry in document.vocabulary.entries]
        )


@pytest.mark.parametrize(
    ("item", "condition"),
    [
        ("have worked here for at least 2 years", "timeWorkedHere(x) ≥ 2"),
        ("have no more than 50 employees", "employees(x) ≤ 50"),
        ("have an income of less than £200 a week", "income(x) < 200"),
        ("are aged 18 or over", "age(x) ≥ 18"),
        ("do not earn more than £100", "¬(amountEarns(x) > 100)"),
        ("have a child under 16", "HaveChildUnder16(x)"),
        ("have children under 5 years old", "HaveChildUnder5YearOld(x)"),
        ("have not worked for more than 2 years", "¬HaveWorkedForMoreThan2Year(x)"),
        ("have claimed within 3 months", "HaveClaimedWithin3Month(x)"),
    ],
)
def test_a_bound_is_a_comparison_where_x_has_one_such_amount(item, condition):
    (statement,) = statements(f"You pass if you:\n- {item}")
    assert statement.formula == parse(f"∀x ({condition} → Pass(x))")


def test_such_a_bound_is_compared_in_any_unit(tmp_path):
    (tmp_path / "a.md").write_text("You pass if:\n- you have worked here for at least 2 years")
    translate_to_theory(tmp_path / "a.md", tmp_path / "a.fol", Settings(), Recorded({}))
    cases = [f"timeWorkedHere(bo) = {n} months" for n in (23, 24)]
    answers = [code4logic.ask(tmp_path / "a.fol", "Pass(bo)", case=case) for case in cases]
    assert [answer.answer for answer in answers] == ["no", "yes"]


@pytest.mark.parametrize(
    ("text", "formula", "kind"),
    [
        (
            "You fail if you do not:\n- sign, and\n- pay",
            "¬Sign(x) ∨ ¬Pay(x) → Fail(x)",
            "unmarked-choice",
        ),
        ("You pass if:\n- you are fit,\nbut the judge has the last word.", None, "guessed-join"),
    ],
)
def test_a_list_whose_words_leave_its_tree_open_has_a_warning(text, formula, kind):
    (statement,) = statements(text)
    assert [doubt.kind for doubt in statement.doubts] == [kind]
    assert formula is None or statement.formula == parse(f"∀x ({formula})")


def test_must_also_adds_requirements_to_the_rule_before_and_follows_it(tmp_path):
    source, theory = tmp_path / "a.md", tmp_path / "a.fol"
    also = "\n\nYou must also:\n- be insured\n\nYou also need to be a resident."
    for outcome in ("Pass", "Win"):
        source.write_text(f"You {outcome.lower()} if:\n- you are fit{also}")
        document = translate_to_theory(source, theory, Settings(), Recorded({}))
        cases = [f"Fit(bo) ∧ Insured(bo) ∧ {sign}Resident(bo)" for sign in ("", "¬")]
        answers = [code4logic.ask(theory, f"{outcome}(bo)", case=case) for case in cases]
        assert ([answer.answer for answer in answers], document.orphans) == (["yes", "no"], ())
    source.write_text("You are not eligible unless you:\n- are fit")
    assert not translate_to_theory(source, theory, Settings(), Recorded({})).orphans
    source.write_text("You win if:\n- you are fit")
    assert not translate_to_theory(source, theory, Settings(), Recorded({})).orphans
    duties = statements(f"You must:\n- pay{also}")
    assert duties[1].formula == parse("∀x MustBeInsured(x)")


def test_what_is_refused_unless_a_list_holds_is_granted_where_it_does():
    text = "You are not eligible unless you:\n- are fit, and\n- are calm"
    document = load_document(text, Settings(), Recorded({}))
    cases = ("Fit(bo) ∧ Calm(bo)", "¬Fit(bo)", "Fit(bo)")
    answers = [code4logic.ask(document, "Eligible(bo)", case=case).answer for case in cases]
    assert answers == ["yes", "no", "depends"]


def test_a_failed_call_fails_the_list_and_is_not_kept_whole():
    def down(text, context):
        return Translation(text, error="timed out", failure="call failed")

    (statement,) = statements("You pass if:\n- you are fit, and\n- you are calm", down)
    assert (statement.formula, statement.failure) == (None, "call failed")


def test_too_many_combinations_are_refused():
    items = "".join(f"\n- you hold card {n}" for n in range(30))
    (statement,) = statements(f"You win if at least ten of these hold:{items}")
    assert "over 500 ways" in statement.error


def test_you_is_anybody_in_a_rule_and_somebody_in_a_fact():
    model = Recorded(
        {"You must pay if you are late.": "Late(you) → MustPay(you)", "You are late.": "Late(you)"}
    )
    rule, fact = statements("You must pay if you are late, even if you call. You are late.", model)
    assert (str(rule.formula), str(fact.formula)) == ("∀x (Late(x) → MustPay(x))", "Late(you)")


@pytest.mark.model
def test_the_model_translates_the_parts_of_a_list():
    (boat,) = load_document(BOAT, Settings()).statements
    assert (boat.rule, boat.warnings) == ("3(2)", ())
    assert boat.formula == parse(
        "∀x (Boat(x) ∧ (RegisteredInOslo(x) ∨ RegisteredInBergen(x))"
        " ∧ (Wooden(x) ∨ Small(x)) → MayMoor(x))"
    )
    grant = load_document(GRANT, Settings())
    claims = ["∀x (age(x) = 40 → MustApply(x))", "∀x (age(x) = 15 → ¬GetGrant(x))"]
    assert [proof.verdict for proof in prove(grant, claims)] == ["neutral", "entailed"]


class TestATheoryOfTheFirstRelease:
    """Release 0.1 wrote `lists.fol`, and was run again after formulas had been edited there."""

    @pytest.fixture(autouse=True)
    def stored(self, tmp_path):
        for name in ("lists.md", "lists.fol"):
            shutil.copy(Path(__file__).with_name("data") / name, tmp_path)
        self.source, self.theory = tmp_path / "lists.md", tmp_path / "lists.fol"
        self.work = self.edited(load_document(self.theory, Settings()))

    @staticmethod
    def edited(document):
        return {
            str(s.formula) if s.corrected else "ignored" for s in document.statements if s.edited
        }

    def translate(self, old="", new=""):
        self.source.write_text(self.source.read_text().replace(old, new))
        return translate_to_theory(self.source, self.theory, Settings(), Recorded({}))

    def test_corrections_and_ignored_items_stay_in_force(self):
        for change in ((), ("# Club", "# Club\n\nThe club is old."), ("report accidents", "pay")):
            document = self.translate(*change)
            assert (self.edited(document), document.orphans) == (self.work, ())
        assert len(self.work) == 7
        assert "rude" in next(s.text for s in document.statements if s.ignored)
        assert not [s for s in document.statements if "fee(x) = 9" in str(s.formula)]

    @pytest.mark.parametrize(
        ("old", "new"),
        [
            ("wear goggles", "wear goggles outdoors"),
            ("all of the following", "any of the following"),
            ("any of the following", "all of the following"),
            ("is insured", "is not insured"),
            ("$9", "$8"),
        ],
    )
    def test_they_lapse_when_their_lines_change(self, old, new):
        document = self.translate(old, new)
        assert document.orphans
        assert self.edited(document) < self.work
