"""LoRA adapters as GGUF files: which model one belongs to, and how one is written."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from code4logic.errors import InputError
from code4logic.files import replacing

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

VERSION = 1
"""Of the prompt that an adapter was trained on, and of the keys below."""

_VERSION_KEY, _BASE_KEY = "code4logic.version", "code4logic.base_model"
_PARTS = (*(f"self_attn.{part}" for part in "qkvo"), "mlp.gate", "mlp.up", "mlp.down")


def base_model(path: Path) -> str:
    """The hub name of the model that this adapter was trained on."""
    import gguf

    if not path.is_file():
        raise InputError(f"there is no adapter file {path}")
    try:
        fields = gguf.GGUFReader(path).fields
        version, base = fields[_VERSION_KEY].contents(), fields[_BASE_KEY].contents()
    except (ValueError, KeyError, IndexError):
        raise InputError(f"{path} is not an adapter made by `code4logic tune`") from None
    if version > VERSION:
        raise InputError(f"{path} was made by a newer code4logic: upgrade to use it")
    return str(base)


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
    base: str,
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
        writer.add_uint32(_VERSION_KEY, VERSION)
        writer.add_string(_BASE_KEY, base)
        for name, matrix in weights.items():
            layer, _, rest = name.partition(".lora_")
            side = rest[0].lower()
            rotated = for_rope(layer, matrix, config) if side == "b" else matrix
            writer.add_tensor(
                f"{gguf_name(f'{layer}.weight', config)}.lora_{side}", rotated.astype("f2")
            )
        finish(writer)
