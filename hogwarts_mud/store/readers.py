"""The threads that read, each with a connection of its own."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from queue import SimpleQueue
from typing import TypeVar

from hogwarts_mud.runtime.meter import metered
from hogwarts_mud.store.database import Database
from hogwarts_mud.store.errors import StoreError
from hogwarts_mud.store.journal import Journal

T = TypeVar("T")
_READERS = 2


class Readers:
    def __init__(self, database: Database) -> None:
        self._threads = ThreadPoolExecutor(_READERS, "reader")
        self._idle: SimpleQueue[Journal] = SimpleQueue()
        for _ in range(_READERS):
            self._idle.put(Journal(database, read_only=True))

    async def run(self, job: Callable[[Journal], T]) -> T:
        def read() -> T:
            journal = self._idle.get()
            try:
                with journal.reading():
                    return job(journal)
            except journal.db.fault as error:
                raise StoreError(error) from error
            finally:
                self._idle.put(journal)

        return await asyncio.wrap_future(self._threads.submit(metered(read)))

    def close(self) -> None:
        self._threads.shutdown()
        while not self._idle.empty():
            self._idle.get().close()
