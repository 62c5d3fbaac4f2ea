"""A data folder whose writes can be made to fail, beneath every connection that SQLite makes."""

import math
import re
import sqlite3
from contextlib import closing, contextmanager
from contextvars import ContextVar
from functools import partial
from urllib.parse import unquote

FILE_NAME = "hogwarts.sqlite"
WRITE = re.compile(
    r"\s*(WITH\b.*\)\s*)?(INSERT|UPDATE|DELETE|REPLACE|CREATE|DROP|ALTER)\s", re.I | re.S
)
_ROLLBACK = re.compile(r"\s*ROLLBACK\b", re.I)
_MOST_PAGES = 2**30
_real_connect = sqlite3.connect
_disks = []
_spared = ContextVar("spared", default=False)


class Disk:
    """Reads work, on any connection and any thread, unless it is `unreadable`."""

    error = sqlite3.OperationalError

    def __init__(self, folder):
        self.folder = folder
        self.commits = 0  # that wrote something and landed
        self.mend()
        _disks.append(self)
        sqlite3.connect = _connect

    def close(self):
        _disks[:] = [each for each in _disks if each is not self]
        if not _disks:
            sqlite3.connect = _real_connect

    def fail(self, times=math.inf, landing=False):
        """Writes raise, and leave nothing. With `landing` each is committed, and then raises."""
        self._failures, self._landing = times, landing

    def fill(self):
        """The database cannot grow, so SQLite itself refuses the first write that needs a page."""
        self.full = True

    def mend(self):
        self._failures, self._landing, self.full = 0, False, False
        self.unreadable = False

    def check(self, landed):
        self.commits += landed
        if self._failures and self._landing == landed:
            self._failures -= 1
            raise self.error("disk I/O error")

    @contextmanager
    def spared(self):
        """For the test's own connections, which stand for another process's."""
        token = _spared.set(True)
        try:
            yield
        finally:
            _spared.reset(token)

    def is_spared(self):
        return _spared.get()

    def reader(self):
        path = self.folder / FILE_NAME
        return closing(_real_connect(f"{path.resolve().as_uri()}?mode=ro", uri=True))

    @contextmanager
    def forgetting(self):
        """Whatever is written within is lost. Every connection must be closed by the end."""
        path = self.folder / FILE_NAME
        snapshot = path.with_name("snapshot")
        snapshot.touch(mode=0o600)
        with self.reader() as db, closing(_real_connect(snapshot)) as copy:
            db.backup(copy)
        yield
        for each in self.folder.glob(f"{path.name}*"):
            each.unlink()
        snapshot.rename(path)


def _connect(database, *arguments, **options):
    path = unquote(str(database))
    disk = next((each for each in reversed(_disks) if f"{each.folder}/" in path), None)
    if disk is None or _spared.get():
        return _real_connect(database, *arguments, **options)
    own = options.pop("factory", sqlite3.Connection)
    factory = type("Connection", (_Connection, own), {"_disk": disk})
    return _real_connect(database, *arguments, factory=factory, **options)


class _Cursor(sqlite3.Cursor):
    def execute(self, sql, *values):
        # No test here cuts the power, so none need wait for the disk. Real servers' tests do.
        sql = sql.replace("PRAGMA synchronous = FULL", "PRAGMA synchronous = OFF")
        return self.connection._watch(sql, partial(super().execute, sql, *values))

    def executemany(self, sql, rows):
        return self.connection._watch(sql, partial(super().executemany, sql, rows))

    def executescript(self, sql):
        return self.connection._watch(sql, partial(super().executescript, sql))


class _Connection(sqlite3.Connection):
    _wrote = _full = False

    def cursor(self, factory=_Cursor):
        return super().cursor(factory)

    def execute(self, *arguments):
        return self.cursor().execute(*arguments)

    def executemany(self, *arguments):
        return self.cursor().executemany(*arguments)

    def executescript(self, sql):
        return self.cursor().executescript(sql)

    def commit(self):
        self._watch("COMMIT", super().commit)

    def __exit__(self, kind, *rest):
        return self._watch("ROLLBACK" if kind else "COMMIT", partial(super().__exit__, kind, *rest))

    def _watch(self, sql, run):
        self._wrote &= self.in_transaction
        if self._disk.unreadable and sql.startswith("SELECT"):
            raise sqlite3.OperationalError("disk I/O error")
        if WRITE.match(sql):
            self._disk.check(landed=False)
            self._wrote = True
            if self._full != self._disk.full:
                self._full = self._disk.full
                pages = 1 if self._full else _MOST_PAGES
                sqlite3.Cursor(self).execute(f"PRAGMA max_page_count = {pages}").fetchall()
        result = run()
        if self._wrote and not self.in_transaction and not _ROLLBACK.match(sql):
            self._disk.check(landed=True)
        return result
