import json
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest
from platformdirs import user_cache_path

from code4logic.errors import CallError, UnavailableError
from code4logic.models import cache_store
from code4logic.models.base import Request
from code4logic.models.cache import Cached
from code4logic.models.endpoint.client import Endpoint
from code4logic.models.storage import cache_folder
from code4logic.settings import Settings
from tests.support.cli import run
from tests.support.endpoint import Server, completion, refusal

ASK = Request(prompt="Hi", max_tokens=9)


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("CODE4LOGIC_CACHE_DIR", str(tmp_path))
    with Server() as server:
        yield server


def fresh(server):
    return Cached(Endpoint(Settings(base_url=server.url)))


def test_each_field_and_the_model_are_in_the_key(server):
    changes = {"prompt": "Ho", "system": "s", "max_tokens": 1, "temperature": 1, "seed": 1}
    changes |= {"sample": 1, "stop": ("x",), "grammar": "g"}
    requests = [ASK, *(replace(ASK, **{name: value}) for name, value in changes.items())]
    assert not any(fresh(server).complete(request).cached for request in requests)
    assert all(fresh(server).complete(request).cached for request in requests)
    server.models = [{"id": "scripted", "root": "other/weights"}]
    assert not fresh(server).complete(ASK).cached


def test_a_failure_is_not_kept_and_calls_at_one_time_are_paid_once(server):
    model = fresh(server)
    server.reply = lambda _: refusal(400, "No")
    with pytest.raises(CallError):
        model.complete(ASK)
    server.reply, server.delay = str.upper, 0.1
    with ThreadPoolExecutor(8) as pool:
        assert {reply.text for reply in pool.map(model.complete, [ASK] * 8)} == {"HI"}
    assert server.count == 2


def test_a_run_replays_when_its_server_is_gone(server):
    fresh(server).complete(ASK)
    server.close()
    assert fresh(server).complete(ASK).cached
    with pytest.raises(UnavailableError, match="cannot reach"):
        fresh(server).complete(replace(ASK, seed=1))


@pytest.mark.parametrize(("tokens", "asked_again"), [(0, False), (2, True), (9, False)])
def test_a_reply_that_the_first_release_cut_early_is_asked_once_more(server, tokens, asked_again):
    fresh(server).complete(ASK)
    old = {"text": "wh", "reply_tokens": tokens, "cut_short": True, "cached": False}
    with closing(sqlite3.connect(cache_store.replies_file())) as database, database:
        database.execute("UPDATE replies SET reply = ?", [json.dumps(old)])
    server.reply = lambda _: refusal(400, "Not now")
    assert fresh(server).complete(ASK).text == "wh"
    server.reply = lambda _: completion("who", "length")
    replies = [fresh(server).complete(ASK) for _ in range(2)]
    assert [reply.cached for reply in replies] == [not asked_again, True]
    assert replies[1].text == ("who" if asked_again else "wh")


@pytest.mark.parametrize("trouble", ["damaged", "unwritable", "newer", "locked"])
def test_trouble_with_the_file_loses_no_reply(server, trouble, monkeypatch, caplog):
    monkeypatch.setattr(cache_store, "LOCK_WAIT", 0.05)
    path = cache_store.replies_file()
    with closing(sqlite3.connect(path)) as other:
        if trouble == "damaged":
            path.write_bytes(b"junk" * 999)
        elif trouble == "unwritable":
            monkeypatch.setenv("CODE4LOGIC_CACHE_DIR", str(path))
        else:
            other.execute("PRAGMA user_version = 99" if trouble == "newer" else "BEGIN EXCLUSIVE")
        model = fresh(server)
        assert [model.complete(ASK).cached for _ in range(2)] == [False, True]
    assert len(caplog.records) == 1
    del model
    assert fresh(server).complete(ASK).cached == (trouble in ("damaged", "locked"))


def test_killed_processes_leave_their_replies_and_the_command_clears_them(server):
    script = (
        "import os; from code4logic.models.cache_store import *; store = Store(replies_file())\n"
        "for n in range(50): store.put(os.urandom(32), 'reply')\n"
        "os.kill(os.getpid(), 9)"
    )
    writers = [subprocess.Popen([sys.executable, "-c", script]) for _ in range(3)]
    assert [writer.wait() for writer in writers] == [-9] * 3
    assert "150 stored" in run("cache").out
    (row,) = run("cache", "clear", "--json").rows
    assert (row["cleared"], row["entries"]) == (150, 0)


def test_the_tests_and_their_commands_keep_out_of_the_users_cache():
    users = user_cache_path("code4logic")
    assert not cache_folder().is_relative_to(users)
    shown = run("cache", "show").out
    assert str(cache_folder()) in shown
    assert str(users) not in shown
