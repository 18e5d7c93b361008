"""LoRA adapters as GGUF files: how one must be run, and how one is written."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from code4logic.errors import InputError
from code4logic.files import replacing
from code4logic.models.fetch import DEFAULT_MODEL

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

VERSION = 2
"""Of the record. Version 1 has only the base model."""

SENTENCE_PROMPT, DOCUMENT_PROMPT = "code 1", "code 2"
"""The second has the first, and also a document's earlier pieces, phrases and lists."""

_KEYS = {"base": "base_model", "prompt": "prompt", "grammar": "grammar"}
_PARTS = (*(f"self_attn.{part}" for part in "qkvo"), "mlp.gate", "mlp.up", "mlp.down")


@dataclass(frozen=True, slots=True)
class AdapterRecord:
    """How an adapter must be run. The defaults are for one that does not say."""

    base: str = DEFAULT_MODEL
    """The hub name of the model that it was trained on."""
    prompt: str = SENTENCE_PROMPT
    """The form of the prompts that it was trained on."""
    grammar: str = "free names"
    """`sentence names` if its formulas are made of their sentences' words."""


def read_record(path: Path) -> AdapterRecord:
    import gguf

    if not path.is_file():
        raise InputError(f"there is no adapter file {path}")
    try:
        fields = {
            key: field.contents()
            for key, field in gguf.GGUFReader(path).fields.items()
            if key.startswith(("code4logic.", "adapter."))
        }
    except (ValueError, KeyError, IndexError):
        fields = {}
    if fields.get(gguf.Keys.Adapter.TYPE) != "lora":
        raise InputError(f"{path} is not an adapter made by `code4logic tune`")
    given = {name: fields.get(f"code4logic.{key}") for name, key in _KEYS.items()}
    record = AdapterRecord(**{name: str(value) for name, value in given.items() if value})
    known = record.prompt in (SENTENCE_PROMPT, DOCUMENT_PROMPT)
    if fields.get("code4logic.version", 1) > VERSION or not known:
        raise InputError(f"{path} was made by a newer code4logic: upgrade to use it")
    return record


def read_adapter(path: Path, config: dict[str, Any]) -> "dict[str, NDArray[np.float32]]":
    """The reverse of `write_adapter`."""
    import gguf
    import numpy as np

    from code4logic.models.convert import for_rope, gguf_name

    tensors = {tensor.name: tensor.data for tensor in gguf.GGUFReader(path).tensors}
    weights = {}
    for number in range(config["num_hidden_layers"]):
        for part in _PARTS:
            layer = f"model.layers.{number}.{part}_proj"
            name = gguf_name(f"{layer}.weight", config)
            a, b = (tensors[f"{name}.lora_{side}"].astype(np.float32) for side in "ab")
            moved = for_rope(layer, np.arange(len(b), dtype=np.float32)[:, None], config)
            weights[f"{layer}.lora_A.default.weight"] = a
            weights[f"{layer}.lora_B.default.weight"] = b[np.argsort(moved[:, 0])]
    return weights


def write_adapter(
    path: Path,
    weights: Mapping[str, "NDArray[np.float32]"],
    alpha: float,
    record: AdapterRecord,
    config: dict[str, Any],
) -> None:
    """`weights` are named as peft names them, and `config` is the base checkpoint's."""
    import gguf

    from code4logic.models.convert import finish, for_rope, gguf_name

    with replacing(path) as partial:
        writer = gguf.GGUFWriter(partial, "llama")
        writer.add_type(gguf.GGUFType.ADAPTER)
        writer.add_string(gguf.Keys.Adapter.TYPE, "lora")
        writer.add_float32(gguf.Keys.Adapter.LORA_ALPHA, alpha)
        writer.add_uint32("code4logic.version", VERSION)
        for name, key in _KEYS.items():
            writer.add_string(f"code4logic.{key}", getattr(record, name))
        for name, matrix in weights.items():
            layer, _, rest = name.partition(".lora_")
            side = rest[0].lower()
            rotated = for_rope(layer, matrix, config) if side == "b" else matrix
            writer.add_tensor(
                f"{gguf_name(f'{layer}.weight', config)}.lora_{side}", rotated.astype("f2")
            )
        finish(writer)
