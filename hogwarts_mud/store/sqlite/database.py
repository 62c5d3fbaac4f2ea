"""The SQLite file in a data folder."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Event

import sqlite_utils

from hogwarts_mud.runtime.priority import MOVES
from hogwarts_mud.settings.files import SetupError
from hogwarts_mud.store.database import Database
from hogwarts_mud.store.errors import InUse
from hogwarts_mud.store.folder import private_file
from hogwarts_mud.store.sqlite import backup
from hogwarts_mud.store.sqlite.checks import check_usable
from hogwarts_mud.store.sqlite.connection import BUSY_MILLISECONDS, SqliteConnection
from hogwarts_mud.store.sqlite.schema import migrations

FILE_NAME = "hogwarts.sqlite"
_STEPS_A_SLICE = 200  # of SQLite's; few reads take as many


class SqliteDatabase(Database):
    backup_suffix = ".sqlite"

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        super().__init__(folder, str(self.path))

    def exists(self) -> bool:
        return os.path.exists(self.path)  # noqa: PTH110, as `Path.exists` may raise

    def connect(self, read_only: bool = False) -> SqliteConnection:
        path = private_file(self.path)
        if not read_only:
            check_usable(path)
        try:
            raw = sqlite3.connect(path, timeout=BUSY_MILLISECONDS / 1000, check_same_thread=False)
            try:
                db = sqlite_utils.Database(raw, execute_plugins=False)
                (_prepare_to_read if read_only else _prepare_to_write)(db)
            except BaseException:
                raw.close()
                raise
        except sqlite3.Error as error:
            raise SetupError(path, "cannot be opened", error) from error
        return SqliteConnection(db)

    @contextmanager
    def _claim(self, on_loss: Callable[[], object]) -> Iterator[Database]:
        """SQLite's lock, on a file of its own, is portable and dies with us."""
        path = private_file(self.folder / "server.lock")
        with closing(sqlite3.connect(path, timeout=0, check_same_thread=False)) as lock:
            try:
                lock.execute("PRAGMA journal_mode = OFF")
                lock.execute("BEGIN EXCLUSIVE")
            except sqlite3.Error as error:
                cause = f"another server is using this data folder ({error})"
                raise InUse(self.folder, f"{cause}; choose one with --data") from error
            yield self

    def back_up(self, copy: Path, stop: Event | None = None) -> None:
        backup.back_up(self.path, copy, stop)

    def may_be_replaced(self, copy: Path) -> bool:
        return backup.may_be_replaced(copy)


def _prepare_to_read(db: sqlite_utils.Database) -> None:
    db.execute("PRAGMA query_only = ON")
    db.conn.set_progress_handler(MOVES.wait_for_claims, _STEPS_A_SLICE)


def _prepare_to_write(db: sqlite_utils.Database) -> None:
    db.enable_wal()
    db.execute("PRAGMA synchronous = FULL")
    db.execute("PRAGMA foreign_keys = ON")
    db.execute("PRAGMA secure_delete = ON")  # so that a deleted account is gone
    migrations.apply(db)
