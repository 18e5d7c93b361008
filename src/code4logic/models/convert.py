"""Writes a SmolLM2 checkpoint as the GGUF file that llama.cpp reads, without torch."""

import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from numpy.typing import NDArray
from rich.console import Console
from rich.progress import track

from code4logic.errors import UnavailableError

_PRE_TOKENIZERS = ["Digits", "ByteLevel"]
_name_map = cache(gguf.get_tensor_name_map)


def check_supported(config: dict[str, Any], tokenizer: dict[str, Any]) -> None:
    steps = (tokenizer.get("pre_tokenizer") or {}).get("pretokenizers", [])
    if config.get("model_type") != "llama" or [s["type"] for s in steps] != _PRE_TOKENIZERS:
        raise UnavailableError(
            "only SmolLM2 checkpoints can be converted: for another model, "
            "give --model a GGUF file, or serve it and give --base-url"
        )


def read_json(folder: Path, name: str) -> dict[str, Any]:
    return dict(json.loads((folder / name).read_text("utf-8")))


def read_weights(path: Path) -> Iterator[tuple[str, NDArray[np.float32]]]:
    """The tensors of a safetensors file, one at a time. Its own reader needs torch for bfloat16."""
    with path.open("rb") as file:
        size = int.from_bytes(file.read(8), "little")
        header = json.loads(file.read(size))
        header.pop("__metadata__", None)
        for name, entry in header.items():
            start, end = entry["data_offsets"]
            file.seek(8 + size + start)
            raw = np.frombuffer(file.read(end - start), np.uint8)
            kind = gguf.GGMLQuantizationType[entry["dtype"]]
            yield name, gguf.dequantize(raw, kind).reshape(entry["shape"])


def for_rope(
    name: str, weights: NDArray[np.float32], config: dict[str, Any]
) -> NDArray[np.float32]:
    """llama.cpp rotates neighbouring rows of q and k together, where the checkpoint has halves."""
    if "q_proj" not in name and "k_proj" not in name:
        return weights
    heads = config["num_attention_heads" if "q_proj" in name else "num_key_value_heads"]
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


def gguf_name(name: str, config: dict[str, Any]) -> str:
    names = _name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    return str(names.get_name(name, try_suffixes=(".weight",)))


def finish(writer: gguf.GGUFWriter) -> None:
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def write_gguf(folder: Path, target: Path) -> None:
    """Convert the checkpoint in a folder, with its matrices quantised to eight bits."""
    config = read_json(folder, "config.json")
    writer = gguf.GGUFWriter(target, "llama")
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
    _add_tokenizer(writer, folder, config)
    eight_bits = gguf.GGMLQuantizationType.Q8_0
    for name, weights in track(
        read_weights(folder / "model.safetensors"),
        "Converting the model",
        total=9 * config["num_hidden_layers"] + 2,
        console=Console(stderr=True),
    ):
        if weights.ndim == 1:
            writer.add_tensor(gguf_name(name, config), weights)
        else:
            packed = gguf.quantize(for_rope(name, weights, config), eight_bits)
            writer.add_tensor(gguf_name(name, config), packed, raw_dtype=eight_bits)
    finish(writer)


def _add_tokenizer(writer: gguf.GGUFWriter, folder: Path, config: dict[str, Any]) -> None:
    tokenizer = read_json(folder, "tokenizer.json")
    numbers = tokenizer["model"]["vocab"]
    special = {token["content"] for token in tokenizer["added_tokens"] if token["special"]}
    tokens = sorted(numbers, key=numbers.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens]
    )
    merges = tokenizer["model"]["merges"]
    writer.add_token_merges([m if isinstance(m, str) else " ".join(m) for m in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    if template := read_json(folder, "tokenizer_config.json").get("chat_template"):
        writer.add_chat_template(template)
