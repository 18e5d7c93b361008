"""Loss on unseen written pairs after training one size of SmolLM2 for a number of steps.

python benchmarks/base_size.py 360M --rank 8 --steps 60
"""

import argparse
import random
import tempfile
import time
from pathlib import Path

from code4logic.models.fetch import checkpoint, hub_name
from code4logic.translate.demonstrations import CORE, shipped
from code4logic.tune.lessons import alone
from code4logic.tune.packing import pack
from code4logic.tune.training import ROWS_A_STEP, Trainer

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("model")
parser.add_argument("--rank", type=int, required=True)
parser.add_argument("--steps", type=int, required=True)
options = parser.parse_args()

lessons = [alone(pair) for pair in random.Random(0).sample(shipped(CORE), len(shipped(CORE)))]
trainer = Trainer(checkpoint(hub_name(options.model)), options.rank, 2 * options.rank, seed=0)
unseen = pack(lessons[:100], trainer.tokenizer, 256)
rows = pack(lessons[100:], trainer.tokenizer, 256)[: options.steps * ROWS_A_STEP]
start = time.process_time()
with tempfile.TemporaryDirectory() as folder:
    losses = list(trainer.train(rows, 1e-3, Path(folder) / "checkpoint"))
print(
    f"{options.model}: {len(losses)} steps in {time.process_time() - start:.0f} s of CPU, "
    f"loss a token on 100 unseen pairs {trainer.mean_loss(unseen):.3f}"
)
