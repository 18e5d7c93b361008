"""`prove` on logic, in each of its forms."""

import json
import sys

import pytest

from code4logic.apps.cli.main import main
from tests.support.cli import Outcome

RULES = "# the club\n∀x (Member(x) ∧ age(x) ≥ 65 → Discount(x))\n\nMember(ruth)\nage(ruth) = 70\n"


@pytest.fixture
def prove(tmp_path, monkeypatch, capsys):
    """In this process, in a folder with `rules.txt` and the given files."""

    def prove(*arguments, files=()):
        for name, text in {"rules.txt": RULES, **dict(files)}.items():
            (tmp_path / name).write_text(text, "utf-8")
        monkeypatch.setattr(sys, "argv", ["code4logic", "prove", *arguments, "--timeout", "60"])
        with pytest.raises(SystemExit) as stop:
            main()
        return Outcome(stop.value.code, *capsys.readouterr())

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("logging.Logger.addHandler", lambda *_: None)
    return prove


def verdicts(outcome):
    return [row["verdict"] for row in outcome.rows]


def test_a_file_and_claims(prove):
    claims = ("--claim", "discount(Ruth)", "--claim", "age(ruth) < 18", "--claim", "Member(ivo)")
    done = prove("rules.txt", "--formulas", *claims, "--json")
    assert (done.code, verdicts(done)) == (0, ["entailed", "contradicted", "neutral"])
    assert [[p["line"] for p in row["premises"]] for row in done.rows] == [[2, 4, 5], [5], []]
    assert (done.rows[0]["warnings"], done.rows[0]["error"]) == ([], None)
    assert "Member(ivo)" in done.rows[2]["counterexample"]["false"]


def test_premises_beside_a_file_or_alone(prove):
    facts = ("--premise", "Member(ivo) & age(ivo) = 65", "--claim", "Discount(ivo)")
    assert prove("rules.txt", "--formulas", *facts).out.startswith("entailed")
    assert prove("--formulas", *facts).out.startswith("neutral")


@pytest.mark.parametrize(("expected", "code"), [("contradicted", 0), ("entailed", 1)])
def test_expect(prove, expected, code):
    assert prove("--formulas", "--premise", "-P", "--claim", "P", "--expect", expected).code == code


@pytest.mark.parametrize(
    ("options", "verdict"),
    [
        ((), "neutral"),
        (("--unique-names",), "entailed"),
        (("--logic", "closed-world"), "entailed"),
        (("--logic", "forward"), "entailed"),
    ],
)
def test_options_reach_the_solver(prove, options, verdict):
    problem = ("--premise", "(x)(x ≠ a ⊃ Fx)", "--claim", "Fb", "--notation", "textbook")
    assert verdicts(prove("--formulas", *problem, *options, "--json")) == [verdict]


@pytest.mark.parametrize(("file", "last"), [((), "neutral"), (("rules.txt",), "entailed")])
def test_a_bad_problem_does_not_stop_the_others(prove, file, last):
    problems = [
        {"premises": ["P -> Q", "P"], "claims": ["Q", "Q &", "~Q"]},
        {"premises": "P\nQ(a", "claims": ["P", "Q"]},
        {"premises": "Member(zed)\nage(zed) = 66", "claims": ["Discount(zed)"]},
    ]
    files = {"in.jsonl": "\n".join(map(json.dumps, problems))}
    done = prove(*file, "--formulas", "--input", "in.jsonl", "--json", files=files)
    assert verdicts(done) == ["entailed", "unknown", "contradicted", "unknown", "unknown", last]
    assert done.code == 1
    assert "line 2: this bracket is never closed" in done.rows[3]["error"]


def test_a_bad_line_is_named_and_pointed_at(prove):
    done = prove("rules.txt", "--formulas", "--claim", "P", files={"rules.txt": "P\n\nP & & Q"})
    assert (done.code, done.out) == (2, "")
    assert "line 3" in done.err and done.err.endswith("  P & & Q\n      ^\n")


@pytest.mark.parametrize(
    ("premises", "claim", "warning"),
    [
        (["∀x Owl(x) → Bird(x)", "Owl(a)"], "Bird(a)", "end of its bracket"),
        (["∀x Owl(a)"], "Owl(a)", "never used"),
        (["Owl(a)", "Owl(a, b)"], "Owl(a)", "1 and 2 arguments"),
        (["Owl(a) ∧ Owl(a, b)"], "Owl(a)", "1 and 2 arguments"),
        (["Own(a, b)", "∀x (Own(x) → Rich(x))"], "Rich(a)", "1 and 2 arguments"),
    ],
)
def test_a_doubt_about_a_formula_reaches_the_verdict_once(prove, premises, claim, warning):
    given = [part for premise in premises for part in ("--premise", premise)]
    [row] = prove("--formulas", *given, "--claim", claim, "--json").rows
    assert [warning in text for text in row["warnings"]] == [True]


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("fof(a, conjecture, ? [Y] : ! [X] : (f(Y) => f(X))).", "entailed"),
        ("fof(a, axiom, ~ p). fof(b, conjecture, p).", "contradicted"),
        ("fof(a, axiom, aB). fof(b, conjecture, ab).", "neutral"),
        ("fof(a, axiom, p & ~ p). fof(b, conjecture, q).", "inconsistent"),
        ('fof(a, conjecture, "Ann" != "Bo").', "entailed"),
        ("cnf(a, axiom, p(X) | q(X)). cnf(b, negated_conjecture, ~ p(a)). cnf(c, axiom, ~ q(Y)).",
         "entailed"),
        ("cnf(a, axiom, p(X)). cnf(b, axiom, ~ p(f(a))).", "inconsistent"),
        ("cnf(a, axiom, p(X)).", "neutral"),
    ],
)  # fmt: skip
def test_tptp(prove, text, verdict):
    assert verdicts(prove("problem.p", "--json", files={"problem.p": text})) == [verdict]
