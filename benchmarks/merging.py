"""Merging on labelled pairs of names, and its time against the number of symbols.

python benchmarks/merging.py benchmarks/data/symbols-test.jsonl [MORE.jsonl ...] [--speed]
"""

import argparse
import json
import random
import time
from pathlib import Path

from code4logic.english.words import listed
from code4logic.logic.formula import Atom, Comparison, Constant, Formula, Function
from code4logic.theory.merging import find_merges


def use(name: str, kind: str, arity: int) -> Formula:
    arguments = tuple(Constant(f"thing{i}") for i in range(arity))
    if kind == "predicate":
        return Atom(name, arguments)
    if kind == "function":
        return Comparison("=", Function(name, arguments), Constant("value"))
    return Atom("Holds", (Constant(name),))


def is_merged(pair: dict) -> bool:
    formulas = [use(pair[side], pair["kind"], pair.get("arity", 1)) for side in "ab"]
    return bool(find_merges(formulas))


def score(path: Path) -> None:
    pairs = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    same = sum(pair["same"] for pair in pairs)
    errors = [pair for pair in pairs if is_merged(pair) != pair["same"]]
    missed = [f"{pair['a']}/{pair['b']}" for pair in errors if pair["same"]]
    wrong = [f"{pair['a']}/{pair['b']}" for pair in errors if not pair["same"]]
    print(f"{path.name}: {same - len(missed)} of {same} right merges, missed {missed}")
    print(f"{path.name}: {len(wrong)} wrong merges in {len(pairs) - same} traps {wrong}")


def seconds(count: int) -> float:
    words = [form for group in sorted(listed("synonyms")) for form in group.split("=")]
    chance = random.Random(count)
    names = ("_".join(chance.sample(words, 2)) + chance.choice(["", "s"]) for _ in range(count))
    formulas = [use(name, "predicate", 1) for name in names]
    start = time.process_time()
    find_merges(formulas)
    return time.process_time() - start


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", nargs="*", type=Path)
    parser.add_argument("--speed", action="store_true")
    options = parser.parse_args()
    for file in options.pairs:
        score(file)
    if options.speed:
        seconds(200)  # loads the dictionary
        small, large = seconds(1_000), seconds(10_000)
        print(f"1,000 symbols {small:.2f} s, 10,000 symbols {large:.2f} s: {large / small:.1f}×")
