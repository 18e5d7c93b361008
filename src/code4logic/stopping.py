"""Stopping work that runs on other threads, or inside a library that does not heed Ctrl-C."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextvars import ContextVar
from typing import TypeVar
from weakref import WeakSet

Result = TypeVar("Result")

_POLL_SECONDS = 0.05
_stops: ContextVar[tuple[threading.Event, ...]] = ContextVar("stops", default=())
_left_behind: WeakSet[threading.Thread] = WeakSet()


class Stopped(BaseException):
    """Nobody waits for this work. Like Ctrl-C, it is no `Exception`, so it becomes no result."""


def check_stop() -> None:
    for stop in _stops.get():
        if stop.is_set():
            raise Stopped


def until(stop: threading.Event, work: Callable[[], Result]) -> Callable[[], Result]:
    """The work, for any thread to do. It ends once `stop` is set, or its caller is stopped."""
    stops = (*_stops.get(), stop)

    def run() -> Result:
        token = _stops.set(stops)
        try:
            return work()
        finally:
            _stops.reset(token)

    return run


def stoppable(
    call: Callable[[], Result],
    interrupt: Callable[[], object] | None = None,
    check: Callable[[], None] = check_stop,
) -> Result:
    """Make a blocking call on another thread, while this one heeds Ctrl-C and `check`.

    If either raises, `interrupt` is repeated until the call ends. Without one, the call is left
    behind, and ends at its next `check_stop`.
    """
    future: Future[Result] = Future()
    stop = threading.Event()

    def work() -> None:
        try:
            if future.set_running_or_notify_cancel():
                future.set_result(call())
        except BaseException as error:
            future.set_exception(error)

    check()
    thread = threading.Thread(target=until(stop, work), daemon=True)
    try:
        thread.start()
        while not wait([future], _POLL_SECONDS).done:
            check()
    finally:
        stop.set()
        while not future.cancel() and not future.done() and interrupt:
            interrupt()
            wait([future], _POLL_SECONDS)
        if future.done() and not future.cancelled():
            thread.join()  # Z3's objects must not be freed there while their context is used here
        elif not future.done():
            _left_behind.add(thread)
    return future.result()


def has_calls_left_behind() -> bool:
    return any(thread.is_alive() for thread in _left_behind)
