"""PostgreSQL's schema. Add a migration for every change, and never edit one that has shipped."""

from importlib.resources import files

from hogwarts_mud.settings.files import SetupError
from hogwarts_mud.store.connection import Connection

# Each is a file, and the oldest version that can still read and write the database after it.
# One that only adds keeps that number, so the release before can run until it is replaced.
MIGRATIONS = [("version_1.sql", 1), ("version_2.sql", 2), ("version_3.sql", 2)]
MARK = "hogwarts_schema"  # the table that has the version


def tables(db: Connection) -> set[str]:
    query = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"
    return {name for (name,) in db.execute(query)}


def bring_up_to_date(db: Connection, name: str) -> None:
    """Raises SetupError, and changes nothing, unless this release can use the database."""
    if _version(db, name) >= len(MIGRATIONS):
        return
    with db.writing():
        db.execute("SET LOCAL statement_timeout = 0")
        for version in range(_version(db, name), len(MIGRATIONS)):  # another may have been first
            file, least_reader = MIGRATIONS[version]
            db.execute(files(__package__).joinpath(file).read_text("utf-8"))
            query = f"UPDATE {MARK} SET version = ?, least_reader = ?"
            db.execute(query, [version + 1, least_reader])


def _version(db: Connection, name: str) -> int:
    if MARK not in (found := tables(db)):
        if found:
            raise SetupError(name, "this is some other program's database; give an empty one")
        if (encoding := db.execute("SHOW server_encoding").fetchone()[0]) != "UTF8":
            raise SetupError(name, f"its encoding is {encoding}; make one with UTF8")
        return 0
    version, least_reader = db.execute(f"SELECT version, least_reader FROM {MARK}").fetchone()
    if least_reader > len(MIGRATIONS):
        cause = f"version {version} is from a newer release; this reads {len(MIGRATIONS)}"
        raise SetupError(name, cause)
    return int(version)
