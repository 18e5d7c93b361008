"""`ask`, `diff` and generated cases against plain enumeration, on seeded random policies.

python -m benchmarks.asking_oracle ask | diff | two | mutants [FIRST_SEED [COUNT]]
"""

import sys
import time
from collections import Counter

from tests.support.policies import agreement

TRIALS = {
    "ask": (agreement.asked, 2_000),
    "diff": (agreement.diffed, 2_000),
    "two": (agreement.asked_of_two, 100),
    "mutants": (agreement.mutated, 200),
}


def main(name: str, first: int = 200_000, count: int | None = None) -> int:
    trial, usual = TRIALS[name]
    counts: Counter = Counter()
    seeds = range(first, first + (count or usual))
    faults = [fault for seed in seeds for fault in trial(seed, counts)]
    print(*faults, sep="\n\n")
    for key in sorted(key for key in counts if isinstance(key, str)):
        print(f"{key}: {counts[key]}")
    for kind in sorted({key[0] for key in counts if isinstance(key, tuple)}):
        print(f"{kind}: {counts[kind, True]} of {counts[kind, True] + counts[kind, False]} caught")
    print(f"{len(faults)} faults on {len(seeds)} theories, in {time.process_time():.0f} s")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], *map(int, sys.argv[2:])))
