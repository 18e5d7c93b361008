import pytest

from code4logic.errors import InputError
from code4logic.formats.tptp import read_tptp
from code4logic.logic.syntax.parser import parse


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "problem.p").write_text(text, "utf-8", newline="")
        return read_tptp(tmp_path / "problem.p")

    return read


@pytest.mark.parametrize(
    ("entry", "formula"),
    [
        ("fof(a, axiom, ! [X,Y] : (p(X) => ? [Z] : r(Y,Z))).", "∀X ∀Y (p(X) → ∃Z r(Y, Z))"),
        ("fof(a, axiom, ! [X] : p(X) & q).", "(∀X p(X)) ∧ q"),
        ("fof(1, hypothesis, p <= q).", "q → p"),
        ("fof('a b', lemma, (p <~> q) <=> $true).", "p ⊕ q ↔ True"),
        ("fof(a, definition, (p ~| q) | (p ~& $false)).", "¬(p ∨ q) ∨ ¬(p ∧ False)"),
        ("fof(a, axiom, ~ a = f(b) | a != b).", "¬(a = f(b)) ∨ a ≠ b"),
        (r"fof(a, axiom, 'Is a % sign'('o\'neil', 'b', b)).", '"Is a % sign"(o\'neil, b, b)'),
        ("cnf(a, plain, (p(X) | ~ q(X, Y))).", "∀X ∀Y (p(X) ∨ ¬q(X, Y))"),
        ("fof(a, axiom-x(y), p, inference(r, [status(thm)], [b, 'c)']), [f:g]).", "p"),
        ("fof(a, axiom, $distinct(a, b, c)).", "a ≠ b ∧ a ≠ c ∧ b ≠ c"),
        ("fof(a, /* why\n. */ axiom, % note\n p).", "p"),
    ],
)
def test_syntax(read, entry, formula):
    assert [axiom.formula for axiom in read(entry).axioms] == [parse(formula)]


def test_roles_and_lines_survive_a_byte_order_mark_and_crlf(read):
    problem = read("\ufeff%---\r\nfof(a, axiom,\r\n p).\r\n\r\nfof(goal, conjecture, q).\r\n")
    assert problem.axioms == [("a", parse("p"), 2)]
    assert problem.conjectures == [("goal", parse("q"), 5)]


def test_negated_conjectures_are_denied_together(read):
    problem = read("cnf(a, negated_conjecture, p(X)). cnf(b, negated_conjecture, ~ q).")
    assert problem.axioms == []
    assert problem.conjectures == [("a", parse("¬(∀X p(X) ∧ ¬q)"), 1)]


def test_distinct_objects_and_numbers_differ_but_quoted_names_need_not(read):
    problem = read("""fof(a, axiom, p("Ann", 1, '1', 'Ann')).""")
    assert str(problem.axioms[1].formula) == r'"\"Ann\"" ≠ "1"'
    assert len(set(problem.axioms[0].formula.arguments)) == 4


@pytest.mark.parametrize(
    "spellings",
    ["1.5 1.50 15e-1 3/2 +0.15E1", "100 1e2 100.0 200/2 0100", "0 -0 0.0 0/7", "-1/3 -2/6"],
)
def test_numbers_compare_by_value(read, spellings):
    problem = read(f"fof(a, axiom, p({', '.join(spellings.split())}, 7)).")
    *same, other = problem.axioms[0].formula.arguments
    assert set(same) == {problem.axioms[1].formula.left} != {other}


def test_a_type_declaration_states_nothing(read):
    assert read("fof(t, type, p). fof(c, conjecture, p).").axioms == []


def test_many_distinct_objects_take_one_conjunct_each(read):
    problem = read("".join(f'fof(a, axiom, p("o{i}")).' for i in range(300)))
    assert len(problem.axioms[-1].formula.parts) == 300


def test_includes_are_found_beside_the_file_and_in_the_library(read, tmp_path, monkeypatch):
    (tmp_path / "near.ax").write_text("fof(a, axiom, a). fof(b, axiom, b).")
    (tmp_path / "library/Axioms").mkdir(parents=True)
    (tmp_path / "library/Axioms/far.ax").write_text("\n\n\nfof(c, axiom, c).")
    monkeypatch.setenv("TPTP", str(tmp_path / "library"))
    problem = read("include('near.ax', [b]).\ninclude('Axioms/far.ax').")
    assert problem.axioms == [("b", parse("b"), 1), ("c", parse("c"), 2)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("% nothing", "holds no TPTP formula"),
        ("\ntff(t, type, a: $i).", "line 2: only untyped first-order TPTP"),
        ("fof(a, axiom, p & q | r).", "needs brackets"),
        ("fof(a, axiom, p)", "not the end of the file"),
        ("fof(a, axoim, p).", "axoim is no TPTP role"),
        ("fof(a, axiom, ! [x] : p(x)).", "capital first letter"),
        ("fof(a, axiom, $less(1, 2)).", "no meaning"),
        ("fof(a, axiom, p). /* and", "comment is never closed"),
        ("fof(a, unknown, p).", "unknown is not the role of an axiom"),
        ("fof(a, fi_domain, p).", "not the role of an axiom"),
        ("fof(a, axiom, p => q => r).", "needs brackets"),
        ("fof(a, axiom, X).", "= or != after a variable"),
        ("fof(a, axiom, p & ).", "expected a formula"),
        ("fof(a, axiom, p('b)).", "quote is never closed"),
        ("fof(a, axiom, p(1/0)).", "0 below the line"),
        ("fof(a, axiom, p(1e999999999)).", "at most 1,000 digits"),
        pytest.param(f"fof(a, axiom, p({'9' * 5000})).", "at most 1,000 digits", id="long"),
        pytest.param(f"fof(a, axiom, p(1e-{'9' * 5000})).", "at most 1,000 digits", id="tiny"),
        ("include('gone.ax').", "neither beside this file"),
        ("include('problem.p').", "includes itself"),
        pytest.param("fof(a, axiom, " + "~" * 5000 + "p).", "nested more than 200", id="deep"),
    ],
)
def test_bad_problems(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)
