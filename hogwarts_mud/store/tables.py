"""The open tables, each stored whole, and what the server itself counts across restarts."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlite_utils import Database

from hogwarts_mud.engine.events import Seat


class Player(NamedTuple):
    seat: Seat
    name: str
    bot: str | None = None  # its level
    got_up: bool = False  # left the table, so a bot plays for them
    team: str | None = None
    account_id: int | None = None
    counts: bool = False  # the account had the seat at the start, so the result is its own


class SavedTable(NamedTuple):
    id: int
    state: str  # JSON
    players: Sequence[Player]  # none until its game starts
    uptime: float


class Restart(NamedTuple):
    """What a server starts from."""

    states: dict[int, str]
    last_table: int
    uptime: float  # the seconds for which it has run, over all its starts


class OpenTables:
    def __init__(self, db: Database) -> None:
        self._db = db

    def restart(self) -> Restart:
        states = dict(self._db.execute("SELECT id, state FROM tables ORDER BY id"))
        query = (
            "SELECT max(last_table, (SELECT coalesce(max(id), 0) FROM games)), uptime FROM server"
        )
        return Restart(states, *self._db.execute(query).fetchone())

    def save(self, table: SavedTable) -> None:
        self._db.execute("INSERT OR REPLACE INTO tables VALUES (?, ?)", [table.id, table.state])
        query = "UPDATE server SET last_table = max(last_table, ?), uptime = ?"
        self._db.execute(query, [table.id, table.uptime])

    def remove(self, table_id: int) -> None:
        self._db.execute("DELETE FROM tables WHERE id = ?", [table_id])

    def save_uptime(self, uptime: float) -> None:
        self._db.execute("UPDATE server SET uptime = ?", [uptime])
