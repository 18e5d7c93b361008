"""Many clients at once against `serve`: wrong or crossed replies, memory, and the health route.

The solvers are real. The model is a scripted loopback endpoint, so every right answer is known.
Linux only. Run from the repository root: python -m benchmarks.server
"""

import argparse
import itertools
import os
import re
import statistics
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.apps.web.serving import Served, scripted_model, serving

PARTS = 6
"""Memory is reported for this many equal parts of the run."""


def translate(server: Served, n: int) -> bool:
    boxes = (2 * n, 2 * n + 1)
    rows = server.rows("/api/translate", {"sentences": [f"Box {box} is red." for box in boxes]})
    return [row["formula"] for row in rows] == [f"Red(box{box})" for box in boxes]


def prove_english(server: Served, n: int) -> bool:
    own, next_clients = f"Box {n} is red.", f"Box {n + 1} is red."
    rows = server.rows("/api/prove", {"id": n, "premises": own, "claims": [own, next_clients]})
    return [(row["id"], row["formula"], row["verdict"]) for row in rows] == [
        (n, f"Red(box{n})", "entailed"),
        (n, f"Red(box{n + 1})", "neutral"),
    ]


def prove_formulas(server: Served, n: int) -> bool:
    logic, unsaid = [
        ("classical", "neutral"),
        ("closed-world", "contradicted"),
        ("forward", "neutral"),
    ][n % 3]
    premises = [f"∀x (Crate{n}(x) → Heavy(x))", f"Crate{n}(item{n})", f"Sack(item{n + 1})"]
    claims = [f"Heavy(item{n})", f"Heavy(item{n + 1})"]
    problem = {"premises": premises, "claims": claims, "formulas": True, "logic": logic}
    proved, other = server.rows("/api/prove", problem)
    used = [premise["formula"] for premise in proved["premises"]]
    return (proved["verdict"], used, other["verdict"]) == ("entailed", premises[:2], unsaid)


def check(server: Served, n: int) -> bool:
    premises = [f"∀x (weight(x) > {n} → Heavy(x))", f"weight(box) = {n + 1}", "¬Heavy(box)"]
    rows = server.rows("/api/check", {"premises": premises, "formulas": True})
    found = [(row["kind"], [quote["formula"] for quote in row["statements"]]) for row in rows]
    return found == [("contradiction", premises)]


def compare(server: Served, n: int) -> bool:
    row = server.rows("/api/compare", {"a": f"P{n} | Q", "b": f"P{n} & Q"})
    case = row["counterexample"]
    return row["relation"] == "weaker" and {*case["true"], *case["false"]} == {f"P{n}", "Q"}


KINDS = (translate, prove_english, prove_formulas, check, compare)


def client(server: Served, numbers: itertools.count, end: float) -> Counter:
    """Each request has a number of its own, which its reply must hold."""
    outcomes = Counter()
    while time.monotonic() < end:
        n = next(numbers)
        kind = KINDS[n % len(KINDS)]
        try:
            outcome = "right" if kind(server, n) else "wrong"
        except (AssertionError, OSError):
            outcome = "failed"
        outcomes[outcome] += 1
        if outcome != "right":
            print(f"{outcome}: {kind.__name__} {n}")
    return outcomes


def watch(server: Served, end: float) -> list[tuple[float, float]]:
    """The seconds that the health route takes, and the server's resident memory in MB."""
    samples = []
    while (began := time.monotonic()) < end:
        if server.rows("/api/health", None)["status"] != "ok":
            raise SystemExit("the health route is not ok")
        status = Path(f"/proc/{server.process.pid}/status").read_text()
        memory = int(re.search(r"VmRSS:\s*(\d+)", status)[1]) * 1024 / 1e6
        samples.append((time.monotonic() - began, memory))
        time.sleep(0.2)
    return samples


def cpu_seconds(server: Served) -> float:
    user, system = Path(f"/proc/{server.process.pid}/stat").read_text().split()[13:15]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def load(
    server: Served, clients: int, seconds: float, numbers: itertools.count
) -> tuple[Counter, list[tuple[float, float]]]:
    end = time.monotonic() + seconds
    with ThreadPoolExecutor(clients) as pool:
        running = [pool.submit(client, server, numbers, end) for _ in range(clients)]
        samples = watch(server, end)
        return sum((each.result() for each in running), Counter()), samples


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clients", type=int, default=16)
    parser.add_argument("--seconds", type=float, default=60)
    given = parser.parse_args()
    numbers = itertools.count(1)
    with (
        scripted_model(delay=0.02, record=False) as model,
        serving("--base-url", model.url) as server,
    ):
        for name, seconds, parts in (("cold start", 10, 1), ("run", given.seconds, PARTS)):
            before = cpu_seconds(server)
            results = [load(server, given.clients, seconds / parts, numbers) for _ in range(parts)]
            outcomes = sum((outcomes for outcomes, _ in results), Counter())
            waits = [1000 * wait for _, samples in results for wait, _ in samples]
            peaks = [max(memory for _, memory in samples) for _, samples in results]
            cost = 1000 * (cpu_seconds(server) - before) / outcomes.total()
            print(
                f"{name}: {outcomes['right']:,} right, {outcomes['wrong']} wrong, "
                f"{outcomes['failed']} failed; {cost:.0f} ms of server CPU a request\n"
                f"  health: {len(waits)} answers, median {statistics.median(waits):.0f} ms, "
                f"slowest {max(waits):.0f} ms\n"
                f"  peak memory in each part, MB: {' '.join(f'{peak:.0f}' for peak in peaks)}",
                flush=True,
            )
            if outcomes["right"] != outcomes.total():
                raise SystemExit(1)


if __name__ == "__main__":
    main()
