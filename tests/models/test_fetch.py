import socket
import subprocess
import sys

import pytest

from code4logic.models.storage import build_once
from tests.support.cli import run

SLOW_BUILD = """
import sys, time
from pathlib import Path
from code4logic.models.storage import build_once

def build(target):
    with open(sys.argv[1] + ".builds", "a") as log:
        log.write("x")
    target.write_text("half")
    time.sleep(0.5)
    target.write_text("whole")

print(build_once(Path(sys.argv[1]), build).read_text())
"""


def test_two_first_runs_build_the_file_once(tmp_path):
    command = [sys.executable, "-c", SLOW_BUILD, tmp_path / "m.gguf"]
    both = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(2)]
    assert [process.communicate()[0] for process in both] == ["whole\n"] * 2
    assert (tmp_path / "m.gguf.builds").read_text() == "x"


def test_an_interrupted_build_leaves_no_model(tmp_path):
    def interrupted(target):
        target.write_text("half")
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        build_once(tmp_path / "m.gguf", interrupted)
    assert build_once(tmp_path / "m.gguf", lambda t: t.write_text("whole")).read_text() == "whole"


def test_a_failed_download_is_one_clear_line(tmp_path):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        env = {
            "HF_ENDPOINT": f"http://127.0.0.1:{unanswered.getsockname()[1]}",
            "HF_HUB_CACHE": str(tmp_path / "hub"),
            "CODE4LOGIC_CACHE_DIR": str(tmp_path),
        }
        outcome = run("translate", "Cats purr.", "Dogs bark.", env=env)
    assert outcome.code == 3
    assert outcome.err.count("Fetching") == 1
    assert outcome.err.splitlines()[-1].startswith("error: could not download HuggingFaceTB/")


@pytest.mark.parametrize("content", [None, b"not a model"])
def test_a_missing_or_broken_model_file(tmp_path, content):
    path = tmp_path / "m.gguf"
    if content:
        path.write_bytes(content)
    outcome = run("translate", "Cats purr.", "--model", path)
    assert outcome.code == 3
    assert len(outcome.err.splitlines()) == 1
    assert "m.gguf" in outcome.err
