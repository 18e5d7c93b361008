"""How often the reader is right that a case states a condition, denies it or leaves it open.

python benchmarks/conditions.py benchmarks/data/conditions-dev.jsonl [--half tuning] [--show]

Rows have `case`, `condition` and `answer`: yes, no or open. A hash of the case picks its half.
"""

import argparse
import hashlib
import json
import time
from collections import Counter
from dataclasses import astuple
from operator import itemgetter
from pathlib import Path

from code4logic.english.person import has_speaker, in_first_person
from code4logic.english.questions import as_claim
from code4logic.models.inference import open_inference
from code4logic.settings import Settings
from code4logic.translate.conditions import ConditionReader, Found

ANSWERS = {True: "yes", False: "no", None: "open"}
HALVES = ("tuning", "scoring")


def likeliest(settings: Settings, case: str, condition: str) -> Found:
    case = " ".join(case.split())
    claim = in_first_person(as_claim(" ".join(condition.split())))
    pair = (case if has_speaker(case) else in_first_person(case), claim)
    (scores,) = open_inference(settings).scores([pair])
    confidence, truth = max(
        zip(astuple(scores), (True, None, False), strict=True), key=itemgetter(0)
    )
    return Found(truth, "", confidence)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("conditions", type=Path)
    parser.add_argument("--half", choices=HALVES)
    parser.add_argument("--show", action="store_true", help="list the wrong ones")
    parser.add_argument("--bare", action="store_true", help="take the model's likeliest label")
    parser.add_argument("--no-cache", action="store_true")
    options = parser.parse_args()
    settings = Settings(cache=not options.no_cache)
    reader = ConditionReader(settings)
    counts, start = Counter(), time.process_time()
    for row in map(json.loads, options.conditions.read_text("utf-8").splitlines()):
        if options.half in (None, HALVES[hashlib.sha256(row["case"].encode()).digest()[0] % 2]):
            if options.bare:
                found = likeliest(settings, row["case"], row["condition"])
            else:
                (found,) = reader.read(row["case"], [row["condition"]])
            counts[row["answer"], ANSWERS[found.truth]] += 1
            if options.show and row["answer"] != ANSWERS[found.truth]:
                print(*row.values(), found, sep="  ")
    for label in ANSWERS.values():
        print(f"{label:<5}read as", {said: counts[label, said] for said in ANSWERS.values()})
    for name, answers in (("all", ANSWERS.values()), ("yes and no answers", ("yes", "no"))):
        right = sum(counts[said, said] for said in answers)
        given = sum(count for (_, said), count in counts.items() if said in answers)
        print(f"{name}: {right} of {given} right, {right / max(1, given):.1%}")
    print(f"{(time.process_time() - start) / counts.total():.3f} CPU seconds a condition")
