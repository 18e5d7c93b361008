"""The page in Debian's Firefox, which Playwright cannot drive and Mozilla's Marionette can."""

import shutil
import socket

import pytest
from marionette_driver import By, Keys, Wait
from marionette_driver.errors import NoSuchElementException, StaleElementException
from marionette_driver.marionette import Marionette

FIREFOX = shutil.which("firefox-esr")

pytestmark = [pytest.mark.model, pytest.mark.skipif(not FIREFOX, reason="needs firefox-esr")]


@pytest.fixture
def firefox(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = {"headless": True, "gecko_log": str(tmp_path / "log"), "workspace": str(tmp_path)}
    driver = Marionette("127.0.0.1", port, bin=FIREFOX, **options)
    try:
        driver.start_session()
        driver.set_window_rect(width=1300, height=900)
        yield driver
    finally:
        driver.cleanup()


def test_a_policy_is_translated_asked_and_corrected(firefox, real):
    def seen(selector, text=""):
        def found(_):
            shown = (
                e for e in firefox.find_elements(By.CSS_SELECTOR, selector) if e.is_displayed()
            )
            return next((element for element in shown if text in element.text), None)

        passing = (NoSuchElementException, StaleElementException)
        return Wait(firefox, 300, ignored_exceptions=passing).until(found, message=selector)

    firefox.navigate(real.url)
    seen(".row", "Every student is a member.")
    seen("#new").click()
    seen("#text").send_keys("Every member gets a locker.")
    seen("#read").click()
    seen(".chip", "locker").click()
    seen(".missing button", "Yes").click()
    seen(".headline h3", "Yes")
    seen("#answer button", "Keep as a test").click()

    seen(".correct").click()
    typed = (box := seen(".editor textarea")).get_property("value")
    box.clear()
    box.send_keys(typed.replace("→ ", "→ ~"), Keys.ENTER)
    seen(".headline h3", "No")
    firefox.refresh()
    seen("#tests-count", "1 failed")
    seen(".row.used", "yours")
