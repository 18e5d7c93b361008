"""LoRA training on a CPU or a GPU, which goes on from its last checkpoint."""

import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import peft
import torch
import transformers

from code4logic.files import replacing
from code4logic.translate.demonstrations import Demonstration
from code4logic.translate.query import ANSWER, answer, query

ROW_TOKENS = 256
ROWS_A_STEP = 2
WARM_UP_STEPS = 15
SECONDS_A_CHECKPOINT = 60
_UNSCORED = -100


@dataclass(frozen=True, slots=True)
class PackedRow:
    """Pairs laid end to end. Positions restart at each, so that none attends to another."""

    tokens: list[int]
    positions: list[int]
    targets: list[int]


def pack(pairs: Sequence[Demonstration], tokenizer: Any) -> list[PackedRow]:
    """Rows of about ROW_TOKENS tokens, in nearly the order given. Only answers are scored."""
    rows: list[PackedRow] = []
    for pair in pairs:
        asked = tokenizer.encode(query(pair.text, pair.names, pair.before) + ANSWER)
        answered = tokenizer.encode(answer(pair))
        tokens = (asked + answered)[:-1]
        row = next((r for r in rows[-6:] if len(r.tokens) + len(tokens) <= ROW_TOKENS), None)
        if row is None:
            rows.append(row := PackedRow([], [], []))
        row.tokens.extend(tokens)
        row.positions.extend(range(len(tokens)))
        row.targets.extend([_UNSCORED] * (len(asked) - 1) + answered)
    return rows


class Trainer:
    def __init__(self, folder: Path, rank: int, alpha: int, seed: int) -> None:
        transformers.logging.disable_progress_bar()
        torch.manual_seed(seed)
        self.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self.half = _has_bfloat16()
        self.tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
        base = transformers.AutoModelForCausalLM.from_pretrained(
            folder,
            dtype=torch.bfloat16 if self.half else torch.float32,
            attn_implementation="eager",  # on rows this short, faster than the fused kernel
        )
        config = peft.LoraConfig(r=rank, lora_alpha=alpha, target_modules="all-linear")
        self.model: Any = peft.get_peft_model(base, config).to(self.device).get_base_model()
        self.weights = {n: p for n, p in self.model.named_parameters() if p.requires_grad}
        self.optimizer = torch.optim.AdamW(
            self.weights.values(), betas=(0.9, 0.98), weight_decay=0, fused=True
        )
        self.step = 0

    def losses(self, row: PackedRow) -> torch.Tensor:
        """The loss of each scored token."""
        padding = [0] * (-len(row.tokens) % 16)  # few shapes, so that compiled kernels are reused
        tokens = torch.tensor([row.tokens + padding], device=self.device)
        positions = torch.tensor([row.positions + padding], device=self.device)
        targets = torch.tensor(row.targets + [_UNSCORED] * len(padding), device=self.device)
        scored = targets != _UNSCORED
        with (
            torch.autocast(self.device.type, torch.bfloat16, enabled=self.half),
            peft.helpers.disable_input_dtype_casting(self.model),
        ):
            output = self.model.model(input_ids=tokens, position_ids=positions, use_cache=False)
            logits = self.model.lm_head(output.last_hidden_state[0, scored])
        return torch.nn.functional.cross_entropy(logits.float(), targets[scored], reduction="none")

    def train(self, rows: Sequence[PackedRow], rate: float, checkpoint: Path) -> Iterator[float]:
        """The loss of each step that is left. The rate holds for half the run, then falls to 0."""
        steps, saved = step_count(rows), time.monotonic()
        while self.step < steps:
            batch = rows[self.step * ROWS_A_STEP : (self.step + 1) * ROWS_A_STEP]
            scored = sum(target != _UNSCORED for row in batch for target in row.targets)
            total = 0.0
            for row in batch:
                loss = self.losses(row).sum() / scored
                loss.backward()
                total += loss.item()
            torch.nn.utils.clip_grad_norm_(self.weights.values(), 1.0)
            share = min(1, (self.step + 1) / WARM_UP_STEPS, 2 * (steps - self.step) / steps)
            self.optimizer.param_groups[0]["lr"] = rate * share
            self.optimizer.step()
            self.optimizer.zero_grad()
            self.step += 1
            if time.monotonic() - saved > SECONDS_A_CHECKPOINT:
                self.save(checkpoint)
                saved = time.monotonic()
            yield total

    def mean_loss(self, rows: Sequence[PackedRow]) -> float:
        with torch.no_grad():
            return float(torch.cat([self.losses(row) for row in rows]).mean())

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


def _has_bfloat16() -> bool:
    """Where the hardware has it, it is over twice as fast. Emulated, it is far slower."""
    if torch.cuda.is_available():
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(torch.cpu._is_avx512_bf16_supported())
