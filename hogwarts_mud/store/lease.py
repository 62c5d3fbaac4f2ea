"""A node's place in a database that it shares: who it is, and whether it may still write."""

import logging
import secrets
from abc import abstractmethod
from collections.abc import Callable

from hogwarts_mud.store.connection import Connection
from hogwarts_mud.store.errors import DatabaseFault

log = logging.getLogger(__name__)
_LOST = "this node has been taken for dead, so it writes nothing more"


class Listener(Connection):
    """A connection that also hears what nodes send."""

    heard: list[str]  # it grows during any statement
    connections: int  # how many times it has connected

    @abstractmethod
    def fileno(self) -> int | None:
        """What becomes readable when there is more to hear. None if it is not connected."""


class Lease:
    def __init__(self, on_loss: Callable[[], object]) -> None:
        self.node_id = secrets.token_hex(8)
        self.number = 0  # below MOST_NODES, and no other living node's
        self.epochs: dict[int, int] = {}  # of the tables that it owns, by id
        self.is_lost = False
        self._on_loss = on_loss

    def lose(self) -> DatabaseFault:
        """Returns what to raise. Any thread may call it."""
        if not self.is_lost:
            self.is_lost = True
            log.error(_LOST)
            self._on_loss()
        return DatabaseFault(_LOST)
