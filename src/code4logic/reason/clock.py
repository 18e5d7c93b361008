"""Time limits that the parts of one job share."""

from __future__ import annotations

import math
import time

from code4logic.stopping import check_stop


class OutOfTime(Exception):
    """A deadline has passed."""


class Deadline:
    def __init__(self, seconds: float = math.inf) -> None:
        self._end = time.monotonic() + seconds

    @property
    def left(self) -> float:
        check_stop()
        return max(0.0, self._end - time.monotonic())

    def part(self, share: float, most: float = math.inf) -> Deadline:
        """A deadline after this share of the time left, or after `most` seconds."""
        return Deadline(min(self.left * share, most))

    def check(self) -> None:
        check_stop()
        if time.monotonic() >= self._end:
            raise OutOfTime
