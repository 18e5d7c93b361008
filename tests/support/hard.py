"""Problems that keep a solver busy for hours, and a way to interrupt a command that has one."""

import json
import signal
import subprocess
import time
from itertools import combinations

import psutil

from tests.support.cli import COMMAND

HOLES = 14
_PIGEONS = [f"x{i}" for i in range(HOLES + 1)]
_APART = " ∧ ".join(f"{x} ≠ {y}" for x, y in combinations(_PIGEONS, 2))
_EACH = " ".join(f"∀{x}" for x in _PIGEONS)

SEATED = " ∧ ".join(
    f"({' ∨ '.join(f'In({x}, h{hole})' for hole in range(HOLES))})" for x in _PIGEONS
)
ALONE = "∀h ∀x ∀y (In(x, h) ∧ In(y, h) → x = y)"
CROWDED = f"{SEATED} ∧ {ALONE} ∧ {_APART}"
"""More pigeons than holes."""
COUNTING = ["Count(0)", "∀n (Count(n) → Count(n + 1))"]
"""Clingo calls back all the time."""
SEARCHING = [f"Named({', '.join(f'h{i}' for i in range(HOLES))})", f"{_EACH} ({_APART} → Q)"]
"""Clingo finds no match, and so never calls back."""


def commands(folder):
    def prove(premises, *options):
        given = [f"--premise={premise}" for premise in premises]
        return ["prove", "--formulas", *given, "--claim", "Q", *options]

    rows = [{"premises": ["Q"], "claims": ["Q"]}, *[{"premises": [CROWDED], "claims": ["Q"]}] * 3]
    (folder / "rows.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    (folder / "rules.txt").write_text(CROWDED, encoding="utf-8")
    batch = ["--input", folder / "rows.jsonl", "--output", folder / "out.jsonl", "--jobs", "2"]
    return {
        "prove": prove([CROWDED]),
        "check": ["check", "--formulas", folder / "rules.txt"],
        "compare": ["compare", CROWDED, "Q ∧ ¬Q"],
        "counting": prove(COUNTING, "--logic", "closed-world"),
        "searching": prove(SEARCHING, "--logic", "forward"),
        "batch": ["prove", "--formulas", *batch],
    }


def interrupted(arguments, after):
    """Ctrl-C after so many seconds of CPU. Gives the exit code, stderr, and the seconds to exit."""
    with psutil.Popen(
        [*COMMAND, *map(str, arguments), "--timeout", "3600"],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            while process.poll() is None and process.cpu_times().user < after:
                time.sleep(0.02)
            assert process.returncode is None, process.stderr.read()
            process.send_signal(signal.SIGINT)
            start = time.monotonic()
            _, errors = process.communicate(timeout=120)
        finally:
            if process.poll() is None:
                process.kill()
    return process.returncode, errors, time.monotonic() - start
