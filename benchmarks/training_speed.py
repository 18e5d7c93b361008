"""Tokens trained on in a second of CPU, against the transformers library with peft.

pip install peft
python benchmarks/training_speed.py 360M --row 768 --segment 256

Both take the loss and gradients of the same row in turn, on one thread, in the CPU's fastest
floating point. The first turn, which compiles kernels and claims memory, is not counted.
"""

import argparse
import statistics
import time

import peft
import torch
import transformers

from code4logic.models.fetch import checkpoint, hub_name
from code4logic.translate.demonstrations import CORE, shipped
from code4logic.translate.query import worked
from code4logic.tune.network import UNSCORED, PackedRow, fastest_float
from code4logic.tune.training import Trainer

RANK = 16

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("model")
parser.add_argument("--row", type=int, default=768)
parser.add_argument("--segment", type=int, default=256)
parser.add_argument("--turns", type=int, default=3)
options = parser.parse_args()

folder = checkpoint(hub_name(options.model))
trainer = Trainer(folder, RANK, 2 * RANK, seed=0)
torch.set_num_threads(1)
half = fastest_float() != "float32"
base = transformers.AutoModelForCausalLM.from_pretrained(
    folder, dtype=torch.bfloat16 if half else torch.float32, attn_implementation="eager"
)
config = peft.LoraConfig(r=RANK, lora_alpha=2 * RANK, target_modules="all-linear")
library = peft.get_peft_model(base, config).get_base_model()

text = trainer.tokenizer.encode("".join(map(worked, shipped(CORE)[:100])))[: options.row + 1]
row = PackedRow(
    text[:-1],
    [index % options.segment for index in range(options.row)],
    [token if index % 20 < 11 else UNSCORED for index, token in enumerate(text[1:])],
)


def library_loss(row: PackedRow) -> torch.Tensor:
    tokens, positions, targets = torch.tensor([row.tokens, row.positions, row.targets])
    scored = targets != UNSCORED
    with (
        torch.autocast("cpu", torch.bfloat16, enabled=half),
        peft.helpers.disable_input_dtype_casting(library),
    ):
        output = library.model(tokens[None], position_ids=positions[None], use_cache=False)
        logits = library.lm_head(output.last_hidden_state[0, scored])
    return torch.nn.functional.cross_entropy(logits.float(), targets[scored], reduction="sum")


ways = {"library": library_loss, "code4logic": trainer.network.loss}
speeds: dict[str, list[float]] = {name: [] for name in ways}
losses = {}
for _ in range(1 + options.turns):
    for name, way in ways.items():
        start = time.process_time()
        losses[name] = way(row)
        losses[name].backward()
        speeds[name].append(options.row / (time.process_time() - start))
medians = {name: statistics.median(found[1:]) for name, found in speeds.items()}
for name, speed in medians.items():
    print(f"{name}: {speed:.0f} tokens a second, summed loss {losses[name].item():.1f}")
print(f"ratio {medians['code4logic'] / medians['library']:.2f}")
