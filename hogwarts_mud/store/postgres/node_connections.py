"""The two connections that are special to a node: the one that writes, and the one that listens."""

from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from hogwarts_mud.store.lease import Lease, Listener
from hogwarts_mud.store.postgres.address import Address
from hogwarts_mud.store.postgres.connection import PostgresConnection, beginning
from hogwarts_mud.store.queries.nodes import NodeQueries, name_of


class FencedConnection(PostgresConnection):
    """Each transaction locks the node's row, so it commits before the node is dead or not at all.

    A table leaves a living node only through this connection, so its row needs no lock.
    """

    def __init__(self, address: Address, lease: Lease) -> None:
        super().__init__(address, name=name_of(lease.node_id))
        self._lease = lease

    def writing(self, only_appends: bool = False) -> AbstractContextManager[Any]:
        return self.writing_tables((), only_appends)

    @contextmanager
    def writing_tables(self, ids: Collection[int], only_appends: bool) -> Iterator[set[int]]:
        lease, listed = self._lease, ",".join(f"{each:d}" for each in ids)
        # It has no parameters, so that it can share BEGIN's round trip.
        check = f"SELECT * FROM epochs_of('{lease.node_id}', '{{{listed}}}')"
        with self._transaction(f"{beginning(only_appends)}; {check}"):
            while self._begun.nextset():
                pass
            if not (epochs := dict(self._begun.fetchall())):
                raise lease.lose()
            yield {each for each in ids if epochs.get(each, -1) != lease.epochs.get(each)}


class ListeningConnection(PostgresConnection, Listener):
    def __init__(self, address: Address, lease: Lease) -> None:
        super().__init__(address, name=name_of(lease.node_id))
        self._node_id, self.heard, self.connections = lease.node_id, [], 0

    def fileno(self) -> int | None:
        return self._wire.fileno() if self._wire else None

    def _prepare(self, wire: Any) -> None:
        super()._prepare(wire)
        wire.add_notify_handler(lambda note: self.heard.append(note.payload))
        NodeQueries(self).listen(self._node_id)
        self.connections += 1
