"""When the garbage collector looks at everything, which stops the server while it does.

Left alone, it does so whenever enough objects have grown old, though nearly all of them are then
freed by their counts. Here it does so only when memory has really grown since the last time.
"""

import asyncio
import gc
import logging
import sys
import time

log = logging.getLogger(__name__)
_CHECK_SECONDS = 2
_GROWTH, _LEAST_BLOCKS = 0.5, 20_000
_THRESHOLDS = 2000, 5, 2**30  # the young generations take a few milliseconds; the last is never


class Collector:
    def __init__(self) -> None:
        """What exists by now, the code and the world, is never looked at again."""
        gc.freeze()
        gc.set_threshold(*_THRESHOLDS)
        self._frozen = self._kept = sys.getallocatedblocks()

    def watch(self) -> None:
        self.check()
        asyncio.get_running_loop().call_later(_CHECK_SECONDS, self.watch)

    def check(self) -> None:
        allowed = max((self._kept - self._frozen) * _GROWTH, _LEAST_BLOCKS)
        blocks = sys.getallocatedblocks()
        if blocks - self._kept > allowed or not blocks:  # an allocator that does not count gives 0
            began = time.monotonic()
            found = gc.collect()
            self._kept, took = sys.getallocatedblocks(), round(time.monotonic() - began, 3)
            log.info("collected garbage", extra={"objects": found, "seconds": took})
