"""A real local Ray."""

import os
import subprocess
import threading

import psutil

from code4logic.batch.cluster import _pool, _Worker
from code4logic.batch.runs import run_translations
from code4logic.batch.tasks import Translating
from code4logic.models.embedded import thread_count
from code4logic.settings import Settings
from tests.support.boxes import read_lines, write_boxes
from tests.support.cli import COMMAND

ROWS = 60
ON_ONE_BUSY_CORE = {"RAY_OVERRIDE_RESOURCES": '{"CPU": 2}', "RAY_worker_niceness": "0"}


def test_two_workers_of_which_one_is_killed_give_the_same_output(model, tmp_path):
    source = write_boxes(tmp_path / "boxes.csv", ROWS)
    plain, on_ray = tmp_path / "plain.jsonl", tmp_path / "ray.jsonl"
    run_translations(source, plain, model.settings)
    model.asked.clear()
    killed = threading.Event()

    def hold(number):
        if number >= 20:
            killed.wait(600)

    model.fault = hold
    command = [*COMMAND, "translate", "--ray", source, "--output", on_ray, "--json", "--jobs", "4"]
    with subprocess.Popen(
        [*command, *model.options, "--request-timeout", "600"],
        env=os.environ | ON_ONE_BUSY_CORE,
        stdout=subprocess.PIPE,
    ) as process:
        try:
            model.wait_until(lambda: process.poll() or sum(n >= 20 for n in model.asked) == 4)
            assert process.returncode is None
            started = psutil.Process(process.pid).children(recursive=True)
            workers = [child for child in started if "MapWorker" in " ".join(child.cmdline())]
            assert len(workers) == 2
            listening = {
                connection.laddr.ip.removeprefix("::ffff:")
                for child in started
                for connection in child.net_connections()
                if connection.status == psutil.CONN_LISTEN
            }
            assert listening <= {"127.0.0.1", "::1"}
            assert not any("dashboard.py" in " ".join(child.cmdline()) for child in started)
            workers[0].kill()
            killed.set()
            printed, _ = process.communicate(timeout=600)
        finally:
            killed.set()
            process.kill()
    assert process.returncode == 0
    assert on_ray.read_bytes() == plain.read_bytes() == printed
    assert ROWS < len(model.asked) <= ROWS + 10
    assert run_translations(source, on_ray, model.settings).resumed == len(read_lines(plain))


def test_workers_with_the_embedded_model_use_all_cores_of_each_node(monkeypatch):
    task = Translating(Settings(jobs=4))
    nodes = [{"Alive": True, "Resources": {"CPU": count}} for count in (0, 32, 64)]
    assert _pool(task, nodes) == (3, 32, 4)
    monkeypatch.setattr(os, "environ", {})
    _Worker(task, 32)
    assert thread_count() == 32
