"""Textbook exercises with a symbolisation key: how many get a formula equivalent to the answer.

python benchmarks/keyed.py benchmarks/heldout/keyed.jsonl [--show]
"""

import argparse
import json
import tempfile
from collections import Counter
from itertools import groupby
from pathlib import Path

import code4logic


def outcomes(rows: list[dict], folder: Path):
    for number, (key, group) in enumerate(groupby(rows, lambda row: row["key"])):
        (path := folder / f"{number}.txt").write_text(key, "utf-8")
        exercises = list(group)
        settings = code4logic.Settings(vocabulary=path)
        found = code4logic.translate([row["text"] for row in exercises], settings)
        for row, result in zip(exercises, found, strict=True):
            right = result.formula is not None and any(
                code4logic.compare(result.formula, code4logic.parse(answer)).relation
                == "equivalent"
                for answer in row["accepted"]
            )
            yield row, result, right


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("exercises", type=Path)
    parser.add_argument("--show", action="store_true", help="list those wrong or in doubt")
    options = parser.parse_args()
    rows = list(map(json.loads, options.exercises.read_text("utf-8").splitlines()))
    given, right_ones = Counter(), Counter()
    with tempfile.TemporaryDirectory() as folder:
        for row, result, right in outcomes(rows, Path(folder)):
            for name in ("all", result.grade or "no formula"):
                given[name] += 1
                right_ones[name] += right
            if options.show and (result.warnings or not right):
                print("right" if right else "WRONG", row["text"], row["accepted"][0], sep="  ")
                print("     ", result.reply.strip(), result.error or result.warnings)
    for name, count in given.items():
        print(f"{name:<16}{right_ones[name]:>4} right of {count}")
