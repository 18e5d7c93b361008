"""Whether other programs leave this one the cores that it wants."""

import os
import time
from pathlib import Path

_SLACK = 0.3
"""Of a core. So much use by others is no competition."""


class CoreWatch:
    def __init__(self) -> None:
        self._start = time.monotonic(), _available()

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._start[0]

    def had(self, cores: int) -> bool:
        """On average, since the watch began."""
        return (_available() - self._start[1]) / self.seconds >= cores - _SLACK


def _available() -> float:
    """Seconds that this process's cores were idle or working for it. Only Linux tells the first."""
    try:
        rows = [line.split() for line in Path("/proc/stat").read_text("ascii").splitlines()]
    except OSError:
        return 0
    own = {f"cpu{number}" for number in os.sched_getaffinity(0)}
    idle = sum(int(row[4]) + int(row[5]) for row in rows if row and row[0] in own)
    return idle / os.sysconf("SC_CLK_TCK") + time.process_time()
