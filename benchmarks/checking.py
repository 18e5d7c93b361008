"""`code4logic check` on generated policies of 100 and 1,000 rules: CPU time and peak memory.

python benchmarks/checking.py

Each policy has one planted conflict for every 50 rules. All must be found, and nothing else.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import code4logic


def topic(n: int, chance: random.Random) -> Iterator[str]:
    """Ten rules. All topics share Employee, and each builds on an earlier one."""
    limit, earlier = chance.randrange(10, 90), chance.randrange(n + 1)
    yield f"∀x (Role{n}(x) → Employee(x))"
    yield f"∀x (Role{n}(x) ∧ Trained{earlier}(x) → Certified{n}(x))"
    yield f"∀x (Employee(x) ∧ Certified{n}(x) ∧ ¬Suspended(x) → MayUse{n}(x))"
    yield f"∀x (Employee(x) ∧ Suspended(x) → ¬MayUse{n}(x))"
    yield f"∀x (Claim{n}(x) ∧ amount(x) ≤ {limit} → Approved{n}(x))"
    yield f"∀x (Claim{n}(x) ∧ amount(x) > {limit - 5 * (n % 5 == 0)} → ¬Approved{n}(x))"
    yield f"∀x ∀y (Claim{n}(y) ∧ Submit(x, y) → MustKeepReceipt{n}(x))"
    yield f"∀x (Claim{n}(x) → ∃y (Role{n}(y) ∧ Review(y, x)))"
    yield f"∀x (Role{n}(x) → Remote{n}(x) ∨ OnSite{n}(x))"
    yield f"∀x (OnSite{n}(x) → MustWearBadge(x))"


def write(rules: int, folder: str) -> Path:
    chance = random.Random(rules)
    path = Path(folder, f"{rules}.fol")
    path.write_text("\n".join(r for n in range(rules // 10) for r in topic(n, chance)), "utf-8")
    return path


def command_seconds(path: Path) -> float:
    command = [sys.executable, "-m", "code4logic", "check", str(path), "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        kinds = [json.loads(line)["kind"] for line in process.stdout]
        usage = os.wait4(process.pid, 0)[2]
    assert kinds == ["conflict"] * (int(path.stem) // 50), kinds
    print(f"{path.stem} rules: {len(kinds)} conflicts, {usage.ru_maxrss / 1024:.0f} MB")
    return usage.ru_utime + usage.ru_stime


def call_seconds(path: Path) -> float:
    start = time.process_time()
    code4logic.check(path)
    return time.process_time() - start


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        paths = [write(rules, folder) for rules in (100, 1_000)]
        times = {"the command": [command_seconds(path) for path in paths]}
        call_seconds(paths[0])  # loads the solver
        times["without start-up"] = [call_seconds(path) for path in paths]
    for name, (small, large) in times.items():
        print(f"{name}: {small:.2f} s and {large:.2f} s, {large / small:.1f}×")
