"""The threads that read, each with a connection of its own."""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from queue import SimpleQueue
from typing import TypeVar

from hogwarts_mud.runtime.meter import metered
from hogwarts_mud.runtime.priority import MOVES
from hogwarts_mud.store.errors import StoreError
from hogwarts_mud.store.sqlite.journal import Journal

T = TypeVar("T")
_READERS = 2
_STEPS_A_SLICE = 200  # of SQLite's; few reads take as many


class Readers:
    def __init__(self, folder: Path) -> None:
        self._threads = ThreadPoolExecutor(_READERS, "reader")
        self._idle: SimpleQueue[Journal] = SimpleQueue()
        for _ in range(_READERS):
            journal = Journal(folder, read_only=True)
            journal.db.conn.set_progress_handler(MOVES.wait_for_claims, _STEPS_A_SLICE)
            self._idle.put(journal)

    async def run(self, job: Callable[[Journal], T]) -> T:
        def read() -> T:
            journal = self._idle.get()
            try:
                with journal.reading():
                    return job(journal)
            except sqlite3.Error as error:
                raise StoreError(str(error)) from error
            finally:
                self._idle.put(journal)

        return await asyncio.wrap_future(self._threads.submit(metered(read)))

    def close(self) -> None:
        self._threads.shutdown()
        while not self._idle.empty():
            self._idle.get().close()
