"""Runs that are killed, interrupted, out of space, or let down by their endpoint."""

import random
import resource
import signal
import subprocess
import threading
from dataclasses import replace

import pytest

from code4logic.batch.runs import run_translations
from code4logic.errors import UnavailableError
from tests.support.boxes import assert_complete, read_lines, write_boxes
from tests.support.cli import COMMAND, run
from tests.support.endpoint import FAULTS


def arguments(model, folder, rows, jobs):
    source = write_boxes(folder / "boxes.csv", rows)
    files = ["--input", str(source), "--output", str(folder / "out.jsonl")]
    return ["translate", *files, *model.options, "--jobs", str(jobs)]


def test_2000_rows_killed_part_way_are_paid_for_once(model, tmp_path):
    given = arguments(model, tmp_path, 2000, jobs=32)
    model.fault = {100: "stall"}.get  # so that most finished rows are not yet in the output
    with subprocess.Popen([*COMMAND, *given]) as process:
        model.wait_for(900)
        process.kill()
    assert len(read_lines(tmp_path / "out.jsonl")) <= 100
    model.fault = {}.get
    assert run(*given).code == 0
    assert_complete(read_lines(tmp_path / "out.jsonl"), 2000)
    assert len(model.asked) <= 2000 + 2 * 32


def test_ctrl_c_does_not_wait_for_stalled_calls(model, tmp_path):
    given = arguments(model, tmp_path, 30, jobs=2)
    model.fault = lambda number: "stall" if number >= 10 else None
    with subprocess.Popen(
        [*COMMAND, *given],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        model.wait_for(12)
        process.send_signal(signal.SIGINT)
        _, said = process.communicate(timeout=60)
    assert process.returncode == 130
    assert "of 30 input rows done; they are kept, and the same command resumes" in said
    assert "Traceback" not in said
    model.fault = {}.get
    assert run_translations(given[2], given[4], model.settings).resumed >= 8
    assert_complete(read_lines(tmp_path / "out.jsonl"), 30)


def test_a_run_that_is_out_of_space_resumes(model, tmp_path):
    given = arguments(model, tmp_path, 100, jobs=2)
    full = subprocess.run(
        [*COMMAND, *given],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000)),
    )
    assert full.returncode == 2
    assert "error: cannot write" in full.stderr
    assert 0 < run_translations(given[2], given[4], model.settings).resumed < 100
    assert_complete(read_lines(tmp_path / "out.jsonl"), 100)
    assert len(model.asked) <= 100 + 2 * 2


def test_no_row_is_lost_or_doubled_when_a_fifth_of_calls_fail(model, tmp_path):
    chance, lock, met = random.Random(0), threading.Lock(), set()

    def fault(number):
        with lock:
            met.add(kind := chance.choice(FAULTS) if chance.random() < 0.2 else None)
            return kind

    model.fault = fault
    source, output = write_boxes(tmp_path / "boxes.csv", 200), tmp_path / "out.jsonl"
    settings = replace(model.settings, jobs=16, request_timeout=1)
    run_translations(source, output, settings)
    assert met == {None, *FAULTS}
    assert [row["id"] for row in read_lines(output)] == [str(n) for n in range(200)]
    model.fault = {}.get
    run_translations(source, output, settings)
    assert_complete(read_lines(output), 200)


@pytest.mark.parametrize("fault", ["bad key", "500"])
def test_an_endpoint_that_fails_for_good_stops_the_run_and_keeps_its_rows(model, tmp_path, fault):
    model.fault = lambda number: fault if len(model.asked) > 40 else None
    source, output = write_boxes(tmp_path / "boxes.csv", 200), tmp_path / "out.jsonl"
    settings = replace(model.settings, jobs=16)
    with pytest.raises(UnavailableError):
        run_translations(source, output, settings)
    assert len(set(model.asked)) < 120
    model.fault = {}.get
    assert run_translations(source, output, replace(settings, jobs=4)).resumed >= 40 - 16
    assert_complete(read_lines(output), 200)


def test_an_endpoint_that_dies_mid_run_gives_exit_code_3(model, tmp_path):
    given = arguments(model, tmp_path, 1000, jobs=8)
    with subprocess.Popen([*COMMAND, *given], stderr=subprocess.PIPE, text=True) as process:
        model.wait_for(40)
        model.close()
        _, said = process.communicate(timeout=120)
    assert process.returncode == 3
    assert "the same command resumes" in said
    assert 0 < len(read_lines(tmp_path / "out.jsonl")) < 1000
