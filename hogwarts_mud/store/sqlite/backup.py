"""Copying the database while it is in use."""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from hogwarts_mud.settings.files import SetupError
from hogwarts_mud.store.sqlite.checks import check_every_page, open_read_only

_HEADER = b"SQLite format 3\0"
_WAL_BYTE = 18


def _may_be_replaced(copy: Path) -> bool:
    """Whether the file is empty or a backup: it has our tables, and is not in WAL mode."""
    with copy.open("rb") as old:
        header = old.read(_WAL_BYTE + 1)
    if not header.startswith(_HEADER) or header[_WAL_BYTE:] != b"\1":
        return not header
    with suppress(sqlite3.Error), open_read_only(copy) as db:
        db.execute("SELECT 1 FROM _sqlite_migrations, games, records, components LIMIT 1")
        return True
    return False


def back_up(path: Path, copy: Path) -> None:
    """Copies the database as it is at one instant. The copy is whole or absent."""
    draft = copy.with_name(f"{copy.name}.{os.getpid()}.part")
    try:
        if copy.exists() and (copy.samefile(path) or not _may_be_replaced(copy)):
            raise SetupError(copy, "is not an earlier backup, so it is not overwritten")
        draft.touch(mode=0o600)
        with open_read_only(path) as db, closing(sqlite3.connect(draft)) as target:
            db.backup(target)  # in one step, and so from one snapshot
            target.execute("PRAGMA journal_mode = DELETE")  # so that it is one file
            check_every_page(target)
        draft.replace(copy)
    except OSError as error:
        raise SetupError(copy, f"cannot be written ({error.strerror})") from error
    except sqlite3.Error as error:
        raise SetupError(path, f"could not be copied to {copy}", error) from error
    finally:
        if draft.exists():
            draft.unlink()
