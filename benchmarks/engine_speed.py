"""Statements a second on a policy: against release 0.1, and with one of two cores busy.

python benchmarks/engine_speed.py POLICY.md [--seconds 100]

It needs Linux, two idle cores and this repository's history. Each arm is a process of its own, with
no stored replies, and loading is left out. Release 0.1 goes first and stops after `--seconds`, and
the other arms translate the same lines. An interval comes from resampling those lines.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parent.parent
RELEASE = "ecc77df"
ARM = """
import importlib, itertools, json, sys, time
import code4logic
module, policy, seconds, last = sys.argv[1:]
settings = code4logic.Settings(cache=False)
code4logic.translate("Tom sings.", settings)
module = importlib.import_module(module)
pieces = list(module.pieces_of(open(policy, encoding="utf-8").read(), settings))
translated, end = module.translate_statements(pieces, settings), time.monotonic() + float(seconds)
for line, group in itertools.groupby(pieces, lambda piece: piece.line):
    if line > float(last) or time.monotonic() > end:
        break
    start = time.monotonic()
    used = [p.usage for p in itertools.islice(translated, len(list(group))) if hasattr(p, "usage")]
    tokens = sum(usage.reply_tokens for usage in used)
    print(json.dumps([line, time.monotonic() - start, len(used), tokens]))
"""


def arm(name: str, source: Path, *arguments: object, threads: str = "") -> np.ndarray:
    """For each line of the policy: its number, seconds, statements and reply tokens."""
    environment = {k: v for k, v in os.environ.items() if not k.startswith(("OMP_", "GOMP_"))}
    environment |= {"PYTHONPATH": str(source / "src"), "CODE4LOGIC_THREADS": threads}
    command = [sys.executable, "-c", ARM, *map(str, arguments)]
    printed = subprocess.check_output(command, env=environment, text=True)
    rows = np.array([json.loads(line) for line in printed.splitlines()])
    _, seconds, statements, tokens = rows.sum(0)
    print(
        f"{name:26} {statements:3.0f} statements in {seconds:5.1f} s:"
        f" {statements / seconds:.2f} a second, {tokens / seconds:.0f} reply tokens a second",
        flush=True,
    )
    return rows


def compare(name: str, tried: np.ndarray, against: np.ndarray) -> None:
    """As a ratio of the times for the same lines, since versions may count statements otherwise."""
    size = int(max(tried[:, 0].max(), against[:, 0].max())) + 1
    times = np.array([np.bincount(r[:, 0].astype(int), r[:, 1], size) for r in (against, tried)])
    times = times[:, times.max(0) > 0.05]
    drawn = times[:, np.random.default_rng(0).integers(len(times.T), size=(2000, len(times.T)))]
    low, high = np.quantile(np.divide(*drawn.sum(2)), [0.025, 0.975])
    print(f"{name:40} {np.divide(*times.sum(1)):.2f}x, 95% from {low:.2f} to {high:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("policy", type=Path)
    parser.add_argument("--seconds", type=float, default=100)
    options = parser.parse_args()
    print(f"The load before the start is {os.getloadavg()[0]:.1f}, and should be near 0.")
    cores = sorted(os.sched_getaffinity(0))[:2]
    os.sched_setaffinity(0, cores)
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE, "src"], cwd=ROOT)
        subprocess.run(["tar", "x"], input=archive, cwd=folder, check=True)
        asked = ("code4logic.document.reading", options.policy, options.seconds, "inf")
        released = arm("release 0.1, two cores", Path(folder), *asked)
    asked = ("code4logic.theory.translating", options.policy, "inf", released[:, 0].max())
    both = arm("now, two cores", ROOT, *asked)
    alone = arm("now, one thread", ROOT, *asked, threads="1")
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as other:
        try:
            os.sched_setaffinity(other.pid, cores[1:])
            busy = arm("now, one of two cores busy", ROOT, *asked)
        finally:
            other.kill()
    compare("against release 0.1", both, released)
    compare("two idle cores, against one thread", both, alone)
    compare("one core busy, against one thread", busy, alone)


if __name__ == "__main__":
    main()
