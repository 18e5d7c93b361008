"""The page in Chromium."""

import threading

import pytest
from playwright.sync_api import expect

from code4logic import parse
from code4logic.doubts.base import Remark
from code4logic.theory.document import Document, Statement
from code4logic.theory.file.writing import dumps
from tests.apps.web.serving import POLICY, serving
from tests.support.cli import run
from tests.support.endpoint import refusal

MARKUP = 'Every <img src=x onerror="document.title=1"> tag is text.'


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def paste(page, text):
    expect(page.locator("#name")).to_have_text("Example")
    press(page, "New")
    expect(page.locator("#name")).to_have_text("Untitled")
    page.get_by_label("Text", exact=True).fill(text)
    press(page, "Translate")
    expect(page.locator("#rows")).to_be_visible()


def row(page, text):
    return page.locator(".row", has=page.locator(".text", has_text=text))


def ask(page, claim, verdict):
    page.get_by_label("Claim").fill(claim)
    page.keyboard.press("Enter")
    expect(page.locator("#verdict")).to_contain_text(claim)
    expect_verdict(page, verdict)


def expect_verdict(page, verdict):
    expect(page.locator("#verdict h3")).to_have_text(verdict)


def upload(page, name, content):
    file = {"name": name, "mimeType": "text/plain", "buffer": content}
    page.locator("#file").set_input_files(file)


def download(page, folder):
    with page.expect_download() as event:
        press(page, "Download")
    event.value.save_as(path := folder / event.value.suggested_filename)
    return path


@pytest.mark.model
def test_a_policy_from_paste_to_download_with_the_real_model(visit, tmp_path):
    policy = ["Every pilot is an employee.", "Every employee is an adult.", "Nora is a pilot."]
    with serving() as server:
        page = visit(server)
        expect(page.locator("#name")).to_have_text("Example")
        press(page, "Prove")
        expect_verdict(page, "Entailed")

        paste(page, "\n".join([*policy, "Tom is a doctor."]))
        expect(page.locator(".correct")).to_have_count(4)
        ask(page, "Nora is an adult.", "Entailed")
        expect(page.locator(".lit .text")).to_have_text(policy)

        row(page, "Every employee").locator(".correct").click()
        box = page.get_by_label("Formula")
        box.fill(box.input_value().replace("→ ", "→ ¬"))
        box.press("Enter")
        expect_verdict(page, "Contradicted")

        page.reload()
        expect(row(page, "Every employee")).to_contain_text("corrected")
        expect_verdict(page, "Contradicted")
        expect(page.locator(".lit .text")).to_have_text(policy)
        claim = page.locator("#verdict .formula").first.inner_text()
        path = download(page, tmp_path)
    assert run("prove", path, "--claim", claim, "--json").rows[0]["verdict"] == "contradicted"


def test_correcting_by_keyboard_survives_a_reload_and_an_edit_of_the_text(visit, server):
    page = visit(server)
    paste(page, "\n".join(POLICY))
    ask(page, "Ana gets a voucher.", "Entailed")
    expect(page.locator(".lit .text")).to_have_text([*POLICY][0:3:2])

    ana = row(page, "Ana is")
    ana.locator(".correct").press("Enter")
    page.keyboard.press("Control+A")
    page.keyboard.type("SilverMember(ana")
    expect(ana.locator(".feedback")).to_contain_text("never closed")
    page.reload()
    expect(ana.get_by_label("Formula")).to_have_value("SilverMember(ana")
    ana.get_by_label("Formula").press("End")
    page.keyboard.type(")")
    expect(ana.locator(".feedback")).to_contain_text("Ana is a silver member.")
    page.keyboard.press("Enter")
    expect(ana.locator(".correct")).to_be_focused()
    expect_verdict(page, "Contradicted")

    press(ana, "Details")
    expect(ana.locator(".program")).to_have_text("SilverMember(ana)")
    press(page, "Edit text")
    page.get_by_label("Text", exact=True).fill("\n".join(["Box 5 is red.", *POLICY]))
    page.reload()
    press(page, "Translate")
    expect(row(page, "Box 5")).to_contain_text("Red(box5)")
    expect(ana).to_contain_text("SilverMember(ana)")


def test_merges_conflicts_and_undo(visit, server, tmp_path):
    page = visit(server)
    paste(page, "\n".join(POLICY))
    ask(page, "Vertigo is rated.", "Entailed")
    page.get_by_text("1 merge of names to review").click()
    press(page, "Refuse merging Films into Film")
    expect_verdict(page, "Neutral")
    expect(page.locator("#verdict .conditions").first).to_contain_text("Vertigo is a film.")
    expect(page.locator("#verdict .situation").first).to_contain_text("Films(vertigo)")
    expect(page.locator("#verdict .asked").first).to_have_text("Rated(vertigo)")
    press(page, "Undo")
    expect_verdict(page, "Entailed")
    press(page, "Accept merging Films into Film")
    expect(page.get_by_text("1 decision of yours")).to_be_focused()
    expect(page.locator("#decisions")).to_contain_text("merge: Films = Film")

    expect(page.locator(".clashing .text")).to_have_text([*POLICY][:2])
    press(page, "This case cannot occur")
    expect(page.locator("#findings")).to_contain_text("No contradictions")
    assert run("check", download(page, tmp_path)).code == 0
    press(page, "Remove disjoint: GoldMember, SilverMember")
    press(page.locator("#findings"), "Accept")
    expect(page.locator("#findings")).to_contain_text("accepted")


def test_statements_arrive_in_turn_and_a_failed_model_can_be_resumed(
    visit, server, model, monkeypatch
):
    release = threading.Event()

    def second_is_stuck(call):
        if "Box 2" in call.prompt:
            return release.wait() and refusal(401, "no such key")
        return release.wait(0.3) and None

    page = visit(server)
    with monkeypatch.context() as patch:
        patch.setattr(model, "check", second_is_stuck)
        try:
            paste(page, "Box 1 is red. Box 2 is red.")
            expect(row(page, "Box 1")).to_contain_text("Red(box1)")
            expect(page.locator("#summary")).to_contain_text("1 of 2")
        finally:
            release.set()
        expect(page.locator("#trouble")).to_be_visible()
    press(page, "Resume")
    expect(row(page, "Box 2")).to_contain_text("Red(box2)")
    expect(page.locator("#trouble")).to_be_hidden()


def test_markup_stays_text(visit, server):
    page = visit(server)
    paste(page, MARKUP)
    expect(page.locator(".text")).to_have_text(MARKUP)
    press(page, "Write a formula")
    page.get_by_label("Formula").fill('"<b>bold</b>"(a)')
    press(page, "Save")
    ask(page, '"<b>bold</b>"(a)', "Entailed")
    expect(page.locator("#verdict .quote")).to_contain_text(MARKUP)
    assert (page.locator("main img, main b").count(), page.title()) == (0, "code4logic")


def test_opening_files(visit, server, tmp_path):
    page = visit(server)
    expect(page.locator("#name")).to_have_text("Example")
    example = download(page, tmp_path).read_bytes()
    for name, content, message in (
        ("old.txt", "Zoë sings.".encode("cp1252"), "UTF-8"),
        ("bad.fol", b"P\nQ &", "Line 2"),
        ("empty.txt", b"", "no statements"),
    ):
        upload(page, name, content)
        expect(page.locator("#trouble")).to_contain_text(message)
        expect(page.locator("#name")).to_have_text("Example")

    upload(page, "rules.fol", b"P -> Q  # a rule\nP\n")
    expect(page.locator("#name")).to_have_text("rules")
    ask(page, "Q", "Entailed")
    expect(page.locator(".lit .correct")).to_have_text(["P → Q", "P"])

    upload(page, "again.fol", b"\xef\xbb\xbf" + example.replace(b"\n", b"\r\n"))
    expect(page.locator("#name")).to_have_text("again")
    press(page, "Edit text")
    press(page, "Translate")
    expect(page.locator("#rows")).to_be_visible()
    assert download(page, tmp_path).read_bytes() == example


def test_a_gap_and_a_grade_are_shown(visit, server):
    young, old = parse("∀x (age(x) < 12 → fee(x) = 5)"), parse("∀x (age(x) > 13 → fee(x) = 9)")
    doubted = Statement(
        "People of 13 and over pay 9.", 2, old, (Remark(parts=("13 is left out",)),)
    )
    theory = dumps(Document((Statement("Children under 12 pay 5.", 1, young), doubted)))
    page = visit(server)
    expect(page.locator("#name")).to_have_text("Example")
    upload(page, "fees.fol", theory.encode())
    expect(page.locator("#name")).to_have_text("fees")
    expect(page.locator(".finding h3")).to_have_text(["Case that no rule covers"])
    expect(row(page, "People of 13").locator(".grade .badge")).to_have_text("check")
    expect(row(page, "Children").locator(".grade")).to_have_count(0)


def test_an_exercise_on_a_phone(visit, server):
    page = visit(server, viewport={"width": 340, "height": 640}, has_touch=True)
    overflows = "() => document.documentElement.scrollWidth > innerWidth"
    expect(page.locator(".finding").first).to_be_visible()
    assert not page.evaluate(overflows)
    page.get_by_role("link", name="Exercise").tap()
    press(page, "Compare")
    expect(page.locator(".mistake h3")).to_have_text("Converse")
    expect(page.locator("#mark .situation")).to_contain_text("Member(#1)")
    page.get_by_label("Answer").fill("~exists y (CanBorrow(y) & Member(y))")
    page.get_by_label("Answer").evaluate("box => box.setSelectionRange(26, 26)")
    press(page.locator("#answer"), "¬")
    press(page, "Compare")
    expect(page.locator("#mark .headline h3")).to_have_text("Correct")
    assert not page.evaluate(overflows)


def test_the_page_asks_for_the_token(visit):
    token = "a token for this test"
    with serving("--formulas", env={"CODE4LOGIC_TOKEN": token}) as server:
        page = visit(server)
        for given, title in (("wrong", "needs its token"), (token, "not accepted")):
            expect(page.get_by_role("dialog")).to_contain_text(title)
            page.locator("#token").fill(given)
            press(page, "Continue")
        expect(page.get_by_label("Claim")).to_have_value("CanBorrow(ruth)")
        press(page, "Prove")
        expect_verdict(page, "Contradicted")
