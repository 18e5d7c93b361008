"""When to try a call again, when to give it up, and when to give up the whole endpoint."""

import logging
import random
import threading
import time
from collections.abc import Callable
from itertools import count
from typing import TypeVar

from code4logic.errors import CallError, UnavailableError
from code4logic.models.endpoint.failure import CallFailure

log = logging.getLogger(__name__)

T = TypeVar("T")

ATTEMPTS = 9
"""If one try in five fails, one call in two million fails for good."""
RATE_LIMITED_ATTEMPTS = 16
STALLS = 3
"""Tries that may run out of time. Each costs the whole wait, and may be paid for."""
FIRST_PAUSE = 0.1
LONGEST_PAUSE = 2.0
LONGEST_RATE_PAUSE = 15.0
"""Enough, over all attempts, to outlast a limit that is counted by the minute."""
LONGEST_ASKED_WAIT = 600
GIVEN_UP_AT_FIRST = 3
GIVEN_UP_LATER = 12
"""Calls in a row that fail for good before the endpoint counts as down."""


def pause(attempt: int, longest: float = LONGEST_PAUSE) -> float:
    return min(longest, FIRST_PAUSE * 2.0 ** (attempt - 1)) * random.uniform(0.5, 1)


class Retrier:
    """Shared by all threads, since a rate limit or an outage is one for all of them."""

    def __init__(self, url: str) -> None:
        self._url = url
        self._lock = threading.Lock()
        self._resume_at = 0.0
        self._answers = 0
        self._given_up = 0

    def run(self, call: Callable[[], T]) -> T:
        """A Failure that no further try can mend is the caller's to handle."""
        answers_before, stalls = self._answers, 0
        for attempt in count(1):
            while (left := self._resume_at - time.monotonic()) > 0:
                time.sleep(left)
            try:
                result = call()
            except CallFailure as failure:
                if failure.kind not in ("unreachable", "stalled", "limited", "passing", "empty"):
                    raise
                self._hold_back(failure)
                stalls += failure.kind == "stalled"
                if stalls == STALLS or attempt >= self._attempts(failure):
                    raise self._give_up(failure, attempt, answers_before) from None
                slow = failure.kind == "limited" and not failure.wait
                time.sleep(pause(attempt, LONGEST_RATE_PAUSE if slow else LONGEST_PAUSE))
            else:
                with self._lock:
                    self._answers += 1
                    self._given_up = 0
                return result
        raise AssertionError("unreachable")

    def _attempts(self, failure: CallFailure) -> int:
        if failure.kind == "unreachable" and not self._answers:
            return 2
        return RATE_LIMITED_ATTEMPTS if failure.kind == "limited" else ATTEMPTS

    def _hold_back(self, failure: CallFailure) -> None:
        if failure.wait is None:
            return
        if failure.wait > LONGEST_ASKED_WAIT:
            raise UnavailableError(
                f"{self._url} asks for a wait of {failure.wait / 60:,.0f} minutes: {failure}"
            )
        with self._lock:
            now = time.monotonic()
            if failure.wait >= 5 and self._resume_at < now:
                log.info("Waiting %.0f seconds, as %s asks.", failure.wait, self._url)
            self._resume_at = max(self._resume_at, now + failure.wait)

    def _give_up(self, failure: CallFailure, attempts: int, answers_before: int) -> Exception:
        if failure.kind == "unreachable":
            return UnavailableError(f"cannot reach {self._url}: {failure}")
        with self._lock:
            # While other calls are answered, the fault lies with this one's prompt.
            self._given_up += self._answers == answers_before and failure.kind != "empty"
            if self._given_up >= (GIVEN_UP_LATER if self._answers else GIVEN_UP_AT_FIRST):
                return UnavailableError(f"{self._url} fails every call: {failure}")
        return CallError(f"the endpoint failed {attempts} times: {failure}", passing=True)
