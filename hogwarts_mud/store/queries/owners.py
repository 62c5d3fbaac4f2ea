"""The queries for which node owns each table. Only PostgreSQL runs them.

A row outlasts its game for as long as people stay at the table.
"""

from collections.abc import Collection, Mapping, Sequence

from hogwarts_mud.store.nodes import Ownership, Parcel
from hogwarts_mud.store.queries.group import Queries


class OwnerQueries(Queries):
    def new_table(self, node_id: str) -> int:
        table_id: int = self._db.execute(
            "UPDATE server SET last_table = "
            "greatest(last_table, (SELECT max(id) FROM games)) + 1 RETURNING last_table"
        ).fetchone()[0]
        self._db.execute("INSERT INTO owners (table_id, node) VALUES (?, ?)", [table_id, node_id])
        return table_id

    def claim(self, node_id: str, table_id: int) -> int | None:
        """Returns its epoch, or None if it is another node's or waits for one."""
        row = self._db.execute(
            "INSERT INTO owners (table_id, node) VALUES (?, ?) ON CONFLICT (table_id) DO UPDATE "
            "SET node = excluded.node WHERE owners.node = excluded.node RETURNING epoch",
            [table_id, node_id],
        ).fetchone()
        return row[0] if row else None

    def of(self, table_ids: Collection[int]) -> dict[int, Ownership]:
        query = "SELECT table_id, node, stopped_at IS NULL FROM owners WHERE table_id = ANY(?)"
        rows = self._db.execute(query, [list(table_ids)])
        return {table_id: Ownership(*rest) for table_id, *rest in rows}

    def open_tables_by_node(self) -> dict[str, list[int]]:
        query = (
            "SELECT node, array_agg(id ORDER BY id) FROM owners JOIN tables ON id = table_id "
            "GROUP BY node"
        )
        return dict(self._db.execute(query).fetchall())

    def leave_to_one_process(self) -> None:
        """For when there are no nodes. Each skew is then from the server's own uptime."""
        self._db.execute("DELETE FROM owners WHERE table_id NOT IN (SELECT id FROM tables)")
        self._db.execute(
            "UPDATE owners SET skew = stopped_at - uptime, stopped_at = NULL, unstored = NULL "
            "FROM server WHERE stopped_at IS NOT NULL"
        )

    def list_the_unowned(self) -> None:
        """Has each table that one process left wait for a node."""
        self._db.execute(
            "INSERT INTO owners (table_id, stopped_at) SELECT id, uptime FROM tables, server "
            "ON CONFLICT (table_id) DO UPDATE SET stopped_at = excluded.stopped_at + owners.skew "
            "WHERE owners.node IS NULL AND owners.stopped_at IS NULL"
        )

    def share_out(self, living: Collection[str]) -> set[str]:
        """Gives each table that has no node to the serving one that has fewest. Returns those."""
        query = (
            "SELECT id, (SELECT count(*) FROM owners WHERE node = id) FROM nodes "
            "WHERE phase = 'serving' AND id = ANY(?) ORDER BY number FOR KEY SHARE"
        )
        counts = dict(self._db.execute(query, [list(living)]).fetchall())
        query = "SELECT table_id FROM owners WHERE node IS NULL ORDER BY table_id"
        shares = []
        for (table_id,) in self._db.execute(query).fetchall() if counts else ():
            heir = min(counts, key=counts.__getitem__)
            counts[heir] += 1
            shares.append((heir, table_id))
        query = (  # one has not stopped if its node died just as it numbered it
            "UPDATE owners SET node = ?, epoch = epoch + 1, stopped_at = coalesce(stopped_at, 0) "
            "WHERE table_id = ?"
        )
        self._db.execute_many(query, shares)
        return {heir for heir, _ in shares}

    def waiting_for(self, node_id: str) -> list[tuple[Parcel, int, str | None]]:
        """Each with its epoch, and its state unless it has ended."""
        rows = self._db.execute(
            "SELECT table_id, stopped_at, unstored, epoch, state FROM owners "
            "LEFT JOIN tables ON id = table_id WHERE node = ? AND stopped_at IS NOT NULL "
            "ORDER BY table_id",
            [node_id],
        )
        return [(Parcel(*parcel), epoch, state) for *parcel, epoch, state in rows]

    def start(self, node_id: str, skews: Mapping[int, float]) -> None:
        self._db.execute_many(
            "UPDATE owners SET skew = ?, stopped_at = NULL, unstored = NULL "
            "WHERE table_id = ? AND node = ?",
            [(skew, table_id, node_id) for table_id, skew in skews.items()],
        )

    def give_up(self, node_id: str, parcels: Sequence[Parcel], heir: str | None) -> None:
        """With no heir, or one that has gone, they wait to be shared out."""
        self._db.execute_many(
            "UPDATE owners SET node = (SELECT id FROM nodes WHERE id = ? FOR KEY SHARE), "
            "epoch = epoch + 1, stopped_at = ?, unstored = ? WHERE table_id = ? AND node = ?",
            [(heir, each.stopped_at, each.unstored, each.table_id, node_id) for each in parcels],
        )

    def forget(self, node_id: str, table_ids: Collection[int]) -> list[int]:
        """Of those that have ended, which it returns."""
        rows = self._db.execute(
            "DELETE FROM owners WHERE node = ? AND table_id = ANY(?) "
            "AND NOT EXISTS (SELECT FROM tables WHERE id = table_id) RETURNING table_id",
            [node_id, list(table_ids)],
        )
        return [table_id for (table_id,) in rows]
