"""What an edit in the workbench costs with 500 statements, against what it costs with 50.

Two pages in Chromium take turns, so that other work on the machine slows both alike. No model is
used. The checks that follow an edit in the background are blocked, and so are not counted.
Linux only. Run from the repository root: python -m benchmarks.workbench
"""

import argparse
import itertools
import shutil
import statistics
import sys
import time
from collections import defaultdict

from playwright.sync_api import CDPSession, Page, expect, sync_playwright

from code4logic import Settings, parse
from code4logic.theory.document import Document, Statement
from code4logic.theory.file.writing import dumps
from code4logic.theory.updating import settle
from tests.apps.web.browsing import named, press, upload
from tests.apps.web.serving import serving

SIZES = (50, 500)
TARGET = 2
BACKGROUND = ["*/api/check", "*/page/review", "*/page/questions", "*/page/settle"]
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


def cpu(session: CDPSession, server: int) -> float:
    """Milliseconds so far, of the page's own thread and of the server's process."""
    metrics = {m["name"]: m["value"] for m in session.send("Performance.getMetrics")["metrics"]}
    clock = ~server << 3 | 2  # as clock_getcpuclockid makes it
    return 1000 * (metrics["ThreadTime"] + time.clock_gettime(clock))


def edited(page: Page, session: CDPSession, server: int, kind: str, place: int) -> list[float]:
    """The milliseconds of CPU, and on the clock."""
    row = page.locator(".row").nth(place)
    if kind == "ignore a statement":
        press(row, "More")
    else:
        row.locator(".correct").click()
        box = row.get_by_label("Formula")
        box.fill(box.input_value().replace("> ", f"> 1 ∧ Extra{place}(x) ∧ age(x) < "))
    expect(row.locator("[aria-busy=true]")).to_have_count(0)
    name = "Ignore this" if "ignore" in kind else "Save"
    button = row.get_by_role("button", name=name).element_handle()
    start = cpu(session, server)
    waited = button.evaluate(PRESS)
    return [cpu(session, server) - start, waited]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=9, choices=range(1, 25))
    rounds = parser.parse_args().rounds
    kinds = ("correct a formula", "ignore a statement")
    times: dict[tuple[str, int], list[list[float]]] = defaultdict(list)
    expect.set_options(timeout=300_000)
    with serving() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        pages = {}
        for size in SIZES:
            page = browser.new_page()
            pages[size] = page, (session := page.context.new_cdp_session(page))
            for domain in ("Performance", "Network"):
                session.send(f"{domain}.enable")
            session.send("Network.setBlockedURLs", {"urls": BACKGROUND})
            page.set_default_timeout(300_000)
            page.goto(server.url)
            expect(page.locator(".row").first).to_be_visible()
            upload(page, "long.fol", theory(size))
            named(page, "long")
            expect(page.locator(".row")).to_have_count(size)
        for turn, (_, kind) in enumerate(itertools.product(range(rounds), kinds)):
            for size in SIZES:
                place = turn * size // SIZES[0]
                times[kind, size].append(edited(*pages[size], server.process.pid, kind, place))

    print(f"median of {rounds}, in ms         {SIZES[0]:>6} {SIZES[1]:>6}  ratio")
    worst = 0.0
    for kind, (part, what) in itertools.product(kinds, enumerate(("CPU", "clock"))):
        small, large = (statistics.median(t[part] for t in times[kind, size]) for size in SIZES)
        print(f"{kind + ', ' + what:<27} {small:6.0f} {large:6.0f} {large / small:6.2f}")
        worst = max(worst, large / small) if what == "CPU" else worst
    sys.exit(worst > TARGET)


if __name__ == "__main__":
    main()
