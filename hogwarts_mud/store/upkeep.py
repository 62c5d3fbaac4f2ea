"""The database as a file: refusing one that must not be written to, and copying it."""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from hogwarts_mud.settings.files import SetupError
from hogwarts_mud.store.schema import FORMAT

_LEAST_SQLITE = (3, 25)  # for upserts, and renaming a column
_CHECKED_WHOLE = 20_000_000  # bytes; beyond this, checking every page would slow the start
_HEADER = b"SQLite format 3\0"
_WAL_BYTE = 18
_ADVICE = "it has not been changed; restore a backup"


def _read_only(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True))


def check_fit(path: Path) -> None:
    """Reads only, so that a file which is refused is left as it was."""
    if sqlite3.sqlite_version_info < _LEAST_SQLITE:
        least = ".".join(map(str, _LEAST_SQLITE))
        raise SetupError(path, f"needs SQLite {least}; this Python has {sqlite3.sqlite_version}")
    try:
        with _read_only(path) as db:
            found = db.execute("PRAGMA user_version").fetchone()[0]
            if found > FORMAT:
                raise SetupError(
                    path, f"format {found} is from a newer release; this reads {FORMAT}"
                )
            query = "SELECT name FROM sqlite_master WHERE type = 'table'"
            tables = [name for (name,) in db.execute(query)]
            if not found and set(tables) - {"_sqlite_migrations"}:
                raise SetupError(path, "this is some other program's database")
            if path.stat().st_size <= _CHECKED_WHOLE:
                _check_every_page(db)
            for table in tables:
                db.execute(
                    f"SELECT min(rowid) FROM [{table}] UNION SELECT max(rowid) FROM [{table}]"
                ).fetchall()
    except sqlite3.OperationalError as error:
        raise SetupError(path, "cannot be opened", error) from error
    except sqlite3.DatabaseError as error:
        raise SetupError(path, f"damaged ({error})", _ADVICE) from error


def _check_every_page(db: sqlite3.Connection) -> None:
    if (verdict := db.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
        raise sqlite3.DatabaseError(verdict.splitlines()[-1])


def _may_be_replaced(copy: Path) -> bool:
    """If it is empty, or has our tables and is not in the WAL mode that a server leaves."""
    with copy.open("rb") as old:
        header = old.read(_WAL_BYTE + 1)
    if not header.startswith(_HEADER) or header[_WAL_BYTE:] != b"\1":
        return not header
    with suppress(sqlite3.Error), _read_only(copy) as db:
        db.execute("SELECT 1 FROM _sqlite_migrations, games, records, components LIMIT 1")
        return True
    return False


def back_up(path: Path, copy: Path) -> None:
    """The copy is of one instant, however many games are being written, and is whole or absent."""
    draft = copy.with_name(f"{copy.name}.{os.getpid()}.part")
    try:
        if copy.exists() and (copy.samefile(path) or not _may_be_replaced(copy)):
            raise SetupError(copy, "is not an earlier backup, so it is not overwritten")
        draft.touch(mode=0o600)
        with _read_only(path) as db, closing(sqlite3.connect(draft)) as target:
            db.backup(target)  # in one step, and so from one snapshot
            target.execute("PRAGMA journal_mode = DELETE")  # so that it is one file
            _check_every_page(target)
        draft.replace(copy)
    except OSError as error:
        raise SetupError(copy, f"cannot be written ({error.strerror})") from error
    except sqlite3.Error as error:
        raise SetupError(path, f"could not be copied to {copy}", error) from error
    finally:
        if draft.exists():
            draft.unlink()
