"""The inference model's own graph against the transformers library, on the same weights."""

import shutil
from dataclasses import astuple
from itertools import product

import numpy as np
import pytest

from code4logic.models.fetch import inference_checkpoint
from code4logic.models.inference import open_inference
from code4logic.settings import Settings

PREMISES = [
    "I joined last year and owe nothing.",
    "My flight to Zürich was cancelled, so I paid €1,250 for a train.",
    "tom's dog bit a neighbour   who wasn't a member",
    "I am no member. " + "We talked about the weather, the garden and the price of tea. " * 10,
]
HYPOTHESES = ["I am a member.", "I spent money.", "Somebody was hurt.", "I have unpaid fines."]
PAIRS = list(product(PREMISES, HYPOTHESES))[:-2]

pytestmark = pytest.mark.tune


@pytest.fixture(scope="module")
def expected():
    transformers = pytest.importorskip("transformers")
    torch = pytest.importorskip("torch")
    folder = inference_checkpoint()
    tokenizer = transformers.PreTrainedTokenizerFast(tokenizer_file=str(folder / "tokenizer.json"))
    kind = transformers.AutoModelForSequenceClassification
    network = kind.from_pretrained(folder, dtype=torch.float32)
    with torch.inference_mode():
        logits = [network(tokenizer(*p, return_tensors="pt").input_ids).logits for p in PAIRS]
    return torch.cat(logits).softmax(1).numpy()


def test_before_rounding_the_graph_is_the_same_network(expected, tmp_path, monkeypatch):
    from code4logic.models.inference.graph import _Graph
    from code4logic.models.inference.network import Network

    monkeypatch.setenv("CODE4LOGIC_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(_Graph, "linear", _Graph.exact_linear)
    network = Network(0)
    found = network.run([text for pair in PAIRS for text in network.windows(*pair)])
    shutil.rmtree(tmp_path / "models")
    np.testing.assert_allclose(found, expected, atol=1e-4)


def test_eight_bits_move_the_scores_little(expected):
    found = np.array([astuple(s) for s in open_inference(Settings(cache=False)).scores(PAIRS)])
    assert np.abs(found - expected).max(1).mean() < 0.03
    sure = expected.max(1) > 0.7
    assert sure.sum() > 9 and list(found.argmax(1)[sure]) == list(expected.argmax(1)[sure])
