"""The rule logics against a plain fixpoint, on random theories. Exits with 1 if they differ."""

import argparse
import sys
from collections import Counter

from tests.reason.random_rules import trials


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("logic", choices=["closed-world", "forward"])
    parser.add_argument("--theories", type=int, default=5000)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    options = parser.parse_args()
    verdicts, faults = Counter(), {"different": [], "refused": [], "bad evidence": []}
    for seed in range(options.first, options.first + options.theories):
        for expected, found, valid in trials(seed, options.logic):
            verdicts[expected] += 1
            undefined = any("undefined" in warning for warning in found.warnings)
            if found.verdict == "unknown" and not undefined:
                faults["refused"].append(seed)
            elif found.verdict != expected:
                faults["different"].append(seed)
            elif not valid:
                faults["bad evidence"].append(seed)
    print(f"{verdicts.total():,} claims: {dict(verdicts.most_common())}")
    for kind, seeds in faults.items():
        print(f"{kind}: {len(seeds)} claims, {len(set(seeds))} theories", *sorted(set(seeds))[:10])
    sys.exit(any(faults.values()))


if __name__ == "__main__":
    main()
