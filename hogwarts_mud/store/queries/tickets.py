"""The queries for short-lived values that any node can take. Only PostgreSQL runs them."""

from hogwarts_mud.store.queries.group import Queries


class TicketQueries(Queries):
    def put(self, key: str, owner: str, value: str, now: float, until: float) -> bool:
        self.drop(owner, now)
        query = "INSERT INTO tickets VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING"
        return bool(self._db.execute(query, [key, owner, value, until]).rowcount)

    def take(self, key: str, now: float) -> str | None:
        query = "DELETE FROM tickets WHERE key = ? AND until > ? RETURNING value"
        row = self._db.execute(query, [key, now]).fetchone()
        return str(row[0]) if row else None

    def drop(self, owner: str, now: float) -> None:
        self._db.execute("DELETE FROM tickets WHERE owner = ? OR until <= ?", [owner, now])
