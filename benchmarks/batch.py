"""Whole runs against a loopback endpoint: what a kill and faults cost, speed-up, and memory.

Run from the repository root: python -m benchmarks.batch kill|faults|jobs|memory
"""

import argparse
import json
import os
import re
import subprocess
import tempfile
import time
from pathlib import Path

from tests.support.boxes import Boxes, assert_complete, read_lines, write_boxes
from tests.support.cli import COMMAND


def measure(rows: int, jobs: int, delay: float) -> tuple[float, float]:
    """The whole command's seconds, and its peak resident memory in MB."""
    with tempfile.TemporaryDirectory() as folder, Boxes(delay=delay) as model:
        source, output = write_boxes(Path(folder, "in.csv"), rows), Path(folder, "out.jsonl")
        command = [*COMMAND, "translate", source, "--output", output, "--jobs", str(jobs)]
        empty_cache = os.environ | {"CODE4LOGIC_CACHE_DIR": folder}
        began = time.perf_counter()
        process = subprocess.Popen([*command, "--base-url", model.url], env=empty_cache)
        peak = _wait_for_peak(process)
        seconds = time.perf_counter() - began
        if process.returncode or len(model.asked) != rows:
            raise SystemExit(f"exit code {process.returncode}, {len(model.asked)} calls")
        with output.open() as lines:
            assert_complete(map(json.loads, lines), rows)
    return seconds, peak


def _wait_for_peak(process: subprocess.Popen) -> float:
    """Linux only. The figure from wait4 would count this process's memory as of the fork."""
    peak = 0.0
    while process.poll() is None:
        status = Path(f"/proc/{process.pid}/status").read_text()
        if found := re.search(r"VmHWM:\s*(\d+)", status):
            peak = int(found[1]) * 1024 / 1e6
        time.sleep(0.1)
    return peak


def survive(rows: int, *, kill_at: int = 0, fault_rate: float = 0) -> None:
    """With no cache, so that only the run's own record can save a call."""
    model = Boxes(delay=0.01, fault_rate=fault_rate)
    with tempfile.TemporaryDirectory() as folder, model:
        source, output = write_boxes(Path(folder, "in.csv"), rows), Path(folder, "out.jsonl")
        command = [*COMMAND, "translate", source, "--output", output, *model.options]
        command += ["--jobs", "32", "--request-timeout", "10"]
        if kill_at:
            with subprocess.Popen(command) as process:
                model.wait_for(kill_at)
                process.kill()
            print(f"killed after {model.count:,} requests")
        subprocess.run(command, check=True)
        assert_complete(read_lines(output), rows)
    print(f"{rows:,} rows, each once and in order: {model.count:,} requests")
    print(f"faults: {model.injected:,}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["kill", "faults", "jobs", "memory"])
    parser.add_argument("--delay", type=float, default=1.0, help="seconds a reply, for jobs")
    parser.add_argument("--rounds", type=int, default=60, help="rows for each job, for jobs")
    parser.add_argument("--rows", type=int, default=10_000, help="the smaller run, for memory")
    given = parser.parse_args()
    if given.what == "kill":
        survive(2000, kill_at=1000)
        return
    if given.what == "faults":
        survive(2000, fault_rate=0.2)
        return
    figures = []
    if given.what == "jobs":
        for jobs in (1, 32):
            rows = jobs * given.rounds
            seconds, _ = measure(rows, jobs, given.delay)
            figures.append(rows / seconds)
            print(f"--jobs {jobs}: {rows:,} rows in {seconds:.1f} s, {figures[-1]:.2f} a second")
    else:
        for rows in (given.rows, 10 * given.rows):
            seconds, peak = measure(rows, 32, 0.01)
            figures.append(peak)
            print(f"{rows:,} rows: peak {peak:.1f} MB, {seconds:.0f} s", flush=True)
    print(f"ratio: {figures[1] / figures[0]:.2f}")


if __name__ == "__main__":
    main()
