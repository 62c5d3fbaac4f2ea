"""Background tasks."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

log = logging.getLogger(__name__)


class Tasks:
    """Holds on to tasks, which the event loop does not, and logs those that fail."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[object]] = set()

    @property
    def count(self) -> int:
        return len(self._running)

    def spawn(self, work: Coroutine[Any, Any, object]) -> None:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._done)

    def _done(self, task: asyncio.Task[object]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("a background task failed", exc_info=error)

    async def finished(self) -> None:
        while self._running:
            await asyncio.wait(self._running)
