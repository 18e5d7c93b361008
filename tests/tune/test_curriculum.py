"""A lesson is the very text that the model will be given when it translates."""

import random

import pytest

from code4logic.models.adapters import DOCUMENT_PROMPT, AdapterRecord, write_adapter
from code4logic.models.base import Reply
from code4logic.settings import Settings
from code4logic.theory.loading import load_document
from code4logic.translate.demonstrations import Demonstration, shipped
from code4logic.translate.translator import Translator
from code4logic.translate.worked_documents import read_documents
from code4logic.tune.curriculum import curriculum, split
from code4logic.tune.lessons import asked_about, in_order
from code4logic.tune.runs import runs_of

(POOL,) = read_documents("""=== rules
# Pool
> You may swim if:
    Implies(Items, "x may swim")
- you are a member
    "x is a member"
- you are over 12
    "x's age" > 12
= all
You must also wear a cap.
    Requires("x may swim", "x wears a cap")
Guests pay £2.
    Implies("x is a guest", "x's fee" == 2)
? Can I go in?
    "x may swim"
""")
TEXT = """# Pool

You may swim if:

- you are a member
- you are over 12

You must also wear a cap. Guests pay £2."""


def test_a_lesson_has_the_prompts_of_a_translation(tmp_path):
    (lesson,) = in_order(POOL.turns[:-1], in_document=True)
    write_adapter(tmp_path / "a.gguf", {}, 4, AdapterRecord(prompt=DOCUMENT_PROMPT), {})
    translator = Translator(Settings(adapter=tmp_path / "a.gguf", samples=0, cache=False))
    prompts = []

    class Taught:
        abilities = translator.model.abilities

        def complete(self, request):
            prompts.append(request.prompt)
            return Reply(text=lesson[len(prompts) - 1].reply)

    translator.model = Taught()
    load_document(TEXT, Settings(), translator.translate)
    told = [exchange.prompt + exchange.reply for exchange in lesson]
    assert prompts == ["".join(told[:n]) + one.prompt for n, one in enumerate(lesson)]


def test_after_a_cut_earlier_phrases_are_named():
    turns = read_documents(
        '=== rules\nGuests pay.\n    Implies("x is a guest", "x pays")\n'
        'Guests sing.\n    Implies("x is a guest", "x sings")'
    )
    _, (second,) = in_order(next(turns).turns, True, cuts=[1])
    assert second.prompt.startswith('# document\n# names: "x is a guest"\nsentence =')


def test_a_question_is_shown_the_outcomes_and_not_the_conditions():
    (asked,) = asked_about(POOL, ["x is paid"] * 3, random.Random(0))
    assert all(said in asked.prompt for said in ('"x may swim"', '"x\'s fee"'))
    assert "member" not in asked.prompt


def test_pairs_that_name_earlier_symbols_make_one_run():
    pairs = [
        Demonstration("Bo sings.", "Sing(bo)"),
        Demonstration("Owls hoot.", "∀x (Owl(x) → Hoot(x))"),
        Demonstration("Al dances.", "Dance(al)"),
        Demonstration("Al is an owl.", "Owl(al)", ("Owl(x)", "al")),
        Demonstration("Cy rows.", "Row(cy)", ("Row(x)",)),
    ]
    assert runs_of(pairs) == [pairs[:1], pairs[1:4], pairs[4:]]


@pytest.mark.parametrize("documents", [[], [POOL]])
def test_the_curriculum_is_seeded_and_leaves_out_the_pairs_kept_back(documents):
    runs, kept = split([[pair] for pair in shipped()[:400]], 120, seed=0)
    lessons = curriculum(runs, documents, epochs=2, generated=50, seed=0)
    assert lessons == curriculum(runs, documents, epochs=2, generated=50, seed=0)
    assert documents or sum(map(len, lessons)) == 2 * 380 + 50
    prompts = "".join(exchange.prompt for lesson in lessons for exchange in lesson)
    assert not [pair for (pair,) in kept if f'sentence = "{pair.text}"' in prompts]
