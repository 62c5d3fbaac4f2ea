"""Which database the settings mean."""

from pathlib import Path

from hogwarts_mud.settings.files import SetupError
from hogwarts_mud.store.database import Database
from hogwarts_mud.store.sqlite.database import SqliteDatabase


def database_at(folder: Path, url: str = "") -> Database:
    """PostgreSQL if there is a URL, or else the folder's SQLite file. It does not connect."""
    if {"postgresql:", "postgres:"} & set(folder.parts):
        raise SetupError("`data` and --data take a folder. Give a URL as `database` or --database")
    return postgres_at(folder, url) if url else SqliteDatabase(folder)


def postgres_at(folder: Path, url: str) -> Database:
    if not url.startswith(("postgresql://", "postgres://")):
        raise SetupError("the database's URL must begin with postgresql://")
    try:
        from hogwarts_mud.store.postgres.address import Address
        from hogwarts_mud.store.postgres.database import PostgresDatabase
    except ImportError as error:
        raise SetupError(
            'PostgreSQL needs psycopg. In the source\'s folder: pip install ".[postgres]"'
        ) from error
    return PostgresDatabase(folder, Address(url))
