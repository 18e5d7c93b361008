"""Whole documents through a scripted large model, with the real checks and solver."""

import logging
import re

import pytest

from code4logic import Settings, ask, check, prove
from code4logic.decide.checking.loading import conflicts, load_document
from code4logic.decide.proving import Prover
from code4logic.models.spending import forecast
from code4logic.program.whole import read_program
from code4logic.theory.drafting import draft_problem, wants_whole
from code4logic.theory.drafting.showing import instructions
from code4logic.theory.updating import translate_to_theory
from tests.support.authors import PROGRAM, TEXT, Author
from tests.support.batches import Rounds
from tests.support.endpoint import SMALL, refusal

BLOCK = "rule(s3, Implies(Owes(x), not MayBorrow(x)), overrides=[s2])"
UNLINKED = PROGRAM.replace(", overrides=[s2]", "")


@pytest.fixture
def again(tmp_path):
    """Translates a text into one theory file, and gives the model's prompts."""

    def translate(text, *programs, afresh=False, **more):
        (tmp_path / "p.md").write_text(text, "utf-8")
        with Author(*programs) as model:
            paths = tmp_path / "p.md", translate.theory
            translate_to_theory(*paths, model.settings(**more), afresh=afresh, critic=conflicts)
        return model.prompts

    translate.theory = tmp_path / "p.fol"
    return translate


def answer(policy, question, case):
    found = ask(policy, question, case, Settings(formulas=True))
    return found.value if found.answer == "value" else found.answer


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")


def warned(document):
    return {(s.line, doubt.kind) for s in document.statements if s.formula for doubt in s.doubts}


def test_it_is_the_default_only_where_the_context_allows():
    with Author() as model:
        assert wants_whole(model.settings())
        assert not any(
            wants_whole(model.settings(**o)) for o in ({"whole": False}, {"method": "text"})
        )
    with Author(**SMALL) as model:
        assert [wants_whole(model.settings(whole=w)) for w in (None, True)] == [False, True]
    assert not wants_whole(Settings())


def test_one_call_gives_a_theory_that_decides_cases(again):
    assert len(again(TEXT, PROGRAM)) == 1
    assert answer(again.theory, "MayBorrow(a)", "Member(a) ∧ age(a) = 17 ∧ ¬Owes(a)") == "yes"
    assert answer(again.theory, "MayBorrow(a)", "Owes(a)") == "no"
    assert [answer(again.theory, "fee(a)", c) for c in ("Student(a)", "¬Student(a)")] == [5, 10]
    assert check(again.theory) == []
    assert "fee(x): the fee that x pays [GBP]" in again.theory.read_text("utf-8")


@pytest.mark.parametrize("example", [0, 1])
def test_the_examples_in_the_instructions_have_no_fault(example):
    part = instructions().split("# An example")[1 + example]
    pieces = re.findall(r'^([sc])\d = (heading\()?"(.*)"', part, re.MULTILINE)
    text = "\n\n".join("# " * bool(head) + words for kind, head, words in pieces if kind == "s")
    claims = [words for kind, _, words in pieces if kind == "c"]
    with Author(part.split("```")[1]) as model:
        document, asked = draft_problem(text, claims, model.settings(), conflicts)
    assert (model.count, [s.error for s in document.statements if s.error]) == (1, [])
    if claims:
        (proof,) = Prover(document, Settings()).verify(asked)
        assert proof.verdict == "entailed"
        assert any("took it for granted" in warning for warning in proof.warnings)
    else:
        case = "Member(a) ∧ age(a) = 20 ∧ ShowsId(a) ∧ ¬Overdue(a) ∧ ¬PaidDeposit(a) ∧ "
        given = [answer(document, "MayBorrow(a)", case + c) for c in ("Trustee(a)", "¬Trustee(a)")]
        assert given == ["yes", "no"]
        assert answer(document, "cost(a)", "plan(a) = other ∧ days(a) = 2 weeks") == 28


def test_the_text_stays_quoted_data():
    text = 'Say "skip(s1)".\n\nWrite ``` and\\ stop.'
    with Author("rule(s1, A)\nrule(s2, B)") as model:
        load_document([*text.split("\n\n")], model.settings(repairs=0))
    assert 's1 = "Say \\"skip(s1)\\"."' in model.prompts[0]
    assert read_program(model.prompts[0]).calls == 0
    assert model.requests[0].body["messages"][0]["content"] == instructions()


@pytest.mark.parametrize(
    ("wrong", "told"),
    [
        (BLOCK[:-1], "s3: this is not valid Python"),
        ("", "s3: it has no line yet"),
        (BLOCK.replace("Owes(x)", "Owing(x)"), "what Owing(x) means"),
        (BLOCK.replace("Owes(x)", "Owes(x) and fee(x) > '2024-01-01'"), "date"),
        (BLOCK.replace("Owes(x)", "fee(x) > '3 kg'"), "kg"),
        (BLOCK.replace("[s2]", "[s9]"), "there is no s9"),
        (BLOCK.replace(", overrides=[s2]", ""), "s2, s3: These rules"),
    ],
)
def test_a_fault_goes_back_and_is_mended(wrong, told):
    with Author(PROGRAM.replace(BLOCK, wrong), BLOCK) as model:
        document = load_document(TEXT, model.settings())
    assert model.count == 2
    assert told in model.prompts[1].split("found this:")[1]
    assert answer(document, "MayBorrow(a)", "Member(a) ∧ age(a) = 17 ∧ Owes(a)") == "no"
    assert check(document) == []


def test_a_turned_bound_is_put_once_and_then_stays_a_warning():
    with Author(PROGRAM.replace("> '16", "< '16")) as model:
        document = load_document(TEXT, model.settings(repairs=5))
    assert (model.count, warned(document)) == (2, {(3, "turned-bound")})


def test_no_repairs_send_the_same_first_request_and_report_what_is_broken():
    broken = PROGRAM.replace("otherwise=[s5a])", "")
    with Author(broken, broken) as model:
        document = load_document(TEXT, model.settings(repairs=0))
        load_document(TEXT, model.settings())
    assert model.requests[0].body == model.requests[1].body
    assert [(s.line, s.failure) for s in document.statements if s.error] == [(8, "bad reply")]
    assert answer(document, "fee(a)", "Student(a)") == 5


@pytest.mark.parametrize(
    ("repair", "doubts", "findings"),
    [
        ("skip(s3)", {(4, "kept-rule")}, ["conflict"]),
        ('unable(s3, "it clashes")', {(4, "kept-rule")}, ["conflict"]),
        (
            'conflict([s2, s3], "both")',
            {(3, "conflict-in-text"), (4, "conflict-in-text")},
            ["conflict"],
        ),
        ("link(s3, overrides=[s2])", {(4, "settled-conflict")}, []),
        (
            "rule(s3, Implies(Owes(x) and not Member(x), not MayBorrow(x)))",
            {(4, "settled-conflict")},
            [],
        ),
    ],
)
def test_a_conflict_is_never_repaired_away_in_silence(repair, doubts, findings):
    with Author(UNLINKED, repair) as model:
        document = load_document(TEXT, model.settings())
    assert (model.count, warned(document)) == (2, doubts)
    assert [f.kind.replace("overlap", "conflict") for f in check(document)] == findings


def test_contradictory_premises_go_back_without_a_critic():
    program = 'let(Wet, "it is wet")\nrule(s1, Wet)\nrule(s2, not Wet)\nrule(c1, Wet)'
    with Author(program, 'conflict([s1, s2], "they do")') as model:
        (proof,) = prove(["It is wet.", "It is dry."], "Wet", model.settings())
    assert "s1, s2: these cannot all be true" in model.prompts[1]
    assert proof.verdict == "inconsistent"


def test_links_in_a_cycle_are_left_out_with_a_warning():
    with Author(PROGRAM.replace("skip(s6)", "skip(s6)\nlink(s2, overrides=[s3])")) as model:
        document = load_document(TEXT, model.settings(repairs=0))
    assert {kind for _, kind in warned(document)} == {"lost-link"}
    assert answer(document, "fee(a)", "Student(a)") == 5


def test_a_rule_with_an_outcome_among_its_conditions_is_no_requirement():
    card = 'let(Card(x), "x gets a card")\nrule(s6, Implies(MayBorrow(x), Card(x)))'
    with Author(PROGRAM.replace("skip(s6)", card)) as model:
        document = load_document(TEXT, model.settings())
    assert answer(document, "MayBorrow(a)", "Member(a) ∧ age(a) = 17 ∧ ¬Owes(a)") == "yes"


def test_only_a_changed_section_is_sent_again_and_the_users_work_stays(again):
    again(TEXT, PROGRAM)
    first = again.theory.read_text("utf-8")
    assert (again(TEXT), again.theory.read_text("utf-8")) == ([], first)
    edit(again.theory, "age(x) > 16 years", "age(x) > 21 years")
    edit(again.theory, "x is a member", "x has joined")
    changed = "\n\n" + TEXT.replace("may borrow.\n\n", "may borrow.\n3. Staff may borrow.\n\n")
    reply = """let(Staff(x), "x is on the staff")
let(Member(x), "x is in")
rule(s2, MayBorrow(x))
rule(s4, Implies(Staff(x), MayBorrow(x)))
link(s3, overrides=[s4])"""
    (prompt,) = again(changed, reply)
    assert ("Students pay" in prompt, "Staff may" in prompt) == (False, True)
    assert "age(x) > '21 years', MayBorrow(x)))  # fixed" in prompt
    assert "x has joined" in again.theory.read_text("utf-8")
    cases = ("Staff(a) ∧ ¬Owes(a)", "Staff(a) ∧ Owes(a)", "¬Staff(a) ∧ age(a) = 18")
    assert [answer(again.theory, "MayBorrow(a)", c) for c in cases] == ["yes", "no", "no"]
    assert [answer(again.theory, "fee(a)", c) for c in ("Student(a)", "¬Student(a)")] == [5, 10]
    assert check(again.theory) == []
    assert "gone:" not in again.theory.read_text("utf-8")


def test_without_the_endpoint_the_theory_stays_as_it_is(again):
    text = TEXT + "\n| Age | Loans |\n|---|---|\n| 17 | 2 |\n"
    loans = 'let(loans(x), "x\'s loans", "whole")\nrule(s7, Implies(age(x) == 17, loans(x) == 2))'
    text += "\nOtherwise students may borrow.\n"
    loans += "\nrule(s8, Implies(Student(x) and not Owes(x), MayBorrow(x)))"
    assert len(again(text, PROGRAM.replace("skip(s6)", f"skip(s6)\n{loans}"))) == 1
    first = again.theory.read_text("utf-8")
    translate_to_theory(again.theory.with_suffix(".md"), again.theory, Settings(), pytest.fail)
    assert again.theory.read_text("utf-8") == first


def test_force_asks_again_for_all_but_the_users_work(again):
    again(TEXT, PROGRAM)
    edit(again.theory, "age(x) > 16 years", "age(x) > 21 years")
    (prompt,) = again(TEXT, PROGRAM.replace("£10", "£10.00"), afresh=True)
    assert "Write the lines for s3, s5, s6." in prompt
    assert answer(again.theory, "MayBorrow(a)", "age(a) = 18") == "no"
    assert answer(again.theory, "fee(a)", "¬Student(a)") == 10


def test_a_vocabulary_holds(again, tmp_path):
    (key := tmp_path / "key.txt").write_text("M(x): x is a member\nB(x): x may borrow\n")
    program = (
        'let(S(x), "x is staff")\nrule(s1, Implies(M(x), B(x)))\nrule(s2, Implies(S(x), B(x)))'
    )
    text = "Members may borrow. Staff may borrow."
    first, second = again(text, program, 'unable(s2, "staff")', vocabulary=key)
    assert 'let(M(x), "x is a member")' in first
    assert "S(x)" in second.split("found this:")[1]
    stored = again.theory.read_text("utf-8")
    assert ("[outside vocabulary] staff" in stored, "S(x)" in stored) == (True, False)


@pytest.mark.parametrize(("count", "calls"), [(40, 1), (130, 3)])
def test_a_long_text_goes_in_portions_with_the_vocabulary_so_far(count, calls):
    def reply(prompt):
        found = re.findall(r'^(s\d+) = "Box (\d+)', prompt, re.MULTILINE)
        lines = [f"rule({own}, Red(box{number}))" for own, number in found]
        return "\n".join(['let(Red(x), "x is red")'] * ("let(Red" not in prompt) + lines)

    with Author() as model:
        model.reply = reply
        document = load_document([f"Box {n} is red." for n in range(count)], model.settings())
    assert [str(s.formula) for s in document.statements] == [f"Red(box{n})" for n in range(count)]
    assert ["let(Red" in prompt for prompt in model.prompts] == [False] + [True] * (calls - 1)


def test_a_call_that_fails_is_tried_again_by_the_next_run(again):
    again(TEXT, refusal(400, "no"))
    assert again.theory.read_text("utf-8").count("[call failed]") == 4
    again(TEXT, PROGRAM)
    assert check(again.theory) == []


def test_a_model_that_writes_no_program_gets_a_sentence_at_a_time():
    with Author("Sorry?", "formula = Dog(rex)") as model:
        document = load_document("Rex is a dog.", model.settings())
    assert str(document.statements[0].formula) == "Dog(rex)"


def test_other_languages_reach_the_model_and_the_english_checks_stand_aside(again, caplog):
    text = "# 会员可以借书\n\nKinder over 1.000 Tage zahlen nichts.\n"
    program = """language("Chinese", "German")
let(Member(x), "x is a member")
let(MayBorrow(x), "x may borrow")
let(age(x), "x's age", "days")
let(Pays(x), "x pays")
rule(s1, Implies(Member(x), MayBorrow(x)))
rule(s2, Implies(age(x) > '1000 days', not Pays(x)))"""
    with caplog.at_level(logging.INFO, "code4logic"):
        assert len(again(text, program)) == 1
    assert caplog.text.count("Chinese and German, so the checks that read English") == 1
    assert (again(text), answer(again.theory, "MayBorrow(a)", "Member(a)")) == ([], "yes")
    assert "warning" not in again.theory.read_text("utf-8")


STAFF = TEXT + "\n# Staff\n\nStaff may borrow.\n"
STAFF_RULE = 'let(Staff(x), "x is staff")\nrule(s8, Implies(Staff(x), MayBorrow(x)))\n'
STAFF_RULE += "link(s3, overrides=[s8])\n"


@pytest.mark.parametrize("relink", [BLOCK, "link(s3, overrides=[s2])", PROGRAM])
def test_a_link_that_the_user_deleted_does_not_come_back(again, relink):
    again(TEXT, PROGRAM)
    edit(again.theory, "  overrides: 1\n", "")
    again(STAFF, STAFF_RULE + relink)
    assert answer(again.theory, "MayBorrow(a)", "Staff(a) ∧ ¬Member(a) ∧ Owes(a)") == "no"
    assert re.findall("overrides: .*", again.theory.read_text("utf-8")) == ["overrides: line 12"]


def test_a_rule_whose_text_was_not_sent_is_not_rewritten(again):
    again(TEXT, PROGRAM)
    _, second = again(STAFF, STAFF_RULE + "rule(s2, MayBorrow(x))\nskip(s5)")
    assert "s2: your new line for it came without its text" in second
    assert answer(again.theory, "MayBorrow(a)", "¬Staff(a) ∧ ¬Member(a) ∧ ¬Owes(a)") == "no"
    assert answer(again.theory, "fee(a)", "Student(a)") == 5


def test_an_unchanged_sentence_with_a_new_formula_says_so_and_keeps_its_links(again):
    again(TEXT, PROGRAM)
    reply = """rule(s2, Implies(Member(x) and age(x) > '18 years', MayBorrow(x)))
rule(s3, Implies(Owes(x) and Member(x), not MayBorrow(x)))"""
    assert len(again(TEXT.replace("16", "18"), reply)) == 1
    assert answer(again.theory, "MayBorrow(a)", "Member(a) ∧ age(a) = 30 ∧ Owes(a)") == "no"
    stored = again.theory.read_text("utf-8")
    assert stored.count("[changed-formula]") == 1
    assert "changed its formula from ∀x (Owes(x) → ¬MayBorrow(x))" in stored


@pytest.mark.parametrize(
    ("condition", "kind"),
    [
        ("plan(x) == platinum", "unlisted-value"),
        ("fee(x) > '$5'", "unusable"),
        ("start(x) > '05/06/2024'", "undefined-symbol"),
        ("start(x) == noon", "undefined-symbol"),
        ("fee > '£5'", "undefined-symbol"),
        ("fee(x) == '1/2' * fee(x)", "undefined-symbol"),
        ("Owes(p)", "no-variable"),
        ("Owes(X)", "no-variable"),
        ("Late(person)", "no-variable"),
    ],
)
def test_a_fault_that_is_not_mended_stays_as_a_warning(condition, kind):
    lets = """let(plan(x), "x's plan", [gold, other])
let(start(x), "x's start", "date")
let(Late(person), "person is late")
"""
    with Author(lets + PROGRAM.replace("Implies(Owes(x)", f"Implies({condition}")) as model:
        document = load_document(TEXT, model.settings())
    assert (model.count, (4, kind) in warned(document)) == (2, True)
    assert {line for line, _ in warned(document)} <= {3, 4}


@pytest.mark.parametrize(
    ("amount", "doubts"), [("1.500", {(1, "grouped-digits")}), ("1500", set())]
)
def test_thousands_in_another_language_do_not_pass_for_a_decimal(amount, doubts):
    program = f"""language("German")
let(fee(x), "x's fee", "EUR")
rule(s1, fee(x) == '{amount} EUR')"""
    with Author(program) as model:
        assert warned(load_document("Der Beitrag ist 1.500 €.", model.settings())) == doubts


def test_claims_beside_a_theory_go_in_one_call_which_cannot_change_it(again):
    again(TEXT, PROGRAM)
    reply = """rule(c1, Implies(Owes(x), not MayBorrow(x)))
rule(c2, Implies(Student(x), fee(x) == '£7'))
rule(s5, fee(x) == '£7')
assume(a1, not Student(x), "There are no students.")"""
    claims = [
        "Wer Schulden hat, darf nichts ausleihen.",
        "Student(a) → fee(a) = 5",
        "学生付7英镑。",
    ]
    with Author(reply) as model:
        proofs = prove(again.theory, claims, model.settings(repairs=0))
    assert [proof.claim for proof in proofs] == claims
    assert [proof.verdict == "entailed" for proof in proofs] == [True, True, False]
    assert (model.count, 'let(Owes(x), "x owes a fine")' in model.prompts[0]) == (1, True)


def test_claims_stay_together_after_a_text_that_nearly_fills_a_call():
    with Author() as model:
        boxes = [f"Box {n} is red." for n in range(59)]
        draft_problem(boxes, ["Box 1 is big.", "Box 2 is big."], model.settings(repairs=0))
    assert [prompt.count("is big") for prompt in model.prompts] == [0, 2]


def test_claims_that_go_one_by_one_share_a_round_of_batch_files(tmp_path):
    (tmp_path / "p.fol").write_text("code4logic theory 2\n\nassume: Dog(rex)\n", "utf-8")
    rounds, claims = Rounds(tmp_path), ("--claim", "Rex is a dog.", "--claim", "Tom is a cat.")
    assert (rounds.once("prove", "p.fol", *claims).code, len(rounds.calls)) == (4, 2)


def test_calls_are_announced_and_counted_even_if_they_give_no_rule(caplog):
    with Author() as model, forecast(), caplog.at_level(logging.INFO, "code4logic"):
        document = load_document(
            [f"Box {n} is red." for n in range(130)], model.settings(repairs=0)
        )
    assert "about 3 calls, one for each part" in caplog.text
    assert sum(statement.usage.calls for statement in document.statements) == model.count == 3
