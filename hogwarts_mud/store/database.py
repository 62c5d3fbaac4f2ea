"""Where a server's data is: what the rest needs of either kind of database."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path
from threading import Event
from typing import ClassVar

from hogwarts_mud.store.connection import Connection
from hogwarts_mud.store.errors import InUse
from hogwarts_mud.store.node_line import NodeLine

_LOOK_SECONDS = 0.02


class Database(ABC):
    backup_suffix: ClassVar[str]

    def __init__(self, folder: Path, name: str) -> None:
        self.folder = folder  # which has the log and the host key, wherever the data is
        self.name = name  # for people to read, so with no password

    @abstractmethod
    def exists(self) -> bool:
        """Whether anything has been stored there."""

    @abstractmethod
    def connect(self, read_only: bool = False) -> Connection:
        """A writer checks and migrates the database, so must be first. Raises SetupError."""

    def claimed(
        self, wait_seconds: float = 0, on_loss: Callable[[], object] = lambda: None
    ) -> AbstractContextManager["Database"]:
        """Keeps out every other server, and gives the database for this one's `Store`.

        It blocks for up to `wait_seconds` while another has the claim, and then raises InUse. A
        claim ends with its process. One on PostgreSQL can also be lost to another server, during
        an outage or a freeze. Then every write fails, and some thread calls `on_loss`.
        """
        return _patiently(lambda: self._claim(on_loss), wait_seconds)

    def as_node(
        self, url: str, on_loss: Callable[[], object], wait_seconds: float = 0
    ) -> AbstractContextManager["Database"]:
        """As `claimed`, but on PostgreSQL it shares the database with other nodes.

        The lease that it takes must be renewed from now on, through the `Store`'s `line`.
        """
        return _patiently(lambda: self._join(url, on_loss), wait_seconds)

    def node_line(self) -> NodeLine | None:
        """A new one, if this is a database that `as_node` gave and that nodes can share."""
        return None

    def _join(self, url: str, on_loss: Callable[[], object]) -> AbstractContextManager["Database"]:
        return self._claim(on_loss)

    @abstractmethod
    def _claim(self, on_loss: Callable[[], object]) -> AbstractContextManager["Database"]:
        """One try."""

    @abstractmethod
    def back_up(self, copy: Path, stop: Event | None = None) -> None:
        """Copies the data as it is at one instant. The copy is whole or absent.

        It raises SetupError, as it does soon after `stop` is set.
        """

    @abstractmethod
    def may_be_replaced(self, copy: Path) -> bool:
        """Whether the file is empty, or a backup of this kind of database."""


@contextmanager
def _patiently(
    attempt: Callable[[], AbstractContextManager[Database]], wait_seconds: float
) -> Iterator[Database]:
    deadline = time.monotonic() + wait_seconds
    with ExitStack() as stack:
        while True:
            try:
                own = stack.enter_context(attempt())
                break
            except InUse:
                if time.monotonic() >= deadline:
                    raise
                time.sleep(_LOOK_SECONDS)
        yield own
