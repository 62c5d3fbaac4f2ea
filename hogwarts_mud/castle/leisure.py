"""Work that nobody is waiting on, done a little at a time, so that a crowd holds up no player."""

import asyncio
from collections import deque
from collections.abc import Callable

from hogwarts_mud.castle.clock import Clock

_JOBS_A_TURN = 2  # of the event loop
_LEAST_SHARE = 0.25  # of the time that the rest of a turn took
_BUSY_SECONDS, _LONGEST_WAIT = 0.001, 0.02


class Leisure:
    def __init__(self, clock: Clock) -> None:
        self._now = clock.now
        self._jobs: deque[Callable[[], None]] = deque()
        self._last: deque[Callable[[], None]] = deque()
        self._due, self._last_at = False, 0.0

    def add(self, job: Callable[[], None], last: bool = False) -> None:
        """A `last` job waits for the others, and on a busy loop only a few are done."""
        (self._last if last else self._jobs).append(job)
        self._carry_on()

    def _carry_on(self) -> None:
        if not self._due and (self._jobs or self._last):
            self._due = True
            asyncio.get_running_loop().call_soon(self._work, self._now())

    def _work(self, since: float) -> None:
        now = self._now()
        try:
            for _ in range(_JOBS_A_TURN):
                if self._jobs:
                    self._jobs.popleft()()
                elif self._last and (
                    now - since < _BUSY_SECONDS or now - self._last_at > _LONGEST_WAIT
                ):
                    self._last_at = now
                    self._last.popleft()()
            while self._jobs and self._now() < now + (now - since) * _LEAST_SHARE:
                self._jobs.popleft()()
        finally:
            self._due = False
            self._carry_on()
