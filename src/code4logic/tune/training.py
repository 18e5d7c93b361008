"""LoRA training on a CPU or a GPU, which goes on from its last checkpoint."""

import ctypes
import platform
import time
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import torch
import transformers

from code4logic.files import replacing
from code4logic.models.embedded import thread_count
from code4logic.tune.network import UNSCORED, PackedNetwork, PackedRow, fastest_precision

__all__ = ["UNSCORED", "PackedRow", "Trainer", "step_count"]

ROWS_A_STEP = 2
"""On a CPU each has a thread of its own, so rows of equal length waste the least time."""
WARM_UP_STEPS = 15
SECONDS_A_CHECKPOINT = 60


class Trainer:
    def __init__(self, folder: Path, rank: int, alpha: int, seed: int) -> None:
        torch.manual_seed(seed)
        self.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self.tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
        # Threads that share one product wait for each other whenever another program holds a core.
        workers = min(ROWS_A_STEP, thread_count()) if self.device.type == "cpu" else 1
        torch.set_num_threads(thread_count() // workers)
        self.threads = ThreadPoolExecutor(
            workers, initializer=torch.set_num_threads, initargs=(torch.get_num_threads(),)
        )
        self.network = PackedNetwork(folder, rank, alpha, self.device, fastest_precision())
        self.weights = self.network.weights
        self.optimizer = torch.optim.AdamW(
            self.weights.values(), betas=(0.9, 0.98), weight_decay=0, fused=True
        )
        self.step = 0
        _keep_freed_memory()

    def train(self, rows: Sequence[PackedRow], rate: float, checkpoint: Path) -> Iterator[float]:
        """The loss of each step that is left. The rate holds for half the run, then falls to 0."""
        steps, saved = step_count(rows), time.monotonic()
        while self.step < steps:
            loss = self._learn(rows[self.step * ROWS_A_STEP : (self.step + 1) * ROWS_A_STEP])
            torch.nn.utils.clip_grad_norm_(self.weights.values(), 1.0)
            share = min(1, (self.step + 1) / WARM_UP_STEPS, 2 * (steps - self.step) / steps)
            self.optimizer.param_groups[0]["lr"] = rate * share
            self.optimizer.step()
            self.optimizer.zero_grad()
            self.step += 1
            if time.monotonic() - saved > SECONDS_A_CHECKPOINT:
                self.save(checkpoint)
                saved = time.monotonic()
            yield loss

    def _learn(self, batch: Sequence[PackedRow]) -> float:
        """The mean loss, whose gradient is left on the weights."""
        weights, scored = list(self.weights.values()), _scored(batch)

        def one(row: PackedRow) -> tuple[float, Sequence[torch.Tensor]]:
            loss = self.network.loss(row) / scored
            return loss.item(), torch.autograd.grad(loss, weights)

        losses, gradients = zip(*self.threads.map(one, batch), strict=True)
        for weight, first, *others in zip(weights, *gradients, strict=True):
            weight.grad = sum(others, first).contiguous()
        return float(sum(losses))

    def mean_loss(self, rows: Sequence[PackedRow]) -> float:
        losses = self.threads.map(torch.no_grad()(self.network.loss), rows)
        return float(sum(losses)) / _scored(rows)

    def matrices(self) -> dict[str, Any]:
        return {name: weight.detach().cpu().numpy() for name, weight in self.weights.items()}

    def start_from(self, matrices: Mapping[str, Any]) -> None:
        with torch.no_grad():
            for name, matrix in matrices.items():
                self.weights[name].copy_(torch.as_tensor(matrix))

    def save(self, path: Path) -> None:
        state = {"step": self.step, "weights": self.weights}
        with replacing(path, Path(f"{path}.partial")) as partial:
            torch.save(state | {"optimizer": self.optimizer.state_dict()}, partial)

    def resume(self, path: Path) -> None:
        state = torch.load(path, map_location=self.device, weights_only=True)
        self.start_from(state["weights"])
        self.optimizer.load_state_dict(state["optimizer"])
        self.step = state["step"]


def step_count(rows: Sequence[PackedRow]) -> int:
    return -(-len(rows) // ROWS_A_STEP)


def _scored(rows: Sequence[PackedRow]) -> int:
    return max(1, sum(target != UNSCORED for row in rows for target in row.targets))


def _keep_freed_memory() -> None:
    """Or glibc hands each large tensor back to the system, and the next faults in page by page."""
    if platform.libc_ver()[0] == "glibc":
        trim_threshold, top_pad, mmap_max = -1, -2, -4
        for option, value in (trim_threshold, -1), (top_pad, 2**26), (mmap_max, 0):
            ctypes.CDLL(None).mallopt(option, value)
