"""A node's own line to the database, for its lease and its messages. It waits for no write."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from typing import TypeVar

from hogwarts_mud.runtime.signal import Signal
from hogwarts_mud.runtime.tasks import Tasks
from hogwarts_mud.store.errors import StoreError
from hogwarts_mud.store.lease import Lease, Listener
from hogwarts_mud.store.nodes import NodePhase, Roll
from hogwarts_mud.store.queries.nodes import NodeQueries

log = logging.getLogger(__name__)
T = TypeVar("T")


class NodeLine:
    def __init__(self, lease: Lease, db: Listener) -> None:
        self.lease, self._db, self._nodes = lease, db, NodeQueries(db)
        self.heard: Signal[str] = Signal()  # each note, even this node's own
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="lease")
        self._jobs, self._tasks = 0, Tasks()
        self._numbers = count()  # of jobs
        self._notes: deque[tuple[int, str]] = deque()  # each with the job that heard it
        self._watched: int | None = None
        self._connections = 0  # that the last roll knew of
        self._is_closed = False

    async def renew(self, phase: NodePhase, uptime: float) -> Roll:
        """Also removes the nodes whose leases have run out."""
        node_id, nodes = self.lease.node_id, self._nodes

        def renew() -> Roll:
            is_new = self._db.fileno() is None or self._db.connections != self._connections
            if not nodes.renew(node_id, phase, uptime, after_a_break=is_new):
                raise self.lease.lose()
            for each in (dead := nodes.dead(judge=node_id)):
                log.warning("a node is taken for dead", extra={"node": each})
                nodes.end_connections(each)
            for each in dead:  # only now, as one may have held a lock on another
                nodes.remove(each)
            roll = Roll(nodes.listed(), nodes.living(), is_new, nodes.tables_wait_for(node_id))
            self._connections = self._db.connections
            return roll

        return await self._run(renew)

    async def send(self, notes: Sequence[tuple[str | None, str]]) -> None:
        """Each is for a node or for all, is under 8,000 bytes, and differs from the others."""
        await self._run(lambda: self._nodes.notify(self.lease.node_id, notes))

    async def listen(self) -> None:
        """Hears all that has been sent by now."""
        with suppress(StoreError):
            await self._run(lambda: self._db.execute("SELECT 1"))

    async def leave(self, uptime: float) -> None:
        """Gives up the lease."""
        await self._run(lambda: self._nodes.renew(self.lease.node_id, "leaving", uptime, False))
        await self._run(lambda: self._nodes.remove(self.lease.node_id))

    def close(self) -> None:
        self._is_closed = True
        self._stop_watching()
        self._thread.submit(self._db.close)
        self._thread.shutdown()

    async def _run(self, job: Callable[[], T]) -> T:
        """Jobs queue in the thread. On a busy loop, a lease could run out while they took turns."""
        self._require_open()
        self._stop_watching()
        self._jobs += 1
        number = next(self._numbers)
        try:
            return await asyncio.wrap_future(self._thread.submit(self._work, job, number))
        finally:
            self._jobs -= 1
            self._watch(number)

    def _work(self, job: Callable[[], T], number: int) -> T:
        self._require_open()  # or closing would wait for each queued job to fail
        try:
            return job()
        finally:
            self._notes.extend((number, note) for note in self._db.heard)
            self._db.heard.clear()

    def _require_open(self) -> None:
        if self._is_closed:
            raise StoreError("this node has closed")

    def _watch(self, number: int) -> None:
        """Later jobs' notes wait, or an older roll would say that their new sender had gone."""
        if self._is_closed:
            return
        if not self._jobs and (socket := self._db.fileno()) is not None:
            self._watched = socket
            asyncio.get_running_loop().add_reader(socket, self._wake)
        while self._notes and self._notes[0][0] <= number:
            _, note = self._notes.popleft()
            if not self.lease.is_lost:
                self.heard.emit(note)

    def _wake(self) -> None:
        self._stop_watching()
        self._tasks.spawn(self.listen())

    def _stop_watching(self) -> None:
        if self._watched is not None:
            asyncio.get_running_loop().remove_reader(self._watched)
        self._watched = None
