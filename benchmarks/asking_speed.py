"""`ask`, `diff` and `check` on generated policies: CPU time and peak memory.

python -m benchmarks.asking_speed cases [COUNT]   one `Asker` against a fresh Z3 solver each
python -m benchmarks.asking_speed scale           200 rules against 2,000
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

import z3

import code4logic
from code4logic.decide.asking.asker import Asker
from code4logic.decide.asking.testing import expectation
from code4logic.logic import formula as f
from code4logic.logic.sorts import infer_sorts
from code4logic.logic.syntax.parser import parse, parse_term
from code4logic.logic.walk import close
from code4logic.reason.smt.clauses import Encoder
from code4logic.settings import Settings

SETTINGS = Settings(formulas=True)
REGIONS = ("north", "south", "west")


def benefit(n: int, chance: random.Random, raised: int) -> Iterator[tuple[str, str]]:
    """Ten rules, each with its links. Benefits share their facts, and some build on another."""
    age, income, years = chance.randrange(16, 60), chance.randrange(10, 40) * 1000, 1 + n % 5
    other = f"Eligible{chance.randrange(n)}(x)" if n % 3 == 2 else f"Referred{n}(x)"
    yield f"Resident(x) ∧ years(x) ≥ {years} → Settled{n}(x)", ""
    yield f"Settled{n}(x) ∧ age(x) ≥ {age + raised} ∧ Applied{n}(x) → Eligible{n}(x)", ""
    yield f"{other} ∧ (Carer(x) ∨ Disabled(x)) → Eligible{n}(x)", "role: grant"
    yield f"income(x) > {2 * income} → ¬Eligible{n}(x)", f"overrides: {n}.2, {n}.3"
    yield f"Veteran(x) ∧ region(x) = {REGIONS[n % 3]} → Eligible{n}(x)", f"overrides: {n}.4"
    yield f"Eligible{n}(x) → ¬Sanctioned(x)", f"role: requirement for Eligible{n}"
    yield f"income(x) < {income} → award{n}(x) = {200 + n}", ""
    yield f"income(x) ≥ {income} ∧ income(x) < {2 * income} → award{n}(x) = {100 + n}", ""
    yield f"Disabled(x) ∧ Assessed{n}(x) → award{n}(x) = {300 + n}", f"overrides: {n}.7, {n}.8"
    yield f"award{n}(x) = 0", "otherwise"


def theory(rules: int, revised: bool = False) -> str:
    """A revision raises an age limit in one benefit of every ten."""
    chance, count = random.Random(0), rules // 10
    outcomes = ", ".join(f"Eligible{n}, award{n}" for n in range(count))
    lines = ["code4logic theory 2", f"outcome: {outcomes}", "vocabulary:"]
    lines += ["  age(x): the age of x [whole]", "  income(x): what x earns in a year [GBP]"]
    lines += [f"  region(x): the region that x lives in [{', '.join(REGIONS)}]", ""]
    for n in range(count):
        for i, (formula, links) in enumerate(benefit(n, chance, revised and n % 10 == 1), 1):
            lines += [f"rule {n}.{i}:", f"  formula: ∀x ({formula})", f"  {links}"]
    return "\n".join(lines)


def cases(rules: int, count: int) -> Iterator[dict[str, str]]:
    """Each is about a person of another name, and leaves out one fact in six."""
    chance = random.Random(1)
    for number in range(count):
        who, n = f"person{number}", chance.randrange(rules // 10)
        odds = {"Resident": 0.9, "Carer": 0.2, "Disabled": 0.2, "Veteran": 0.1, "Sanctioned": 0.1}
        odds |= {f"Applied{n}": 0.9, f"Assessed{n}": 0.5}
        odds |= {f"Referred{n}": 0.3} if n % 3 != 2 else {}
        facts = [f"{'¬' * (chance.random() > p)}{name}({who})" for name, p in odds.items()]
        facts += [
            f"age({who}) = {chance.randrange(16, 90)}",
            f"years({who}) = {chance.randrange(20)}",
            f"income({who}) = {chance.randrange(100, 900) * 100}",
            f"region({who}) = {chance.choice(REGIONS)}",
        ]
        yield {
            "question": f"{chance.choice(('Eligible', 'Eligible', 'award'))}{n}({who})",
            "case": " ∧ ".join(fact for fact in facts if chance.random() > 1 / 6),
        }


class FreshSolver:
    """The theory is compiled into Z3's terms once. Each case loads those into a new solver."""

    def __init__(self, asker: Asker) -> None:
        policy = asker.policy
        closed = policy.closing(())
        formulas = [rule.formula for rule in policy.rules if rule.symbol not in closed]
        for symbol in sorted(closed):
            rules = policy.about[symbol]
            grants = [f.conjoin(rule.firing) for rule in rules if rule.role == "grant"]
            stops = [f.Not(f.conjoin(rule.firing)) for rule in rules if rule.role != "grant"]
            formulas.append(close(f.Iff(rules[0].head, f.conjoin([f.disjoin(grants), *stops]))))
        self._encoder = Encoder(infer_sorts(formulas))
        self._declared: set[str] = set()
        self._parser = z3.ParserContext()
        self._parser.from_string("(declare-sort T 0)")
        self._theory = z3.And(self._terms(formulas))

    def _terms(self, formulas: list[f.Formula]) -> list[z3.BoolRef]:
        lines, declared = [], self._declared
        for clause in map(self._encoder.encode, formulas):
            for name in clause.symbols.keys() - declared:
                lines.append(self._encoder.declaration(name, clause.symbols[name]))
                declared.add(name)
            lines.append(f"(assert {clause.text})")
        return list(self._parser.from_string("\n".join(lines)))

    def answer(self, row: dict[str, str]) -> object:
        """The answer alone: no missing facts, range or evidence."""
        valued = row["question"].startswith("award")
        term = parse_term(row["question"]) if valued else None
        asked = f.Comparison("=", term, term) if valued else parse(row["question"])
        case, question = self._terms([parse(row["case"]), asked])
        question, solver = question.arg(0) if valued else question, z3.SimpleSolver()
        solver.add(self._theory, case)
        if (verdict := solver.check()) != z3.sat:
            return "inconsistent" if verdict == z3.unsat else "unknown"
        value = solver.model().eval(question, model_completion=True)
        if (verdict := solver.check(question != value)) != z3.unsat:
            return "depends" if verdict == z3.sat else "unknown"
        return value.as_fraction() if valued else "yes" if z3.is_true(value) else "no"


def timed(work: Callable[[], object]) -> tuple[object, float]:
    start = time.process_time()
    return work(), time.process_time() - start


def many_cases(count: int) -> None:
    text, rows = theory(200), list(cases(200, count))
    fresh = FreshSolver(Asker(text, SETTINGS))

    def answers() -> list[object]:
        asker = Asker(text, SETTINGS)
        return [expectation(asker.answer(row).ruling) for row in rows]

    ours, own_seconds = timed(answers)
    theirs, fresh_seconds = timed(lambda: list(map(fresh.answer, rows)))
    print(dict(Counter(each if isinstance(each, str) else "value" for each in ours)))
    print(f"{sum(a == b for a, b in zip(ours, theirs, strict=True))} of {count} answers agree")
    print(f"{own_seconds:.2f} s against {fresh_seconds:.2f} s, {fresh_seconds / own_seconds:.1f}×")


def peak_megabytes(*arguments: object) -> float:
    command = [sys.executable, "-m", "code4logic", *map(str, arguments), "--json"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        return os.wait4(process.pid, 0)[2].ru_maxrss / 1024


def measured(rules: int, folder: str, memory: bool) -> dict[str, float]:
    old, new = Path(folder, "old.fol"), Path(folder, "new.fol")
    old.write_text(theory(rules), "utf-8")
    new.write_text(theory(rules, revised=True), "utf-8")
    question, case = "Eligible1(ann)", "Resident(ann) ∧ age(ann) = 70"
    answer, asking = timed(lambda: code4logic.ask(old, question, case, SETTINGS))
    changes, diffing = timed(lambda: code4logic.diff(old, new, SETTINGS))
    findings, checking = timed(lambda: code4logic.check(old, SETTINGS))
    assert answer.answer == "depends" and changes and not any(each.error for each in changes)
    print(f"{rules} rules: {len(changes)} changes, {dict(Counter(x.kind for x in findings))}")
    commands = (("ask", old, question, "--case", case), ("diff", old, new), ("check", old))
    for command in commands if memory else ():
        print(f"{command[0]}: {peak_megabytes(*command):.0f} MB")
    return {"ask": asking, "diff": diffing, "check": checking}


def scale() -> None:
    with tempfile.TemporaryDirectory() as folder:
        measured(20, folder, False)  # loads the solver
        small, large = measured(200, folder, False), measured(2_000, folder, True)
    for name in small:
        print(
            f"{name}: {small[name]:.2f} s and {large[name]:.2f} s, {large[name] / small[name]:.1f}×"
        )


if __name__ == "__main__":
    if sys.argv[1:] == ["scale"]:
        scale()
    else:
        many_cases(int(sys.argv[2]) if sys.argv[2:] else 1_000)
