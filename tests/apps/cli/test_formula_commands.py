import csv
from pathlib import Path

from tests.support.cli import run

CLASS = Path(__file__).parents[3] / "examples" / "class"
FILES = ("--input", CLASS / "answers.csv", "--key", CLASS / "key.csv")


def test_a_formula_may_start_with_a_dash():
    assert run("convert", "-Whale(a)", "--to", "ascii").out == "~Whale(a)\n"
    outcome = run("compare", "--json", "-happy(a)", "---happy(a)")
    assert (outcome.code, outcome.rows[0]["relation"]) == (0, "equivalent")


def test_convert_reads_standard_input_and_says_what_is_lost():
    [row] = run("convert", "-", "--to", "nltk", "--json", stdin="age(al) > 3\n").rows
    assert row["output"] == "less(3, age(al))"
    assert "no arithmetic" in row["warnings"][0]


def test_compare_explains_and_exits_1():
    outcome = run("compare", "Ax(Fx & Gx)", "(x)(Fx ⊃ Gx)", "--notation", "textbook")
    assert outcome.code == 1
    assert outcome.out.startswith("stronger")
    assert "mistake: ∧ under ∀" in outcome.out
    assert "B is true and A is false here" in outcome.out


def test_bad_input_exits_2():
    for arguments, message in [
        (("compare", "∀x (Dog(x) → Pet(x)", "P"), "never closed"),
        (("compare", "P"), "give two formulas"),
        (("compare", *FILES, "--output", CLASS / "key.csv"), "is an input"),
        (("convert", "P", "--to", "lisp"), "pick one of"),
    ]:
        outcome = run(*arguments)
        assert (outcome.code, outcome.out) == (2, "")
        assert message in outcome.err


def test_a_class_is_marked(tmp_path):
    outcome = run("compare", *FILES, "--json", "--output", tmp_path / "marks.csv")
    expected = ["correct", "wrong", "wrong", "unparsable", "wrong", "blank"]
    assert (outcome.code, [row["mark"] for row in outcome.rows]) == (1, expected)
    with (tmp_path / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        saved = list(csv.DictReader(file))
    assert [row["mark"] for row in saved] == expected
    assert saved[1]["counterexample"].startswith("the answer is true and the key is false")


def test_nothing_heavy_is_imported():
    def imported(*arguments):
        log = run(*arguments, env={"PYTHONPROFILEIMPORTTIME": "1"}).err
        return {line.rpartition("|")[2].strip() for line in log.split("\n")}

    heavy = {"z3", "clingo", "numpy", "openai", "simplemma"}
    assert imported("convert", "P(a)", "--to", "english") & heavy == set()
    assert imported("compare", "P", "Q") & heavy == {"z3"}
