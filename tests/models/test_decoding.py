"""The decoding loop on the real small model, and against llama.cpp on the same weights."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from threading import Barrier, Event

import pytest

from code4logic.models import free_cores, llama_server
from code4logic.models.base import Request
from code4logic.models.decoding import drafting, transformer
from code4logic.models.decoding.transformer import Transformer
from code4logic.models.embedded import Embedded
from code4logic.models.fetch import graph_file, model_file
from code4logic.stopping import Stopped, until

pytestmark = pytest.mark.model

SENTENCE = "Zoë has paid the deposit of €120 for the boat."
COPYING = Request(
    prompt=f'text = "A dog barks."\ncopy = "A dog barks."\ntext = "{SENTENCE}"\ncopy =',
    max_tokens=40,
    stop=("\n",),
    grammar=r'root ::= " \"" [^"\n]+ "\"\n"',
)
STORY = Request(prompt="The three largest cities of Italy are", max_tokens=6, temperature=0.9)


@pytest.fixture(scope="module")
def ours():
    return Embedded("135M", None, jobs=4, tokens=1024)


@pytest.fixture(scope="module")
def llama():
    return Embedded(str(model_file("135M")), None, jobs=1, tokens=1024)


@pytest.fixture
def runs(monkeypatch):
    """For each run of the graph: how many tokens it had already, and how many it read."""
    seen, run = [], Transformer.run

    def counted(self, past, start, tokens, wanted):
        seen.append((start, len(tokens)))
        return run(self, past, start, tokens, wanted)

    monkeypatch.setattr(Transformer, "run", counted)
    return seen


def test_the_reply_and_its_confidence_are_those_of_llama_cpp(ours, llama):
    found, expected = ours.complete(COPYING), llama.complete(COPYING)
    assert found.text == f' "{SENTENCE}"'
    assert found == replace(expected, confidence=pytest.approx(expected.confidence, rel=0.15))


def test_a_seed_draws_what_it_does_in_llama_cpp(ours, llama):
    asked = [replace(STORY, max_tokens=1, sample=number) for number in range(12)]
    pairs = [(ours.complete(one).text, llama.complete(one).text) for one in asked]
    assert len(set(pairs)) > 2
    assert sum(found == expected for found, expected in pairs) >= 9


@pytest.mark.parametrize("text", ["a  b\t\n\n c", "1,250.75 km²", "<|im_end|>", "Ünal's 😀 猫"])
def test_text_is_cut_into_the_same_tokens(ours, llama, text):
    assert ours._loaded().encode(text) == llama._loaded().encode(text)


def test_drafting_saves_runs_and_changes_nothing(runs, monkeypatch):
    drafted = Embedded("135M", None, 1, 1024).complete(COPYING)
    assert len(runs) <= drafted.reply_tokens / 2
    runs.clear()
    monkeypatch.setattr(drafting.Drafter, "guess", lambda *_: [])
    plain = Embedded("135M", None, 1, 1024).complete(COPYING)
    assert len(runs) == plain.reply_tokens
    assert drafted == plain


def test_a_redraw_reads_nothing_twice(ours, runs):
    first = ours.complete(COPYING)
    runs.clear()
    assert ours.complete(replace(COPYING, temperature=0.01, sample=1)) == first
    assert runs == []


def test_each_of_several_growing_transcripts_is_read_once(ours, runs):
    together = Barrier(3)

    def document(name):
        prompt = f"# {name}\n" + f"{name} sings in the choir. " * 12
        for number in range(3):
            together.wait(60)
            prompt += f"\n{number}."
            prompt += ours.complete(Request(prompt=prompt, max_tokens=3)).text

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(document, ["Ana", "Bo", "Cy"]))
    assert sum(start < 60 for start, _ in runs) == 3


def test_a_prompt_takes_its_start_from_another_and_gets_the_same_reply(ours, runs):
    ours.complete(replace(COPYING, prompt=COPYING.prompt.replace("boat", "car"), max_tokens=1))
    runs.clear()
    assert ours.complete(COPYING).text == f' "{SENTENCE}"'
    assert all(start > 30 for start, _ in runs)


def test_a_grammar_forces_what_the_model_would_never_say(ours):
    reply = ours.complete(replace(STORY, max_tokens=30, grammar='root ::= "ǆ𝔸" [0-9]{2}'))
    assert (reply.text[:2], reply.text[2:].isdecimal(), reply.cut_short) == ("ǆ𝔸", True, False)


def test_a_reply_may_fill_the_context_to_its_last_token():
    asked = Request(prompt="one two three " * 7 + "one", max_tokens=10)
    reply = Embedded("135M", None, 1, tokens=32).complete(asked)
    assert (reply.prompt_tokens, reply.reply_tokens, reply.cut_short) == (22, 10, True)


def test_a_call_that_nobody_waits_for_stops(ours, runs):
    (stop := Event()).set()
    with pytest.raises(Stopped):
        until(stop, lambda: ours.complete(STORY))()
    assert runs == []


def test_threads_spin_only_while_the_cores_are_free(monkeypatch):
    monkeypatch.setattr(transformer, "_PATIENCE", 0)
    monkeypatch.setattr(free_cores.CoreWatch, "free", lambda _: 2)
    model = Transformer(graph_file("135M", None), threads=2, tokens=64)
    past = model.new_past()
    model.run(past, 0, [504, 2644], 1)
    before = model.run(past, 2, [553], 1)
    assert model.spinning
    monkeypatch.setattr(free_cores.CoreWatch, "free", lambda _: 1)
    model.pace()
    assert not model.spinning
    assert model.run(past, 2, [553], 1) == pytest.approx(before)


def test_llama_cpp_has_no_more_threads_than_free_cores(monkeypatch):
    monkeypatch.setattr(llama_server, "_PATIENCE", 0)
    monkeypatch.setattr(free_cores.CoreWatch, "free", lambda _: 8)
    server = llama_server.LlamaServer(model_file("135M"), None, threads=2, jobs=1, tokens=256)
    assert server.threads == 2
    monkeypatch.setattr(free_cores.CoreWatch, "free", lambda _: 1)
    assert server.generate(server.encode(STORY.prompt), STORY, 0).reply_tokens == 6
    assert server.threads == 1
