"""How many false replies `prove --answer --case` catches, and how many true ones it accuses.

    python benchmarks/replies.py REPLIES.jsonl [options of prove]

A row has `policy`, which names a theory in benchmarks/policies, `case`, `reply`, and in `false` the
one false sentence or null. A reply is caught where that very sentence is contradicted. With
`--requests FILE`, the calls that all rows still need are gathered in that file.
"""

import json
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

THEORIES = Path(__file__).with_name("policies")
OUTSTANDING = 4


def main(replies: Path, options: list[str]) -> None:
    counts: Counter[str] = Counter()
    requests = Path(options[options.index("--requests") + 1]) if "--requests" in options else None
    waiting = ""
    for row in map(json.loads, replies.read_text("utf-8").splitlines()):
        with tempfile.TemporaryDirectory() as folder:
            (reply := Path(folder, "reply.txt")).write_text(row["reply"], "utf-8")
            theory = THEORIES / f"{Path(row['policy']).stem}.fol"
            command = ["prove", theory, "--answer", reply, "--case", row["case"], "--json"]
            done = subprocess.run(
                [sys.executable, "-m", "code4logic", *command, *options], capture_output=True
            )
        if requests and done.returncode == OUTSTANDING:
            waiting += requests.read_text("utf-8")
            continue
        proofs = map(json.loads, done.stdout.splitlines())
        accused = [proof["claim"] for proof in proofs if proof["verdict"] == "contradicted"]
        if row["false"]:
            counts.update(false=1, caught=any(claim in row["false"] for claim in accused))
        else:
            counts.update(true=1, accused=bool(accused))
    if requests and waiting:
        requests.write_text(waiting, "utf-8")
        sys.exit(f"calls are waiting in {requests}")
    print(f"caught {counts['caught']} of {counts['false']} false replies")
    print(f"accused {counts['accused']} of {counts['true']} true ones")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
