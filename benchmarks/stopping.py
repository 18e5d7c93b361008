"""How long a command takes to exit after Ctrl-C, while a solver works on a hard problem."""

import argparse
import tempfile
from pathlib import Path

from tests.support.hard import commands, interrupted


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--after", type=float, nargs="+", default=[2, 5], help="seconds of CPU")
    options = parser.parse_args()
    for after in options.after:
        with tempfile.TemporaryDirectory() as folder:
            for name, arguments in commands(Path(folder)).items():
                code, errors, seconds = interrupted(arguments, after)
                assert code == 130 and "Traceback" not in errors, errors
                print(f"{name:<10} after {after:g} s: {seconds:.2f} s", flush=True)


if __name__ == "__main__":
    main()
