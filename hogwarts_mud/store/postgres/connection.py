"""One connection to PostgreSQL, which is made again when it breaks, and its transactions."""

import math
import re
import socket
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import lru_cache
from itertools import count
from threading import Event, Thread
from typing import Any

import psycopg
from psycopg.types.numeric import Int8Dumper, IntLoader

from hogwarts_mud.store.connection import Connection, Rows, insertion, storable
from hogwarts_mud.store.errors import DatabaseFault, Rejected
from hogwarts_mud.store.postgres.address import Address

# Advisory locks, which are each database's own.
CLAIM_LOCK, _WRITE_LOCK, _APPEND_LOCK = range(0x486F6700, 0x486F6703)
FROZEN_SECONDS = 5  # after which a process that has gone silent loses its locks
_STATEMENT_SECONDS, _LONGEST_READ_SECONDS = 6, 60
_LOOK_SECONDS = 0.25
_LEAST_VERSION = 14  # for idle_session_timeout
_SILENT = "it did not answer before the timeout"

# Each statement after the lock must see what its last holder wrote, whatever the server's default.
_WRITING = "BEGIN ISOLATION LEVEL READ COMMITTED; SELECT "
_SETTINGS = (
    f"SET idle_in_transaction_session_timeout = '{FROZEN_SECONDS}s'; SET jit = off; "
    "SET extra_float_digits = 3; SELECT set_config('synchronous_commit', 'on', false) "
    "WHERE current_setting('synchronous_commit') = 'off'"
)


class _Watchdog:
    """Shuts a socket at its `deadline`. Neither TCP nor its own timeouts notice a frozen server."""

    def __init__(self) -> None:
        self.deadline, self.is_done = math.inf, Event()

    def watch(self, descriptor: int) -> None:
        # A copy, since libpq may close its own at any time, and another socket take the number.
        copy = socket.fromfd(descriptor, socket.AF_INET, socket.SOCK_STREAM)
        self.is_done = Event()
        Thread(target=self._run, args=(copy, self.is_done), name="watchdog", daemon=True).start()

    @property
    def is_overdue(self) -> bool:
        return time.monotonic() > self.deadline

    def _run(self, copy: socket.socket, is_done: Event) -> None:
        with copy, suppress(OSError):  # it has broken already
            while not is_done.wait(_LOOK_SECONDS):
                if self.is_overdue:
                    copy.shutdown(socket.SHUT_RDWR)


@lru_cache(maxsize=512)
def _numbered(sql: str) -> bytes:
    numbers = count(1)
    return re.sub(r"\?", lambda _: f"${next(numbers)}", sql).encode()


def _cause(error: psycopg.Error) -> str:
    """The first line alone: the rest may quote a row."""
    return error.diag.message_primary or str(error).partition("\n")[0]


def beginning(only_appends: bool) -> str:
    """Appends need no turn: of two with one number, the primary key refuses the second."""
    if only_appends:
        return f"{_WRITING}pg_advisory_xact_lock_shared({_APPEND_LOCK})"
    return f"{_WRITING}pg_advisory_xact_lock({_WRITE_LOCK})"


class PostgresConnection(Connection):
    fault, rejection = DatabaseFault, Rejected

    def __init__(self, address: Address, read_only: bool = False, name: str | None = None) -> None:
        """It connects when it is first used. PostgreSQL lists it under any `name`."""
        self._address, self._read_only, self._name = address, read_only, name
        self._begun: Any = None  # the results of the statements that began the transaction
        self._wire: psycopg.Connection[Any] | None = None
        self._watchdog, self._patience = _Watchdog(), _STATEMENT_SECONDS + 1.0
        self._in_transaction = False
        self._next_try, self._why_away = 0.0, ""

    def execute(self, sql: str, values: Iterable[object] = ()) -> Rows:
        with self.wire() as wire:
            return wire.execute(_numbered(sql), [*map(storable, values)] or None)

    def execute_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        with self.wire() as wire:
            wire.cursor().executemany(_numbered(sql), [[*map(storable, row)] for row in rows])

    def insert(self, table: str, row: Mapping[str, object]) -> int:
        rows = self.execute(f"{insertion(table, row)} RETURNING id", row.values())
        return int(rows.fetchone()[0])

    def close(self) -> None:
        self._disconnect()

    def reading(self) -> AbstractContextManager[None]:
        return self._transaction("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")

    def writing(self, only_appends: bool = False) -> AbstractContextManager[None]:
        return self._transaction(beginning(only_appends))

    def table_skews(self) -> dict[int, float]:
        return dict(self.execute("SELECT table_id, skew FROM owners").fetchall())

    def hold_appends(self) -> None:
        self.execute(f"SELECT pg_advisory_xact_lock({_APPEND_LOCK})")

    def allow_slow_statements(self) -> None:
        self._patience = math.inf
        with self.wire() as wire:
            self._set_timeouts(wire)

    @contextmanager
    def savepoint(self) -> Iterator[None]:
        self.execute("SAVEPOINT job")
        try:
            yield
        except BaseException:
            if self._wire:
                self.execute("ROLLBACK TO job; RELEASE job")
            raise
        self.execute("RELEASE job")

    @contextmanager
    def wire(self) -> Iterator[psycopg.Connection[Any]]:
        """psycopg's own connection, with its errors turned into the store's."""
        watchdog = self._watchdog
        outer, watchdog.deadline = watchdog.deadline, time.monotonic() + self._patience
        try:
            yield self._wire or self._connect()
        except (
            psycopg.IntegrityError,
            psycopg.DataError,
            psycopg.errors.ProgramLimitExceeded,
        ) as e:
            raise Rejected(_cause(e)) from None
        except psycopg.Error as error:
            if self._wire and (self._wire.closed or not error.sqlstate):
                self._disconnect()
            raise DatabaseFault(_SILENT if watchdog.is_overdue else _cause(error)) from None
        finally:
            watchdog.deadline = outer

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        try:
            self._begin(begin)
            self._in_transaction = True
            yield
            with self.wire() as wire:
                if wire.info.transaction_status == psycopg.pq.TransactionStatus.INERROR:
                    raise DatabaseFault("a statement failed")  # COMMIT would not say so
                wire.commit()
        except BaseException:
            if self._wire:
                with suppress(DatabaseFault), self.wire() as wire:
                    wire.rollback()
            raise
        finally:
            self._in_transaction = False

    def _begin(self, begin: str) -> None:
        """Tries twice if the connection had already broken, as after a restart."""
        was_connected, began = self._wire is not None, time.monotonic()
        try:
            self._begun = self.execute(begin)
        except DatabaseFault:
            if self._wire or not was_connected or time.monotonic() > began + _STATEMENT_SECONDS:
                raise
            self._begun = self.execute(begin)

    def _connect(self) -> psycopg.Connection[Any]:
        if self._in_transaction:
            raise DatabaseFault("the connection was lost")
        if (began := time.monotonic()) < self._next_try:
            raise DatabaseFault(self._why_away)
        try:
            self._wire = psycopg.connect(
                self._address.whole(),
                autocommit=True,
                cursor_factory=psycopg.RawCursor,
                application_name=self._name,
            )
            self._watchdog.deadline = time.monotonic() + self._patience  # connecting has its own
            self._watchdog.watch(self._wire.fileno())
            self._prepare(self._wire)
        except BaseException as error:
            self._disconnect()
            if isinstance(error, psycopg.Error):
                # So that all who queued behind a slow failure do not each wait as long again.
                self._next_try, self._why_away = 2 * time.monotonic() - began, _cause(error)
            raise
        return self._wire

    def _prepare(self, wire: psycopg.Connection[Any]) -> None:
        if wire.info.server_version < _LEAST_VERSION * 10_000:
            raise DatabaseFault(f"it needs PostgreSQL {_LEAST_VERSION} or later")
        wire.adapters.register_dumper(int, Int8Dumper)  # one type, so one prepared statement
        wire.adapters.register_loader("numeric", IntLoader)  # which is what sums are
        wire.execute(_SETTINGS)
        self._set_timeouts(wire)
        if self._read_only:  # it holds no lock, and may work long between statements
            wire.execute(f"SET idle_in_transaction_session_timeout = '{_LONGEST_READ_SECONDS}s'")

    def _set_timeouts(self, wire: Any) -> None:
        seconds = 0 if self._patience == math.inf else _STATEMENT_SECONDS
        wire.execute(f"SET statement_timeout = '{seconds}s'")

    def _disconnect(self) -> None:
        if self._wire:
            self._wire.close()
            self._watchdog.is_done.set()
        self._wire = None
