"""A PostgreSQL database."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from threading import Event

from hogwarts_mud.settings.files import SetupError
from hogwarts_mud.store.database import Database
from hogwarts_mud.store.errors import DatabaseFault
from hogwarts_mud.store.lease import Lease
from hogwarts_mud.store.node_line import NodeLine
from hogwarts_mud.store.postgres import backup, schema
from hogwarts_mud.store.postgres.address import Address
from hogwarts_mud.store.postgres.claim import ClaimedConnection, add_node
from hogwarts_mud.store.postgres.connection import PostgresConnection
from hogwarts_mud.store.postgres.node_connections import FencedConnection, ListeningConnection
from hogwarts_mud.store.queries.nodes import name_of


class PostgresDatabase(Database):
    backup_suffix = ".dump"

    def __init__(
        self, folder: Path, address: Address, claim: ClaimedConnection | None = None
    ) -> None:
        super().__init__(folder, address.name)
        self._address, self._claimed = address, claim

    def exists(self) -> bool:
        with self._opening(), closing(PostgresConnection(self._address)) as db:
            return schema.MARK in schema.tables(db)

    def connect(self, read_only: bool = False) -> PostgresConnection:
        if read_only:
            return PostgresConnection(self._address, read_only=True)
        if self._claimed:
            return self._claimed
        with self._opening(), closing(PostgresConnection(self._address)) as db:
            db.allow_slow_statements()
            schema.bring_up_to_date(db, self.name)
        return PostgresConnection(self._address)

    @contextmanager
    def _claim(self, on_loss: Callable[[], object]) -> Iterator[Database]:
        self.connect().close()
        claim = ClaimedConnection(self._address, on_loss)
        with ExitStack() as stack:
            with self._opening():
                stack.enter_context(claim.held())
            yield PostgresDatabase(self.folder, self._address, claim)

    @contextmanager
    def _join(self, url: str, on_loss: Callable[[], object]) -> Iterator[Database]:
        lease = Lease(on_loss)
        with closing(self.connect()) as db, self._opening():
            lease.number = add_node(db, self.name, lease.node_id, url)
        yield _NodesDatabase(self.folder, self._address, lease)

    def back_up(self, copy: Path, stop: Event | None = None) -> None:
        backup.back_up(self._address, copy, stop or Event())

    def may_be_replaced(self, copy: Path) -> bool:
        return backup.may_be_replaced(copy)

    @contextmanager
    def _opening(self) -> Iterator[None]:
        try:
            yield
        except DatabaseFault as error:
            raise SetupError(self.name, "cannot be opened", error) from error


class _NodesDatabase(PostgresDatabase):
    def __init__(self, folder: Path, address: Address, lease: Lease) -> None:
        super().__init__(folder, address)
        self._lease = lease

    def connect(self, read_only: bool = False) -> PostgresConnection:
        if read_only:
            return PostgresConnection(self._address, read_only, name_of(self._lease.node_id))
        return FencedConnection(self._address, self._lease)

    def node_line(self) -> NodeLine:
        return NodeLine(self._lease, ListeningConnection(self._address, self._lease))
