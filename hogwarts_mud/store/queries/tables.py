"""The queries for open tables, and for what the server counts across restarts."""

from hogwarts_mud.store.queries.group import Queries
from hogwarts_mud.store.tables import SavedServer, SavedTable


class TableQueries(Queries):
    def saved_server(self) -> SavedServer:
        states = dict(self._db.execute("SELECT id, state FROM tables ORDER BY id").fetchall())
        query = "SELECT last_table, (SELECT coalesce(max(id), 0) FROM games), uptime FROM server"
        last_table, last_game, uptime = self._db.execute(query).fetchone()
        return SavedServer(states, max(last_table, last_game), uptime)

    def save(self, table: SavedTable) -> None:
        self._db.execute(
            "INSERT INTO tables VALUES (?, ?) "
            "ON CONFLICT (id) DO UPDATE SET state = excluded.state",
            [table.id, table.state],
        )
        self._db.execute(
            "UPDATE server SET uptime = ?, "
            "last_table = CASE WHEN last_table < ? THEN ? ELSE last_table END",
            [table.uptime, table.id, table.id],
        )

    def remove(self, table_id: int) -> None:
        self._db.execute("DELETE FROM tables WHERE id = ?", [table_id])

    def save_uptime(self, uptime: float) -> None:
        self._db.execute("UPDATE server SET uptime = ?", [uptime])
