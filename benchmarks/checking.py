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

from code4logic import Settings, check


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


def measure(rules: int, folder: Path) -> tuple[float, float]:
    """Seconds for the command, and for the call without start-up."""
    chance = random.Random(rules)
    path = folder / f"{rules}.fol"
    path.write_text("\n".join(r for n in range(rules // 10) for r in topic(n, chance)), "utf-8")
    command = [sys.executable, "-m", "code4logic", "check", str(path), "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        kinds = [json.loads(line)["kind"] for line in process.stdout]
        usage = os.wait4(process.pid, 0)[2]
    assert kinds == ["conflict"] * (rules // 50), kinds
    start = time.process_time()
    check(path, Settings())
    call, whole = time.process_time() - start, usage.ru_utime + usage.ru_stime
    print(
        f"{rules:,} rules: {len(kinds)} conflicts, command {whole:.2f} s, call {call:.2f} s, "
        f"{usage.ru_maxrss / 1024:.0f} MB"
    )
    return whole, call


if __name__ == "__main__":
    check(["∀x (A(x) → B(x))", "∀x (A(x) → ¬B(x))"], Settings(formulas=True))  # loads the solver
    with tempfile.TemporaryDirectory() as folder:
        small, large = measure(100, Path(folder)), measure(1_000, Path(folder))
    print(f"ratio: command {large[0] / small[0]:.1f}×, call {large[1] / small[1]:.1f}×")
