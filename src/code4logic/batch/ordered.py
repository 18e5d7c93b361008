"""A function over a stream of items, on several threads, in bounded memory.

The threads are daemons, unlike those of `concurrent.futures`, so that Ctrl-C does not have to
wait for a call that has stalled. Once nobody waits for their results, their work is stopped.

An item whose call to a model is outstanding gives no result. That is raised after all the others.
"""

import queue
import threading
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from typing import Generic, TypeVar

from code4logic.errors import OutstandingCall
from code4logic.stopping import until

Item = TypeVar("Item")
Result = TypeVar("Result")

LOOK_AHEAD = 4096
"""How many items `in_order` may start past one that has stalled."""


class _Pool(Generic[Item, Result]):
    """Threads that each take the next item, as long as there is `room` for its result."""

    def __init__(
        self, function: Callable[[Item], Result], items: Iterable[Item], jobs: int, room: int
    ) -> None:
        self.room = threading.Semaphore(room)
        self._function = function
        self._items = enumerate(items)
        self._jobs = jobs
        self._taking = threading.Lock()
        self._stop = threading.Event()
        self._finished: queue.SimpleQueue[tuple[int, list[Result]] | BaseException | None]
        self._finished = queue.SimpleQueue()

    def results(self) -> Generator[tuple[int, list[Result]], None, None]:
        """Each item's number, with its one result or none."""
        try:
            for _ in range(self._jobs):
                threading.Thread(target=until(self._stop, self._work), daemon=True).start()
            working, complete = self._jobs, True
            while working:
                match self._finished.get():
                    case None:
                        working -= 1
                    case BaseException() as error:
                        raise error
                    case result:
                        complete &= bool(result[1])
                        yield result
            if not complete:
                raise OutstandingCall
        finally:
            self._stop.set()
            self.room.release(self._jobs)

    def _work(self) -> None:
        try:
            while self.room.acquire() and not self._stop.is_set():
                with self._taking:
                    taken = next(self._items, None)
                if taken is None:
                    self.room.release()
                    break
                try:
                    self._finished.put((taken[0], [self._function(taken[1])]))
                except OutstandingCall:
                    self._finished.put((taken[0], []))
        except BaseException as error:
            self._finished.put(error)
            self._stop.set()
        else:
            self._finished.put(None)


def as_finished(
    function: Callable[[Item], Result], items: Iterable[Item], jobs: int
) -> Generator[Result, None, None]:
    """Each result as soon as it is there. The first exception ends the work, and is raised."""
    pool = _Pool(function, items, jobs, room=2 * jobs)
    with closing(pool.results()) as results:
        for _, result in results:
            yield from result
            pool.room.release()


def in_order(
    function: Callable[[Item], Result], items: Iterable[Item], jobs: int
) -> Generator[Result, None, None]:
    """Like `map`, with `jobs` calls at one time. The first exception ends the work, and is raised.

    >>> list(in_order(abs, [-3, 1, -2], jobs=2))
    [3, 1, 2]
    """
    pool = _Pool(function, items, jobs, room=jobs + LOOK_AHEAD)
    early: dict[int, list[Result]] = {}
    position = 0
    with closing(pool.results()) as results:
        for index, result in results:
            early[index] = result
            while position in early:
                yield from early.pop(position)
                position += 1
                pool.room.release()
