"""The one thread that writes. Jobs that arrive during a commit share the next one."""

import asyncio
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Any, TypeVar

from hogwarts_mud.runtime.priority import MOVES
from hogwarts_mud.store.errors import StoreError
from hogwarts_mud.store.sqlite.journal import Journal

T = TypeVar("T")
_COMMIT_SECONDS, _SENDING_SECONDS = 0.05, 0.004  # for which background threads wait


class Writer:
    def __init__(self, folder: Path) -> None:
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="journal")
        self._jobs: SimpleQueue[tuple[Callable[[Journal], Any], asyncio.Future[Any]]] = (
            SimpleQueue()
        )
        self.commits, self.failures, self.seconds = 0, 0, 0.0
        self._journal = self._thread.submit(Journal, folder).result()

    async def run(self, job: Callable[[Journal], T]) -> T:
        """Runs a job, and returns once it is on disk or raises StoreError."""
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        MOVES.claim(_COMMIT_SECONDS)
        self._jobs.put((job, future))
        self._thread.submit(self._commit_waiting)
        return await future

    async def truncate_wal(self) -> bool:
        return await asyncio.wrap_future(self._thread.submit(self._journal.truncate_wal))

    async def compact(self) -> None:
        """Every other write waits meanwhile."""
        try:
            await asyncio.wrap_future(self._thread.submit(self._journal.compact))
        except sqlite3.Error as error:
            raise StoreError(error) from error

    def close(self) -> None:
        self._thread.submit(self._journal.close)
        self._thread.shutdown()

    def _commit_waiting(self) -> None:
        waiting = (self._jobs.get() for _ in range(self._jobs.qsize()))
        batch = [(job, future) for job, future in waiting if not future.cancelled()]
        if not batch:
            return
        began = time.monotonic()
        try:
            with self._journal.writing():
                outcomes = [self._attempt(job) for job, _ in batch]
        except Exception as error:
            outcomes = [StoreError(error) for _ in batch]
            self.failures += 1
        self.commits, self.seconds = self.commits + 1, self.seconds + time.monotonic() - began
        MOVES.claim(_SENDING_SECONDS)
        futures = [future for _, future in batch]
        with suppress(RuntimeError):  # the loop has closed, and nobody waits
            futures[0].get_loop().call_soon_threadsafe(_resolve, futures, outcomes)

    def _attempt(self, job: Callable[[Journal], Any]) -> Any:
        """Returns a job's result or its own error. A fault in the database fails the batch."""
        try:
            with self._journal.savepoint():
                return job(self._journal)
        except sqlite3.IntegrityError as error:
            return StoreError(error)
        except sqlite3.Error:
            raise
        except Exception as error:
            return error


def _resolve(futures: list[asyncio.Future[Any]], outcomes: list[Any]) -> None:
    for future, outcome in zip(futures, outcomes, strict=True):
        if future.cancelled():
            continue
        if isinstance(outcome, Exception):
            future.set_exception(outcome)
        else:
            future.set_result(outcome)
