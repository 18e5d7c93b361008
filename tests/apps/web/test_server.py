"""Who may ask, what happens under load, and starting and stopping."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path

import pytest

from code4logic.apps.web.limits import MAX_WAITING, WORKERS
from tests.apps.web.serving import scripted_model, serving
from tests.support.cli import run
from tests.support.endpoint import refusal
from tests.support.hard import CROWDED

ROOT = Path(__file__).parents[3]
PAIR = {"a": "P", "b": "P"}
JSON = {"Content-Type": "application/json"}
TOKEN = "a token for this test"
STOPPED = "the server was stopped before it could answer"


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:1"}, 200),
        ({"Host": "[::1]:1"}, 200),
        ({"Host": "localhost:1", "Origin": "http://localhost:1"}, 200),
        ({"Host": "localhost:1", "Origin": "http://localhost:2"}, 403),
        ({"Host": "elsewhere.test"}, 403),
        ({"Host": "["}, 403),
        ({"Origin": "http://elsewhere.test"}, 403),
        ({"Origin": "null"}, 403),
        ({"Content-Type": "text/plain"}, 415),
        ({"Content-Type": "application/json; charset=utf-8"}, 200),
    ],
)
def test_host_origin_and_content_type(server, headers, status):
    assert server.ask("/api/compare", PAIR, headers).status == status


def test_the_page_may_load_only_its_own_files(server):
    policy = server.ask("/").headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'") and "unsafe" not in policy


def test_a_token_guards_all_work():
    with serving("--formulas", env={"CODE4LOGIC_TOKEN": TOKEN}) as server:
        for route in ("/api/compare", "/page/formula"):
            assert server.ask(route, PAIR).status == 401
            assert server.ask(route, PAIR, {"Authorization": "Bearer é"}).status == 401
        allowed = {"Authorization": f"Bearer {TOKEN}", "Host": "logic.test"}
        assert server.ask("/api/compare", PAIR, allowed).status == 200
        assert server.ask("/api/health").status == 200


def test_a_server_that_cannot_start_says_why(server):
    for options, token, message in (
        (["--host", "0.0.0.0"], "", "set CODE4LOGIC_TOKEN"),
        ([], "short", "at least 16"),
        (["--port", server.address.split(":")[1]], "", "try another --port"),
    ):
        outcome = run("serve", "--formulas", *options, env={"CODE4LOGIC_TOKEN": token})
        assert outcome.code == 2 and message in outcome.err


def test_a_full_queue_refuses_and_health_answers(server, model, monkeypatch):
    release = threading.Event()
    monkeypatch.setattr(model, "check", lambda call: release.wait() and None)
    boxes = range(WORKERS + MAX_WAITING)

    def translate(box):
        return server.rows("/api/translate", {"sentences": [f"Box {box} is red."]})[0]["formula"]

    with ThreadPoolExecutor(len(boxes)) as pool:
        formulas = pool.map(translate, boxes)
        try:
            for _ in range(1200):
                if server.ask("/api/health").json["waiting"] == MAX_WAITING:
                    break
                time.sleep(0.05)
            refused = server.ask("/api/compare", PAIR)
        finally:
            release.set()
        assert (refused.status, refused.headers["Retry-After"]) == (429, "1")
        assert list(formulas) == [f"Red(box{box})" for box in boxes]
    assert server.ask("/api/health").json == {"status": "ok", "working": 0, "waiting": 0}


def test_a_model_that_cannot_be_used_is_503_until_it_can(server, model, monkeypatch):
    asked = {"sentences": ["Box 1 is red."]}
    with monkeypatch.context() as patch:
        patch.setattr(model, "check", lambda call: refusal(401, "no such key"))
        assert server.ask("/api/translate", asked).status == 503
    assert server.rows("/api/translate", asked)[0]["formula"] == "Red(box1)"


def test_work_stops_once_its_client_has_left(server):
    def wait_for(working):
        deadline = time.monotonic() + 8
        while server.ask("/api/health").json["working"] != working:
            assert time.monotonic() < deadline
            time.sleep(0.05)

    connection = HTTPConnection(server.address)
    endless = {"premises": [CROWDED], "claims": [f"Q{n}" for n in range(50)], "formulas": True}
    connection.request("POST", "/api/prove", json.dumps(endless), JSON)
    wait_for(1)
    connection.close()
    wait_for(0)


def test_ctrl_c_stops_a_server_that_is_at_work():
    called, release = threading.Event(), threading.Event()
    with (
        scripted_model(check=lambda call: called.set() or (release.wait() and None)) as model,
        serving("--base-url", model.url) as server,
        ThreadPoolExecutor() as pool,
    ):
        answer = pool.submit(server.ask, "/api/translate", {"sentences": ["Box 1 is red."]})
        try:
            assert called.wait(120)
            server.process.send_signal(signal.SIGINT)
            assert server.process.wait(30) == 0
            assert answer.result().json == {"error": STOPPED}
            assert answer.result().status == 503
        finally:
            release.set()


def test_the_page_and_the_api_work_from_a_wheel(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site := tmp_path / "site")
    (site / "code4logic/apps/web/static/marker.txt").write_text("from the wheel")
    with serving("--formulas", env={"PYTHONPATH": os.fspath(site)}, cwd=tmp_path) as server:
        assert server.ask("/static/marker.txt").body == b"from the wheel"
        for path in (ROOT / "src/code4logic/apps/web/static").iterdir():
            assert server.ask(f"/static/{path.name}").body == path.read_bytes()
        assert b"static/main.js" in server.ask("/").body
        rows = server.rows("/api/prove", {"premises": "P -> Q\nP", "claims": ["Q"]})
        assert rows[0]["verdict"] == "entailed"
