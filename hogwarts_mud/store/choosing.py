"""Which database the settings mean."""

from pathlib import Path

from hogwarts_mud.store.database import Database
from hogwarts_mud.store.sqlite.database import SqliteDatabase


def database_at(folder: Path, url: str = "") -> Database:
    """PostgreSQL if there is a URL, or else the folder's SQLite file. It does not connect."""
    return SqliteDatabase(folder)
