"""How many of Pelletier's problems the classical logic proves."""

import argparse
import time
from pathlib import Path

from code4logic.logic.syntax.parser import parse
from code4logic.reason.evidence.results import Premise
from code4logic.reason.reasoner import compile_theory
from code4logic.settings import Settings


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("numbers", nargs="*", help="only these problems")
    parser.add_argument("--timeout", type=float, default=30)
    options = parser.parse_args()
    lines = Path(__file__).with_name("pelletier.txt").read_text(encoding="utf-8").splitlines()
    problems = [line.split(";") for line in lines if not line.startswith("#")]
    problems = [p for p in problems if not options.numbers or p[0] in options.numbers]
    proved = 0
    for number, *texts, claim in problems:
        premises = [Premise(parse(text)) for text in texts]
        start = time.process_time()
        judgement = compile_theory(premises, Settings(timeout=options.timeout)).judge(parse(claim))
        seconds = time.process_time() - start
        proved += judgement.verdict == "entailed"
        if judgement.verdict != "entailed" or seconds > 1:
            print(f"{number:>3}  {judgement.verdict:<12}  {seconds:.1f} s of CPU", flush=True)
    print(f"{proved} of {len(problems)} entailed ({proved / len(problems):.1%})")


if __name__ == "__main__":
    main()
