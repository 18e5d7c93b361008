"""Builds an ONNX graph node by node, with products of matrices in eight bits."""

from collections.abc import Iterable
from functools import reduce
from typing import Any, TypeAlias

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

Matrix: TypeAlias = NDArray[np.float32]

_STEP, _ZERO = np.array(1 / 127, np.float32), np.array(128, np.uint8)
_SPREAD = reduce(np.kron, [np.array([[1, 1], [1, -1]], np.float32)] * 6) / np.float32(8)
"""A Hadamard rotation of 64 numbers. A few activations are so large that eight bits would lose
the rest. Rotating activations and weights alike evens them out, to the same effect."""


class GraphBuilder:
    """A value in the graph is known by its name."""

    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[onnx.TensorProto] = []
        self._quantised: dict[str, tuple[str, str]] = {}

    def op(self, kind: str, *inputs: str | list[int] | NDArray[Any], **attributes: Any) -> str:
        names = [given if isinstance(given, str) else self.constant(given) for given in inputs]
        self.nodes.append(helper.make_node(kind, names, [f"v{len(self.nodes)}"], **attributes))
        return str(self.nodes[-1].output[0])

    def constant(self, value: list[int] | NDArray[Any]) -> str:
        self.constants.append(numpy_helper.from_array(np.array(value), f"c{len(self.constants)}"))
        return self.constants[-1].name

    def product(self, states: str, weight: Iterable[Matrix]) -> str:
        """In eight bits, with a scale for each token, so that no token bears on another.

        The weight comes in blocks of rows, so that a large one need not be in memory as floats.
        """
        packed, scales = map(np.concatenate, zip(*map(_eight_bits, weight), strict=True))
        if states not in self._quantised:
            self._quantised[states] = self._quantise(states)
        tokens, sizes = self._quantised[states]
        inputs = (tokens, packed.T, _STEP, scales, _ZERO)
        return self.op(
            "Mul", self.op("MatMulIntegerToFloat", *inputs, domain="com.microsoft"), sizes
        )

    def _quantise(self, states: str) -> tuple[str, str]:
        """Each token's activations as bytes, and the size of its largest."""
        spread = self.op("MatMul", self.op("Reshape", states, [-1, len(_SPREAD)]), _SPREAD)
        spread = self.op("Reshape", spread, self.op("Shape", states))
        sizes = self.op("ReduceMax", self.op("Abs", spread), [-1])
        return self.op("QuantizeLinear", self.op("Div", spread, sizes), _STEP, _ZERO), sizes

    def finished(self, name: str, inputs: list[Any], outputs: list[Any]) -> onnx.ModelProto:
        graph = helper.make_graph(self.nodes, name, inputs, outputs, self.constants)
        versions = [helper.make_opsetid("", 21), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, opset_imports=versions, ir_version=10)


def _eight_bits(rows: Matrix) -> tuple[NDArray[np.int8], Matrix]:
    rows = (rows.reshape(-1, len(_SPREAD)) @ _SPREAD).reshape(rows.shape)
    # Processors with AVX2 alone add two neighbouring products in 16 bits, which must suffice.
    neighbours = rows[:, ::2] + rows[:, 1::2]
    scales = np.abs(np.hstack([rows, neighbours])).max(1).clip(1e-30) / 127
    return np.rint(rows / scales[:, None]).astype(np.int8), scales
