"""What an edit in the workbench costs with 500 statements, against what it costs with 50.

Two pages in Chromium take turns, so that other work on the machine slows both alike. No model is
used. Run from the repository root: python -m benchmarks.workbench
"""

import argparse
import itertools
import shutil
import statistics
import sys
import time
from collections import defaultdict

from playwright.sync_api import Page, expect, sync_playwright

from code4logic import Settings, parse
from code4logic.theory.document import Document, Statement
from code4logic.theory.file.writing import dumps
from code4logic.theory.updating import settle
from tests.apps.web.browsing import at_rest, named, press, upload
from tests.apps.web.serving import serving

SIZES = (50, 500)
TARGET = 2
KINDS = """member visitor student teacher driver pilot nurse guest tenant owner cook clerk guard
porter artist singer farmer sailor miner judge baker tailor doctor editor plumber"""
ACTS = """borrow rent book use visit enter leave order paint clean open close move carry repair
inspect reserve share store sell"""

PRESS = """(button) => new Promise((resolve) => {
    const start = performance.now();
    new MutationObserver((_, observer) => {
        if (button.isConnected) return;
        observer.disconnect();
        document.body.offsetHeight;
        resolve(performance.now() - start);
    }).observe(document.getElementById("rows"), { childList: true });
    button.click();
})"""
"""Milliseconds from a press until the edit is stored, and its statement is laid out anew."""


def theory(size: int) -> str:
    pairs = itertools.islice(itertools.product(KINDS.split(), ACTS.split()), size)
    statements = (
        Statement(
            f"Every {kind} older than {18 + line % 40} may {act} equipment.",
            line,
            parse(f"∀x ({kind.title()}(x) ∧ age(x) > {18 + line % 40} → May{act.title()}(x))"),
        )
        for line, (kind, act) in enumerate(pairs, 1)
    )
    return dumps(settle(Document(tuple(statements)), Settings(merge=False)))


def edited(page: Page, kind: str, place: int) -> tuple[float, float]:
    """The milliseconds until the edit shows, and until the whole has been checked again."""
    row = page.locator(".row").nth(place)
    if kind == "ignore a statement":
        press(row, "More")
    else:
        row.locator(".correct").click()
        box = row.get_by_label("Formula")
        new = "> 1" if kind == "change a number" else f"> 1 ∧ Extra{place}(x) ∧ age(x) < "
        box.fill(box.input_value().replace("> ", new))
    at_rest(page)
    button = row.get_by_role("button", name="Ignore this" if "ignore" in kind else "Save")
    start = time.perf_counter()
    with page.expect_response("**/api/check"):
        shown = button.evaluate(PRESS)
    checked = 1000 * (time.perf_counter() - start)
    page.wait_for_load_state("networkidle")
    at_rest(page)
    return shown, checked


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=9, choices=range(1, 16))
    rounds = parser.parse_args().rounds
    kinds = ("change a number", "add a symbol", "ignore a statement")
    times: dict[tuple[str, int], list[tuple[float, float]]] = defaultdict(list)
    expect.set_options(timeout=300_000)
    with serving() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        pages = {size: browser.new_page() for size in SIZES}
        for size, page in pages.items():
            page.set_default_timeout(300_000)
            page.goto(server.url)
            at_rest(page)
            upload(page, "long.fol", theory(size))
            named(page, "long")
            expect(page.locator(".row")).to_have_count(size)
            at_rest(page)
        for place, (_, kind) in enumerate(itertools.product(range(rounds), kinds)):
            for size, page in pages.items():
                times[kind, size].append(edited(page, kind, place * size // SIZES[0]))

    print(f"median of {rounds}, in ms         {SIZES[0]:>6} {SIZES[1]:>6}  ratio")
    worst = 0.0
    for kind, (part, until) in itertools.product(kinds, enumerate(("shown", "checked"))):
        small, large = (statistics.median(t[part] for t in times[kind, size]) for size in SIZES)
        print(f"{kind + ', ' + until:<27} {small:6.0f} {large:6.0f} {large / small:6.2f}")
        worst = max(worst, large / small) if until == "shown" else worst
    sys.exit(worst > TARGET)


if __name__ == "__main__":
    main()
