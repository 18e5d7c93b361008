"""Every document that ships is well formed, and stays out of the held-out sets."""

from collections import Counter

from code4logic.logic.walk import free_variables, walk
from code4logic.translate.transcript import ITEMS
from code4logic.translate.worked_documents import shipped_documents
from code4logic.tune.lessons import program_of
from tests.translate.test_corpus import held_out, plain

TURNS = [turn for document in shipped_documents() for turn in document.turns if turn.program]


def test_programs_are_closed_and_only_a_lead_in_has_a_list():
    def fits(turn):
        formula = (program := program_of(turn)) and program.formula
        lists = list(walk(formula)).count(ITEMS) if formula else 0
        return lists == (turn.kind == "lead") and not (formula and free_variables(formula))

    assert [turn.text for turn in TURNS if not fits(turn)] == []


def test_each_list_ends_and_each_question_is_about_its_document():
    for document in shipped_documents():
        kinds = Counter(turn.kind for turn in document.turns)
        assert kinds["lead"] == kinds["end"]
        said = " ".join(t.program for t in document.turns if t.program and t.kind != "question")
        asked = [t.program.removeprefix("not ") for t in document.turns if t.kind == "question"]
        assert [one for one in asked if one.partition('"(')[0] not in f"None {said}"] == []


def test_no_sentence_is_held_out():
    held = held_out()
    assert [t.text for t in TURNS if t.kind == "sentence" and plain(t.text) in held] == []


def test_enough_sentences_are_long():
    lengths = [len(turn.text.split()) for turn in TURNS if turn.kind == "sentence"]
    assert sum(length > 20 for length in lengths) >= 4500
