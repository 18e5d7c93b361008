"""A Z3 context takes about 16 MB, which Python's collector cannot see."""

import gc

import pytest
import z3

import code4logic

FORMULAS = code4logic.Settings(formulas=True)
RULES = ["∀x (weight(x) > 5 → Heavy(x))", "∀x (Toy(x) → ¬Heavy(x))", "weight(box) = 6"]
JOBS = {
    "prove": lambda: code4logic.prove(RULES, ["Heavy(box)", "Toy(ball)"], FORMULAS),
    "check": lambda: code4logic.check(RULES, FORMULAS),
    "compare": lambda: code4logic.compare("P | Q", "P & Q"),
}


def contexts():
    return sum(type(thing) is z3.Context for thing in gc.get_objects())


@pytest.mark.parametrize("job", JOBS)
def test_a_finished_job_frees_the_solver_without_a_collection(job):
    gc.collect()
    gc.disable()
    try:
        before = contexts()
        result = JOBS[job]()
        assert result
        assert contexts() == before
    finally:
        gc.enable()
