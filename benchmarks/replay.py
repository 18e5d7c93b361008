"""Recorded translations of FOLIO (Logic-LM, Pan et al. 2023) through parser, merging and reasoner.

python benchmarks/replay.py FOLIO_dev_gpt-4.json [--misses]

A translation that does not parse gives `unknown`, and counts as wrong: nothing is guessed.
"""

import argparse
import json
import re
from collections import Counter
from pathlib import Path

from code4logic.decide.proving import Prover
from code4logic.doubts.base import Remark
from code4logic.errors import ParseError
from code4logic.logic.syntax.parser import read
from code4logic.settings import Settings
from code4logic.theory.document import Document, Statement

LABELS = {"A": "entailed", "B": "contradicted", "C": "neutral"}


def statements(program: str, section: str) -> list[Statement]:
    """The lines under a heading, each of which is `formula ::: sentence`."""
    found = re.search(rf"^{section}:\n(.*?)(?=^\w+:$|\Z)", program, re.MULTILINE | re.DOTALL)
    lines = [line for line in found[1].splitlines() if line.strip()] if found else []
    return [statement(line, number) for number, line in enumerate(lines, 1)]


def statement(line: str, number: int) -> Statement:
    written, _, text = line.partition(":::")
    try:
        reading = read(written)
    except ParseError as error:
        return Statement(text.strip(), number, error=error.message, failure="bad reply")
    return Statement(
        text.strip(), number, reading.formula, tuple(map(Remark.about, reading.warnings))
    )


def verdict(program: str, settings: Settings) -> tuple[str, bool]:
    """Also whether it came with a warning."""
    claims = statements(program, "Conclusion")
    if not claims:
        return "unknown", True
    prover = Prover(Document(tuple(statements(program, "Premises"))), settings)
    (proof,) = prover.verify(claims[:1])
    return proof.verdict, bool(proof.warnings)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path)
    parser.add_argument("--misses", action="store_true", help="print each one")
    options = parser.parse_args()
    rows = json.loads(options.path.read_text("utf-8"))
    for merge in (True, False):
        counts: Counter[str] = Counter()
        for row in rows:
            found, warned = verdict(row["raw_logic_programs"][0], Settings(merge=merge))
            right = found == LABELS[row["answer"]]
            outcome = "right" if right else "wrong" if found in LABELS.values() else found
            counts[outcome] += 1
            counts[f"{outcome} with a warning"] += warned and outcome in ("right", "wrong")
            if options.misses and merge and not right:
                print(row["id"], LABELS[row["answer"]], found)
        listed = ", ".join(f"{what} {count}" for what, count in sorted((+counts).items()))
        print(f"merging {'on' if merge else 'off'}, {len(rows)} problems: {listed}")


if __name__ == "__main__":
    main()
