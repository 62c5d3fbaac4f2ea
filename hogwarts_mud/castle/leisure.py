"""Work that nobody is waiting on, done a little at a time, so that a crowd holds up no player."""

import asyncio
from collections import deque
from collections.abc import Callable

_JOBS_A_TURN = 2  # of the event loop. The busier the server, the longer a turn, and so the less


class Leisure:
    def __init__(self) -> None:
        self._jobs: deque[Callable[[], None]] = deque()
        self._due = False

    def add(self, job: Callable[[], None]) -> None:
        self._jobs.append(job)
        self._carry_on()

    def _carry_on(self) -> None:
        if self._jobs and not self._due:
            self._due = True
            asyncio.get_running_loop().call_soon(self._work)

    def _work(self) -> None:
        try:
            for _ in range(min(len(self._jobs), _JOBS_A_TURN)):
                self._jobs.popleft()()
        finally:
            self._due = False
            self._carry_on()
