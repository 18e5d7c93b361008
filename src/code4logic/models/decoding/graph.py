"""Writes a converted model, with an adapter merged into its weights, as an ONNX graph.

The graph's inputs are `tokens` [1, token]; `total`, the number of tokens with those before them;
`first`, the first of `tokens` whose logits are wanted; and the keys and values of each layer,
which it adds to in place. Its first output is the logits.
"""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

import gguf
import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper

from code4logic.errors import UnavailableError
from code4logic.models.decoding.tokens import write_tokenizer
from code4logic.models.graph_builder import GraphBuilder, Matrix

MAX_POSITIONS = 8192
_ROWS = 256
_CONTRIB = "com.microsoft"
_Kind = gguf.GGMLQuantizationType


def write_graph(model: Path, adapter: Path | None, target: Path) -> None:
    """The weights and the tokenizer go beside `target`."""
    try:
        reader = gguf.GGUFReader(model)
        fields = {key: field.contents() for key, field in reader.fields.items()}
        write_tokenizer(fields, target.with_name("tokenizer.json"))
    except (ValueError, KeyError, IndexError) as error:
        raise UnavailableError(f"cannot read {model}: delete it to have it made afresh") from error
    tensors = {tensor.name: tensor for tensor in reader.tensors}
    changes = _changes(adapter, tensors) if adapter else {}
    with target.with_name("weights.bin").open("wb") as file:
        graph = _DecoderGraph(fields, tensors, changes, file).model()
        file.flush()
        os.fsync(file.fileno())
    onnx.save(graph, target, "protobuf")


def _changes(adapter: Path, tensors: dict[str, Any]) -> dict[str, tuple[Matrix, Matrix]]:
    """For each matrix, the two whose product is added to it."""
    reader = gguf.GGUFReader(adapter)
    parts = {t.name: gguf.dequantize(t.data, t.tensor_type) for t in reader.tensors}
    alpha = reader.fields.get(gguf.Keys.Adapter.LORA_ALPHA)
    changes = {}
    for name in {part.rpartition(".lora_")[0] for part in parts}:
        a, b = (parts.get(f"{name}.lora_{side}", np.empty((0, 0))) for side in "ab")
        if name not in tensors or list(tensors[name].shape) != [a.shape[1], len(b)]:
            raise UnavailableError(f"the adapter {adapter} does not fit this model")
        changes[name] = b * ((alpha and alpha.contents() / len(a)) or 1), a
    return changes


class _DecoderGraph(GraphBuilder):
    def __init__(
        self,
        fields: dict[str, Any],
        tensors: dict[str, Any],
        changes: dict[str, tuple[Matrix, Matrix]],
        file: BinaryIO,
    ) -> None:
        super().__init__()
        self.family = fields["general.architecture"]
        self.config = {key.removeprefix(f"{self.family}."): one for key, one in fields.items()}
        self.tensors, self.changes, self.file = tensors, changes, file
        self.positions = min(self.config["context_length"], MAX_POSITIONS)
        self.head_size = self.config["rope.dimension_count"]
        self.kept: list[tuple[str, str]] = []
        """The names of the keys and values before and after a run."""

    def model(self) -> onnx.ModelProto:
        speeds = self.config["rope.freq_base"] ** -np.arange(0, 1, 2 / self.head_size)
        angles = np.outer(np.arange(self.positions), speeds)
        self.turns = [self.constant(f(angles).astype(np.float32)) for f in (np.cos, np.sin)]
        self.last = self.op("Sub", "total", np.ones(1, np.int32))
        states, layers = self.embedded(), self.config["block_count"]
        for number in range(layers):
            layer = f"blk.{number}."
            attended = self.attention(self.normalised(states, f"{layer}attn_norm"), number)
            if number == layers - 1:
                states, attended = (
                    self.op("Slice", x, "first", [MAX_POSITIONS], [1]) for x in (states, attended)
                )
            states = self.op("Add", states, self.linear(attended, f"{layer}attn_output"))
            inner = self.normalised(states, f"{layer}ffn_norm")
            gate, up = (self.linear(inner, f"{layer}ffn_{part}") for part in ("gate", "up"))
            inner = self.op("Mul", self.op("QuickGelu", gate, alpha=1.0, domain=_CONTRIB), up)
            states = self.op("Add", states, self.linear(inner, f"{layer}ffn_down"))
        head = "output" if "output.weight" in self.tensors else "token_embd"
        logits = self.linear(self.normalised(states, "output_norm"), head)
        value = helper.make_tensor_value_info
        shape = [1, self.config["attention.head_count_kv"], "room", self.head_size]
        inputs = [
            value("tokens", TensorProto.INT64, [1, "token"]),
            value("total", TensorProto.INT32, []),
            value("first", TensorProto.INT64, [1]),
            *(value(before, TensorProto.FLOAT, shape) for before, _ in self.kept),
        ]
        outputs = [
            value(name, TensorProto.FLOAT, None) for name in (logits, *dict(self.kept).values())
        ]
        model = self.finished(self.family, inputs, outputs)
        helper.set_model_props(model, {"positions": str(self.positions)})
        return model

    def embedded(self) -> str:
        """From the table's blocks of eight bits, of which only those in use are ever read."""
        table = self.tensors["token_embd.weight"].data
        blocks = table.reshape(len(table), -1, 34)
        scales, steps = (
            self.op("Cast", self.op("Gather", part, "tokens"), to=TensorProto.FLOAT)
            for part in (blocks[..., :2].view(np.float16), blocks[..., 2:].view(np.int8))
        )
        return self.op("Reshape", self.op("Mul", scales, steps), [0, 0, -1])

    def attention(self, states: str, number: int) -> str:
        packed = self.linear(states, *(f"blk.{number}.attn_{part}" for part in "qkv"))
        rotary = self.family != "smollm3" or number % 4 != 3
        before = [f"keys{number}", f"values{number}"]
        attended = self.op(
            "GroupQueryAttention",
            *(packed, "", "", *before, self.last, "total", *(self.turns if rotary else ())),
            num_heads=self.config["attention.head_count"],
            kv_num_heads=self.config["attention.head_count_kv"],
            do_rotary=int(rotary),
            rotary_interleaved=1,
            domain=_CONTRIB,
        )
        self.kept += [(name, f"new_{name}") for name in before]
        self.nodes[-1].output.extend(after for _, after in self.kept[-2:])
        return attended

    def normalised(self, states: str, name: str) -> str:
        epsilon = self.config["attention.layer_norm_rms_epsilon"]
        scale = self.tensors[f"{name}.weight"].data
        return self.op("SimplifiedLayerNormalization", states, scale, epsilon=epsilon, axis=-1)

    def linear(self, states: str, *names: str) -> str:
        """The products with several matrices, side by side."""
        tensors = [self.tensors[f"{name}.weight"] for name in names]
        if any(t.tensor_type != _Kind.Q4_0 or t.name in self.changes for t in tensors):
            return self.product(states, (rows for t in tensors for rows in self.merged(t)))
        return self.four_bit_product(states, np.vstack([t.data for t in tensors]))

    def merged(self, tensor: Any) -> Iterator[Matrix]:
        """Some rows at a time."""
        for start in range(0, len(tensor.data), _ROWS):
            rows = gguf.dequantize(tensor.data[start : start + _ROWS], tensor.tensor_type)
            if change := self.changes.get(tensor.name):
                rows += change[0][start : start + _ROWS] @ change[1]
            yield rows

    def four_bit_product(self, states: str, rows: NDArray[np.uint8]) -> str:
        """A byte of Q4_0 holds weights n and n + 16 of its block, and here it holds neighbours."""
        blocks = rows.reshape(len(rows), -1, 18)
        steps = np.concatenate([blocks[..., 2:] & 15, blocks[..., 2:] >> 4], axis=-1)
        return self.op(
            "MatMulNBits",
            states,
            steps[..., ::2] | steps[..., 1::2] << 4,
            blocks[..., :2].view(np.float16)[..., 0].astype(np.float32),
            K=32 * blocks.shape[1],
            N=len(rows),
            bits=4,
            block_size=32,
            accuracy_level=4,  # activations in eight bits
            domain=_CONTRIB,
        )

    def constant(self, value: list[int] | NDArray[Any]) -> str:
        """A large one goes to the file at once, so that the model is never in memory as a whole."""
        if isinstance(value, list) or value.nbytes < 1 << 16:
            return super().constant(value)
        start = self.file.seek(-self.file.tell() % (1 << 16), 1)  # where it can be mapped
        self.file.write(np.ascontiguousarray(value).data)
        place = {"location": Path(self.file.name).name, "offset": start, "length": value.nbytes}
        tensor = TensorProto(
            name=f"c{len(self.constants)}",
            dims=value.shape,
            data_type=helper.np_dtype_to_tensor_dtype(value.dtype),
            data_location=TensorProto.EXTERNAL,
            external_data=[
                onnx.StringStringEntryProto(key=k, value=str(v)) for k, v in place.items()
            ],
        )
        self.constants.append(tensor)
        return tensor.name
