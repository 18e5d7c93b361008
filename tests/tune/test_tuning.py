import json

import numpy as np
import pytest

import code4logic
from code4logic.models.adapters import AdapterRecord, read_adapter, read_record, write_adapter
from code4logic.translate.demonstrations import Demonstration
from code4logic.translate.results import Context
from code4logic.translate.translator import SHIPPED_ADAPTER, Translator
from code4logic.tune.curriculum import grammar_for
from tests.support.cli import run

# So many that copying a name is easier than learning each by heart.
NAMES = """Ada Alan Amy Ben Bill Carl Dan Dave Eli Emma Eve Fay Fred Grace Gus Hal Ian Ivy Jack Jane
Jim Joe Kate Ken Lee Liz Mark Max Nick Pam Paul Ray Rose Sam Sue Ted Tim Val Will Zoe"""


def test_an_adapter_file_gives_its_matrices_back(tmp_path):
    config = {"num_hidden_layers": 1, "num_attention_heads": 2, "num_key_value_heads": 1}
    parts = [*(f"self_attn.{p}" for p in "qkvo"), "mlp.gate", "mlp.up", "mlp.down"]
    record = AdapterRecord("some/model", grammar="sentence names")
    draw = np.random.default_rng(0).integers
    weights = {
        f"model.layers.0.{part}_proj.lora_{side}.default.weight": draw(9, size=shape).astype("f4")
        for part in parts
        for side, shape in (("A", (2, 16)), ("B", (16, 2)))
    }
    write_adapter(tmp_path / "a.gguf", weights, 4, record, config)
    assert read_record(tmp_path / "a.gguf") == record
    np.testing.assert_equal(read_adapter(tmp_path / "a.gguf", config), weights)


def test_the_name_grammar_is_recorded_only_for_pairs_that_keep_to_it():
    names = NAMES.split()
    assert (
        grammar_for([Demonstration(f"{n} sings.", f"Sings({n})") for n in names])
        == "sentence names"
    )
    assert grammar_for([Demonstration(f"{n} sings.", f"Zq({n})") for n in names]) == "free names"


def test_a_users_adapter_gets_the_grammar_that_it_records(tmp_path):
    def grammar(adapter):
        translator = Translator(code4logic.Settings(adapter=adapter))
        return translator.request("Tom sings.", Context()).grammar

    write_adapter(tmp_path / "a.gguf", {}, 4, AdapterRecord(grammar="sentence names"), {})
    write_adapter(tmp_path / "b.gguf", {}, 4, AdapterRecord(), {})
    assert '"Sing"' in grammar(tmp_path / "a.gguf")
    assert '"Sing"' not in grammar(tmp_path / "b.gguf")
    assert grammar(SHIPPED_ADAPTER) == grammar(None)
    assert '"Sing"' in grammar(None)


def test_bad_input_is_refused_before_any_training(tmp_path):
    (tmp_path / "old.gguf").write_text("mine")
    assert run("tune", "--output", tmp_path / "old.gguf").code == 2
    assert (tmp_path / "old.gguf").read_text() == "mine"
    assert "cannot be tuned" in run("tune", "--output", tmp_path / "a.gguf", "--model", "3B").err
    outcome = run("translate", "Cats purr.", "--adapter", tmp_path / "old.gguf")
    assert (outcome.code, "not an adapter" in outcome.err) == (2, True)


@pytest.mark.model
@pytest.mark.tune
def test_a_users_pairs_teach_the_embedded_model_their_convention(tmp_path):
    pytest.importorskip("torch")
    rows = [{"text": f"{name} sings.", "formula": f"Zq({name.lower()})"} for name in NAMES.split()]
    (tmp_path / "pairs.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    adapter = tmp_path / "mine.gguf"
    options = ["--model", "135M", "--epochs", 10, "--rate", 0.002, "--json"]
    outcome = run("tune", "--examples", tmp_path / "pairs.jsonl", "--output", adapter, *options)
    assert (outcome.code, outcome.rows[0]["pairs"]) == (0, 380)
    found = code4logic.translate("Tom sings.", code4logic.Settings(adapter=adapter, samples=0))
    assert str(found.formula) == "Zq(tom)"


@pytest.mark.model
@pytest.mark.tune
def test_a_resumed_run_ends_where_an_unbroken_one_does(tmp_path, monkeypatch):
    pytest.importorskip("torch")
    from code4logic.models.fetch import checkpoint, hub_name
    from code4logic.tune import lessons, packing, training

    monkeypatch.setattr(training, "SECONDS_A_CHECKPOINT", 0)
    folder = checkpoint(hub_name("135M"))
    first, second = (training.Trainer(folder, 2, 4, seed) for seed in (0, 1))
    pairs = [Demonstration(f"Box {i} is red.", f"Red(box{i})") for i in range(6)]
    rows = packing.pack([lessons.alone(pair) for pair in pairs], first.tokenizer, 16)
    steps = first.train(rows, 1e-3, tmp_path / "saved")
    next(steps)
    second.resume(tmp_path / "saved")
    assert list(second.train(rows, 1e-3, tmp_path / "other")) == pytest.approx(list(steps))
    assert second.step == 3
