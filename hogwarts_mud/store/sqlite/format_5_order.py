"""Format 5 numbers the rows whose order matters, since other databases have no `rowid`."""

_ACCOUNT = "account_id INTEGER NOT NULL REFERENCES accounts (id)"


def _numbered(table: str, columns: str, *indexed: str) -> tuple[str, ...]:
    return (
        f"ALTER TABLE {table} RENAME TO unnumbered",
        f"CREATE TABLE {table} (id INTEGER PRIMARY KEY, {columns})",
        f"INSERT INTO {table} SELECT rowid, * FROM unnumbered",
        "DROP TABLE unnumbered",
        *(f"CREATE INDEX idx_{table}_{column} ON {table} ({column})" for column in indexed),
    )


ORDER = (
    *_numbered("audit", "at FLOAT, operator TEXT, act TEXT, detail TEXT"),
    *_numbered(
        "talk",
        "game_id INTEGER, at FLOAT, name TEXT, words TEXT, hushed INTEGER NOT NULL DEFAULT 0",
        "game_id",
        "at",
    ),
    *_numbered(
        "sanctions",
        "effect TEXT, kind TEXT, value TEXT, shown TEXT, until FLOAT, reason TEXT, "
        "UNIQUE (effect, kind, value)",
    ),
    *_numbered(
        "keys",
        f"{_ACCOUNT}, fingerprint TEXT NOT NULL UNIQUE, text TEXT NOT NULL, "
        "added_at FLOAT NOT NULL",
        "account_id",
    ),
    *_numbered(
        "browsers", f"{_ACCOUNT}, digest TEXT NOT NULL UNIQUE, until FLOAT NOT NULL", "account_id"
    ),
    # An index is used only by a query with the same condition, which must be a comparison.
    "DROP INDEX unplayed",
    "CREATE INDEX unplayed ON games (id) WHERE unplayed = 1",
)
