"""Work that nobody is waiting on, done a little at a time, so that a crowd holds up no player."""

import asyncio
from collections import deque
from collections.abc import Callable

from hogwarts_mud.castle.clock import Clock

# Of the event loop. The busier the server, the longer a turn, and so the smaller their share.
_JOBS_A_TURN = 2
_LEAST_SHARE = 0.25  # of the time that the rest took, for jobs that are not `last`


class Leisure:
    def __init__(self, clock: Clock) -> None:
        self._now = clock.now
        self._jobs: deque[Callable[[], None]] = deque()
        self._last: deque[Callable[[], None]] = deque()
        self._due = False

    def add(self, job: Callable[[], None], last: bool = False) -> None:
        """A `last` job waits until there is no other."""
        (self._last if last else self._jobs).append(job)
        self._carry_on()

    def _carry_on(self) -> None:
        if not self._due and (self._jobs or self._last):
            self._due = True
            asyncio.get_running_loop().call_soon(self._work, self._now())

    def _work(self, since: float) -> None:
        until = self._now() + (self._now() - since) * _LEAST_SHARE
        try:
            for _ in range(_JOBS_A_TURN):
                if jobs := self._jobs or self._last:
                    jobs.popleft()()
            while self._jobs and self._now() < until:
                self._jobs.popleft()()
        finally:
            self._due = False
            self._carry_on()
