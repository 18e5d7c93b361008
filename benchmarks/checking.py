"""`code4logic check` on generated theories of 100 and 1,000 rules: CPU time and peak memory.

python benchmarks/checking.py [policy | chain]

Each has one planted conflict for every 50 rules. All must be found, and nothing else.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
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


def policy(rules: int) -> Iterator[str]:
    chance = random.Random(rules)
    for n in range(rules // 10):
        yield from topic(n, chance)


def chain(rules: int) -> Iterator[str]:
    """Each rule sets off the next, so that every case bears on all that follow."""
    links = rules - 2 * (rules // 50)
    yield from (f"∀x (Stage{n}(x) → Stage{n + 1}(x))" for n in range(links))
    for n in range(rules // 50):
        yield f"∀x (Stage{48 * n}(x) ∧ amount(x) > 10 → Paid{n}(x))"
        yield f"∀x (Stage{48 * n}(x) ∧ amount(x) < 20 → ¬Paid{n}(x))"


def write(shape: Callable[[int], Iterator[str]], rules: int, folder: str) -> Path:
    path = Path(folder, f"{rules}.fol")
    path.write_text("\n".join(shape(rules)), "utf-8")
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


def measure(shape: Callable[[int], Iterator[str]]) -> None:
    print(shape.__name__)
    with tempfile.TemporaryDirectory() as folder:
        paths = [write(shape, rules, folder) for rules in (100, 1_000)]
        times = {"the command": [command_seconds(path) for path in paths]}
        call_seconds(paths[0])  # loads the solver
        times["without start-up"] = [call_seconds(path) for path in paths]
    for name, (small, large) in times.items():
        print(f"{name}: {small:.2f} s and {large:.2f} s, {large / small:.1f}×")


if __name__ == "__main__":
    measure({"policy": policy, "chain": chain}[sys.argv[1] if sys.argv[1:] else "policy"])
