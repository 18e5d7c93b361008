import pytest

from code4logic.errors import InputError
from code4logic.marking.marks import mark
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
        ("name,Both run.,One runs.\nal,P & Q,P | Q\n", "no question or sentence “Both run.”"),
        ("question,answer\n", "no rows"),
    ],
)
def test_what_is_ambiguous_is_refused(marks, answers, message):
    with pytest.raises(InputError, match=message):
        marks(answers)


SENTENCES = "question,sentence,formula\n1,Al and Bo run.,P & Q\n2,Al or Bo runs.,P | Q\n2,,P ^ Q\n"


@pytest.mark.parametrize("who", ["Timestamp,Email Address,Score", "When,Who,Points"])
@pytest.mark.parametrize(
    "headings",
    [
        "Al and Bo run.,Al or Bo runs.",
        "1,2",
        "Question 1,Question 2",
        "1. Both of them run.,2) One of them runs.",
        "Q1: Translate the first sentence.,Q2 - Translate the second sentence.",
        "Translate: “Al and Bo run”,Al or Bo runs. (Use P and Q)",
        "2. Al and Bo run.,1. Al or Bo runs.",
    ],
)
def test_a_form_with_a_column_for_each_question(marks, who, headings):
    rows = marks(
        f"{who},{headings}\n"
        "3/4/2025 9:15:02,s1@example.org,0 / 2,Q & P,Q ^ P\n"
        "3/4/2025 9:17:40,s2@example.org,0 / 2,P | Q,\n",
        SENTENCES,
    )
    assert grades(rows) == ["correct", "correct", "wrong", "blank"]
    assert rows[2][who.split(",")[1]] == "s2@example.org"


def test_other_columns_of_a_quiz_are_carried_and_a_lost_question_is_named(marks, caplog):
    [row] = marks(
        "Timestamp,1. Your name,Al and Bo run.,Al and Bo run. [Score],If Al or Bo runs we win.\n"
        "2025/03/04 9:15:02 AM GMT,Cy,Q & P,-- / 1,P -> R\n",
        SENTENCES,
    )
    assert (row["mark"], row["1. Your name"]) == ("correct", "Cy")
    assert "line 3, 4 of the key" in caplog.text
    assert "lacks the question 'If Al or Bo runs we win.'" in caplog.text


@pytest.mark.parametrize(
    "answers",
    [
        "student,question,answer\ns1,1,R(a, b)\ns2,1,R(b, a)\n",
        "student,Q1,note\ns1,R(a, b),\ns2,R(b, a),\n",
    ],
)
def test_unquoted_commas_lose_no_student(marks, answers):
    rows = marks(answers, 'question,formula\n1,"R(a, b)"\n')
    assert [row["student"] for row in rows if "put quotes" in row["error"]] == ["s1", "s2"]


@pytest.mark.parametrize(
    "answers", ["al,1,Q & P\nbo,2,P & Q\n", "who,nr,try\nal,1,Q&P\nbo,2,P&Q\n"]
)
def test_a_row_that_names_a_question_is_no_header(marks, answers):
    assert grades(marks(answers)) == ["correct", "wrong"]


def test_a_utf8_key_beside_a_cp1252_sheet(tmp_path):
    (tmp_path / "answers.csv").write_text("student,answer\nZoé,¬P & Q\n", "cp1252")
    (tmp_path / "key.csv").write_text("formula\nQ ∧ ¬P\n", "utf-8")
    [found] = mark(tmp_path / "answers.csv", tmp_path / "key.csv", Settings(encoding="cp1252"))
    assert (found.grade, found.answer.fields) == ("correct", {"student": "Zoé"})
