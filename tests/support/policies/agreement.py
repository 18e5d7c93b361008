"""The product against enumeration. Each function takes a seed, counts, and yields what is wrong."""

import random

from code4logic import diff, generate_tests, run_tests
from code4logic.decide.asking.asker import Asker
from code4logic.decide.asking.testing import expectation, tested
from code4logic.settings import Settings
from tests.support.policies import related
from tests.support.policies.changing import changed, mutants, reworded
from tests.support.policies.drawing import draw_case, draw_theory, is_sound, text_of, written
from tests.support.policies.meaning import Meaning, Worlds, differing

SETTINGS = Settings(formulas=True)


def asked(seed, counts, cases=3):
    chance = random.Random(seed)
    theory, open = draw_theory(chance), seed % 5 == 0
    asker = Asker(text_of(theory), SETTINGS, open=open)
    valued = [name for name in theory.concluded if name == "fee"]
    name = chance.choice([*theory.outcomes * 2, *theory.concluded, *valued * 4])
    for case in (draw_case(chance, theory) for _ in range(cases)):
        meaning = Meaning(theory, Worlds([*theory.leaves, *case]), name, open)
        possible, text = meaning.possible(case), "\n".join(written(fact, "ann") for fact in case)
        got = asker.answer({"question": f"{name}(ann)", "case": text})
        wanted = meaning.answer(possible)
        counts[f"ask: {wanted if isinstance(wanted, str) else 'value'}"] += 1
        if fault := _fault(got, wanted, meaning, possible, counts):
            yield f"ask {seed}: {fault}\n{text_of(theory)}\n{name}? open={open}\n{text}"


def _fault(got, wanted, meaning, possible, counts):
    if expectation(got.ruling) != wanted:
        return f"{expectation(got.ruling)} ({got.error}) for {wanted}"
    if wanted != "depends":
        return None
    if meaning.asked == "fee" and got.range != meaning.range(possible):
        return f"the range {got.range} for {meaning.range(possible)}"
    named, alone = {node.name for node in got.ruling.missing}, meaning.missing(possible)
    if named == (alone - {meaning.asked} or alone):
        return None
    # Where facts can only change together, those that change alone do not settle the answer.
    alone -= {meaning.asked}
    counts["ask: facts that only change together"] += 1
    if (
        alone < named
        and not meaning.settled_by(alone, possible)
        and meaning.settled_by(named, possible)
    ):
        return None
    return f"missing {sorted(named)} for {sorted(meaning.missing(possible))}"


def diffed(seed, counts):
    chance = random.Random(seed)
    old = new = draw_theory(chance)
    kind = ("one change", "one change", "several changes", "reworded")[seed % 4]
    for _ in range({"one change": 1, "several changes": 3}.get(kind, 0)):
        new = changed(chance, new)
    new = reworded(chance, new) if kind == "reworded" else new
    texts, wanted = (text_of(old), text_of(new)), differing(old, new)
    assert not (wanted and kind == "reworded"), seed
    counts[f"diff: {kind}, {'differs' if wanted else 'means the same'}"] += 1
    rows = diff(*texts, SETTINGS)
    faults = [row.error for row in rows if row.error]
    if sorted(row.outcome for row in rows) != sorted(wanted):
        faults.append(f"{[(r.outcome, r.case, r.before, r.after) for r in rows]} for {wanted}")
    for row in rows if not faults else ():
        case = read_case(row.case)
        worlds = Worlds([*old.leaves, *new.leaves, *case])
        meanings = [Meaning(theory, worlds, row.outcome) for theory in (old, new)]
        given = [meaning.answer(meaning.possible(case)) for meaning in meanings]
        if given != [row.before, row.after] or given[0] == given[1] or "inconsistent" in given:
            faults.append(f"{row.case} gives {given}, not {row.before} and {row.after}")
    yield from (f"diff {seed}: {fault}\n{texts[0]}\n{texts[1]}" for fault in faults)


def read_case(text):
    """The conjunction of literals and equations that `diff` prints, as conditions."""
    case = []
    for fact in filter(None, text.split(" ∧ ")):
        name, value = fact.lstrip("¬").partition("(")[0], fact.partition(" = ")[2]
        if value:
            case.append(("compare", name, "=", value if name == "cabin" else float(value)))
        else:
            case.append(("not", ("holds", name)) if fact.startswith("¬") else ("holds", name))
    return case


def asked_of_two(seed, counts, cases=3):
    """Where others may be related to them, there are one or two unnamed individuals as well."""
    chance = random.Random(seed)
    rules = related.draw_rules(chance)
    asker = Asker(related.text_of(rules), SETTINGS)
    for said, alone in (related.draw_case(chance) for _ in range(cases)):
        text = related.case_text(said, alone)
        got = asker.answer({"question": "Board(ann)", "case": text})
        wanted = related.answer(rules, said, 2 if alone else 4)
        counts[f"two individuals: {wanted}"] += 1
        if got.answer != wanted:
            yield f"two {seed}: {got.answer} for {wanted}\n{related.text_of(rules)}\n{text}"


def mutated(seed, counts, share=0.15):
    """Counts `(kind, caught)` for a share of the changes. Yields the rows that are wrong."""
    chance = random.Random(seed)
    theory = draw_theory(chance)
    rows = generate_tests(text_of(theory), SETTINGS)
    counts["generated rows"] += len(rows)
    for row in run_tests(text_of(theory), rows, SETTINGS).rows:
        if not row["passed"]:
            yield f"generate {seed}: {row}\n{text_of(theory)}"
    for kind, mutant in mutants(theory):
        if chance.random() < share and is_sound(mutant) and differing(theory, mutant):
            asker = Asker(text_of(mutant), SETTINGS)  # as `run_tests`, up to the first failure
            counts[kind, not all(tested(asker, row)[0]["passed"] for row in rows)] += 1
