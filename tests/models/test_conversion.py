"""A tiny random SmolLM3, from its checkpoint to the logits."""

import json
import shutil

import numpy as np
import pytest
from safetensors.numpy import save_file
from tokenizers import pre_tokenizers

from code4logic.errors import UnavailableError
from code4logic.models import fetch
from code4logic.models.adapters import AdapterRecord, write_adapter
from code4logic.models.base import Request
from code4logic.models.convert import SHARDS
from code4logic.models.decoding.transformer import Transformer
from code4logic.models.embedded import Embedded
from code4logic.models.fetch import KEPT_ADAPTERS, file_identity, graph_file, model_file

CONFIG = {
    "model_type": "smollm3",
    "hidden_size": 64,
    "intermediate_size": 128,
    "num_hidden_layers": 4,
    "num_attention_heads": 4,
    "num_key_value_heads": 2,
    "max_position_embeddings": 256,
    "rope_theta": 100.0,
    "rms_norm_eps": 1e-6,
    "vocab_size": 260,
    "bos_token_id": 257,
    "eos_token_id": 258,
    "pad_token_id": 258,
    "tie_word_embeddings": True,
}
SHAPES = {
    "self_attn.q": (64, 64),
    "self_attn.k": (32, 64),
    "self_attn.v": (32, 64),
    "self_attn.o": (64, 64),
    "mlp.gate": (128, 64),
    "mlp.up": (128, 64),
    "mlp.down": (64, 128),
}
TOKENS = list(range(40, 100, 3))


def random_weights():
    """Four bits hold them exactly, so that any large difference is a fault."""
    random = np.random.default_rng(0)
    weights = {"embed_tokens": random.normal(0, 0.3, (260, 64)), "norm": random.normal(1, 0.1, 64)}
    for layer in range(4):
        for name in ("input_layernorm", "post_attention_layernorm"):
            weights[f"layers.{layer}.{name}"] = random.normal(1, 0.1, 64)
        for name, shape in SHAPES.items():
            steps = random.integers(-7, 8, shape)
            steps[:, ::32] = -8
            weights[f"layers.{layer}.{name}_proj"] = steps / 32
    return {f"model.{name}.weight": one.astype(np.float32) for name, one in weights.items()}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """In two shards, which the hub has been asked for by the time that they are read."""
    hub, folder = tmp_path / "hub", tmp_path / "fetched"
    hub.mkdir(), folder.mkdir()
    weights = random_weights()
    shards = {name: f"model-{number % 2}.safetensors" for number, name in enumerate(weights)}
    for file in set(shards.values()):
        save_file({n: w for n, w in weights.items() if shards[n] == file}, hub / file)
    tokens = [*sorted(pre_tokenizers.ByteLevel.alphabet()), "ab"]
    added = enumerate(["<|begin_of_text|>", "<|im_end|>", "<think>"], len(tokens))
    tokenizer = {
        "model": {"vocab": {token: n for n, token in enumerate(tokens)}, "merges": [["a", "b"]]},
        "added_tokens": [{"id": n, "content": text, "special": "|" in text} for n, text in added],
        "pre_tokenizer": {"pretokenizers": [{"type": "Split"}, {"type": "ByteLevel"}]},
    }
    files = {"config.json": CONFIG, "tokenizer.json": tokenizer, "tokenizer_config.json": {}}
    for name, content in (files | {SHARDS: {"weight_map": shards, "metadata": {}}}).items():
        (hub / name).write_text(json.dumps(content), "utf-8")
    monkeypatch.setenv("CODE4LOGIC_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(
        fetch, "_download", lambda _, file, __: shutil.copy(hub / file, folder) and folder
    )
    return folder


def adapter(path, seed, width=64):
    random = np.random.default_rng(seed)
    layer = "model.layers.1.self_attn.q_proj"
    a, b = random.normal(0, 0.2, (2, width)), random.normal(0, 0.2, (64, 2))
    parts = {f"{layer}.lora_A.default.weight": a, f"{layer}.lora_B.default.weight": b}
    write_adapter(path, parts, 4, AdapterRecord(), CONFIG)
    return 2 * b @ a


def test_3b_is_smollm3_in_four_bits(folder):
    for name in ("3B", "smollm3-3b", "HuggingFaceTB/SmolLM3-3B"):
        assert file_identity(name) == "HuggingFaceTB/SmolLM3-3B Q4_0"
    assert model_file("3b").name == "HuggingFaceTB--SmolLM3-3B.q4.v1.gguf"


def test_both_runtimes_give_the_same_reply(folder):
    asked = Request(prompt="ab <think> 12345 Zoë's", max_tokens=3, grammar="root ::= [a-z]+")
    ours, llama = (Embedded(name, None, 1, 256) for name in ("3B", str(model_file("3B"))))
    assert ours._loaded().encode(asked.prompt) == llama._loaded().encode(asked.prompt)
    assert ours.complete(asked).text == llama.complete(asked).text


@pytest.mark.tune
def test_the_logits_are_those_of_transformers(folder, tmp_path):
    torch, transformers = pytest.importorskip("torch"), pytest.importorskip("transformers")
    change = adapter(tmp_path / "a.gguf", 0)
    model = Transformer(graph_file("3B", tmp_path / "a.gguf"), threads=1, tokens=64)
    past = model.new_past()
    parts = [model.run(past, a, TOKENS[a:b], b - a) for a, b in ((0, 12), (12, 13), (13, 20))]
    reference = transformers.AutoModelForCausalLM.from_pretrained(folder)
    with torch.no_grad():
        reference.model.layers[1].self_attn.q_proj.weight += torch.tensor(change)
        expected = reference(torch.tensor([TOKENS])).logits[0].numpy()
    assert (np.vstack(parts) - expected).std() < 0.05 * expected.std()


def test_only_the_adapters_used_last_stay_merged(folder, tmp_path):
    paths = [tmp_path / f"{number}.gguf" for number in range(KEPT_ADAPTERS + 1)]
    for number, path in enumerate(paths):
        adapter(path, number)
    plain = graph_file("3B", None)
    first, second, *_ = (graph_file("3B", path) for path in [*paths[:-1], paths[0], paths[-1]])
    assert (plain.exists(), first.exists(), second.parent.exists()) == (True, True, False)


def test_an_adapter_of_another_shape_is_refused(folder, tmp_path):
    adapter(tmp_path / "a.gguf", 0, width=96)
    with pytest.raises(UnavailableError, match=r"a\.gguf does not fit"):
        graph_file("3B", tmp_path / "a.gguf")


@pytest.mark.parametrize("file", [lambda: model_file("3B"), lambda: graph_file("3B", None)])
def test_a_damaged_file_is_named(folder, file):
    file().write_bytes(b"not a model")
    with pytest.raises(UnavailableError, match=r"SmolLM3-3B.* to have it made afresh"):
        Embedded("3B", None, 1, 64).count_tokens("a")
