"""The page in Chromium, where the model, its endpoint or the network does as a script says."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from code4logic.apps.web import recent
from code4logic.models.embedded import REST
from code4logic.models.fetch import DEFAULT_MODEL, model_file
from tests.apps.web.browsing import (
    answered,
    ask,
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
    upload,
)
from tests.apps.web.serving import POLICY, serving
from tests.support import authors
from tests.support.cli import run
from tests.support.endpoint import refusal

MARKUP = 'Every <img src=x onerror="document.title=1"> tag is text.'


def test_merges_and_declarations_can_be_made_and_undone(visit, server, tmp_path):
    page = visit(server)
    paste(page, *POLICY)
    prove(page, "Vertigo is rated.", "Entailed")
    go(page, "Vocabulary")
    press(page, "Refuse merging Films into Film")
    answered(page, "Neutral")
    expect(page.locator("#answer .conditions").first).to_contain_text("Vertigo is a film.")
    expect(page.locator("#answer .asked").first).to_have_text("Rated(vertigo)")
    press(page, "Undo")
    answered(page, "Entailed")
    press(page, "Accept merging Films into Film")
    expect(page.locator("#names")).to_contain_text("Films, Film mean the same")

    expect(page.locator(".clashing .text")).to_have_text([*POLICY][:2])
    go(page, "Conflicts")
    press(page, "This case cannot occur")
    expect(page.locator("#findings")).to_contain_text("No conflicts")
    assert run("check", download(page, tmp_path)).code == 0
    go(page, "Vocabulary")
    press(page, "Remove disjoint: GoldMember, SilverMember")
    expect(page.locator("#conflicts-count")).to_have_text("1")


def test_an_endpoint_that_hangs_and_then_refuses_blocks_nothing(visit, server, model, monkeypatch):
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
            expect(page.locator("#summary")).to_contain_text("1 of 2")
            press(row(page, "Box 1"), "More")
            press(page, "Ignore this statement")
            expect(row(page, "Box 1")).to_contain_class("ignored")
            press(page, "Pause")
            expect(row(page, "Box 2")).to_contain_text("Not translated yet")
            press(page, "Resume")
        finally:
            release.set()
        expect(page.locator("#notice")).to_contain_text("HTTP 401")
    press(page.locator("#notice"), "Try again")
    expect(row(page, "Box 2").locator(".logic")).to_have_text("Red(box2)")
    expect(page.locator("#notice")).to_be_hidden()


@pytest.mark.model
def test_the_first_download_of_a_model_is_announced_and_can_be_tried_again(visit, tmp_path):
    release = threading.Event()

    class SlowHub(BaseHTTPRequestHandler):
        def do_HEAD(self):
            release.wait()
            self.send_error(403)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), SlowHub) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        env = dict.fromkeys(("CODE4LOGIC_CACHE_DIR", "HF_HOME", "HF_HUB_CACHE"), str(tmp_path))
        env |= {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}", "HF_HUB_OFFLINE": "0"}
        try:
            with serving(env=env | {"HF_TOKEN": ""}) as server:
                page = visit(server)
                paste(page, "Every dog barks.")
                expect(page.locator("#summary")).to_contain_text(
                    f"Downloading the model {DEFAULT_MODEL}"
                )
                release.set()
                expect(page.locator("#notice")).to_contain_text("Could not download")
                fetched = model_file(DEFAULT_MODEL)
                (tmp_path / "models" / fetched.name).symlink_to(fetched)
                page.wait_for_timeout(1000 * REST)
                press(page, "Resume")
                at_rest(page)
                assert "→" in formula(page, "Every dog")
        finally:
            release.set()
            hub.shutdown()


def test_a_large_model_takes_the_whole_text_and_a_correction_in_english(visit):
    staff = 'let(Staff(x), "x is on the staff")\n' + (
        "rule(s2, Implies((Member(x) or Staff(x)) and age(x) > '16 years', MayBorrow(x)))"
    )
    with authors.Author(authors.PROGRAM, staff) as model, serving(*model.options[:2]) as server:
        page = visit(server)
        paste(page, authors.TEXT)
        at_rest(page)
        assert model.count == 1
        expect(row(page, "Nobody who")).to_contain_text("It is an exception to rule 1.")
        expect(row(page, "Thank you")).to_contain_class("ignored")

        press(row(page, "Members over"), "Correct in English")
        page.keyboard.type("it also covers staff.\n")
        expect(page.locator("#proposal .change .strong")).to_have_text(["No", "Yes"])
        assert "Rule 1: it also covers staff." in model.requests[-1].prompt
        assert "Staff" not in formula(page, "Members over")
        press(page, "Accept the change")
        expect(row(page, "Members over").locator(".reads")).to_contain_text("on the staff")

        reword(page, "# Fees", "\n# Fees")
        ask(page, "MayBorrow(me)", "Yes", case="Staff(me) ∧ age(me) = 30 ∧ ¬Owes(me)")
        assert model.count == 2


def test_a_failed_check_can_be_tried_again_and_a_notice_gives_the_focus_back(visit, server):
    page = visit(server)
    at_rest(page)
    page.route("**/api/check", lambda route: route.abort())
    page.reload()
    go(page, "Conflicts")
    expect(page.locator("#findings")).to_contain_text("the server gave no answer")
    page.unroute("**/api/check")
    press(page, "Try again")
    expect(page.locator(".finding")).to_have_count(1)

    for dismiss in (lambda: page.keyboard.press("Escape"), lambda: press(page, "Dismiss")):
        upload(page, "logo.svg", "<svg/>")
        expect(page.locator("#notice")).to_be_visible()
        dismiss()
        expect(page.locator("#notice")).to_be_hidden()
        expect(page.locator("#open")).to_be_focused()


def test_an_edit_needs_nothing_that_the_server_has_kept(visit, server):
    page = visit(server)
    at_rest(page)
    for number in range(recent.KEPT):
        server.rows("/api/check", {"premises": f"code4logic theory 2\nassume: P{number}"})
    correct(page, "Teachers may", denied)
    assert "¬" in formula(page, "Teachers may")


def test_markup_stays_text(visit, server):
    page = visit(server)
    paste(page, MARKUP)
    expect(page.locator(".text")).to_have_text(MARKUP)
    press(page, "Write a formula")
    page.get_by_label("Formula", exact=True).fill('"<b>bold</b>"(a)')
    press(page, "Save")
    prove(page, '"<b>bold</b>"(a)', "Entailed")
    expect(page.locator("#answer .quote")).to_contain_text(MARKUP)
    assert (page.locator("main img, .formula b").count(), page.title()) == (0, "code4logic")


def test_the_page_asks_for_the_token(visit):
    token = "a token for this test"
    with serving("--formulas", env={"CODE4LOGIC_TOKEN": token}) as server:
        page = visit(server, example=False)
        for given, title in (("wrong", "needs its token"), (token, "not accepted")):
            expect(page.get_by_role("dialog")).to_contain_text(title)
            page.locator("#token").fill(given)
            press(page, "Continue")
        named(page, "Example")
        press(page, "Ask")
        answered(page, "It depends")
