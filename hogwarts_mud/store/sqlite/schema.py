"""The database's format. Add a migration for every change, and never edit one that has shipped."""

from sqlite_utils import Database, Migrations

from hogwarts_mud.store.sqlite.format_3 import migrate
from hogwarts_mud.store.sqlite.format_5 import STATEMENTS

migrations = Migrations("hogwarts_mud")


@migrations()
def format_1(db: Database) -> None:
    # A board and its decks, stored once however many games use them. The id is their SHA-256.
    db.table("components").create({"id": str, "body": str}, pk="id", not_null=["body"])
    db.table("games").create(
        {"id": int, "game": str, "pace": str, "status": str, "winner": int, "began_at": float},
        pk="id",
        not_null=["game", "pace", "status", "began_at"],
    )
    db.table("games").create_index(["status"])
    # Events name seats, so names live here alone. A seat may have several people.
    db.table("players").create(
        {
            "id": int,
            "game_id": int,
            "seat": int,
            "name": str,
            "bot": str,
            "resume_hash": str,
            "got_up": int,
        },
        pk="id",
        not_null=["game_id", "seat", "name"],
        foreign_keys=[("game_id", "games", "id")],
    )
    db.table("players").create_index(["game_id"])
    db.table("records").create(
        {"game_id": int, "seq": int, "at": float, "body": str},
        pk=("game_id", "seq"),
        not_null=["game_id", "seq", "at", "body"],
        foreign_keys=[("game_id", "games", "id")],
    )
    db.execute("PRAGMA user_version = 1")


@migrations()
def format_2(db: Database) -> None:
    db.table("players").add_column("team", str)
    db.table("players").add_column("marks", str)
    # The entries come last, so that listing the packs does not read through them.
    columns = {"name": str, "size": int, "digest": str, "entries": str}
    db.table("packs").create(columns, pk="name", not_null=list(columns))
    columns = {"game_id": int, "name": str, "subject": str, "note": str, "at": float}
    db.table("reports").create(
        columns,
        pk=("game_id", "name", "subject"),
        not_null=list(columns),
        foreign_keys=[("game_id", "games", "id")],
    )
    for column, usual in (("private", 0), ("watchable", 1), ("counts", 1)):
        db.execute(f"ALTER TABLE games ADD COLUMN {column} INTEGER NOT NULL DEFAULT {usual}")

    # A name's skeleton is the same as that of every name that looks like it.
    # AUTOINCREMENT, so that a new account inherits nothing that was meant for a deleted one.
    db.execute(
        "CREATE TABLE accounts (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, "
        "skeleton TEXT NOT NULL UNIQUE, house TEXT NOT NULL, password_hash TEXT NOT NULL, "
        "settings TEXT NOT NULL, created_at FLOAT NOT NULL)"
    )
    db.execute("ALTER TABLE players ADD COLUMN account_id INTEGER REFERENCES accounts (id)")
    _of_an_account(db, "keys", ["fingerprint"], fingerprint=str, text=str, added_at=float)
    totals = dict.fromkeys(("played", "won", "points", "rated"), int)
    _of_an_account(
        db, "standings", ["account_id", "game"], game=str, mu=float, sigma=float, **totals
    )
    columns = {"game_id": int, "house": str, "won": int, "points": int, "at": float}
    _of_an_account(db, "results", ["game_id", "account_id"], **columns)

    db.table("operators").create({"fingerprint": str, "name": str}, pk="fingerprint")
    db.table("audit").create({"at": float, "operator": str, "act": str, "detail": str})
    columns = {
        "effect": str,
        "kind": str,
        "value": str,
        "shown": str,
        "until": float,
        "reason": str,
    }
    db.table("sanctions").create(columns, pk=("effect", "kind", "value"))
    columns = {"at": float, "reporter": str, "name": str, "game_id": int, "note": str}
    db.table("complaints").create(columns)
    db.table("talk").create({"game_id": int, "at": float, "name": str, "words": str})
    by_time = [(table, "at") for table in ("results", "reports", "complaints", "talk")]
    for table, column in (("players", "account_id"), ("talk", "game_id"), *by_time):
        db.table(table).create_index([column])
    db.execute("PRAGMA user_version = 2")


@migrations()
def format_3(db: Database) -> None:
    migrate(db)
    db.execute("PRAGMA user_version = 3")


@migrations()
def format_4(db: Database) -> None:
    # The browsers that are signed in, each by the SHA-256 of its cookie.
    _of_an_account(db, "browsers", ["digest"], digest=str, until=float)
    db.execute("PRAGMA user_version = 4")


@migrations()
def format_5(db: Database) -> None:
    for statement in STATEMENTS:
        db.execute(statement)
    db.execute("PRAGMA user_version = 5")


@migrations()
def format_6(db: Database) -> None:
    # Accounts that are marked as programs, and the seats that they have had as such.
    db.execute("ALTER TABLE accounts ADD COLUMN program INTEGER NOT NULL DEFAULT 0")
    db.execute("CREATE INDEX programs ON accounts (id) WHERE program = 1")
    db.execute("ALTER TABLE players ADD COLUMN as_program INTEGER NOT NULL DEFAULT 0")
    db.execute("PRAGMA user_version = 6")


def _of_an_account(db: Database, name: str, pk: list[str], /, **own: type) -> None:
    columns = {"account_id": int, **own}
    links = [("account_id", "accounts", "id")]
    db.table(name).create(columns, pk=tuple(pk), not_null=list(columns), foreign_keys=links)
    db.table(name).create_index(["account_id"])
