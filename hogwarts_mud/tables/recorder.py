"""Takes a running game a step on, and stores the record. Call it with the table locked."""

from collections.abc import Callable

from hogwarts_mud.engine.arbiter import Arbiter
from hogwarts_mud.engine.events import Seat
from hogwarts_mud.engine.record import Record
from hogwarts_mud.tables.match import Match
from hogwarts_mud.tables.state import TableState
from hogwarts_mud.tables.storage import TableWriter
from hogwarts_mud.tables.table import Table
from hogwarts_mud.tables.uptime import TableUptime


class Recorder:
    def __init__(self, table: Table, writer: TableWriter, uptime: TableUptime) -> None:
        self._table, self._writer, self._uptime = table, writer, uptime
        self._concerned: set[Seat] = set()

    @property
    def match(self) -> Match:
        assert self._table.match
        return self._table.match

    async def advance(
        self, step: Callable[[Arbiter], Record], draft: TableState | None = None
    ) -> None:
        await self.store(self.match.propose(step), draft)

    async def store(self, record: Record, draft: TableState | None) -> None:
        if not (self._table.is_timed or record.private) and self._table.seats.with_people > 1:
            draft = draft or self._table.state.copy()
            draft.moved_at = self._uptime.now()
        await self._writer.append(record, draft)
        self._concerned = record.concerned if record.private else set()

    def take_concerned(self) -> set[Seat]:
        """The seats that the change under way is for, if it is for some alone."""
        concerned, self._concerned = self._concerned, set()
        return concerned
