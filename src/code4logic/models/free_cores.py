"""How many cores other programs leave to this one."""

import os
import time
from pathlib import Path

GLANCE = 0.1
"""The fewest seconds that tell anything, since the system counts in hundredths."""
_SLACK = 0.3
"""Of a core. So much use by others is no competition."""


class CoreWatch:
    def __init__(self) -> None:
        self._began, self._before = time.monotonic(), _available()

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._began

    def free(self) -> int | None:
        """On average since the watch began, and at least one. Only Linux tells."""
        if self._before is None:
            return None
        time.sleep(max(GLANCE - self.seconds, 0))
        return max(int(((_available() or 0) - self._before) / self.seconds + _SLACK), 1)


def _available() -> float | None:
    """Seconds for which this process's cores have been idle or working for it."""
    try:
        rows = [line.split() for line in Path("/proc/stat").read_text("ascii").splitlines()]
        own = {f"cpu{number}" for number in os.sched_getaffinity(0)}
    except (OSError, AttributeError):
        return None
    idle = sum(int(row[4]) + int(row[5]) for row in rows if row and row[0] in own)
    return idle / os.sysconf("SC_CLK_TCK") + time.process_time() if idle else None
