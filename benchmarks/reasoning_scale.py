"""Twenty claims on one large theory, against a fresh Z3 solver for each claim.

The theory is one connected policy: layers of rules with exclusions and age limits, and facts about
many people. Our time covers compiling, minimal premises and checked counterexamples. The fresh
solver gets its input ready encoded, and gives bare verdicts. Times are CPU seconds.
"""

import argparse
import random
import resource
import time
from collections import Counter

import z3

from code4logic.logic.sorts import infer_sorts
from code4logic.logic.syntax.parser import parse
from code4logic.reason.evidence.results import Premise
from code4logic.reason.reasoner import compile_theory
from code4logic.reason.smt.clauses import Encoder
from code4logic.settings import Settings

LAYERS = 5


def policy(size, rng):
    """Formulas, and claims of which about half follow or are refuted."""
    width, people = size // 12, [f"p{i}" for i in range(size // 20)]
    texts, rules = [], []
    for layer in range(1, LAYERS + 1):
        for i in range(width):
            body = [f"L{layer - 1}n{j}" for j in rng.sample(range(width), rng.choice((1, 1, 2)))]
            limit = rng.choice((0, 0, 0, 18, 65))
            conditions = [f"{name}(x)" for name in body] + [f"age(x) ≥ {limit}"] * bool(limit)
            texts.append(f"∀x ({' ∧ '.join(conditions)} → L{layer}n{i}(x))")
            rules.append((body, limit, f"L{layer}n{i}"))
    for i in range(width):
        body = f"L{rng.randrange(2, LAYERS + 1)}n{rng.randrange(width)}"
        texts.append(f"∀x ({body}(x) → ¬Banned{i % 10}(x))")
    ages = {person: rng.randrange(10, 90) for person in people}
    texts += [f"age({person}) = {age}" for person, age in ages.items()]
    known = {person: {} for person in people}
    while len(texts) < size:
        person, name = rng.choice(people), f"L0n{rng.randrange(width)}"
        if name not in known[person]:
            known[person][name] = True
            texts.append(f"{name}({person})")
    claims = []
    for turn, person in enumerate(rng.sample(people, 20)):
        for body, limit, head in rules:
            if ages[person] >= limit and all(name in known[person] for name in body):
                known[person][head] = True
        deepest, guess = max(known[person], default="L0n0"), rng.choice(rules)[2]
        name = (deepest, guess, f"¬{deepest}", f"Banned{turn % 10}")[turn % 4]
        claims.append(f"{name}({person})")
    return [parse(text) for text in texts], [parse(text) for text in claims]


def fresh_solvers(formulas, claims, timeout):
    encoder = Encoder(infer_sorts(formulas + claims))
    clauses = [encoder.encode(formula).text for formula in formulas + claims]
    script = ["(declare-sort T 0)", *(encoder.declaration(n, s) for s, n in encoder.names.items())]
    encoded = list(z3.parse_smt2_string("".join(script + [f"(assert {c})" for c in clauses])))
    names = {"unsat sat": "entailed", "sat unsat": "contradicted", "sat sat": "neutral"}
    start, verdicts = time.process_time(), []
    for claim in encoded[len(formulas) :]:
        solver = z3.Solver()
        solver.set("timeout", int(timeout * 500))
        solver.add(encoded[: len(formulas)])
        verdicts.append(
            names.get(f"{solver.check(z3.Not(claim))} {solver.check(claim)}", "unknown")
        )
    return time.process_time() - start, verdicts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=1000)
    parser.add_argument("--logic", default="classical")
    parser.add_argument("--timeout", type=float, default=10)
    parser.add_argument("--alone", action="store_true", help="skip the fresh solvers")
    options = parser.parse_args()
    formulas, claims = policy(options.size, random.Random(0))
    settings = Settings(logic=options.logic, timeout=options.timeout)
    start = time.process_time()
    theory = compile_theory([Premise(formula) for formula in formulas], settings)
    compiled = time.process_time() - start
    judgements = [theory.judge(claim) for claim in claims]
    ours = time.process_time() - start
    verdicts = [judgement.verdict for judgement in judgements]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{len(formulas):,} formulas: {ours:.2f} s ({compiled:.2f} s compiling), {peak:.0f} MiB")
    print(dict(Counter(verdicts)), sum(bool(j.warnings) for j in judgements), "with warnings")
    if not options.alone:
        theirs, expected = fresh_solvers(formulas, claims, options.timeout)
        same = sum(a == b for a, b in zip(verdicts, expected, strict=True))
        print(f"a fresh solver for each claim: {theirs:.2f} s, {dict(Counter(expected))}")
        print(f"{theirs / ours:.1f} times as fast, with the same verdict on {same} of 20")


if __name__ == "__main__":
    main()
