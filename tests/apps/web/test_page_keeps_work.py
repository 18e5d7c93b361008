"""Nothing that a user typed or decided is lost or misread, in Chromium with the real model."""

import json

import pytest
from playwright.sync_api import expect

from tests.apps.web.browsing import (
    answered,
    at_rest,
    correct,
    denied,
    download,
    formula,
    go,
    named,
    paste,
    press,
    prove,
    reword,
    row,
    submit_text,
    upload,
)
from tests.support.cli import run

pytestmark = pytest.mark.model

SOCRATES = "∀x (Human(x) → Mortal(x))\nHuman(socrates)  # a fact\n"


def text_box(page):
    return page.get_by_label("Text", exact=True)


def test_facts_in_the_claim_box_become_the_case(visit, real):
    page = visit(real)
    paste(page, "Every pilot is an adult.")
    prove(page, "Nora is a pilot. Tom is a doctor. Nora is an adult.", "Entailed")
    expect(page.get_by_label("The case")).to_have_value("Nora is a pilot.\nTom is a doctor.")
    expect(page.locator("#answer")).to_contain_text("moved to the case")
    expect(page.locator(".row")).to_have_count(1)


def test_a_download_opens_as_it_was(visit, real, tmp_path):
    text = "- Every dog barks\n- Every cat purrs\n- Every owl hoots\n\n7. Every cow moos."
    page = visit(real)
    paste(page, text)
    at_rest(page)
    correct(page, "Every cat", "∀x (Cat(x) → ¬Purr(x))")
    page.get_by_label("A claim").check()
    page.get_by_label("Logic", exact=True).select_option("closed-world")
    expect(page.locator("#logic-help")).to_contain_text("counts as false")
    at_rest(page)
    rows, saved = page.locator("#rows").text_content(), download(page, tmp_path)
    assert run("check", saved).code == 0

    press(page, "New")
    upload(page, "again.fol", b"\xef\xbb\xbf" + saved.read_bytes().replace(b"\n", b"\r\n"))
    named(page, "again")
    press(page, "Edit text")
    expect(text_box(page)).to_have_value(text)
    submit_text(page)
    at_rest(page)
    expect(page.locator("#rows")).to_have_text(rows)
    expect(page.locator("#logic")).to_have_value("closed-world")
    assert download(page, tmp_path).read_text() == saved.read_text()


def test_a_text_file_of_formulas_is_logic_and_a_correction_changes_its_line(visit, real):
    page = visit(real)
    page.route("**/page/translate", lambda route: pytest.fail("it went to the model"))
    upload(page, "greeks.txt", SOCRATES)
    expect(page.locator(".row .text")).to_have_text(
        ["∀x (Human(x) → Mortal(x))", "Human(socrates)"]
    )
    prove(page, "Mortal(socrates)", "Entailed")

    correct(page, "∀x", denied)
    answered(page, "Contradicted")
    expect(page.locator("#answer .quote").first).to_contain_text("¬Mortal(x)")
    press(page, "Edit text")
    expect(text_box(page)).to_have_value(denied(SOCRATES))
    submit_text(page, SOCRATES)
    answered(page, "Entailed")
    expect(page.locator("#gone")).to_be_empty()


def test_english_is_not_read_as_logic(visit, real):
    page = visit(real)
    paste(page, "Every dog barks")
    correct(page, "Every dog", "∀x (Dog(x) → Howl(x))")
    press(page, "Edit text")
    page.get_by_label("It is logic already").check()
    press(page, "Read formulas")
    expect(page.locator("#source-error")).to_contain_text("line 1: this looks like English")
    press(page, "Cancel")
    assert formula(page, "Every dog") == "∀x (Dog(x) → Howl(x))"


def test_a_changed_antecedent_is_doubted_until_that_is_settled(visit, real):
    page = visit(real)
    paste(page, "Nora is a pilot.", "She lives in Rome.")
    at_rest(page)
    correct(page, "She lives", "Reside(nora, rome)")
    reword(page, "Nora", "Ruth")
    at_rest(page)
    page.reload()
    expect(row(page, "She lives")).to_contain_text("refers back to a statement that has changed")
    press(row(page, "She lives"), "It is right")
    expect(row(page, "She lives").locator(".note")).to_have_count(0)
    page.reload()
    expect(row(page, "She lives")).to_contain_text("Rome")
    expect(row(page, "She lives").locator(".note")).to_have_count(0)


def test_a_correction_that_turns_a_rule_off_is_warned_of_and_can_be_taken_back(visit, real):
    page = visit(real)
    paste(page, "Every dog barks.", "Rex is a dog.")
    at_rest(page)
    models = formula(page, "Every dog")
    for typed, warning in (("Dog(x) -> Bark(x)", "start with ∀x"), ("dogs are loud", "is English")):
        correct(page, "Every dog", typed)
        page.reload()
        expect(row(page, "Every dog")).to_contain_text(warning)
    page.get_by_label("Order").select_option("doubt")
    correct(page, "Every dog", "∀x (Dog(x) → Howl(x))")
    correct(page, "Rex is", "Dog(x)")
    expect(page.locator(".row .text")).to_have_text(["Rex is a dog.", "Every dog barks."])
    press(row(page, "Every dog"), "More")
    press(row(page, "Every dog"), "Use the model's formula")
    expect(row(page, "Every dog").locator(".logic")).to_have_text(models)


def test_earlier_documents_reopen_by_name_and_a_wrong_file_is_refused(visit, real):
    page = visit(real)
    upload(page, "greeks.txt", SOCRATES)
    named(page, "greeks")
    for name, content, message in (
        ("logo.svg", "<svg></svg>", "logo.svg is not a document"),
        ("cases.csv", "a,b\n1,2", "cases.csv is not a document"),
        ("old.txt", "Zoë sings.".encode("cp1252"), "old.txt does not decode as utf-8: save it as"),
        ("empty.txt", "", "empty.txt is empty"),
        ("fake.docx", "text", "fake.docx is not a Word file"),
    ):
        upload(page, name, content)
        expect(page.locator("#notice")).to_contain_text(message)
        named(page, "greeks")
    press(page, "New")
    named(page, "Untitled")
    page.reload()
    press(page, "Documents")
    press(page, "Delete Example")
    press(page.get_by_role("dialog"), "Undo")
    press(page, "greeks")
    expect(page.locator(".row")).to_have_count(2)
    press(page, "Documents")
    press(page, "Example")
    expect(row(page, "Every student")).to_be_visible()


def test_typing_and_undo_outlast_a_click_another_tab_and_a_download(visit, real, tmp_path):
    page = visit(real)
    correct(page, "Teachers may", denied)
    row(page, "Every student").locator(".correct").click()
    page.get_by_label("Formula", exact=True).fill("∀x (Stud")
    row(page, "Members over").locator(".correct").click()
    half_typed = row(page, "Every student").get_by_label("Formula")
    expect(half_typed).to_have_value("∀x (Stud")

    other = page.context.new_page()
    other.goto(real.url)
    other.get_by_label("The case").fill("I am new here.")
    press(row(other, "Every student"), "Cancel")
    press(row(other, "Nobody who"), "More")
    press(other, "Ignore this statement")
    expect(row(page, "Nobody who")).to_contain_class("ignored")
    expect(half_typed).to_have_value("∀x (Stud")
    expect(page.get_by_label("The case")).to_have_value("I am a student.")
    press(page, "Undo")
    expect(row(other, "Nobody who")).not_to_contain_class("ignored")
    press(page, "Undo")
    expect(row(page, "Teachers may").locator(".logic")).not_to_contain_text("¬")

    press(page, "Edit text")
    text_box(page).fill("Owls hoot.")
    saved = download(page, tmp_path)
    upload(other, "copy.fol", saved.read_bytes())
    named(other, "copy")
    expect(text_box(other)).to_have_value("Owls hoot.")
    press(other.locator("#source"), "Cancel")
    expect(row(other, "Every student").get_by_label("Formula")).to_have_value("∀x (Stud")


def test_a_file_opens_at_its_error_and_its_notation_can_be_chosen(visit, real):
    page = visit(real)
    upload(page, "typo.txt", typo := "Human(plato)\n  Human(socrates) ∧ ∧ Wise(socrates)\n")
    expect(page.locator("#source-error")).to_contain_text("typo.txt cannot be read: line 2")
    expect(page.locator("#source-error mark")).to_have_text("∧")
    expect(text_box(page)).to_be_focused()
    assert text_box(page).evaluate("box => box.selectionStart") == typo.rindex("∧")

    upload(page, "course.txt", "(x)(Fx ⊃ Gx)\nFa\n")
    expect(page.locator("#source-error")).to_contain_text("choose the textbook notation")
    page.locator("#notation").select_option("textbook")
    expect(page.locator(".row")).to_have_count(2)
    prove(page, "Ga", "Entailed")


def test_an_accepted_finding_moves_with_its_sentences(visit, real):
    page = visit(real)
    go(page, "Conflicts")
    press(page, "Accept")
    page.get_by_text("1 accepted").click()
    expect(page.locator(".accepted")).to_contain_text("Teachers may borrow laptops.")
    expect(page.locator("#conflicts-count")).to_be_hidden()
    press(page, "Reopen")
    expect(page.locator("#conflicts-count")).to_have_text("1")


def test_what_the_released_page_stored_opens_whole(visit, real):
    theory = (
        "code4logic theory 1\n\nline 1: P -> Q\n  formula: P → R\n  model:   none\n\n"
        "line 2: P\n  formula: P\n  model:   none\n"
    )
    old = {
        "name": "Mine",
        "text": "P -> Q\nP\n",
        "markdown": False,
        "formulas": True,
        "theory": theory,
        "draft": None,
        "correction": {"key": "1 2 P", "text": "P &"},
        "claim": "R | S",
        "asked": "R",
        "logic": "forward",
        "notation": "textbook",
        "sentence": "Ann sings.",
        "answer": "Sb",
        "key": "Sa",
    }
    item = {"name": "code4logic.workbench.1", "value": json.dumps(old)}
    origin = {"origin": real.url.rstrip("/"), "localStorage": [item]}
    page = visit(real, storage_state={"cookies": [], "origins": [origin]})
    page.reload()
    named(page, "Mine")
    answered(page, "Entailed")
    expect(page.get_by_label("The claim")).to_have_value("R | S")
    expect(page.locator("#logic")).to_have_value("forward")
    expect(page.get_by_label("Formula", exact=True)).to_have_value("P &")
    press(page, "Edit text")
    expect(text_box(page)).to_have_value("P → R\nP\n")
    go(page, "Class")
    expect(page.get_by_label("Answer", exact=True)).to_have_value("Sb")
    expect(page.locator("#class-notation")).to_have_value("textbook")
    assert page.evaluate("localStorage['code4logic.workbench.1']") == item["value"]
