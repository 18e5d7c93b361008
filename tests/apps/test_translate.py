import json
import os
import pty
import subprocess
from contextlib import suppress

import pytest

from code4logic.apps.cli.batching import with_ray_address
from tests.support.boxes import assert_complete, read_lines, write_boxes
from tests.support.cli import COMMAND, run


def test_one_sentence_prints_only_its_formula(model):
    done = run("translate", "Box 1 is red.", *model.options)
    assert (done.code, done.out, done.err) == (0, "Red(box1)\n", "")


def test_code_prompt_and_warnings_are_shown(model):
    done = run("translate", "Box 1 is not red.", "--show-code", "--show-prompt", *model.options)
    assert 'sentence = "Box 1 is not red."' in done.out
    assert done.out.endswith("formula = Red(box1)\n\nRed(box1)\n")
    assert done.err.startswith("warning: ")


@pytest.mark.parametrize("sentence", ["", "long " * 500])
def test_an_unusable_sentence_alone_is_bad_input(model, sentence):
    done = run("translate", sentence, "--json", *model.options)
    assert (done.code, done.out, done.err.count("\n")) == (2, "", 1)


def test_an_unusable_sentence_among_others_is_a_failed_row(model):
    done = run("translate", "Box 1 is red.", "", "Box 2 is red.", "--json", *model.options)
    assert done.code == 1
    assert [row["formula"] for row in done.rows] == ["Red(box1)", None, "Red(box2)"]
    assert done.rows[1]["error"] == "the sentence is empty"


def test_a_dead_endpoint_gives_exit_code_3(model):
    model.close()
    done = run("translate", "Box 1 is red.", *model.options)
    assert (done.code, done.out, done.err.count("\n")) == (3, "", 1)


def test_a_lone_file_is_the_input_and_the_summary_counts(model, tmp_path):
    source = tmp_path / "my boxes.txt"
    source.write_text("Box 1 is red.\n...\nBox 1 is red.\n")
    options = [option for option in model.options if option != "--no-cache"]
    done = run(
        "translate", source, *options, "--jobs", 1, env={"CODE4LOGIC_CACHE_DIR": str(tmp_path)}
    )
    box = "Box 1 is red.\n  Red(box1)\n"
    assert (done.code, done.out) == (1, f"{box}...\n  error: the sentence has no words\n{box}")
    forecast, summary = done.err.split("\n", 1)
    assert forecast.startswith("Asking scripted: about 3 calls")
    assert summary.startswith("3 rows, 1 failed (1 bad input)\n1 call to the model, 1 cache hit, ")


def test_columns_are_carried_and_neither_side_is_overwritten(model, tmp_path):
    given = {"id": 7, "text": "a note", "en": "Box 1 is red.", "formula": "A", "input_formula": "B"}
    output = tmp_path / "out.jsonl"
    arguments = ["--input", "-", "--column", "en", "--output", output, "--json", *model.options]
    done = run("translate", *arguments, stdin=json.dumps(given) + "\n{oops\n")
    assert (done.code, done.rows) == (1, read_lines(output))
    good, bad = done.rows
    carried = {"id": 7, "input_text": "a note", "input_formula": "B", "input_input_formula": "A"}
    assert good.items() >= (carried | {"text": "Box 1 is red.", "formula": "Red(box1)"}).items()
    assert (bad["formula"], bad["failure"]) == (None, "bad input")


def test_standard_input_is_answered_as_it_comes(model):
    command = [*COMMAND, "translate", "--input", "-", "--json", *model.options]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for number in (1, 2):
            process.stdin.write(b"Box %d is red.\n" % number)
            process.stdin.flush()
            assert json.loads(process.stdout.readline())["formula"] == f"Red(box{number})"
    assert process.returncode == 0


def test_a_terminal_gets_a_progress_bar(model, tmp_path):
    source, output = write_boxes(tmp_path / "boxes.csv", 5), tmp_path / "out.jsonl"
    screen, terminal = pty.openpty()
    command = [*COMMAND, "translate", source, "--output", output, *model.options]
    shown = b""
    with subprocess.Popen(command, stderr=terminal, env=os.environ | {"TERM": "xterm"}):
        os.close(terminal)
        with suppress(OSError), os.fdopen(screen, "rb", buffering=0) as file:
            while part := file.read(4096):
                shown += part
    assert b"5/5 " in shown
    assert b"/s  0:00:00 left" in shown
    assert_complete(read_lines(output), 5)


@pytest.mark.parametrize("form", [["policy.md"], ["--input", "policy.md"]])
def test_a_fol_output_makes_a_theory_file(model, tmp_path, form):
    (tmp_path / "policy.md").write_text("# Boxes\n\nBox 1 is red. Box 2 is red.\n")
    done = run("translate", *form, "--output", "policy.fol", *model.options, cwd=tmp_path)
    assert done.code == 0
    assert "Red(box2)" in (tmp_path / "policy.fol").read_text()


def test_a_document_gives_a_row_for_each_statement(model):
    arguments = ["--input", "-", "--document", "--json", *model.options]
    done = run("translate", *arguments, stdin="Box 1 is red. Box 2\nis red.\n")
    assert [row["formula"] for row in done.rows] == ["Red(box1)", "Red(box2)"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "give a sentence"),
        (["mistyped.csv"], "cannot read mistyped.csv"),
        (["a.txt", "b.txt"], "give one file"),
        (["Box 1 is red.", "--input", "a.txt"], "not both"),
        (["Box 1 is red.", "--output", "out.jsonl"], "--output needs a file"),
        (["a.txt", "--document", "--ray"], "--ray is for rows"),
        (["a.txt", "--output", "out.pdf"], "end its name in .jsonl"),
        (["--input", "-"], "standard input has no rows"),
    ],
)
def test_misuse_gets_one_clear_line(model, tmp_path, arguments, message):
    done = run("translate", *arguments, *model.options, cwd=tmp_path)
    assert (done.code, done.out, done.err.count("\n")) == (2, "", 1)
    assert message in done.err


@pytest.mark.parametrize(
    ("given", "meant"),
    [
        ("--ray", "--ray=local"),
        ("--ray --json", "--ray=local --json"),
        ("--ray auto", "--ray auto"),
        ("--ray ray://head:10001", "--ray ray://head:10001"),
        ("-- --ray", "-- --ray"),
    ],
)
def test_the_address_after_ray_is_optional(given, meant):
    assert with_ray_address(given.split()) == meant.split()
