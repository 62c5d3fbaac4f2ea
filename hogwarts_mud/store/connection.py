"""What the queries need of a connection to either kind of database."""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any, ClassVar, Protocol

_MOST = 2**63
_UNSTORABLE = re.compile(r"[\0\ud800-\udfff]")  # an argument that is not UTF-8 has surrogates


class Rows(Protocol):
    @property
    def rowcount(self) -> int: ...
    @property
    def description(self) -> Any: ...
    def fetchone(self) -> Any: ...
    def fetchall(self) -> list[Any]: ...
    def __iter__(self) -> Iterator[Any]: ...


def storable(value: object) -> object:
    """The value as both databases take it. A number too large for them matches no row."""
    if isinstance(value, str):
        return _UNSTORABLE.sub("\N{REPLACEMENT CHARACTER}", value)
    if isinstance(value, int):
        return int(value) if -_MOST <= value < _MOST else 2.0 * (_MOST if value > 0 else -_MOST)
    return value


class Connection(ABC):
    """It is for one thread at a time."""

    fault: ClassVar[type[Exception]]  # what a failed statement raises
    rejection: ClassVar[type[Exception]]  # the kind of fault that only its own values caused

    @abstractmethod
    def execute(self, sql: str, values: Iterable[object] = ()) -> Rows: ...

    @abstractmethod
    def execute_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None: ...

    @abstractmethod
    def insert(self, table: str, row: Mapping[str, object]) -> int:
        """Adds a row, and returns the `id` that it is given."""

    def query(self, sql: str, values: Iterable[object] = ()) -> list[dict[str, Any]]:
        """The rows, by their columns' names."""
        rows = self.execute(sql, values)
        names = [column[0] for column in rows.description]
        return [dict(zip(names, row, strict=True)) for row in rows]

    @abstractmethod
    def reading(self) -> AbstractContextManager[None]:
        """A transaction in which all that is read is of one instant."""

    @abstractmethod
    def writing(self, only_appends: bool = False) -> AbstractContextManager[None]:
        """A transaction that has the database to itself, but for those that only append records."""

    @abstractmethod
    def savepoint(self) -> AbstractContextManager[None]:
        """Undoes what is done inside if it raises."""

    @abstractmethod
    def close(self) -> None: ...

    # Each of these is needed by only one kind of database.

    @contextmanager
    def writing_tables(self, ids: Collection[int], only_appends: bool) -> Iterator[set[int]]:
        """As `writing`. It gives those of the tables that are another node's."""
        with self.writing(only_appends):
            yield set()

    def table_skews(self) -> dict[int, float]:
        """By how much the uptime of each table that nodes have left is ahead of the server's."""
        return {}

    def hold_appends(self) -> None:
        """Keeps every other writer from appending a record, until this transaction ends."""
        return

    def allow_slow_statements(self) -> None:
        """For a subcommand, which holds up no game."""
        return

    def truncate_wal(self) -> bool:
        """Empties the write-ahead log, where a client can. False if that must be tried again."""
        return True

    def compact(self) -> None:
        """Clears what deleted rows have left behind, where that is quick enough."""
        return


def insertion(table: str, row: Mapping[str, object]) -> str:
    return f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
