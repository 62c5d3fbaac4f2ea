"""The one thread that writes. Jobs that arrive during a commit share the next one."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, TypeAlias, TypeVar

from hogwarts_mud.runtime.priority import MOVES
from hogwarts_mud.runtime.signal import Signal
from hogwarts_mud.store.database import Database
from hogwarts_mud.store.errors import Fenced, StoreError
from hogwarts_mud.store.games import PlainAppend
from hogwarts_mud.store.journal import Journal

T = TypeVar("T")
_Job: TypeAlias = Callable[[Journal], Any] | PlainAppend
_COMMIT_SECONDS, _SENDING_SECONDS = 0.05, 0.004  # for which background threads wait


class _OneByOne(Exception):
    """One of the appends that were tried together is at fault."""


class Writer:
    def __init__(self, database: Database) -> None:
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="journal")
        self._jobs: SimpleQueue[tuple[_Job, int | None, asyncio.Future[Any]]] = SimpleQueue()
        self.fenced: Signal[int] = Signal()  # a table that has turned out to be another node's
        self.commits, self.failures, self.seconds = 0, 0, 0.0
        self._journal = self._thread.submit(Journal, database).result()

    async def run(self, job: Callable[[Journal], T] | PlainAppend, table: int | None = None) -> T:
        """Runs a job, and returns once it is on disk or raises StoreError.

        One that writes a `table` is refused unless this node owns that.
        """
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        MOVES.claim(_COMMIT_SECONDS)
        self._jobs.put((job, table, future))
        self._thread.submit(self._commit_waiting)
        try:
            return await future
        except Fenced:
            assert table
            self.fenced.emit(table)
            raise

    async def truncate_wal(self) -> bool:
        return await asyncio.wrap_future(self._thread.submit(self._journal.db.truncate_wal))

    async def compact(self) -> None:
        """Every other write waits meanwhile."""
        try:
            await asyncio.wrap_future(self._thread.submit(self._journal.db.compact))
        except self._journal.db.fault as error:
            raise StoreError(error) from error

    def close(self) -> None:
        self._thread.submit(self._journal.close)
        self._thread.shutdown()

    def _commit_waiting(self) -> None:
        waiting = (self._jobs.get() for _ in range(self._jobs.qsize()))
        batch = [(job, table, future) for job, table, future in waiting if not future.cancelled()]
        if not batch:
            return
        began = time.monotonic()
        try:
            outcomes = self._commit([(job, table) for job, table, _ in batch])
        except Exception as error:
            outcomes = [StoreError(error) for _ in batch]
            self.failures += 1
        self.commits, self.seconds = self.commits + 1, self.seconds + time.monotonic() - began
        MOVES.claim(_SENDING_SECONDS)
        futures = [future for _, _, future in batch]
        with suppress(RuntimeError):  # the loop has closed, and nobody waits
            futures[0].get_loop().call_soon_threadsafe(_resolve, futures, outcomes)

    def _commit(self, jobs: list[tuple[_Job, int | None]]) -> list[Any]:
        """Plain appends go together, in two statements, unless one of them must fail."""
        db, tables = self._journal.db, {table for _, table in jobs if table}
        appends = [job for job, _ in jobs if isinstance(job, PlainAppend)]
        with suppress(_OneByOne), db.writing_tables(tables, len(appends) == len(jobs)) as fenced:
            if fenced:
                raise _OneByOne
            self._append_together(appends)
            return [None if isinstance(job, PlainAppend) else self._attempt(job) for job, _ in jobs]
        with db.writing_tables(tables, only_appends=False) as fenced:
            return [Fenced(table) if table in fenced else self._attempt(job) for job, table in jobs]

    def _append_together(self, appends: list[PlainAppend]) -> None:
        db = self._journal.db
        try:
            self._journal.games.append_all(appends)
        except Exception as error:
            if isinstance(error, db.fault) and not isinstance(error, db.rejection):
                raise
            raise _OneByOne from error

    def _attempt(self, job: _Job) -> Any:
        """Returns a job's result or its own error. A fault in the database fails the batch."""
        journal = self._journal
        try:
            with journal.db.savepoint():
                return journal.games.append(*job) if isinstance(job, PlainAppend) else job(journal)
        except journal.db.rejection as error:
            return StoreError(error)
        except journal.db.fault:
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
