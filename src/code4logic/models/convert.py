"""Writes a SmolLM2 or SmolLM3 checkpoint as the GGUF file that llama.cpp reads, without torch."""

import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import gguf
import numpy as np
from numpy.typing import NDArray
from rich.console import Console
from rich.progress import track

from code4logic.errors import UnavailableError

Number = TypeVar("Number", bound=np.generic)

SHARDS = "model.safetensors.index.json"

_FAMILIES = {
    "llama": ("smollm", ["Digits", "ByteLevel"]),
    "smollm3": ("smaug-bpe", ["Split", "ByteLevel"]),
}
"""By model type: llama.cpp's name for the way that it cuts text into words, and the steps."""
_Kind = gguf.GGMLQuantizationType
_ROWS = 1024
_name_map = cache(gguf.get_tensor_name_map)


def check_supported(config: dict[str, Any], tokenizer: dict[str, Any]) -> None:
    steps = (tokenizer.get("pre_tokenizer") or {}).get("pretokenizers", [])
    family = _FAMILIES.get(config.get("model_type", ""))
    if not family or [step["type"] for step in steps] != family[1]:
        raise UnavailableError(
            "only SmolLM2 and SmolLM3 checkpoints can be converted: for another model, "
            "give --model a GGUF file, or serve it and give --base-url"
        )


def read_json(folder: Path, name: str) -> dict[str, Any]:
    return dict(json.loads((folder / name).read_text("utf-8")))


def weight_files(folder: Path) -> list[str]:
    if not (folder / SHARDS).exists():
        return ["model.safetensors"]
    return sorted({Path(file).name for file in read_json(folder, SHARDS)["weight_map"].values()})


def read_weights(path: Path) -> Iterator[tuple[str, NDArray[np.uint8], _Kind]]:
    """A safetensors file's tensors as rows of bytes. Its own reader needs torch for bfloat16."""
    with path.open("rb") as file:
        size = int.from_bytes(file.read(8), "little")
        header = json.loads(file.read(size))
        header.pop("__metadata__", None)
        for name, entry in header.items():
            start, end = entry["data_offsets"]
            file.seek(8 + size + start)
            raw = np.frombuffer(file.read(end - start), np.uint8)
            yield name, raw.reshape(*entry["shape"][:-1], -1), getattr(_Kind, entry["dtype"])


def for_rope(name: str, weights: NDArray[Number], config: dict[str, Any]) -> NDArray[Number]:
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


def write_gguf(folder: Path, target: Path, bits: int) -> None:
    """The layers' matrices get four or eight `bits`, and the table of tokens always eight."""
    config = read_json(folder, "config.json")
    writer = gguf.GGUFWriter(target, config["model_type"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_freq_base(config.get("rope_parameters", config)["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_file_type(gguf.LlamaFileType[f"MOSTLY_Q{bits}_0"])
    _add_tokenizer(writer, folder, config)
    for name, raw, kind in track(
        (tensor for file in weight_files(folder) for tensor in read_weights(folder / file)),
        "Converting the model",
        total=9 * config["num_hidden_layers"] + 2,
        console=Console(stderr=True),
    ):
        if raw.ndim == 1:
            writer.add_tensor(gguf_name(name, config), gguf.dequantize(raw, kind))
            continue
        wanted = _Kind.Q4_0 if bits == 4 and ".layers." in name else _Kind.Q8_0
        blocks = np.split(for_rope(name, raw, config), range(_ROWS, len(raw), _ROWS))
        packed = np.vstack([gguf.quantize(gguf.dequantize(rows, kind), wanted) for rows in blocks])
        writer.add_tensor(gguf_name(name, config), packed, raw_dtype=wanted)
    finish(writer)


def _add_tokenizer(writer: gguf.GGUFWriter, folder: Path, config: dict[str, Any]) -> None:
    """Added tokens count as control tokens, so that no user's text is taken for one."""
    tokenizer = read_json(folder, "tokenizer.json")
    added = {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    numbers = tokenizer["model"]["vocab"] | added
    tokens = sorted(numbers, key=numbers.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(_FAMILIES[config["model_type"]][0])
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if token in added else gguf.TokenType.NORMAL for token in tokens]
    )
    merges = tokenizer["model"]["merges"]
    writer.add_token_merges([m if isinstance(m, str) else " ".join(m) for m in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    if template := read_json(folder, "tokenizer_config.json").get("chat_template"):
        writer.add_chat_template(template)
