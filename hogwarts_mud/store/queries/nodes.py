"""The queries for nodes' leases and messages. Only PostgreSQL runs them, and by its own clock."""

from collections.abc import Sequence

from hogwarts_mud.store.nodes import LEASE_SECONDS, MOST_NODES, NodePhase, NodeRow
from hogwarts_mud.store.queries.group import Queries

_A_LEASE_AGO = f"now() - interval '{LEASE_SECONDS}s'"


def name_of(node_id: str) -> str:
    """Of its connections. Any role can see it."""
    return f"hogwarts_{node_id}"


class NodeQueries(Queries):
    def add(self, node_id: str, url: str, pid: int) -> int:
        """Returns a number below MOST_NODES that no other has. Call it in a `writing`."""
        self._db.execute(  # it counts on from there, so that nodes' uptimes stay close
            "UPDATE server SET uptime = greatest(uptime, (SELECT max(uptime) FROM nodes))"
        )
        taken = {n % MOST_NODES for (n,) in self._db.execute("SELECT number FROM nodes")}
        for _ in range(MOST_NODES):
            number: int = self._db.execute("SELECT nextval('node_numbers')").fetchone()[0]
            if number % MOST_NODES not in taken:
                self._db.execute(
                    "INSERT INTO nodes SELECT ?, ?, ?, ?, 'starting', uptime, now(), now() "
                    "FROM server",
                    [node_id, number, url, pid],
                )
                return number % MOST_NODES
        raise self._db.fault(f"it has {MOST_NODES} nodes, the most allowed")

    def renew(self, node_id: str, phase: NodePhase, uptime: float, after_a_break: bool) -> bool:
        """False if the node has been taken for dead."""
        query = (
            "UPDATE nodes SET phase = ?, uptime = ?, renewed_at = now(), steady_since = CASE "
            f"WHEN ? = 1 OR renewed_at < now() - interval '{LEASE_SECONDS / 2}s' THEN now() "
            "ELSE steady_since END WHERE id = ?"
        )
        return bool(self._db.execute(query, [phase, uptime, after_a_break, node_id]).rowcount)

    def listed(self) -> list[NodeRow]:
        rows = self._db.execute("SELECT id, url, pid, phase FROM nodes ORDER BY number")
        return [NodeRow(*row) for row in rows]

    def living(self) -> set[str]:
        query = f"SELECT id FROM nodes WHERE renewed_at >= {_A_LEASE_AGO}"
        return {node_id for (node_id,) in self._db.execute(query)}

    def dead(self, judge: str) -> list[str]:
        """A lease runs out only once the judge has renewed steadily for as long as one lasts.

        So after an outage all have time to renew. One that the judge has replaced gets no time.
        """
        query = (
            "SELECT other.id FROM nodes other, nodes judge WHERE judge.id = ? AND ("
            f"other.renewed_at < {_A_LEASE_AGO} AND judge.steady_since <= {_A_LEASE_AGO} "
            "OR other.url = judge.url AND other.number < judge.number AND NOT EXISTS "
            f"(SELECT FROM pg_stat_activity WHERE application_name = '{name_of('')}' || other.id))"
        )
        return [node_id for (node_id,) in self._db.execute(query, [judge])]

    def end_connections(self, node_id: str) -> None:
        """So that a frozen node's locks go."""
        self._db.execute(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = ? "
            "AND usename = current_user",
            [name_of(node_id)],
        )

    def remove(self, node_id: str) -> None:
        """Stops its tables at its last heartbeat. It waits for any write that the node is in."""
        self._db.execute(
            "WITH gone AS (DELETE FROM nodes WHERE id = ? RETURNING id, uptime) "
            "UPDATE owners SET node = NULL, stopped_at = coalesce(stopped_at, uptime + skew) "
            "FROM gone WHERE node = gone.id",
            [node_id],
        )

    def tables_wait_for(self, node_id: str) -> bool:
        query = "SELECT FROM owners WHERE stopped_at IS NOT NULL AND coalesce(node, ?) = ? LIMIT 1"
        return bool(self._db.execute(query, [node_id, node_id]).rowcount)

    def listen(self, node_id: str) -> None:
        """To what is sent to all, and to that node. The channels' names begin with a secret."""
        (secret,) = self._db.execute("SELECT channel FROM claim").fetchone()
        self._db.execute(f'LISTEN "{secret}"; LISTEN "{secret}{node_id}"')

    def notify(self, sender: str, notes: Sequence[tuple[str | None, str]]) -> None:
        """Sends each to its node, or to all. All go or none, and none from a dead node."""
        self._db.execute(
            "SELECT pg_notify((SELECT channel FROM claim) || node, note) "
            "FROM unnest(?::text[], ?::text[]) AS _(node, note) "
            "WHERE EXISTS (SELECT FROM nodes WHERE id = ?)",
            [[to or "" for to, _ in notes], [note for _, note in notes], sender],
        )
