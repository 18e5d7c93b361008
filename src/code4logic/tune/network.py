"""A SmolLM2 checkpoint with LoRA matrices, written to be trained quickly on packed rows."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import torch
from safetensors.torch import load_file
from torch import Tensor
from torch.nn import functional

from code4logic.models.convert import read_json
from code4logic.tune.frozen import FloatMatrix, IntegerMatrix

UNSCORED = -100
SPAN = 128
"""Tokens whose attention is worked out together."""
PADDING = 16
"""Lengths are multiples of it: with few shapes, compiled kernels are reused."""

Precision = Literal["float32", "bfloat16", "int8"]

_FUSED = (
    ("self_attn.q", "self_attn.k", "self_attn.v"),
    ("self_attn.o",),
    ("mlp.gate", "mlp.up"),
    ("mlp.down",),
)


@dataclass(frozen=True, slots=True)
class PackedRow:
    """Segments laid end to end. Positions restart at each, so that none attends to another."""

    tokens: list[int]
    positions: list[int]
    targets: list[int]


def fastest_precision() -> Precision:
    """Where the hardware lacks a precision, its emulation is far slower than float32."""
    if torch.cuda.is_available():
        return "bfloat16" if torch.cuda.is_bf16_supported(including_emulation=False) else "float32"
    return "int8" if torch.cpu._is_vnni_supported() else fastest_float()


def fastest_float() -> Precision:
    return "bfloat16" if torch.cpu._is_avx512_bf16_supported() else "float32"


class PackedNetwork:
    """Several threads may work out losses and gradients at once."""

    def __init__(
        self, folder: Path, rank: int, alpha: int, device: torch.device, precision: Precision
    ) -> None:
        self.config = read_json(folder, "config.json")
        self.device = device
        self.dtype = getattr(torch, fastest_float() if precision == "int8" else precision)
        stored = load_file(folder / "model.safetensors")
        base = {name: weight.to(device, self.dtype) for name, weight in stored.items()}
        self.embedding = base["model.embed_tokens.weight"]
        self.head = base.get("lm_head.weight", self.embedding)
        self.norms = {name: weight for name, weight in base.items() if weight.ndim == 1}
        self.layers = [
            [
                _Projection(
                    base, [f"model.layers.{n}.{p}_proj" for p in parts], rank, alpha, precision
                )
                for parts in _FUSED
            ]
            for n in range(self.config["num_hidden_layers"])
        ]
        self.weights = {
            name: weight
            for layer in self.layers
            for projection in layer
            for pair in zip(projection.a.items(), projection.b.items(), strict=True)
            for name, weight in pair
        }
        """The LoRA matrices, named and ordered as peft has them."""

    def loss(self, row: PackedRow) -> Tensor:
        """The sum over the scored tokens."""
        tokens, positions = self._padded(row.tokens, 0), self._padded(row.positions, 0)
        scored = [index for index, target in enumerate(row.targets) if target != UNSCORED]
        attention = _Attention(positions, self.config, self.dtype)
        x = self.embedding[tokens]
        for number, (qkv, output, gate_up, down) in enumerate(self.layers):
            layer = f"model.layers.{number}"
            heard = attention(qkv(self._normed(x, f"{layer}.input_layernorm")))
            if number == len(self.layers) - 1:
                kept = self._padded(scored, 0)
                x, heard = x[kept], heard[kept]
            x = x + output(heard)
            gate, up = gate_up(self._normed(x, f"{layer}.post_attention_layernorm")).chunk(2, 1)
            x = x + down(functional.silu(gate) * up)
        logits = self._normed(x, "model.norm") @ self.head.T
        targets = self._padded([row.targets[index] for index in scored], UNSCORED)
        return functional.cross_entropy(logits, targets, reduction="none").float().sum()

    def _padded(self, numbers: list[int], filler: int) -> Tensor:
        padding = -len(numbers) % PADDING if numbers else PADDING
        return torch.tensor(numbers + [filler] * padding, device=self.device)

    def _normed(self, x: Tensor, name: str) -> Tensor:
        return _Norm.apply(x, self.norms[f"{name}.weight"], self.config["rms_norm_eps"])


class _Projection:
    """Linear layers that share their input, as one product."""

    def __init__(
        self,
        base: Mapping[str, Tensor],
        names: list[str],
        rank: int,
        alpha: int,
        precision: Precision,
    ) -> None:
        parts = [base[f"{name}.weight"] for name in names]
        self.matrix = (IntegerMatrix if precision == "int8" else FloatMatrix)(torch.cat(parts))
        self.scale = alpha / rank
        self.a, self.b = {}, {}
        for name, part in zip(names, parts, strict=True):
            outputs, inputs = part.shape
            a = torch.empty(rank, inputs).uniform_(-(inputs**-0.5), inputs**-0.5)
            b = torch.zeros(outputs, rank)
            self.a[f"{name}.lora_A.default.weight"] = a.to(part.device).requires_grad_()
            self.b[f"{name}.lora_B.default.weight"] = b.to(part.device).requires_grad_()

    def __call__(self, x: Tensor) -> Tensor:
        a = torch.cat([matrix.to(x.dtype) for matrix in self.a.values()])
        b = torch.block_diag(*(matrix.to(x.dtype).T for matrix in self.b.values()))
        return self.matrix.added((x @ a.T * self.scale) @ b, x)


class _Norm(torch.autograd.Function):  # type: ignore[misc]
    """RMS norm with a frozen weight, in fewer passes than torch's own takes on a CPU."""

    @staticmethod
    def forward(context: Any, x: Tensor, weight: Tensor, epsilon: float) -> Tensor:
        length = x.norm(dim=1, keepdim=True).float()
        inverse = (length.square() / x.shape[1] + epsilon).rsqrt().to(x.dtype)
        unit = x * inverse
        context.save_for_backward(unit, weight, inverse)
        return unit * weight

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None, None]:
        unit, weight, inverse = context.saved_tensors
        gradient = gradient * weight
        along = (gradient * unit).sum(1, keepdim=True) / -unit.shape[1]
        return gradient.addcmul_(unit, along).mul_(inverse), None, None


class _Attention:
    """Each span of a row reads only from the start of its first segment to its own end."""

    def __init__(self, positions: Tensor, config: Mapping[str, Any], dtype: torch.dtype) -> None:
        self.heads, self.shared = config["num_attention_heads"], config["num_key_value_heads"]
        self.size = config["hidden_size"] // self.heads
        steps = torch.arange(0, self.size, 2, device=positions.device) / self.size
        angles = positions[:, None, None] * config["rope_theta"] ** -steps
        self.cos = torch.cat([angles.cos(), angles.cos()], 2).to(dtype)
        self.sin = torch.cat([-angles.sin(), angles.sin()], 2).to(dtype)
        index = torch.arange(len(positions), device=positions.device)
        starts = index - positions
        self.spans = []
        for first in range(0, len(positions), SPAN):
            asking = slice(first, first + SPAN)
            read = slice(int(starts[first]) // SPAN * SPAN, asking.stop)
            hidden = (index[read] > index[asking, None]) | (index[read] < starts[asking, None])
            mask = torch.where(hidden, -torch.inf, 0).to(dtype)
            spans = slice(read.start // SPAN, read.stop // SPAN)
            self.spans.append((spans, mask.repeat_interleave(self.heads // self.shared, 0)))

    def __call__(self, qkv: Tensor) -> Tensor:
        length = len(qkv)
        qk, v = qkv.view(length, -1, self.size).split([self.heads + self.shared, self.shared], 1)
        qk = torch.addcmul(qk * self.cos, qk.roll(self.size // 2, 2), self.sin)
        q, k = qk.split([self.heads, self.shared], 1)
        # The queries that share a key head become rows of one matrix.
        q = q.view(length, self.shared, -1).transpose(0, 1) * self.size**-0.5
        k, v = k.transpose(0, 1).split(SPAN, 1), v.transpose(0, 1).split(SPAN, 1)
        heard = []
        for asking, (read, mask) in zip(q.split(SPAN, 1), self.spans, strict=True):
            scores = asking.reshape(self.shared, -1, self.size) @ torch.cat(k[read], 1).mT
            mixed = scores.add_(mask).softmax(2) @ torch.cat(v[read], 1)
            heard.append(mixed.view(asking.shape).transpose(0, 1))
        return torch.cat(heard).view(length, -1)
