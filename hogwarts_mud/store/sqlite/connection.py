"""One connection to SQLite, and its transactions."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from sqlite_utils import Database

from hogwarts_mud.store.connection import Connection, insertion, storable

BUSY_MILLISECONDS = 5000


class SqliteConnection(Connection):
    fault, rejection = sqlite3.Error, sqlite3.IntegrityError

    def __init__(self, db: Database) -> None:
        self._db = db

    def execute(self, sql: str, values: Iterable[object] = ()) -> sqlite3.Cursor:
        return self._db.execute(sql, [*map(storable, values)])

    def execute_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        self._db.conn.executemany(sql, ([*map(storable, row)] for row in rows))

    def insert(self, table: str, row: Mapping[str, object]) -> int:
        return self.execute(insertion(table, row), row.values()).lastrowid or 0

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def reading(self) -> Iterator[None]:
        self._db.execute("BEGIN")
        try:
            yield
        finally:
            self._db.rollback()

    @contextmanager
    def writing(self, only_appends: bool = False) -> Iterator[None]:
        self._db.execute("BEGIN IMMEDIATE")  # SQLite will not wait for the lock after a read
        try:
            yield
            self._db.commit()
        except BaseException:
            self._db.rollback()
            raise

    @contextmanager
    def savepoint(self) -> Iterator[None]:
        raw = self._db.conn  # unlike `atomic`'s, this SQL is compiled once
        raw.execute("SAVEPOINT job")
        try:
            yield
        except BaseException:
            if raw.in_transaction:  # a fault may have ended it
                raw.execute("ROLLBACK TO job")
                raw.execute("RELEASE job")
            raise
        raw.execute("RELEASE job")

    def truncate_wal(self) -> bool:
        """The log holds what was deleted, and cannot be emptied while it is read."""
        self._db.execute("PRAGMA busy_timeout = 0")
        try:
            return not self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
        except sqlite3.Error:
            return False
        finally:
            self._db.execute(f"PRAGMA busy_timeout = {BUSY_MILLISECONDS}")

    def compact(self) -> None:
        """Writes the file afresh. Even `secure_delete` leaves stray copies of rows that moved."""
        self._db.execute("VACUUM")
