"""One connection to the database, and its transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlite_utils import Database

from hogwarts_mud.settings.files import SetupError
from hogwarts_mud.store.folder import private_file
from hogwarts_mud.store.sqlite.access import AccessQueries
from hogwarts_mud.store.sqlite.account_rewrites import AccountRewrites
from hogwarts_mud.store.sqlite.accounts import AccountQueries
from hogwarts_mud.store.sqlite.checks import check_usable
from hogwarts_mud.store.sqlite.daily import DailyQueries
from hogwarts_mud.store.sqlite.finds import FindQueries
from hogwarts_mud.store.sqlite.footprints import FootprintQueries
from hogwarts_mud.store.sqlite.games import GameQueries
from hogwarts_mud.store.sqlite.moderation import ModerationQueries
from hogwarts_mud.store.sqlite.owls import OwlQueries
from hogwarts_mud.store.sqlite.packs import PackQueries
from hogwarts_mud.store.sqlite.requests import RequestQueries
from hogwarts_mud.store.sqlite.schema import migrations
from hogwarts_mud.store.sqlite.standings import StandingQueries
from hogwarts_mud.store.sqlite.stats import StatsQueries
from hogwarts_mud.store.sqlite.tables import TableQueries

FILE_NAME = "hogwarts.sqlite"
_PROBE_BYTES = 65_536
_BUSY_MILLISECONDS = 5000


class Journal:
    """The queries, by group, on one connection. It is for one thread at a time."""

    def __init__(self, folder: Path, read_only: bool = False) -> None:
        """Opens the database. A writer checks and migrates it, so must be opened first."""
        path = private_file(folder / FILE_NAME)
        if not read_only:
            check_usable(path)
        try:
            seconds = _BUSY_MILLISECONDS / 1000
            connection = sqlite3.connect(path, timeout=seconds, check_same_thread=False)
            self.db = db = Database(connection, execute_plugins=False)
        except sqlite3.Error as error:
            raise SetupError(path, "cannot be opened", error) from error
        self.games, self.tables, self.packs = GameQueries(db), TableQueries(db), PackQueries(db)
        self.stats, self.owls = StatsQueries(db), OwlQueries(db)
        self.accounts, self.standings = AccountQueries(db), StandingQueries(db)
        self.footprints, self.account_rewrites = FootprintQueries(db), AccountRewrites(db)
        self.requests = RequestQueries(db)
        self.moderation = ModerationQueries(db)
        self.access = AccessQueries(db)
        self.finds, self.daily = FindQueries(db), DailyQueries(db)
        try:
            self._prepare(path, read_only)
        except BaseException:
            self.close()
            raise

    def _prepare(self, path: Path, read_only: bool) -> None:
        try:
            if read_only:
                self.db.execute("PRAGMA query_only = ON")
                return
            self.db.enable_wal()
            self.db.execute("PRAGMA synchronous = FULL")
            self.db.execute("PRAGMA foreign_keys = ON")
            self.db.execute("PRAGMA secure_delete = ON")  # so that a deleted account is gone
            migrations.apply(self.db)
        except sqlite3.Error as error:
            raise SetupError(path, "cannot be opened", error) from error

    def close(self) -> None:
        self.db.close()

    @contextmanager
    def reading(self) -> Iterator[None]:
        """A transaction in which all that is read is of one instant."""
        self.db.execute("BEGIN")
        try:
            yield
        finally:
            self.db.rollback()

    @contextmanager
    def writing(self) -> Iterator[None]:
        """A transaction that locks first: SQLite will not wait for the lock after a read."""
        self.db.execute("BEGIN IMMEDIATE")
        try:
            yield
            self.db.commit()
        except BaseException:
            self.db.rollback()
            raise

    @contextmanager
    def savepoint(self) -> Iterator[None]:
        """Undoes what is done inside if it raises. Unlike `atomic`'s, its SQL is compiled once."""
        self.db.conn.execute("SAVEPOINT job")
        try:
            yield
        except BaseException:
            if self.db.conn.in_transaction:  # a fault may have ended it
                self.db.conn.execute("ROLLBACK TO job")
                self.db.conn.execute("RELEASE job")
            raise
        self.db.conn.execute("RELEASE job")

    def truncate_wal(self) -> bool:
        """Empties the write-ahead log, which holds what was deleted. False while it is read."""
        self.db.execute("PRAGMA busy_timeout = 0")
        try:
            return not self.db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
        except sqlite3.Error:
            return False
        finally:
            self.db.execute(f"PRAGMA busy_timeout = {_BUSY_MILLISECONDS}")

    def compact(self) -> None:
        """Writes the file afresh. Even `secure_delete` leaves stray copies of rows that moved."""
        self.db.execute("VACUUM")

    def probe(self) -> None:
        """Writes more than any record, and leaves nothing, to see whether writing works."""
        self.db.execute("INSERT INTO components VALUES ('probe', zeroblob(?))", [_PROBE_BYTES])
        self.db.execute("DELETE FROM components WHERE id = 'probe'")
