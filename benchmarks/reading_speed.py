"""A warm English case against the inference model's bare time for the same conditions.

    python benchmarks/reading_speed.py CASES.jsonl

Each row names one of the theories in benchmarks/policies. The bare time is one pass over the case
for each condition or measure that `ask` had read. No score is cached.
"""

import json
import resource
import sys
import time
from pathlib import Path

from code4logic import Settings
from code4logic.decide.asking.asker import Asker
from code4logic.decide.reading.small import SmallReading
from code4logic.models.inference import open_inference

THEORIES = Path(__file__).with_name("policies")
SETTINGS = Settings(cache=False)


def main(cases: Path) -> None:
    rows = [json.loads(line) for line in cases.read_text("utf-8").splitlines()]
    names = {row["policy"]: THEORIES / f"{Path(row['policy']).stem}.fol" for row in rows}
    askers = {name: Asker(path, SETTINGS) for name, path in names.items()}
    model, wanted, facts = open_inference(SETTINGS), [], SmallReading.facts
    SmallReading.facts = lambda self, nodes, text: wanted.extend(nodes) or facts(self, nodes, text)
    for row in {row["policy"]: row for row in rows}.values():
        askers[row["policy"]].answer(row)
    whole = bare = conditions = 0
    for row in rows:
        asker = askers[row["policy"]]
        wanted.clear()
        start = time.process_time()
        asker.answer(row)
        whole += time.process_time() - start
        pairs = [(row["case"], asker.question_for(node)) for node in dict.fromkeys(wanted)]
        start = time.process_time()
        for pair in pairs:
            model.scores([pair])
        bare += time.process_time() - start
        conditions += len(pairs)
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    print(f"{len(rows)} cases, {conditions / len(rows):.1f} conditions each")
    print(f"{whole / len(rows):.2f} s a case, bare {bare / len(rows):.2f} s: {whole / bare:.1f}×")
    print(f"{memory:.2f} GB at most")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
