"""Refusing a database that is damaged, foreign or too new."""

import sqlite3
from contextlib import closing
from pathlib import Path

from hogwarts_mud.settings.files import SetupError
from hogwarts_mud.store.games import FORMAT

_LEAST_SQLITE = (3, 25)  # for upserts, and renaming a column
_FULL_CHECK_BYTES = 20_000_000  # bytes; beyond this, checking every page would slow the start
_ADVICE = "it has not been changed; restore a backup"


def open_read_only(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True))


def check_usable(path: Path) -> None:
    """Raises SetupError unless this release can use the file. It changes nothing."""
    if sqlite3.sqlite_version_info < _LEAST_SQLITE:
        least = ".".join(map(str, _LEAST_SQLITE))
        raise SetupError(path, f"needs SQLite {least}; this Python has {sqlite3.sqlite_version}")
    try:
        with open_read_only(path) as db:
            found = db.execute("PRAGMA user_version").fetchone()[0]
            if found > FORMAT:
                raise SetupError(
                    path, f"format {found} is from a newer release; this reads {FORMAT}"
                )
            query = "SELECT name FROM sqlite_master WHERE type = 'table'"
            tables = [name for (name,) in db.execute(query)]
            if not found and set(tables) - {"_sqlite_migrations"}:
                raise SetupError(path, "this is some other program's database")
            if path.stat().st_size <= _FULL_CHECK_BYTES:
                check_every_page(db)
            for table in tables:
                db.execute(
                    f"SELECT min(rowid) FROM [{table}] UNION SELECT max(rowid) FROM [{table}]"
                ).fetchall()
    except sqlite3.OperationalError as error:
        raise SetupError(path, "cannot be opened", error) from error
    except sqlite3.DatabaseError as error:
        raise SetupError(path, f"damaged ({error})", _ADVICE) from error


def check_every_page(db: sqlite3.Connection) -> None:
    if (result := db.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
        raise sqlite3.DatabaseError(result.splitlines()[-1])
