"""Which database the settings mean."""

from pathlib import Path

from hogwarts_mud.settings.files import SetupError
from hogwarts_mud.store.database import Database
from hogwarts_mud.store.sqlite.database import SqliteDatabase


def database_at(folder: Path, url: str = "") -> Database:
    """PostgreSQL if there is a URL, or else the folder's SQLite file. It does not connect."""
    return postgres_at(folder, url) if url else SqliteDatabase(folder)


def postgres_at(folder: Path, url: str) -> Database:
    if not url.startswith(("postgresql://", "postgres://")):
        raise SetupError("the database's URL must begin with postgresql://")
    try:
        from hogwarts_mud.store.postgres.address import Address
        from hogwarts_mud.store.postgres.database import PostgresDatabase
    except ImportError as error:
        raise SetupError(
            "PostgreSQL needs psycopg: pip install 'hogwarts-mud[postgres]'"
        ) from error
    return PostgresDatabase(folder, Address(url))
