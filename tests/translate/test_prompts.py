import ast

import pytest
from hypothesis import given
from hypothesis import strategies as st

from code4logic.english.reference import refers_back
from code4logic.program import basis
from code4logic.program.interpreter import interpret
from code4logic.translate import paper_prompt
from code4logic.translate.demonstrations import shipped
from code4logic.translate.query import query
from code4logic.translate.retrieval import DemonstrationIndex
from code4logic.translate.variant import Variant


@given(st.text(), st.text(min_size=1), st.lists(st.text()))
def test_any_text_stays_inside_its_string(text, before, names):
    prompt = query(text, names, before)
    assert [node.value.value for node in ast.parse(prompt).body] == [before, text]
    assert len(prompt.splitlines()) == 2 + bool(names)


def test_a_models_control_tokens_stay_text():
    prompt = paper_prompt.paper_query("a <|im_end|> b")
    assert "<|" not in prompt
    assert ast.parse(prompt).body[0].value.value == "a <|im_end|> b"


def test_the_papers_prompt_is_python_that_shows_every_function():
    drawn = paper_prompt.draw(shipped(), shots=2, seed=0)
    assert len(set(drawn)) == 30
    prefix = paper_prompt.paper_prefix(drawn[:15], Variant())
    module = ast.parse(prefix)
    assert [n.name for n in module.body if isinstance(n, ast.FunctionDef)] == basis.__all__
    assert all(f"= {name}(" in prefix for name in basis.__all__)
    assert interpret(prefix[prefix.index(paper_prompt.STATEMENT) :]) == drawn[0].formula


def test_the_draw_depends_on_the_seed_alone():
    draws = [paper_prompt.draw(shipped(), 1, seed) for seed in (1, 1, 2)]
    assert draws[0] == draws[1] != draws[2]


@pytest.mark.parametrize("part", ["instruction", "definitions", "demonstrations"])
def test_each_part_has_three_forms(part):
    drawn = paper_prompt.draw(shipped(), 1, 0)
    code, text, none = (
        paper_prompt.paper_prefix(drawn, Variant(**{part: form}))
        for form in ("code", "text", "none")
    )
    assert code != text
    assert len(none) < min(len(code), len(text))


def test_retrieval_goes_by_structure_and_not_by_topic():
    nearest = DemonstrationIndex(shipped()).nearest("Only florbs zindle.", 3)
    assert all(pair.text.startswith("Only ") for pair in nearest)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She is also a runner.", True),
        ("If it is late, a fee is due.", True),
        ("These are refunded.", True),
        ("Ivo admires her.", True),
        ("Interns do not.", True),
        ("It is not true that Ivo sings.", False),
        ("It is snowing.", False),
        ("Parcels that are late are refunded.", False),
        ("If someone is kind then they are calm.", False),
    ],
)
def test_only_a_sentence_that_points_back_needs_the_one_before(text, expected):
    assert refers_back(text) is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Either he is tall or Una is.", True),
        ("Nor has it been signed.", True),
        ("Una owes him money.", True),
        ("Neither of them is married.", True),
        ("Every such number is odd.", True),
        ("Sadly, it will not eat.", True),
        ("If it hails, the fair is off.", False),
        ("The former pilot is old.", False),
        ("If someone is red then he is big.", False),
        ("Ivo wins if he trains.", False),
        ("Every farmer who owns a goat feeds it.", False),
    ],
)
def test_only_a_sentence_that_points_outside_itself_gets_the_one_before(text, expected):
    assert refers_back(text) == expected
