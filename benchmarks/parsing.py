"""How much published logic parses, how parse time grows, and how fast the light commands start.

python benchmarks/parsing.py [--cases FORMULAS.jsonl] [--show] [FOLIO_OR_MALLS_FILE ...]
"""

import argparse
import json
import os
import re
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from code4logic.errors import ParseError
from code4logic.formats.text import read_text
from code4logic.logic.syntax.parser import parse, read
from code4logic.marking.compare import compare

SHAPES = {
    "conjunction": lambda n: " ∧ ".join(f"P{i}(a, b)" for i in range(n)),
    "rules": lambda n: " ∧ ".join(f"∀x (P{i}(x) → ∃y Q(x, y))" for i in range(n)),
    "widened scopes": lambda n: " ∧ ".join(f"(∀x P{i}(x) → Q(x))" for i in range(n)),
    "arguments": lambda n: f"P({', '.join(f'thing number {i}' for i in range(n))})",
    "LaTeX": lambda n: r" \land ".join(rf"\neg \mathrm{{P{i}}}(a)" for i in range(n)),
}
COMMANDS = [["--help"], ["convert", "P(a) & Q(a)"], ["compare", "P(a) & Q(a)", "P(a)"]]


def gold_formulas(path: Path) -> list[str]:
    """Every distinct formula in the file, whether or not it lines up with a sentence."""
    text = read_text(path)
    lines = [text] if path.suffix == ".json" else text.strip().split("\n")
    rows = [row for line in lines for row in _listed(json.loads(line))]
    cells = (value for row in rows for name, value in row.items() if name.endswith("FOL"))
    found = (line for cell in cells for part in _listed(cell) for line in part.split("\n"))
    return list(dict.fromkeys(line.strip() for line in found if line.strip()))


def _listed(value):
    return value if isinstance(value, list) else [value]


def balanced(text: str) -> bool:
    depth = 0
    for character in text:
        depth += (character in "([") - (character in ")]")
        if depth < 0:
            return False
    return depth == 0


def coverage(path: Path, show: bool) -> None:
    formulas = gold_formulas(path)
    usable = list(filter(balanced, formulas))
    kinds: Counter[str] = Counter()
    for text in usable:
        try:
            parse(text)
        except ParseError as error:
            kinds[re.sub(r", not .*|;.*", "", error.message)] += 1
            if show:
                print(error)
    parsed = len(usable) - kinds.total()
    print(f"{path.name}: {len(formulas)} formulas, {len(usable)} balanced, ", end="")
    print(f"{parsed} parse ({parsed / len(usable):.2%})")
    for kind, count in kinds.most_common():
        print(f"  {count:4} {kind}")


def relations(path: Path) -> None:
    rows = [json.loads(line) for line in read_text(path).strip().split("\n")]
    right = sum(compare(row["a"], row["b"]).relation == row["relation"] for row in rows)
    print(f"{path.name}: {right} of {len(rows)} pairs parse and get their relation")


def seconds_a_character(text: str) -> float:
    start = time.process_time()
    read(text)
    return (time.process_time() - start) / len(text)


def growth() -> None:
    print("CPU time a character at 10,000 parts, and its ratio to that at 100 (1 is linear)")
    for name, shape in SHAPES.items():
        small = min(seconds_a_character(shape(100)) for _ in range(5))
        large = seconds_a_character(shape(10_000))
        print(f"  {name:15} {large * 1e6:5.1f} µs  {large / small:.2f}")


def start_up() -> None:
    """With bytecode cached, as it is after an install."""
    print("CPU seconds from start to exit, best of 5")
    with tempfile.TemporaryDirectory() as cache:
        env = os.environ | {"PYTHONPYCACHEPREFIX": cache, "PYTHONDONTWRITEBYTECODE": ""}
        for arguments in COMMANDS:
            times = []
            for _ in range(6):
                before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
                command = [sys.executable, "-m", "code4logic", *arguments]
                done = subprocess.run(command, env=env, capture_output=True)
                assert done.stdout, done.stderr
                times.append(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)
            print(f"  {arguments[0]:15} {min(times[1:]):.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--cases", type=Path, help="rows of a, b and relation")
    parser.add_argument("--show", action="store_true", help="print what does not parse")
    options = parser.parse_args()
    for path in options.files:
        coverage(path, options.show)
    if options.cases:
        relations(options.cases)
    if not options.files and not options.cases:
        growth()
        start_up()


if __name__ == "__main__":
    main()
