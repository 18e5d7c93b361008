"""Seconds a sentence and the share that parses, for the three methods on one base model.

python benchmarks/methods.py SENTENCES.jsonl [--slow 20] [--shots 3]

`code` gets every sentence, in batches. `text` and `paper` decode one sentence at a time, and get a
random `--slow` of them. The clock starts after one sentence, so loading the model and reading a
fixed prompt are left out. The intervals are by a bootstrap over the timed calls.
"""

import argparse
import json
import random
import statistics
import time
from pathlib import Path

import code4logic

BATCH = 25
DRAWS = 2000

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("sentences", type=Path)
parser.add_argument("--slow", type=int, default=20)
parser.add_argument("--shots", type=int, default=code4logic.Settings().shots)
options = parser.parse_args()
source = random.Random(0)


def measured(method: str, calls: list[list[str]]) -> list[float]:
    """Bootstrap draws of the mean seconds a sentence. Prints the figures."""
    settings = code4logic.Settings(method=method, shots=options.shots, cache=False)
    code4logic.translate("Every whale is a mammal.", settings)
    timed, parsed = [], 0
    for texts in calls:
        start = time.perf_counter()
        rows = code4logic.translate(texts, settings)
        timed.append((time.perf_counter() - start, len(texts)))
        parsed += sum(row.formula is not None for row in rows)
    means[method] = mean(timed)
    draws = [mean(source.choices(timed, k=len(timed))) for _ in range(DRAWS)]
    count = sum(map(len, calls))
    figure = shown(means[method], draws)
    print(f"{method:6} {figure} s a sentence, {parsed} of {count} parse", flush=True)
    return draws


def mean(timed: list[tuple[float, int]]) -> float:
    return sum(seconds for seconds, _ in timed) / sum(count for _, count in timed)


def shown(value: float, draws: list[float]) -> str:
    low, *_, high = statistics.quantiles(draws, n=40)
    return f"{value:.1f} ({low:.1f} to {high:.1f})"


texts = [json.loads(line)["text"] for line in options.sentences.read_text("utf-8").splitlines()]
source.shuffle(texts)
singly = [[text] for text in texts[: options.slow]]
means: dict[str, float] = {}
code = measured("code", [texts[start : start + BATCH] for start in range(0, len(texts), BATCH)])
measured("text", singly)
paper = measured("paper", singly)
ratios = [slow / fast for slow, fast in zip(paper, code, strict=True)]
print(f"code is {shown(means['paper'] / means['code'], ratios)} times as fast as paper")
