"""The queries for open tables, and for what the server counts across restarts."""

from hogwarts_mud.store.sqlite.queries import Queries
from hogwarts_mud.store.tables import SavedServer, SavedTable


class TableQueries(Queries):
    def saved_server(self) -> SavedServer:
        states = dict(self._db.execute("SELECT id, state FROM tables ORDER BY id"))
        query = (
            "SELECT max(last_table, (SELECT coalesce(max(id), 0) FROM games)), uptime FROM server"
        )
        return SavedServer(states, *self._db.execute(query).fetchone())

    def save(self, table: SavedTable) -> None:
        self._db.execute("INSERT OR REPLACE INTO tables VALUES (?, ?)", [table.id, table.state])
        query = "UPDATE server SET last_table = max(last_table, ?), uptime = ?"
        self._db.execute(query, [table.id, table.uptime])

    def remove(self, table_id: int) -> None:
        self._db.execute("DELETE FROM tables WHERE id = ?", [table_id])

    def save_uptime(self, uptime: float) -> None:
        self._db.execute("UPDATE server SET uptime = ?", [uptime])
