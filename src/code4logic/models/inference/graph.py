"""Writes a DeBERTa-v3 classifier (He et al. 2021) as an ONNX graph, from its checkpoint.

The graph takes texts of one length, so it has no padding and no mask. Its inputs are:
`tokens` [text, token, width], the word vectors; `buckets` [bucket], the rows of the table of
relative positions that this length needs; and `places` [token, token], each pair's row among those.
"""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper
from safetensors import safe_open

from code4logic.models.convert import read_json
from code4logic.models.graph_builder import GraphBuilder, Matrix

LABELS = ("entailment", "neutral", "contradiction")
WORD_VECTORS = "deberta.embeddings.word_embeddings.weight"


def write_word_vectors(folder: Path, target: Path) -> None:
    """Apart from the graph, so that only the rows in use are ever read into memory."""
    with safe_open(folder / "model.safetensors", "np") as weights, target.open("wb") as file:
        np.save(file, weights.get_tensor(WORD_VECTORS).astype(np.float16, copy=False))


def write_graph(folder: Path, target: Path) -> None:
    with safe_open(folder / "model.safetensors", "np") as weights:
        onnx.save(_Graph(read_json(folder, "config.json"), weights).model(), target, "protobuf")


class _Graph(GraphBuilder):
    def __init__(self, config: dict[str, Any], weights: Any) -> None:
        super().__init__()
        self.config, self.weights = config, weights
        self.heads = config["num_attention_heads"]
        self.width = config["hidden_size"]

    def model(self) -> onnx.ModelProto:
        states = self.normalised("tokens", "deberta.embeddings.LayerNorm")
        positions, layers = self.positions(), self.config["num_hidden_layers"]
        for number in range(layers):
            layer = f"deberta.encoder.layer.{number}"
            attended = self.attention(states, positions, f"{layer}.attention.self")
            if number == layers - 1:  # the classifier reads the first token alone
                states, attended = (self.op("Gather", x, [0], axis=1) for x in (states, attended))
            states = self.added(states, attended, f"{layer}.attention.output")
            inner = self.op("Gelu", self.linear(states, f"{layer}.intermediate.dense"))
            states = self.added(states, inner, f"{layer}.output")
        pooled = self.op("Gelu", self.exact_linear(states, "pooler.dense"))
        logits = self.op("Flatten", self.exact_linear(pooled, "classifier"))
        order = [self.config["label2id"][label] for label in LABELS]
        scores = self.op("Softmax", self.op("Gather", logits, order, axis=1))
        value = helper.make_tensor_value_info
        inputs = [
            value("tokens", TensorProto.FLOAT, ["text", "token", self.width]),
            value("buckets", TensorProto.INT64, ["bucket"]),
            value("places", TensorProto.INT64, ["token", "token"]),
        ]
        outputs = [value(scores, TensorProto.FLOAT, ["text", len(LABELS)])]
        return self.finished("deberta", inputs, outputs)

    def positions(self) -> Matrix:
        table = self.weight("deberta.encoder.rel_embeddings.weight")
        table -= table.mean(1, keepdims=True)
        table /= np.sqrt(table.var(1, keepdims=True) + self.config["layer_norm_eps"])
        scale, shift = self.parameters("deberta.encoder.LayerNorm")
        return table * scale + shift

    def attention(self, states: str, positions: Matrix, name: str) -> str:
        """Content to content, content to position and position to content, added up."""
        scale = float(3 * self.width / self.heads) ** -0.5
        query = self.by_head(self.linear(states, f"{name}.query_proj", scale))
        key = self.by_head(self.linear(states, f"{name}.key_proj"))
        value = self.by_head(self.linear(states, f"{name}.value_proj"))
        content = self.op("MatMul", query, self.turned(key))
        shape = self.op("Shape", content)

        def relative(side: str, projection: str, factor: float, places: str) -> str:
            weight, bias = self.parameters(f"{name}.{projection}")
            table = (factor * (positions @ weight.T + bias)).reshape(len(positions), self.heads, -1)
            rows = self.op("Gather", table.swapaxes(0, 1), "buckets", axis=1)
            products = self.op("MatMul", side, self.op("Transpose", rows, perm=[0, 2, 1]))
            return self.op("GatherElements", products, self.op("Expand", places, shape), axis=3)

        to_position = relative(query, "key_proj", 1, "places")
        to_content = self.turned(relative(key, "query_proj", scale, self.op("Transpose", "places")))
        shares = self.op(
            "Softmax", self.op("Add", self.op("Add", content, to_position), to_content)
        )
        mixed = self.op("Transpose", self.op("MatMul", shares, value), perm=[0, 2, 1, 3])
        return self.op("Reshape", mixed, [0, 0, self.width])

    def by_head(self, states: str) -> str:
        split = self.op("Reshape", states, [0, 0, self.heads, self.width // self.heads])
        return self.op("Transpose", split, perm=[0, 2, 1, 3])

    def turned(self, states: str) -> str:
        return self.op("Transpose", states, perm=[0, 1, 3, 2])

    def added(self, states: str, change: str, name: str) -> str:
        total = self.op("Add", self.linear(change, f"{name}.dense"), states)
        return self.normalised(total, f"{name}.LayerNorm")

    def normalised(self, states: str, name: str) -> str:
        epsilon = self.config["layer_norm_eps"]
        return self.op("LayerNormalization", states, *self.parameters(name), epsilon=epsilon)

    def exact_linear(self, states: str, name: str, factor: float = 1) -> str:
        weight, bias = (factor * part for part in self.parameters(name))
        return self.op("Add", self.op("MatMul", states, weight.T), bias)

    def linear(self, states: str, name: str, factor: float = 1) -> str:
        weight, bias = (factor * part for part in self.parameters(name))
        return self.op("Add", self.product(states, [weight]), bias)

    def parameters(self, name: str) -> tuple[Matrix, Matrix]:
        return self.weight(f"{name}.weight"), self.weight(f"{name}.bias")

    def weight(self, name: str) -> Matrix:
        return np.array(self.weights.get_tensor(name), np.float32)
