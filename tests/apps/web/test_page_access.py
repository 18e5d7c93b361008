"""By keyboard, on a phone, and as axe-core sees it. `AXE_CORE` names that package's axe.min.js."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.apps.web.browsing import PHONE, answered, ask, at_rest, go, press, row, upload

CLASS = Path(__file__).parents[3] / "examples/class"
AXE = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .map(({ id, nodes }) => [id, nodes.map((node) => node.html + node.failureSummary)])"""


def tour(page):
    """Stops at each view, with all that can be opened in it."""
    page.get_by_label("Show formulas").check()
    press(page.locator("#rows table"), "£12")
    press(row(page, "Every student"), "More")
    page.get_by_text("Its program and tree").click()
    row(page, "Teachers may").locator(".correct").click()
    page.get_by_label("Formula", exact=True).fill("∀x (Teacher(x) →")
    expect(page.locator(".fault")).to_be_visible()
    yield "rules"
    if page.viewport_size["width"] < 960:
        go(page, "Ask")
    ask(page, "May you borrow a laptop?", "It depends", case="Student(me)")
    press(page, "Keep as a test")
    yield "answer"
    go(page, "Conflicts")
    press(page, "This is an exception")
    yield "conflicts"
    go(page, "Vocabulary")
    yield "vocabulary"
    go(page, "Tests")
    press(page, "Suggest tests")
    yield "tests"
    go(page, "Versions")
    newer = "4. Teachers may borrow laptops."
    upload(page, "new.md", newer, "Open a new version")
    expect(page.locator(".change").first).to_be_visible()
    yield "versions"
    press(page, "Documents")
    yield "documents"
    page.keyboard.press("Escape")
    go(page, "Class")
    upload(page, "key.csv", (CLASS / "key.csv").read_bytes(), "Open exercises")
    upload(page, "answers.csv", (CLASS / "answers.csv").read_bytes(), "Open an answer sheet")
    expect(page.locator("#marks tbody .badge").first).to_have_text("correct")
    page.locator("#marks .cell").nth(1).click()
    yield "class"


@pytest.mark.parametrize("device", [{"color_scheme": "light"}, {"color_scheme": "dark", **PHONE}])
def test_each_view_fits_and_has_no_serious_fault(visit, server, device):
    page, axe = visit(server, bypass_csp=True, **device), os.environ.get("AXE_CORE")
    if axe:
        page.evaluate(Path(axe).read_text())
    faults = {}
    for view in tour(page):
        at_rest(page)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), view
        faults |= {view: found} if axe and (found := page.evaluate(AXE)) else {}
    assert not faults
    if not axe:
        pytest.skip("each view fits, but axe-core is not installed")


def test_symbol_keys_suit_a_finger(visit, server):
    page = visit(server, **PHONE)
    page.get_by_role("link", name="Class").tap()
    press(page, "Compare")
    expect(page.locator(".mistake")).to_have_text("Converse")
    box = page.get_by_label("Answer", exact=True)
    for notation, typed in (("standard", "P→"), ("textbook", "P⊃")):
        page.locator("#class-notation").select_option(notation)
        box.fill("P")
        page.get_by_role("button", name="⊃").tap()
        expect(box).to_have_value(typed)
    size = page.get_by_role("button", name="≡").bounding_box()
    assert min(size["width"], size["height"]) >= 44


def tab_to(page, target):
    expect(target).to_be_visible()
    for _ in range(120):
        if target.evaluate("node => node === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab does not reach {target}")


def test_the_job_is_done_by_keyboard_alone(visit, server):
    page = visit(server)
    keys = page.keyboard

    def use(name, scope=page, role="button"):
        tab_to(page, scope.get_by_role(role, name=name).first)
        keys.press("Enter")

    use("Edit the formula", row(page, "Members over"))
    keys.press("Control+A")
    keys.type("forall x (Member(x) & age(x) > 18 -> MayBorrowLaptop(x)")
    expect(page.locator(".feedback")).to_contain_text("never closed")
    keys.type(")\n")
    expect(row(page, "Members over").locator(".correct")).to_be_focused()
    expect(row(page, "Members over").locator(".reads")).to_contain_text("18 years")

    tab_to(page, page.get_by_label("The case"))
    keys.press("Control+A")
    keys.type("Member(me) & ~Teacher(me) & ~HaveOverdueBook(me)")
    keys.press("Tab")
    keys.press("Control+A")
    keys.type("May you borrow a laptop?\n")
    tab_to(page, page.get_by_role("textbox", name="What is your age"))
    keys.type("17\n")
    answered(page, "No")
    expect(page.locator("#answer")).to_be_focused()
    use("Keep as a test")
    use("Conflicts", role="link")
    use("This is an exception")
    use("Make it an exception")
    expect(page.locator("#findings")).to_contain_text("No conflicts")
    expect(page.locator("#findings")).to_be_focused()
    expect(page.locator("#tests-count")).to_have_text("1 passed")
