"""`ask` in a terminal, and on a file of rows."""

import json
import os
import pty
import subprocess
from pathlib import Path

from tests.support.cli import COMMAND, run

GYM = Path(__file__).parents[2] / "examples/gym/gym.fol"


def test_in_a_terminal_it_asks_until_it_can_answer():
    ours, theirs = pty.openpty()
    command = [*COMMAND, "ask", GYM, "fee(me)"]
    with subprocess.Popen(command, stdin=theirs, stderr=theirs, stdout=subprocess.PIPE) as process:
        os.write(ours, b"lots\n30\noff peak\n")
        printed = process.communicate(timeout=120)[0].decode()
    asked = os.read(ours, 10_000).decode()
    assert printed.startswith("25 GBP")
    assert (asked.count("'lots' is not understood"), asked.count("What is your plan")) == (1, 1)
    assert "earn" not in asked


def test_each_row_gets_an_answer_in_order_with_its_own_policy(tmp_path):
    rules = "∀x (Dog(x) → Bark(x))"
    rows = [
        {"id": 1, "policy": rules, "case": "Dog(rex)", "question": "Bark(rex)"},
        {"id": 2, "policy": GYM.read_text("utf-8"), "case": ["age(a) = 3"], "question": "fee(a)"},
        {"id": 3, "case": "Dog(rex)", "question": "Bark(rex)"},
        {"id": 4, "policy": rules, "case": "Dog(", "question": "Bark(rex)"},
    ]
    text = "\n".join(map(json.dumps, rows)) + "\n{broken"
    outcome = run("ask", "--formulas", "--input", "-", "--json", stdin=text)
    found = [(row.get("id"), row["answer"]) for row in outcome.rows]
    assert found == [(1, "yes"), (2, "value"), (3, "unknown"), (4, "unknown"), (None, "unknown")]
    assert outcome.code == 1


def test_a_finished_run_is_not_done_again_nor_resumed_on_another_policy(tmp_path):
    asked = ("--input", GYM.with_name("cases.csv"), "--output", tmp_path / "answers.jsonl")
    assert run("ask", GYM, *asked).code == 0
    assert "3 input rows came from an earlier run" in run("ask", GYM, *asked).err
    assert "differs in policy" in run("ask", GYM.with_name("revised.fol"), *asked).err
