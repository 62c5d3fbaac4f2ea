"""A PostgreSQL of the tests' own, on a socket in a temporary folder."""

import os
import shutil
import subprocess
import tempfile
from contextlib import closing, contextmanager
from importlib.util import find_spec
from itertools import count
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import quote

import pytest

from hogwarts_mud.store.choosing import database_at
from hogwarts_mud.store.errors import DatabaseFault
from tests.support.disk import WRITE, Disk

_DEBIANS = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
_INITDB = shutil.which("initdb", path=os.pathsep.join([*map(str, _DEBIANS), *os.get_exec_path()]))
IS_INSTALLED = bool(_INITDB and find_spec("psycopg"))
ABSENT = (
    "PostgreSQL's tests are skipped, since they need its server and psycopg. Install it (on "
    "Debian, `sudo apt install postgresql`) and run `scripts/test`."
)
PASSWORD = "alohomora77"
_SETTINGS = "-c listen_addresses= -c fsync=off -c autovacuum=off -c timezone=NZST-12"


def require():
    if not IS_INSTALLED:
        (pytest.fail if os.environ.get("HOGWARTS_MUD_NO_SKIPS") else pytest.skip)(ABSENT)


class Cluster:
    def __init__(self, settings=_SETTINGS):
        self._settings, self._numbers, self._made = settings, count(1), []
        self._user = "nobody" if os.getuid() == 0 else None  # it will not run as root

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="hogwarts-pg-"))
        (self.folder / "password").write_text(PASSWORD)
        if self._user:
            shutil.chown(self.folder, self._user)
        account = "--username=hogwarts", "--auth=password", "--pwfile=password"
        self._run("initdb", "--no-sync", "--encoding=UTF8", "--locale=C", *account)
        self.start()
        self.execute("CREATE DATABASE ready")
        database_at(self.folder, self.url("ready")).connect().close()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-k {self.folder} {self._settings}"
        self._run("pg_ctl", "start", "--log=log", f"--options={options}")

    def stop(self):
        """As in a crash."""
        self._run("pg_ctl", "stop", "--mode=immediate")

    def _run(self, program, *arguments):
        command = [Path(_INITDB).resolve().with_name(program), "--pgdata=data", *arguments]
        done = subprocess.run(command, cwd=self.folder, user=self._user, capture_output=True)
        assert done.returncode == 0, done.stderr

    def url(self, name):
        return f"postgresql://hogwarts:{PASSWORD}@{quote(str(self.folder), safe='')}/{name}"

    def execute(self, sql, url=None):
        with _connect(url or self.url("postgres")) as db:
            rows = db.execute(sql)
            return rows.fetchall() if rows.description else None

    def new_database(self, empty=False):
        self._made.append(name := f"castle_{next(self._numbers)}")
        self.execute(f"CREATE DATABASE {name} TEMPLATE {'template0' if empty else 'ready'}")
        return self.url(name)

    def drop_databases(self):
        while self._made:
            self.execute(f"DROP DATABASE {self._made.pop()} WITH (FORCE)")


def _connect(url):
    import psycopg

    return psycopg.connect(url, autocommit=True)


class PostgresDisk(Disk):
    """A `Disk` for a castle on PostgreSQL."""

    error = DatabaseFault

    def __init__(self, url):
        from hogwarts_mud.store.postgres.connection import PostgresConnection

        self._url, self.commits, self._is_forgetting = url, 0, False
        self.mend()
        name, wrote = database_at(Path(), url).name, set()
        real_execute, real_transaction = PostgresConnection.execute, PostgresConnection._transaction

        def is_watched(db):
            return db._address.name == name and not self.is_spared()

        def execute(db, sql, values=()):
            if is_watched(db) and self.unreadable and sql.startswith("SELECT"):
                raise DatabaseFault("disk I/O error")
            if is_watched(db) and WRITE.match(sql):
                if self.full or self._is_forgetting:
                    raise DatabaseFault("disk is full")
                self.check(landed=False)
                wrote.add(db)
            return real_execute(db, sql, values)

        @contextmanager
        def transaction(db, begin):
            wrote.discard(db)
            with real_transaction(db, begin):
                yield
            if db in wrote:
                self.check(landed=True)

        self._patch = pytest.MonkeyPatch()
        self._patch.setattr(PostgresConnection, "execute", execute)
        self._patch.setattr(PostgresConnection, "_transaction", transaction)

    def close(self):
        self._patch.undo()

    @contextmanager
    def reader(self):
        with self.spared(), closing(database_at(Path(), self._url).connect(read_only=True)) as db:

            def iterdump():
                names = "SELECT tablename FROM pg_tables WHERE schemaname = 'public' ORDER BY 1"
                for (table,) in db.execute(names):
                    yield from sorted(f"{table} {x}" for x in db.execute(f"SELECT * FROM {table}"))

            yield SimpleNamespace(execute=db.execute, iterdump=iterdump)

    @contextmanager
    def forgetting(self):
        self._is_forgetting = True
        yield
        self._is_forgetting = False
