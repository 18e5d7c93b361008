"""The inference model in eight bits against the same graph in floats: time, and agreement.

python benchmarks/inference.py benchmarks/data/conditions-dev.jsonl
"""

import json
import os
import sys
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

import numpy as np

from code4logic.english.person import in_first_person
from code4logic.english.questions import as_claim
from code4logic.models.inference.graph import _Graph
from code4logic.models.inference.model import VERSION
from code4logic.models.inference.network import Network

if __name__ == "__main__":
    rows = map(json.loads, Path(sys.argv[1]).read_text("utf-8").splitlines())
    pairs = [(row["case"], in_first_person(as_claim(row["condition"]))) for row in rows]
    networks = {"eight bits": Network(VERSION)}
    with tempfile.TemporaryDirectory() as folder:
        os.environ["CODE4LOGIC_CACHE_DIR"] = folder
        with patch.object(_Graph, "linear", _Graph.exact_linear):
            networks["floats"] = Network(VERSION)
        scores = []
        for name, network in networks.items():
            texts, start = [network.windows(*pair)[0] for pair in pairs], time.process_time()
            scores.append(network.run(texts))
            print(f"{name}: {1000 * (time.process_time() - start) / len(texts):.0f} ms a pair")
    moved = np.abs(scores[0] - scores[1]).max(1)
    print(f"{len(pairs)} pairs, of {np.mean([len(text) for text in texts]):.0f} tokens on average")
    print(f"a score moves by {moved.mean():.3f} on average, and {moved.max():.3f} at most")
    print(
        f"the likeliest label is the same for {(scores[0].argmax(1) == scores[1].argmax(1)).sum()}"
    )
