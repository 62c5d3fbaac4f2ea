"""When to look for garbage, which stops the server meanwhile.

Python's own rule goes by the balance of objects made and freed. Here nearly all are freed by their
counts, so it lets the young pile up for a pause of 100 ms, and later spends a second on finding
nothing among the old. Instead the young are looked at often, and everything only when there is
more than the people present account for.
"""

import asyncio
import gc
import logging
import sys
import time
from collections.abc import Callable

log = logging.getLogger(__name__)
_YOUNG_SECONDS, _OLD_SECONDS = 0.05, 1
_BLOCKS_A_PERSON = 700  # in the middle of a game
_MARGIN, _SPARE_BLOCKS = 1.5, 30_000


class GarbageCollector:
    def __init__(self, people: Callable[[], int]) -> None:
        self._people = people
        self._fixed = sys.getallocatedblocks()
        self._kept = self._people_then = 0

    def start(self) -> None:
        """Replaces Python's schedule. What exists by now, the code and the world, is frozen."""
        gc.freeze()
        if self._fixed:  # 0 from an allocator that does not count
            gc.disable()
            _repeat(_YOUNG_SECONDS, lambda: gc.collect(1))
            _repeat(_OLD_SECONDS, self.check)

    def check(self) -> None:
        people = self._people()
        expected = self._kept + (people - self._people_then) * _BLOCKS_A_PERSON
        if sys.getallocatedblocks() - self._fixed > max(expected, 0) * _MARGIN + _SPARE_BLOCKS:
            began, found = time.monotonic(), gc.collect()
            self._kept, self._people_then = sys.getallocatedblocks() - self._fixed, people
            took = round(time.monotonic() - began, 3)
            log.info("collected garbage", extra={"objects": found, "seconds": took})


def _repeat(seconds: float, job: Callable[[], object]) -> None:
    asyncio.get_running_loop().call_later(seconds, _repeat, seconds, job)
    job()
