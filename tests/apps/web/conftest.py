import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.apps.web.serving import scripted_model, serving

PATIENCE = 300_000


@pytest.fixture(scope="session")
def model():
    with scripted_model() as model:
        yield model


@pytest.fixture(scope="session")
def server(model):
    with serving("--base-url", model.url) as server:
        yield server


@pytest.fixture(scope="session")
def real():
    """A server with the embedded model and the default reader."""
    with serving() as server:
        yield server


@pytest.fixture(scope="module")
def browser():
    """For one module only: while it is open, no other test can start an event loop."""
    if not shutil.which("chromium"):
        pytest.skip("needs Chromium")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def visit(browser):
    """Opens a server's page. A script's error, a breach of policy or a foreign request fails."""
    contexts, faults = [], []

    def visit(server, example=True, **device):
        contexts.append(context := browser.new_context(reduced_motion="reduce", **device))
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda event: faults.append(event.error))
        context.on("console", lambda m: "Failed to load" in m.text or faults.append(m.text))
        context.on("request", lambda r: server.url in r.url or faults.append(r.url))
        page = context.new_page()
        page.goto(server.url)
        if example:
            expect(page.locator("#rows > li").first).to_be_attached()
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not faults
