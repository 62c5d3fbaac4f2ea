"""The time and timers. Tests put a clock of their own in its place."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock:
    def now(self) -> float:
        """Seconds that never run backwards."""
        return time.monotonic()

    def timestamp(self) -> float:
        return time.time()

    def thread_time(self) -> float:
        """The processor time that this thread has used."""
        return time.thread_time()

    def call_later(self, seconds: float, callback: Callable[[], object]) -> Timer:
        return asyncio.get_running_loop().call_later(seconds, callback)
