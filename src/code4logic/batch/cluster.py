"""The same work on Ray Data: a pool of actors, each of which loads the model once."""

import json
import logging
import os
import pickle
import socket
import sys
import threading
from collections.abc import Generator, Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from itertools import islice
from typing import Any

from code4logic.batch.outcomes import Item, Outcome
from code4logic.batch.tasks import Task
from code4logic.errors import Code4LogicError, InputError, UnavailableError
from code4logic.models.opening import abilities_for
from code4logic.settings import cores

LOCAL = "local"
MAX_BLOCK = 16
_LOOPBACK = "127.0.0.1"
_NETWORKED = "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"
"""Read as Ray is imported. Despite the name, 0 keeps Ray to the loopback interface on any system.

Otherwise it finds its own address by opening a socket to 8.8.8.8.
"""

log = logging.getLogger(__name__)


class _Worker:
    def __init__(self, task: Task, cpus: int) -> None:
        os.environ.setdefault("CODE4LOGIC_THREADS", str(cpus))
        self._task = task
        self._starting = threading.Lock()

    def __call__(self, block: dict[str, Any]) -> dict[str, list[str]]:
        # Our own errors travel as results, since Ray would bury them in a traceback.
        results: list[Outcome | Code4LogicError] = []
        try:
            with self._starting:
                self._task.start()
            for item in block["item"]:
                results.append(self._task.do(Item(*json.loads(item))))
        except Code4LogicError as error:
            results.append(error)
        return {"results": [pickle.dumps(results).hex()]}


def on_ray(task: Task, items: Iterable[Item], address: str) -> Generator[Outcome, None, None]:
    """Outcomes as they finish. Ray restarts a worker that dies, and redoes its blocks."""
    with _connected(address or LOCAL) as ray:
        import pyarrow

        lines = [json.dumps(item, default=str) for item in items]
        if not lines:
            return
        workers, cpus, jobs = _pool(task, ray.nodes())
        # A block is saved only once it is whole, so blocks stay a small share of the run.
        size = min(MAX_BLOCK, max(1, len(lines) // (64 * workers * jobs)))
        rest = iter(lines)
        blocks = [
            pyarrow.table({"item": part}) for part in iter(lambda: list(islice(rest, size)), [])
        ]
        dataset = ray.data.from_blocks(blocks).map_batches(
            _Worker,
            fn_constructor_args=(task, cpus),
            batch_size=None,
            num_cpus=cpus,
            compute=ray.data.ActorPoolStrategy(
                size=workers,
                max_concurrent_calls_per_actor=jobs,
                max_tasks_in_flight_per_actor=jobs + 1,
                enable_true_multi_threading=True,
            ),
        )
        del lines, blocks
        log.info("Ray workers: %d, with %d at a time each", workers, jobs)
        for batch in dataset.iter_batches(batch_size=None, prefetch_batches=0):
            for results in batch["results"]:
                for result in pickle.loads(bytes.fromhex(results)):
                    if isinstance(result, Code4LogicError):
                        raise result
                    yield result


def _pool(task: Task, nodes: list[dict[str, Any]]) -> tuple[int, int, int]:
    """How many workers, with how many cores and how many jobs each."""
    cpus = [int(node["Resources"].get("CPU", 0)) for node in nodes if node["Alive"]]
    cpus = [count for count in cpus if count] or [1]
    if task.uses_model and abilities_for(task.settings).local:
        # A worker fills the smallest node, and a larger node takes as many as fit.
        return sum(count // min(cpus) for count in cpus), min(cpus), task.jobs()
    jobs = task.jobs() if task.uses_model else task.settings.jobs or sum(cpus)
    workers = min(sum(cpus), jobs)
    return workers, 1, jobs // workers


class _Stdout:
    """Ray's threads print its news, such as a worker's death, among our rows. It goes to stderr."""

    def __init__(self) -> None:
        self._stdout, self._owner = sys.stdout, threading.current_thread()

    def __getattr__(self, name: str) -> Any:
        ours = threading.current_thread() is self._owner
        return getattr(self._stdout if ours else sys.stderr, name)


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    os.environ.setdefault("RAY_BACKEND_LOG_LEVEL", "fatal")
    if address == LOCAL:
        if "ray" in sys.modules and os.environ.get(_NETWORKED) != "0":
            log.warning("Ray was imported without %s=0, so it may use the network.", _NETWORKED)
        os.environ[_NETWORKED] = "0"
    try:
        import ray.data
    except ImportError:
        raise InputError("--ray needs Ray: pip install 'code4logic[ray]'") from None

    with redirect_stdout(_Stdout()):
        try:
            _start(ray, address)
            context = ray.data.DataContext.get_current()
            context.enable_progress_bars = False
            context.execution_no_progress_timeout_s = -1
            context.issue_detectors_config.detectors = []
            logging.getLogger("ray.data").setLevel(logging.CRITICAL)
            yield ray
        except (ray.exceptions.RayError, ConnectionError) as error:
            raise UnavailableError(f"Ray failed: {str(error).strip().splitlines()[-1]}") from None
        finally:
            with redirect_stdout(sys.stderr):  # it prints the news that it has held back
                ray.shutdown()


def _start(ray: Any, address: str) -> None:
    options: dict[str, Any] = {"log_to_driver": False, "logging_level": logging.CRITICAL}
    try:
        # Even with the dashboard and usage reports off, a new Ray starts a server that asks the
        # metadata addresses of three clouds where it runs. If its port is taken, Ray does without.
        with socket.create_server((_LOOPBACK, 0)) as taken:
            if address == LOCAL:
                options |= {"dashboard_host": _LOOPBACK, "dashboard_port": taken.getsockname()[1]}
                options["include_dashboard"] = False
                # Ray asks Google's metadata address about any TPU it finds, unless told of none.
                options |= {"num_cpus": cores(), "num_gpus": 0, "resources": {"TPU": 0}}
            ray.init(address, **options)
    except Exception as error:  # Ray raises the bare class when it is slow to start
        what = "start Ray" if address == LOCAL else f"join the Ray cluster at {address}"
        raise UnavailableError(f"cannot {what}: {' '.join(str(error).split())}") from None
