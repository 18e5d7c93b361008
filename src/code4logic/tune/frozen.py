"""Products with a matrix that is not trained, in floating point or in eight-bit integers."""

from functools import cache
from typing import Any

import torch
from torch import Tensor

BLOCK = 64
"""Channels that are mixed before rounding. Every width of a model is a multiple of it."""
_USUAL_ROWS = 512


class FloatMatrix:
    def __init__(self, weight: Tensor) -> None:
        self.weight = weight

    def added(self, start: Tensor, x: Tensor) -> Tensor:
        """`start + x @ weight.T`."""
        return torch.addmm(start, x, self.weight.T)


class IntegerMatrix:
    """Twice as fast as bfloat16 on a CPU with VNNI. The transpose is kept for the gradient."""

    def __init__(self, weight: Tensor) -> None:
        self.forward, self.backward = _Rounded(weight), _Rounded(weight.T)

    def added(self, start: Tensor, x: Tensor) -> Tensor:
        """`start + x @ weight.T`, in the place of `start`."""
        return _Product.apply(start, x, self)


class _Product(torch.autograd.Function):  # type: ignore[misc]
    @staticmethod
    def forward(context: Any, start: Tensor, x: Tensor, matrix: IntegerMatrix) -> Tensor:
        context.matrix = matrix
        context.mark_dirty(start)
        return start.addcmul_(*matrix.forward.times(x))

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, Tensor, None]:
        product, scales = context.matrix.backward.times(gradient)
        return gradient, product.mul_(scales), None


class _Rounded:
    def __init__(self, weight: Tensor) -> None:
        whole, scales = _whole(_mixed(weight.float()) / BLOCK)
        self.packed = torch.ops.onednn.qlinear_prepack(whole, [_USUAL_ROWS, whole.shape[1]])
        self.scales = scales.flatten()
        self.zeros = torch.zeros(len(weight), dtype=torch.long)

    def times(self, x: Tensor) -> tuple[Tensor, Tensor]:
        """`x @ weight.T`, and the scale by which each of its rows is yet to be multiplied."""
        whole, scales = _whole(_mixed(x))
        unsigned = whole.view(torch.uint8).bitwise_xor_(128)  # signed input has no fast kernel
        weight = self.packed, self.scales, self.zeros
        output: tuple[object, ...] = 1.0, 0, x.dtype, "none", [], ""
        return torch.ops.onednn.qlinear_pointwise(
            unsigned, 1.0, 128, *weight, None, *output
        ), scales


def _whole(rows: Tensor) -> tuple[Tensor, Tensor]:
    """Eight-bit integers, and the scale of each row. `rows` is overwritten."""
    if rows.dtype == torch.bfloat16:  # its bits are in the same order, and faster to compare
        largest = rows.abs().view(torch.int16).amax(1, keepdim=True).view(rows.dtype)
    else:
        largest = torch.maximum(rows.amax(1, keepdim=True), -rows.amin(1, keepdim=True))
    scales = largest.clamp_(min=1e-30).div_(126)
    return rows.div_(scales).round_().to(torch.int8), scales


def _mixed(rows: Tensor) -> Tensor:
    """A few channels are far larger than the rest, which rounding would then lose.

    A Hadamard matrix spreads them out. Done to both factors, it multiplies the product by BLOCK.
    """
    return (rows.reshape(-1, BLOCK) @ _hadamard(rows.dtype)).view(rows.shape)


@cache
def _hadamard(dtype: torch.dtype) -> Tensor:
    matrix = torch.ones(1, 1, dtype=dtype)
    while len(matrix) < BLOCK:
        matrix = torch.kron(matrix, torch.tensor([[1, 1], [1, -1]], dtype=dtype))
    return matrix
