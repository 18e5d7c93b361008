import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import astuple

import pytest

from code4logic.errors import InputError, UnavailableError
from code4logic.models.cache_store import count_replies, replies_file
from code4logic.models.inference import model, open_inference
from code4logic.models.inference.model import VERSION
from code4logic.settings import Settings

pytestmark = pytest.mark.model

FERRY = "The ferry left an hour late."
PAIRS = [
    (FERRY, "The ferry was delayed."),
    (FERRY, "The ferry was painted red."),
    (FERRY, "The ferry left on time."),
]
scores = open_inference(Settings(cache=False)).scores


def test_it_tells_the_three_relations_apart():
    entailed, neutral, contradicted = scores(PAIRS)
    assert min(entailed.entailment, neutral.neutral, contradicted.contradiction) > 0.8
    assert sum(astuple(neutral)) == pytest.approx(1, abs=1e-5)
    assert scores([]) == []


def test_a_score_does_not_depend_on_the_other_pairs_or_threads():
    pairs = [*PAIRS, *((f"Pip has {n} cats.", "Pip has few pets.") for n in range(2, 9)), PAIRS[0]]
    with ThreadPoolExecutor(4) as pool:
        alone = [found for (found,) in pool.map(scores, ([pair] for pair in pairs))]
    for one, other in zip(alone, scores(pairs), strict=True):
        assert astuple(one) == pytest.approx(astuple(other), abs=1e-4)


def test_the_end_of_a_long_premise_is_read():
    premise = "We talked about the weather and the garden for a while. " * 22 + FERRY
    assert scores([(premise, "The ferry left late.")])[0].entailment > 0.8


def test_an_endless_hypothesis_is_refused():
    with pytest.raises(InputError, match="300 tokens is too long"):
        scores([(FERRY, "late " * 300)])


def test_any_string_is_only_text():
    assert len(scores([("", ""), ("caf\udce9", "\0")])) == 2
    (tokens,) = model._network.windows("a [SEP] b [CLS]", "c")
    assert (tokens.count(1), tokens.count(2)) == (1, 2)


def test_a_rerun_loads_nothing():
    before = count_replies(replies_file())
    found = open_inference(Settings()).scores(PAIRS)
    assert count_replies(replies_file()) >= before + len(PAIRS)
    rerun = f"""
import sys
from code4logic.models.inference import open_inference
from code4logic.settings import Settings
print(open_inference(Settings()).scores({PAIRS}), "onnxruntime" in sys.modules)"""
    printed = subprocess.check_output([sys.executable, "-c", rerun], text=True)
    assert printed == f"{found} False\n"


def test_a_damaged_file_is_named(tmp_path, monkeypatch):
    from code4logic.models.inference.network import Network, model_folder

    monkeypatch.setenv("CODE4LOGIC_CACHE_DIR", str(tmp_path))
    model_folder(VERSION).mkdir(parents=True)
    for name in ("graph.onnx", "words.npy", "tokenizer.json"):
        (model_folder(VERSION) / name).write_text("half")
    with pytest.raises(UnavailableError, match=f"delete {tmp_path}"):
        Network(VERSION)
