"""The limits on games that cost nothing to begin: solo games, and guests' daily puzzles."""

from contextlib import suppress

from hogwarts_mud.store.errors import StoreError
from hogwarts_mud.tables.limits import other_games
from hogwarts_mud.tables.remote import RemoteTable
from hogwarts_mud.tables.spec import TableSpec
from hogwarts_mud.tables.table import Table
from hogwarts_mud.tables.tables import Tables
from hogwarts_mud.text.refusals import Illegal, Stale
from hogwarts_mud.text.style import counted
from hogwarts_mud.visits.throttle import VisitThrottle
from hogwarts_mud.visits.visit import Visit

_MOST_STARTS, _IN_SECONDS = 20, 600


class Practice:
    def __init__(self, tables: Tables) -> None:
        self._tables, self.starts = tables, VisitThrottle(_MOST_STARTS, _IN_SECONDS, tables.clock)

    def count_start(self, visit: Visit, spec: TableSpec) -> None:
        """Refuses one too many. An account's daily puzzles are limited by the day."""
        is_limited = visit.account is None if spec.daily else spec.game.is_solo
        if not is_limited or self._tables.playing_at(visit):  # which is refused anyway
            return
        if wait := self.starts.minutes_to_wait(visit):
            raise Illegal(f"That is enough new puzzles for now. Wait {counted(wait, 'minute')}.")
        self.starts.count(visit)

    async def end_those_before(self, visit: Visit, new: Table) -> None:
        """A new practice game takes the place of any that they have left."""
        for table in other_games(self._tables, visit) if new.is_practice else ():
            if not (table.is_practice and table.is_deserted):
                continue
            if isinstance(table, RemoteTable):
                self._tables.remote.evicted.emit(table)
            elif isinstance(table, Table):
                with suppress(Stale, StoreError):  # it has ended, or soon will by itself
                    await self._tables.runner(table).abandon()
