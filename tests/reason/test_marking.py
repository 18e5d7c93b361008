import pytest

from code4logic.errors import InputError
from code4logic.reason.marking import mark
from code4logic.settings import Settings

KEY = "question,formula\n1,P & Q\n2,P | Q\n"
ENDLESS = "∀x ∃y R(x, y) ∧ ∀x ¬R(x, x) ∧ ∀x ∀y ∀z (R(x, y) ∧ R(y, z) → R(x, z))"


@pytest.fixture
def marks(tmp_path):
    def marks(answers, key=KEY, **settings):
        (tmp_path / "answers.csv").write_text(answers, "utf-8")
        (tmp_path / "key.csv").write_text(key, "utf-8")
        found = mark(tmp_path / "answers.csv", tmp_path / "key.csv", Settings(**settings))
        return [marked.to_row() for marked in found]

    return marks


def grades(rows):
    return [row["mark"] for row in rows]


def test_only_what_was_shown_to_differ_is_wrong(marks):
    rows = marks(
        "student,question,answer,mark\n"
        "s1,1,Q & P,x\ns1,2,P & Q,x\ns2,1,P &,x\ns2,2,,x\ns3,7,P,x\ns3,1,∀x F(x) → G(x),x\n"
    )
    assert grades(rows) == ["correct", "wrong", "unparsable", "blank", "unchecked", "unparsable"]
    assert [row["relation"] for row in rows[:3]] == ["equivalent", "stronger", None]
    assert rows[1]["counterexample"]["holds"] == "b"
    assert rows[5]["mistake"] == "stray variable"
    assert (rows[2]["student"], rows[2]["input_mark"], rows[2]["line"]) == ("s2", "x", 4)


def test_a_timeout_is_not_wrong(marks):
    [row] = marks(f'question,answer\n1,"{ENDLESS}"\n', "question,formula\n1,False\n", timeout=0.3)
    assert (row["mark"], row["relation"]) == ("timeout", "unknown")


@pytest.mark.parametrize(
    "answers",
    [
        "Name;Exercise;Formula\ns1;Q1;Q & P\ns1;Q2;P\n",
        "id,question,answer\n2,1,Q & P\n1,2,P\n",
        "id,answer\n1.0,Q & P\n02,P\n",
        "Homework 3\n\nwho,nr,attempt\ns1,1,Q & P\ns1,2,P & P\n",
        "student,Q1,Q2\ns1,Q & P,P\n",
    ],
)
def test_layouts(marks, answers):
    assert grades(marks(answers)) == ["correct", "wrong"]


def test_a_key_may_accept_several_formulas_or_hold_just_one(marks):
    key = "question,formula\n1,P | Q\n1,P ^ Q\n"
    assert grades(marks("question,answer\n1,Q ^ P\n1,P\n", key)) == ["correct", "wrong"]
    assert grades(marks("student,answer\ns1,P\ns2,Q\n", "formula\nP\n")) == ["correct", "wrong"]


def test_a_broken_key_spoils_only_its_own_question(marks):
    rows = marks("question,answer\n1,P\n2,P\n", "question,formula\n1,P &\n2,P\n")
    assert grades(rows) == ["unchecked", "correct"]
    assert "line 2 of the key" in rows[0]["error"]


def test_a_symbol_that_the_key_lacks(marks):
    [row] = marks("question,answer\n1,P & R\n")
    assert row["warnings"] == ["the answer uses R, which the key lacks"]


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ("student,answer\nal,P\n", "which question"),
        ("question,first,second\n1,P & Q,P | Q\n", "which column"),
        ("question,answer\n", "no rows"),
    ],
)
def test_what_is_ambiguous_is_refused(marks, answers, message):
    with pytest.raises(InputError, match=message):
        marks(answers)
