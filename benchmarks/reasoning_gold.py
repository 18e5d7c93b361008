"""Verdicts from a dataset's own formulas, with the misses counted by kind.

python benchmarks/reasoning_gold.py folio-reasoning folio-validation.jsonl --misses
"""

import argparse
import time
from collections import Counter
from itertools import groupby

from code4logic.errors import InputError
from code4logic.formats.datasets import read_problems
from code4logic.logic.syntax.parser import parse
from code4logic.logic.walk import case_variants, rename, signature
from code4logic.reason.evidence.results import Premise
from code4logic.reason.reasoner import compile_theory
from code4logic.settings import Settings

LOGICS = {"folio-reasoning": "classical", "logicnli": "forward", "ruletaker": "closed-world"}


def verdicts(texts, problems, settings):
    """One for each problem, or the reason why there is none."""
    try:
        formulas = [parse(text) for text in texts]
    except InputError:
        yield from ["a premise does not parse"] * len(problems)
        return
    symbols = signature(*formulas)
    names = case_variants(symbols)
    theory = compile_theory([Premise(rename(formula, names)) for formula in formulas], settings)
    for problem in problems:
        try:
            claim = parse(problem.claim_formula)
        except InputError:
            yield "the claim does not parse"
        else:
            yield theory.judge(rename(claim, case_variants(symbols + signature(claim)))).verdict


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=LOGICS)
    parser.add_argument("path")
    parser.add_argument("--misses", action="store_true", help="print each one")
    options = parser.parse_args()
    settings = Settings(logic=LOGICS[options.task])
    problems = read_problems(options.task, options.path)
    start, misses = time.process_time(), Counter()
    for texts, grouped in groupby(problems, lambda problem: problem.premise_formulas):
        group = list(grouped)
        for problem, verdict in zip(group, verdicts(texts, group, settings), strict=True):
            if verdict != problem.label:
                misses[f"labelled {problem.label}, got: {verdict}"] += 1
                if options.misses:
                    print(
                        problem.label, verdict, problem.claim_formula, " ; ".join(texts), sep=" | "
                    )
    right = len(problems) - misses.total()
    seconds = time.process_time() - start
    print(f"{right} of {len(problems)} ({right / len(problems):.2%}) in {seconds:.1f} s of CPU")
    for kind, count in misses.most_common():
        print(f"{count:5}  {kind}")


if __name__ == "__main__":
    main()
