"""Copying the database while it is in use."""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from threading import Event

from hogwarts_mud.runtime.priority import MOVES
from hogwarts_mud.settings.files import SetupError
from hogwarts_mud.store.sqlite.checks import check_every_page, open_read_only

_HEADER = b"SQLite format 3\0"
_WAL_BYTE = 18
_PAGES_A_SLICE, _STEPS_A_SLICE = 256, 10_000


def may_be_replaced(copy: Path) -> bool:
    """Whether the file is empty or a backup: it has our tables, and is not in WAL mode."""
    with copy.open("rb") as old:
        header = old.read(_WAL_BYTE + 1)
    if not header.startswith(_HEADER) or header[_WAL_BYTE:] != b"\1":
        return not header
    with suppress(sqlite3.Error), open_read_only(copy) as db:
        db.execute("SELECT 1 FROM _sqlite_migrations, games, records, components LIMIT 1")
        return True
    return False


def back_up(path: Path, copy: Path, stop: Event | None = None) -> None:
    """Copies the database as it is at one instant. The copy is whole or absent.

    It gives way to moves, and fails soon after `stop` is set.
    """

    def between_slices(*_: int) -> None:
        if stop and stop.is_set():
            raise sqlite3.OperationalError("interrupted")
        MOVES.wait_for_claims()

    draft = copy.with_name(f"{copy.name}.{os.getpid()}.part")
    try:
        if copy.exists() and (copy.samefile(path) or not may_be_replaced(copy)):
            raise SetupError(copy, "is not an earlier backup, so it is not overwritten")
        draft.touch(mode=0o600)
        with open_read_only(path) as db, closing(sqlite3.connect(draft)) as target:
            db.execute("BEGIN")  # the read holds one snapshot, so no write restarts the copy
            db.execute("SELECT count(*) FROM sqlite_master").fetchall()
            db.backup(target, pages=_PAGES_A_SLICE, progress=between_slices)
            db.rollback()
            target.execute("PRAGMA journal_mode = DELETE")  # so that it is one file
            target.set_progress_handler(between_slices, _STEPS_A_SLICE)
            check_every_page(target)
        draft.replace(copy)
    except OSError as error:
        raise SetupError(copy, f"cannot be written ({error.strerror})") from error
    except sqlite3.Error as error:
        raise SetupError(path, f"could not be copied to {copy}", error) from error
    finally:
        with suppress(OSError):
            draft.unlink()
