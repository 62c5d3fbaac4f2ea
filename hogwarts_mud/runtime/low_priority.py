"""Work that nobody is waiting on, done a little at a time, so that a crowd holds up no player."""

import asyncio
from collections import deque
from collections.abc import Callable

from hogwarts_mud.runtime.clock import Clock

_LEAST_SHARE = 0.25  # of the time that other work takes
_IDLE_SECONDS = 0.0001  # a turn of the event loop in which nothing else was done is shorter
_BUSY_SECONDS, _LONGEST_WAIT = 0.001, 0.02


class LowPriorityQueue:
    def __init__(self, clock: Clock) -> None:
        self._now = clock.now
        self._jobs: deque[Callable[[], None]] = deque()
        self._last: deque[Callable[[], None]] = deque()
        self._scheduled, self._last_at = False, 0.0
        self._earned = 0.0  # seconds, of its share

    def add(self, job: Callable[[], None], last: bool = False) -> None:
        """Queues a job. A `last` one waits for the others, and on a busy loop few are done."""
        (self._last if last else self._jobs).append(job)
        self._schedule()

    def _schedule(self) -> None:
        if not self._scheduled and (self._jobs or self._last):
            self._scheduled = True
            asyncio.get_running_loop().call_soon(self._work, self._now())

    def _work(self, since: float) -> None:
        """Does one job if the loop is idle, and otherwise as many as its share allows."""
        now = self._now()
        others = now - since
        self._earned = min(self._earned, 0) + others * _LEAST_SHARE
        try:
            if self._jobs and others < _IDLE_SECONDS:
                self._jobs.popleft()()
            elif self._jobs:
                while self._jobs and self._now() < now + self._earned:
                    self._jobs.popleft()()
                self._earned = max(self._earned - (self._now() - now), -_LONGEST_WAIT)
            elif others < _BUSY_SECONDS or now - self._last_at > _LONGEST_WAIT:
                self._last_at = now
                self._last.popleft()()
        finally:
            self._scheduled = False
            self._schedule()
