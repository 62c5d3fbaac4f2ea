"""Taking up stored tables: after a restart, from the last process, or from another node."""

import asyncio
import logging
from collections.abc import Mapping

from hogwarts_mud.engine.game import AnyGame
from hogwarts_mud.engine.record import DAILY
from hogwarts_mud.tables.match import Match
from hogwarts_mud.tables.state import TableState
from hogwarts_mud.tables.table import Table
from hogwarts_mud.tables.tables import Tables
from hogwarts_mud.tables.unstored import Unstored, final_state_of
from hogwarts_mud.tables.uptime import TableUptime

log = logging.getLogger(__name__)


class TableLoader:
    def __init__(self, tables: Tables) -> None:
        self._tables, self._store = tables, tables.store
        self._recalling = asyncio.Lock()

    async def restore(self, games: Mapping[str, AnyGame]) -> None:
        """Takes up every table that was open. Each waits for its people."""
        tables = self._tables
        states, tables.last_id, uptime = await self._store.saved_server()
        tables.uptime.carry_on_from(uptime)
        skews = await self._store.table_skews()
        for table_id, state in () if self._store.owners else states.items():
            own = TableUptime(tables.uptime, skew=skews.get(table_id, 0))
            try:
                await self._restore(table_id, TableState.from_json(state), games, own)
            except Exception:
                log.exception("table %d could not be taken up, and is left as it is", table_id)
        for runner in [] if tables.is_held else list(map(tables.runner, tables.with_the_ended())):
            runner.refresh()

    async def adopt(
        self,
        table_id: int,
        state: str | None,
        stopped_at: float,
        unstored: Unstored | None,
        games: Mapping[str, AnyGame],
    ) -> None:
        """Takes up another node's table, which is held. One with no `state` has ended."""
        tables = self._tables
        if state:
            uptime = TableUptime(tables.uptime, stopped_at)
            await self._restore(table_id, TableState.from_json(state), games, uptime)
        else:
            await self.recall_ended(table_id, unstored.final_state if unstored else None)
        if table := tables.get(table_id):
            tables.hold_one(table)
            if unstored:
                unstored.give_to(tables.runner(table))

    async def take_over(self, unstored: Mapping[int, Unstored]) -> None:
        """Takes what the last process had in memory."""
        for table_id, each in unstored.items():
            if each.final_state:
                await self.recall_ended(table_id, each.final_state)
            if table := self._tables.get(table_id):
                each.give_to(self._tables.runner(table))

    async def recall_ended(
        self, table_id: int, state: TableState | None = None, day: int | None = None
    ) -> Table | None:
        """Takes up a table whose game has ended, for those who were still at it."""
        tables = self._tables
        async with self._recalling:
            stored = None if tables.get(table_id) else await self._store.game(table_id)
            lacks_its_day = stored and DAILY in stored.opening.terms and not (state or day)
            if stored and stored.records[-1].ending and not lacks_its_day:
                state = state or final_state_of(stored, day)
                await self._remove_deleted_accounts(table_id, state)
                if self._store.owners and not await self._store.owners.claim(table_id):
                    return None
                runner = tables.new_runner(table_id, state, stored.game)
                runner.table.begin(stored.game, match := Match(stored.game, stored.opening))
                match.restore(stored.records, lazily=True)
                tables.add(runner, quietly=True)
        return tables.get(table_id)

    async def _restore(
        self,
        table_id: int,
        state: TableState,
        games: Mapping[str, AnyGame],
        uptime: TableUptime,
    ) -> None:
        tables = self._tables
        is_held = tables.is_held or uptime.is_stopped
        if state.game not in games:
            log.warning("table %d is left as it is: %s is not installed", table_id, state.game)
            return
        if state.daily and not state.started:  # cut off as it opened, so its try is unused
            await self._store.close_table(table_id)
            return
        if not is_held:  # or else the visits come back, and their ids are not used again
            state.access.forget_visits()
        await self._remove_deleted_accounts(table_id, state)
        runner = tables.new_runner(table_id, state, games[state.game], uptime=uptime)
        if state.started:
            stored = await self._store.game(table_id)
            assert stored is not None
            match = Match(stored.game, stored.opening)
            runner.table.begin(stored.game, match)
            if fresh_turn := match.restore(stored.records, lazily=is_held):
                await runner.writer.append(fresh_turn)
        tables.add(runner)

    async def _remove_deleted_accounts(self, table_id: int, state: TableState) -> None:
        """Removes any that were deleted while the table could not be loaded."""
        for each in state.seats.occupants():
            if each.account_id and not await self._store.account(each.account_id):
                state.seats.anonymise(each.id, table_id)
