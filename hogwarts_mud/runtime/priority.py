"""Lets moves go first. Python runs one thread at a time, so a busy one slows all the others."""

import threading
import time

_LONGEST_WAIT, _LEAST_RUN = 0.06, 0.015  # so background work gets a fifth of the time at least
_POLL_SECONDS = 0.001


class _Thread(threading.local):
    runs_until = 0.0


class Priority:
    def __init__(self) -> None:
        self._until, self._thread = 0.0, _Thread()

    def claim(self, seconds: float) -> None:
        """Has background threads wait for this long."""
        self._until = time.monotonic() + seconds

    def wait_for_claims(self) -> None:
        """Sleeps while there is a claim. A background thread calls it between slices."""
        began = time.monotonic()
        while self._thread.runs_until < (now := time.monotonic()) < self._until:
            if now > began + _LONGEST_WAIT:
                self._thread.runs_until = now + _LEAST_RUN
            else:
                time.sleep(_POLL_SECONDS)


MOVES = Priority()
