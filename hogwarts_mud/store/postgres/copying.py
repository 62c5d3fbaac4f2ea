"""Copying every row of a SQLite database into an empty PostgreSQL one, and comparing them."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence

from hogwarts_mud.settings.files import SetupError
from hogwarts_mud.store.connection import Connection, storable
from hogwarts_mud.store.postgres.connection import PostgresConnection

_FIRST = ("accounts", "games")  # to which others refer
_LAST = ("cup", "days")  # to which triggers add, as the others are copied
_READ_AT_ONCE = 2000


def copy_all(source: Connection, target: Connection, name: str) -> dict[str, int]:
    """Returns each table's count of rows. Call it in a transaction of the target's."""
    assert isinstance(target, PostgresConnection)
    query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE '%sqlite%'"
    tables = [table for (table,) in source.execute(query)]
    tables.sort(key=lambda table: (table in _LAST, table not in _FIRST, table))
    for table in tables:
        used = "WHERE last_table > 0" if table == "server" else ""  # which always has a row
        if target.execute(f"SELECT 1 FROM {table} {used} LIMIT 1").fetchone():
            raise SetupError(name, f"it is not empty (`{table}` has rows); give a new database")
    target.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
    columns = {table: _columns(source, table) for table in tables}
    for table in tables:
        target.execute(f"DELETE FROM {table}")
        with (
            target.wire() as wire,
            wire.cursor().copy(f"COPY {table} ({columns[table]}) FROM STDIN") as copy,
        ):
            for row in source.execute(f"SELECT {columns[table]} FROM {table}"):
                copy.write_row([*map(storable, row)])
    _carry_on_numbering(source, target)
    target.execute(f"ANALYZE {', '.join(tables)}")
    counts = {}
    for table in tables:
        query = f"SELECT {columns[table]} FROM {table}"
        counts[table], _ = digest = _digest(source.execute(query))
        if _digest(_streamed(target, query)) != digest:
            raise SetupError(name, f"the copy of `{table}` differs, so nothing was kept")
    return counts


def _columns(source: Connection, table: str) -> str:
    return ", ".join(each["name"] for each in source.query(f"PRAGMA table_info({table})"))


def _carry_on_numbering(source: Connection, target: Connection) -> None:
    """So that no number is used twice, even one whose row has been deleted."""
    used = dict(source.execute("SELECT name, seq FROM sqlite_sequence").fetchall())
    for (table,) in target.execute(
        "SELECT table_name FROM information_schema.columns "
        "WHERE table_schema = current_schema() AND column_default LIKE 'nextval%'"
    ):
        target.execute(
            f"SELECT setval(pg_get_serial_sequence('{table}', 'id'), greatest(max(id), ?) + 1, "
            f"false) FROM {table}",
            [used.get(table, 0)],
        )


def _streamed(target: Connection, query: str) -> Iterator[Sequence[object]]:
    target.execute(f"DECLARE copied CURSOR FOR {query}")
    while rows := target.execute(f"FETCH {_READ_AT_ONCE} FROM copied").fetchall():
        yield from rows
    target.execute("CLOSE copied")


def _digest(rows: Iterable[Sequence[object]]) -> tuple[int, int]:
    """The count of rows and the sum of their hashes, which are the same in any order."""
    count = total = 0
    for row in rows:
        count += 1
        total += int.from_bytes(hashlib.sha256(repr([*map(storable, row)]).encode()).digest())
    return count, total
