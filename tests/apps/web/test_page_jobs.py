"""A policy's owner and a teacher do their jobs in Chromium, with the real models."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.apps.web.browsing import (
    answered,
    ask,
    at_rest,
    correct,
    denied,
    download,
    go,
    named,
    paste,
    press,
    reword,
    row,
    upload,
)
from tests.support.cli import run

pytestmark = pytest.mark.model

ROOT = Path(__file__).parents[3]
CLUB = ["4. Every member gets a locker.", "5. No guest gets a locker."]
FEES = "\n| Weight | Postage |\n|---|---|\n| under 2 kg | £5 |\n| 2 kg or more | £9 |"


def test_a_case_is_read_confirmed_and_completed_in_place(visit, real, tmp_path):
    page = visit(real)
    policy = download(page, tmp_path).read_text()
    ask(page, "May I borrow a laptop?", "It depends", case="I teach maths at the school.")
    reading = page.locator(".readings li", has_text="You are a teacher.")
    expect(reading).to_contain_text("from “I teach maths at the school")
    press(reading, "Refuse: You are a teacher.")
    expect(page.locator(".answers")).to_contain_text("It is not known that you are a teacher.")
    expect(reading).to_have_count(0)
    page.get_by_role("button", name="Take back").click()
    press(reading, "Confirm: You are a teacher.")
    expect(reading).to_have_count(0)

    press(page.get_by_role("group", name="Do you have an overdue book?"), "No")
    answered(page, "Yes")
    expect(page.locator("#answer .quote", has_text="Teachers may")).to_contain_text("Rule 4")
    expect(row(page, "Teachers may")).to_contain_class("used")

    ask(page, "What is my yearly fee?", "It depends", case="")
    press(page.locator(".missing"), "Family")
    answered(page, "30 GBP")
    assert download(page, tmp_path).read_text() == policy


def test_a_reply_is_checked_for_the_case(visit, real):
    page = visit(real)
    reply = "Good news! You may borrow a laptop."
    ask(page, reply, "1 sentence against the policy", "I have an overdue book.", mode="reply")
    wrong = page.locator(".sentences > li", has_text="You may borrow")
    expect(wrong.locator(".badge").first).to_have_text("wrong")
    expect(wrong).to_contain_text("Rule 3")


def test_a_text_with_a_table_is_reviewed_and_gets_an_exception(visit, real, tmp_path):
    page = visit(real)
    paste(page, *CLUB, FEES)
    at_rest(page)
    expect(page.locator(".row .number")).to_have_text(["4", "5"])
    expect(page.locator("#rows th")).to_have_text(["Weight", "Postage"])
    press(page.locator("#rows table"), "£9")
    expect(row(page, "Postage is £9").locator(".reads")).to_contain_text("2 kg")
    expect(row(page, "Postage is £9").locator(".reads")).to_contain_text("9 GBP")

    go(page, "Conflicts")
    press(page, "This is an exception")
    press(page, "Make it an exception")
    expect(page.locator("#findings")).to_contain_text("No conflicts")
    go(page, "Rules")
    expect(row(page, "No guest")).to_contain_text("It is an exception to rule 4.")
    assert run("check", download(page, tmp_path)).code == 0
    page.get_by_role("button", name="Remove: it is an exception").click()
    expect(page.locator("#conflicts-count")).to_have_text("1")
    press(row(page, "Every member"), "More")
    page.get_by_label("Other rule").focus()
    page.get_by_label("Other rule").select_option(label="Rule 5: No guest gets a locker.")
    press(page, "Add the link")
    expect(page.locator("#conflicts-count")).to_be_hidden()

    go(page, "Vocabulary")
    page.get_by_label("Meaning of postage(x)").fill("what it costs to send x")
    page.keyboard.press("Enter")
    expect(row(page, "Postage is £9").locator(".reads")).to_contain_text("costs to send")
    page.get_by_label("Unit or values of weight(x)").fill("furlongs a fortnight")
    page.keyboard.press("Enter")
    expect(page.locator(".entry .note")).to_contain_text("furlongs")


@pytest.mark.parametrize("name", ["policy-pandoc.docx", "policy-chromium.pdf", "policy.html"])
def test_other_kinds_of_file_open(visit, real, name):
    page = visit(real)
    page.route("**/page/translate", lambda route: route.abort())
    upload(page, name, (ROOT / "tests/ingest/files" / name).read_bytes())
    named(page, Path(name).stem)
    expect(page.locator("#rows table").first).to_be_visible()
    expect(page.locator(".row .text").first).not_to_be_empty()


def test_tests_run_after_each_edit_and_a_new_version_is_compared(visit, real, tmp_path):
    page = visit(real)
    paste(page, "Every member gets a locker.")
    page.locator(".chip").click()
    press(page.locator(".missing"), "Yes")
    answered(page, "Yes")
    press(page, "Keep as a test")
    expect(page.locator("#tests-count")).to_have_text("1 passed")

    go(page, "Tests")
    press(page, "Suggest tests")
    press(page, "Confirm these 2")
    expect(page.locator("#tests-count")).to_have_text("3 passed")
    cases = download(page, tmp_path, "Download cases")
    assert run("test", download(page, tmp_path), cases).code == 0

    go(page, "Rules")
    correct(page, "Every member", denied)
    expect(page.locator("#tests-count")).to_have_text("2 failed")
    press(page, "Undo")
    expect(page.locator("#tests-count")).to_have_text("3 passed")

    reword(page, "locker.", "locker.\nEvery guest gets a locker.")
    go(page, "Versions")
    expect(page.locator(".change .strong")).to_have_text(["No", "Yes"])
    expect(page.locator(".change")).to_contain_text("Every guest gets a locker.")
    press(page, "Go back to it")
    expect(page.locator(".change .strong")).to_have_text(["Yes", "No"])


def test_a_class_is_marked_in_the_words_of_its_key(visit, real, tmp_path):
    page = visit(real)
    go(page, "Class")
    page.get_by_role("textbox", name="Symbolisation key").fill("Sx: x is a spy\nTx: x is tall")
    page.locator("#class-notation").select_option("textbook")
    exercises = "question,sentence,formula\n1,All spies are tall.,(x)(Sx ⊃ Tx)\n"
    upload(page, "key.csv", exercises, "Open exercises")
    expect(page.get_by_label("Sentence")).to_have_value("All spies are tall.")
    press(page, "Add an exercise")
    page.keyboard.type("Some spy is tall.")
    page.get_by_label("Right formula").last.fill("(∃x)(Sx & Tx)")
    expect(page.locator(".exercise").last).to_contain_text("Some spy is tall.")

    sheet = "Name,Q1,Q2\nP1,(x)(Tx ⊃ Sx),(∃x)(Sx ⊃ Tx)\nP2,~(∃x)(Sx & ~Tx),=(Sx\n"
    upload(page, "answers.csv", sheet, "Open an answer sheet")
    expect(page.locator("#marks tbody .badge")).to_have_text(
        ["wrong", "wrong", "correct", "no formula"]
    )
    expect(page.locator(".mistakes b")).to_have_text(["Converse", "→ under ∃"])
    page.locator("#marks .cell").first.click()
    expect(page.locator(".chosen")).to_contain_text("is a spy")
    page.reload()
    marks = download(page, tmp_path, "Download marks").read_text("utf-8-sig")
    assert "converse" in marks and "'=(Sx" in marks
