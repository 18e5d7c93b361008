import json

import pytest

from tests.support.cli import run
from tests.support.recorded import Recorded

FORMULAS = {
    "Doctors are busy.": "∀x (Doctor(x) → Busy(x))",
    "Bo is a physician.": "Physician(bo)",
    "Bo is busy.": "Busy(bo)",
    "Bo is not busy.": "¬Busy(bo)",
}


@pytest.fixture(scope="module")
def model():
    with Recorded(FORMULAS).server() as server:
        yield "--base-url", server.url, "--no-cache"


def test_from_a_text_to_a_theory_and_verdicts(model, tmp_path):
    (tmp_path / "ward.md").write_text("# Ward\n\nDoctors are busy.\nBo is a physician.\n")
    assert run("translate", "ward.md", "--output", "ward.fol", *model, cwd=tmp_path).code == 0
    answer = ("--answer", "-", "--expect", "entailed", "--json", *model)
    done = run("prove", "ward.fol", *answer, stdin="Bo is busy.\nBo is not busy.", cwd=tmp_path)
    assert [(r["line"], r["verdict"]) for r in done.rows] == [(1, "entailed"), (2, "contradicted")]
    assert done.code == 1
    refusal = ("--claim", "Busy(bo)", "--separate", "Doctor,Physician")
    assert run("prove", "ward.fol", *refusal, cwd=tmp_path).out.startswith("neutral")


def test_a_document_as_rows(model, tmp_path):
    (tmp_path / "ward.txt").write_text("Doctors are busy. Odd words abound.")
    done = run("translate", "ward.txt", "--document", "--output", "w.jsonl", *model, cwd=tmp_path)
    rows = [json.loads(line) for line in (tmp_path / "w.jsonl").read_text("utf-8").splitlines()]
    assert [row["formula"] for row in rows] == [FORMULAS["Doctors are busy."], None]
    assert done.code == 1


def test_a_malformed_claim_is_bad_input_and_the_others_are_answered():
    done = run("prove", "--formulas", "--premise", "P", "--claim", "P &", "--claim", "P", "--json")
    assert ([row["verdict"] for row in done.rows], done.code) == (["unknown", "entailed"], 2)


def test_the_conjecture_of_a_tptp_problem_is_its_claim(tmp_path):
    path = tmp_path / "a.p"
    path.write_text("fof(a,axiom,![X]:(p(X)=>q(X))).\nfof(b,axiom,p(a)).\nfof(c,conjecture,q(a)).")
    (row,) = run("prove", path, "--json").rows
    assert (row["verdict"], [p["line"] for p in row["premises"]]) == ("entailed", [1, 2])


@pytest.mark.parametrize(
    ("text", "code", "shown"),
    [
        ("∀x (A(x) → B(x))\n∀x (A(x) ∧ C(x) → B(x))", 0, "redundant"),
        ("P\n¬P", 1, "contradiction"),
        ("P\n(Q", 2, "line 2"),
    ],
)
def test_the_exit_code_of_check(text, code, shown):
    done = run("check", "-", "--formulas", stdin=text)
    assert done.code == code
    assert shown in done.out + done.err
