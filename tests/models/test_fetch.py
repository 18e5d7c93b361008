import os
import subprocess
import sys

import pytest

from code4logic.errors import InputError
from code4logic.models.fetch import DEFAULT_MODEL, REVISIONS, file_identity, hub_name, model_file
from code4logic.models.storage import build_once
from tests.support.cli import run
from tests.support.endpoint import Response, Server

PINNED = REVISIONS[DEFAULT_MODEL.lower()]

FETCH = """
import sys, time
from code4logic.errors import UnavailableError
from code4logic.models.fetch import model_file

time.sleep = lambda _: None  # the hub's client backs off for 23 seconds
for name in sys.argv[1:]:
    try:
        model_file(name)
    except UnavailableError as error:
        print(error)
"""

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


@pytest.fixture
def hub(tmp_path, monkeypatch):
    with Server() as server:
        monkeypatch.setenv("CODE4LOGIC_CACHE_DIR", str(tmp_path))
        server.env = {
            "HF_ENDPOINT": server.url.removesuffix("/v1"),
            "HF_HOME": str(tmp_path / "hub"),
            "HF_HUB_CACHE": str(tmp_path / "hub"),
            "HF_HUB_OFFLINE": "0",
            "HF_TOKEN": "",
        }
        yield server


def failures(hub, *names):
    command = [sys.executable, "-c", FETCH, *names]
    return subprocess.check_output(command, env=os.environ | hub.env, text=True).splitlines()


def test_each_refusal_is_named(hub):
    cases = [
        ("360M", PINNED, 403, "", "refused it (HTTP 403)"),
        ("135M", "12fd25f77366fa6b3b4b768ec3050bf629380bac", 401, "", "refused it (HTTP 401)"),
        ("1.7B", "31b70e2e869a7173562077fd711b654946d38674", 403, "GatedRepo", "is gated"),
        ("a/typo", "main", 401, "RepoNotFound", "refused it (HTTP 401)"),
        ("a/absent", "main", 404, "", "refused it (HTTP 404)"),
        ("a/b@v2", "v2", 404, "RevisionNotFound", "no revision v2"),
        ("a/b@refs/pr/1", "refs%2Fpr%2F1", 404, "EntryNotFound", "no config.json at refs/pr/1"),
        ("a/down", "main", 503, "", "failed (HTTP 503)"),
    ]
    for name, revision, status, code, _ in cases:
        path = f"/{hub_name(name).partition('@')[0]}/resolve/{revision}/config.json"
        hub.pages[path] = Response(status, headers={"X-Error-Code": code})
    for case, line in zip(cases, failures(hub, *(case[0] for case in cases)), strict=True):
        assert case[-1] in line


def test_a_dead_network_is_named(hub):
    hub.close()
    assert f"cannot reach {hub.env['HF_ENDPOINT']}" in failures(hub, "360M")[0]


def test_offline_mode_is_one_clear_line(hub):
    outcome = run("translate", "Cats purr.", "Dogs bark.", env=hub.env | {"HF_HUB_OFFLINE": "1"})
    assert outcome.code == 3
    assert outcome.err.count("Fetching") == 1
    last = outcome.err.splitlines()[-1]
    assert last.startswith(f"error: could not download {DEFAULT_MODEL}: offline mode is on")


def test_the_pinned_revision_goes_by_the_bare_name(tmp_path, monkeypatch):
    monkeypatch.setenv("CODE4LOGIC_CACHE_DIR", str(tmp_path))
    converted = tmp_path / "models" / "HuggingFaceTB--SmolLM2-360M-Instruct.q8.v1.gguf"
    converted.parent.mkdir()
    converted.touch()
    for name in ("360M", DEFAULT_MODEL, f"{DEFAULT_MODEL}@{PINNED}"):
        assert model_file(name) == converted
        assert file_identity(name) == "HuggingFaceTB/SmolLM2-360M-Instruct Q8_0"
    assert file_identity("360m@v2") == "HuggingFaceTB/SmolLM2-360M-Instruct@v2 Q8_0"


@pytest.mark.parametrize("name", ["a/b@", "a/b@../c", "a/b@c@d", "@main"])
def test_a_malformed_revision(name):
    with pytest.raises(InputError, match="is not a model"):
        hub_name(name)


@pytest.mark.parametrize("content", [None, b"not a model"])
def test_a_missing_or_broken_model_file(tmp_path, content):
    path = tmp_path / "m.gguf"
    if content:
        path.write_bytes(content)
    outcome = run("translate", "Cats purr.", "--model", path)
    assert outcome.code == 3
    assert len(outcome.err.splitlines()) == 1
    assert "m.gguf" in outcome.err
