"""Telling a supervisor that this node is not frozen."""

import asyncio
import time
from collections.abc import Callable
from threading import Thread

_BUSY_SECONDS = 25


class Heartbeat:
    """Beats while the loop turns, and for a while longer if it is known to be busy.

    Moving a crowd can hold the loop for seconds. Killing it then would only move them again.
    """

    def __init__(self, beat: Callable[[], object]) -> None:
        self._beat, self._until = beat, 0.0
        self.expect_to_be_busy()
        self._tick()
        Thread(target=self._run, name="heartbeat", daemon=True).start()

    def expect_to_be_busy(self) -> None:
        self._until = time.monotonic() + _BUSY_SECONDS

    def _tick(self) -> None:
        self._beat()
        asyncio.get_running_loop().call_later(1, self._tick)

    def _run(self) -> None:
        while True:
            time.sleep(1)
            if time.monotonic() < self._until:
                self._beat()
