"""Our LE against that of the metric's authors, and its time against the number of atoms.

python benchmarks/le_reference.py PAIRS.jsonl

Each row of the file has a `reference`, a `prediction`, and the `le` that their scorer gave.
"""

import argparse
import json
import sys
import time
from pathlib import Path

from code4logic.evaluate.metrics.le import MAX_ATOMS, logical_equivalence
from code4logic.logic.syntax.parser import parse

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("pairs", type=Path)
rows = [json.loads(line) for line in parser.parse_args().pairs.read_text("utf-8").splitlines()]

start = time.process_time()
pairs = [(parse(row["reference"]), parse(row["prediction"])) for row in rows]
parsing = time.process_time() - start
scores = [logical_equivalence(*pair) for pair in pairs]
scoring = time.process_time() - start - parsing

differing = [row for row, le in zip(rows, scores, strict=True) if abs(le - row["le"]) > 1e-6]
for row in differing:
    print("differs:", json.dumps(row, ensure_ascii=False))
print(f"{len(rows) - len(differing)} of {len(rows)} agree")
print(f"scoring took {scoring:.2f} s of CPU, {scoring / parsing:.1f} times as long as parsing")

for size in (8, 14, MAX_ATOMS):
    atoms = [f"P{i}(a)" for i in range(size)]
    pair = parse(" ∧ ".join(atoms)), parse(" ⊕ ".join(atoms))
    start = time.process_time()
    logical_equivalence(*pair)
    print(f"{size} atoms, all 1,000 pairings: {time.process_time() - start:.3f} s")
sys.exit(bool(differing))
