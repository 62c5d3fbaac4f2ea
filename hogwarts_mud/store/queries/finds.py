"""The queries for what accounts have found in the castle, and their points from professors."""

from collections.abc import Iterable

from hogwarts_mud.store.queries.group import Queries
from hogwarts_mud.text.dates import DAY


class FindQueries(Queries):
    def of(self, account_id: int) -> frozenset[str]:
        rows = self._db.execute("SELECT id FROM finds WHERE account_id = ?", [account_id])
        return frozenset(key for (key,) in rows)

    def change(self, account_id: int, add: Iterable[str], drop: Iterable[str], at: float) -> None:
        for key in sorted(add):
            query = "INSERT INTO finds SELECT id, ?, ? FROM accounts WHERE id = ?"
            self._db.execute(f"{query} ON CONFLICT DO NOTHING", [key, at, account_id])
        for key in drop:
            self._db.execute("DELETE FROM finds WHERE account_id = ? AND id = ?", [account_id, key])

    def class_points(self, account_id: int, since: float = 0) -> int:
        query = "SELECT count(*) FROM class_points WHERE account_id = ? AND at >= ?"
        return int(self._db.execute(query, [account_id, since]).fetchone()[0])

    def add_class_point(self, account_id: int, at: float, most: int) -> int | None:
        """Returns how many that makes in the UTC day, or None if it had the `most` already."""
        today = self.class_points(account_id, at - at % DAY)
        if today >= most:
            return None
        query = "INSERT INTO class_points SELECT id, house, ? FROM accounts WHERE id = ?"
        self._db.execute(query, [at, account_id])
        return today + 1
