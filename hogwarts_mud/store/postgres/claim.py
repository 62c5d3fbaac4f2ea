"""One server at a time: it writes through the very connection that holds the lock.

So it cannot write without the lock. When it connects again it also looks for its own token, since
another server may have come and gone, or a backup been restored, and left its memory out of date.
"""

import logging
import os
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Event, RLock, Thread
from typing import Any

from hogwarts_mud.store.errors import DatabaseFault, InUse
from hogwarts_mud.store.postgres.address import Address
from hogwarts_mud.store.postgres.connection import CLAIM_LOCK, FROZEN_SECONDS, PostgresConnection
from hogwarts_mud.store.queries.nodes import NodeQueries
from hogwarts_mud.store.queries.owners import OwnerQueries

log = logging.getLogger(__name__)
_BEAT_SECONDS = 0.5
_HEAD_START_SECONDS = 2  # for the server that had the claim, after PostgreSQL has restarted
_LOST = "another server has taken this database, so this one writes nothing more"

_IN_USE = "another server is using this database"
_WAIT_FOR_THE_HOLDER = (
    f"SELECT pg_sleep_until(pg_postmaster_start_time() + '{_HEAD_START_SECONDS}s') "
    "FROM claim WHERE token != ''"
)


def add_node(db: PostgresConnection, name: str, node_id: str, url: str) -> int:
    """Raises InUse if a server has the claim. None can take it while a node's lease lasts."""
    db.execute(_WAIT_FOR_THE_HOLDER)
    with db.writing():
        if not db.execute(f"SELECT pg_try_advisory_xact_lock({CLAIM_LOCK})").fetchone()[0]:
            raise InUse(name, _IN_USE)
        db.execute("UPDATE claim SET token = ''")
        return NodeQueries(db).add(node_id, url, os.getpid())


class ClaimedConnection(PostgresConnection):
    def __init__(self, address: Address, on_loss: Callable[[], object]) -> None:
        super().__init__(address)
        self._on_loss, self._token = on_loss, secrets.token_hex(16)
        self._was_taken = self._is_lost = False
        self._turn, self._released = RLock(), Event()

    @contextmanager
    def held(self) -> Iterator[None]:
        """Takes the claim or raises InUse, and keeps it up from a thread."""
        self.execute("SELECT 1")
        Thread(target=self._keep_up, name="claim", daemon=True).start()
        try:
            yield
        finally:
            self._released.set()
            with self._turn:
                if self._wire:  # a closed connection's lock lasts a moment longer
                    with suppress(DatabaseFault):
                        self.execute("UPDATE claim SET token = ''")
                        self.execute(f"SELECT pg_advisory_unlock({CLAIM_LOCK})")
                self._disconnect()

    def close(self) -> None:
        """It stays open for as long as the claim is held."""

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        with self._turn, super()._transaction(begin):
            yield

    def _keep_up(self) -> None:
        while not (self._released.wait(_BEAT_SECONDS) or self._is_lost):
            with self._turn, suppress(DatabaseFault):
                self._begin("SELECT 1")

    def _connect(self) -> Any:
        if self._is_lost or self._released.is_set():
            raise DatabaseFault(_LOST if self._is_lost else "the claim has ended")
        return super()._connect()

    def _prepare(self, wire: Any) -> None:
        super()._prepare(wire)
        wire.execute(f"SET idle_session_timeout = '{FROZEN_SECONDS}s'")
        if self._was_taken:
            self._take_again(wire)
        else:
            self._take(wire)

    def _take(self, wire: Any) -> None:
        wire.execute(_WAIT_FOR_THE_HOLDER)
        if (nodes := NodeQueries(self)).listed() and not nodes.living():
            time.sleep(_HEAD_START_SECONDS)  # they may only have been cut off until now
        if not _lock(wire):
            raise InUse(self._address.name, _IN_USE)
        if nodes.living():
            wire.execute(f"SELECT pg_advisory_unlock({CLAIM_LOCK})")
            raise InUse(self._address.name, "nodes are using this database")
        for each in nodes.listed():
            nodes.remove(each.id)
        OwnerQueries(self).leave_to_one_process()
        wire.execute("UPDATE claim SET token = $1", [self._token])
        self._was_taken = True

    def _take_again(self, wire: Any) -> None:
        has_lock = _lock(wire)
        if wire.execute("SELECT token FROM claim").fetchone() != (self._token,):
            self._is_lost = True
            log.error(_LOST)
            self._on_loss()
            raise DatabaseFault(_LOST)
        if not has_lock:
            raise DatabaseFault("this server's last connection has not ended yet")


def _lock(wire: Any) -> bool:
    return bool(wire.execute(f"SELECT pg_try_advisory_lock({CLAIM_LOCK})").fetchone()[0])
