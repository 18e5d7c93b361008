"""What a user does on the page."""

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 340, "height": 640}, "has_touch": True}


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def go(page, part):
    page.get_by_role("link", name=part).click()


def named(page, name):
    expect(page.locator("#name")).to_have_value(name)


def at_rest(page):
    """Once all is translated, and whatever follows a change has been worked out."""
    expect(page.locator("#rows > li").first).to_be_attached()
    expect(page.locator("#progress")).to_be_hidden()
    expect(page.locator("[aria-busy=true]")).to_have_count(0)


def paste(page, *lines, logic=False):
    press(page, "New")
    expect(page.get_by_label("Text", exact=True)).to_be_focused()
    page.get_by_label("It is logic already").set_checked(logic)
    submit_text(page, "\n".join(lines))


def submit_text(page, text=None):
    box = page.get_by_label("Text", exact=True)
    if text is not None:
        box.fill(text)
    box.press("Control+Enter")
    expect(page.locator("#rows")).to_be_visible()


def reword(page, old, new):
    go(page, "Rules")
    press(page, "Edit text")
    submit_text(page, page.get_by_label("Text", exact=True).input_value().replace(old, new))


def row(page, text):
    return page.locator(".row", has=page.locator(".text", has_text=text))


def formula(page, text):
    return row(page, text).locator(".logic").text_content()


def correct(page, text, typed):
    """`typed` is a formula, or a function of the one that is there."""
    row(page, text).locator(".correct").click()
    box = row(page, text).get_by_label("Formula")
    box.fill(typed(box.input_value()) if callable(typed) else typed)
    box.press("Enter")
    expect(page.locator(".editor")).to_have_count(0)


def denied(formula):
    return formula.replace("→ ", "→ ¬")


def ask(page, text, answer, case=None, mode="question"):
    page.get_by_label(f"A {mode}").check()
    if case is not None:
        page.get_by_label("The case").fill(case)
    page.get_by_label(f"The {mode}").fill(text)
    with page.expect_response(lambda r: r.url.endswith(("api/ask", "page/prove", "prove/reply"))):
        page.keyboard.press("Enter")
    answered(page, answer)


def prove(page, claim, verdict):
    ask(page, claim, verdict, mode="claim")


def answered(page, answer):
    expect(page.locator("#answer .headline h3")).to_have_text(answer)


def upload(page, name, content, button="Open"):
    with page.expect_file_chooser() as event:
        press(page, button)
    data = content.encode() if isinstance(content, str) else content
    event.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})


def download(page, folder, button="Download"):
    with page.expect_download() as event:
        press(page, button)
    event.value.save_as(path := folder / event.value.suggested_filename)
    return path
