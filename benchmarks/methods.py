"""Seconds a sentence and the share that parses, for the three methods on one base model.

python benchmarks/methods.py SENTENCES.jsonl [--limit 20] [--shots 1]

The clock starts after one sentence, so loading the model and reading a fixed prompt are left out.
"""

import argparse
import json
import random
import time
from pathlib import Path

import code4logic

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("sentences", type=Path)
parser.add_argument("--limit", type=int, default=20)
parser.add_argument("--shots", type=int, default=3)
options = parser.parse_args()

lines = options.sentences.read_text("utf-8").splitlines()
first, *texts = [json.loads(n)["text"] for n in random.Random(0).sample(lines, options.limit + 1)]
seconds = {}
for method in ("code", "text", "paper"):
    settings = code4logic.Settings(method=method, shots=options.shots, cache=False)
    code4logic.translate(first, settings)
    start = time.perf_counter()
    rows = code4logic.translate(texts, settings)
    seconds[method] = (time.perf_counter() - start) / len(texts)
    parsed = sum(row.formula is not None for row in rows)
    print(f"{method:6} {seconds[method]:6.2f} s a sentence, {parsed} of {len(rows)} parse")
print(f"code is {seconds['paper'] / seconds['code']:.1f} times as fast as paper")
