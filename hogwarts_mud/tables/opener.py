"""Opening a new table, and making room for it."""

import math
from collections import Counter
from contextlib import suppress

from hogwarts_mud.store.errors import StoreError
from hogwarts_mud.tables.limits import require_room_at
from hogwarts_mud.tables.listed import ListedTable
from hogwarts_mud.tables.remote import RemoteTable
from hogwarts_mud.tables.runner import GameRunner
from hogwarts_mud.tables.spec import TableSpec
from hogwarts_mud.tables.table import Table
from hogwarts_mud.tables.tables import Tables
from hogwarts_mud.text.refusals import Illegal


class TableOpener:
    def __init__(self, tables: Tables) -> None:
        self._tables, self._store = tables, tables.store
        self._opening = 0

    async def open(self, spec: TableSpec) -> Table:
        """Stores a new table, which waits for the people whose seats it has."""
        tables = self._tables
        if tables.shutting_down:
            raise Illegal("The castle is closing.")
        state = spec.first_state(tables.random)
        require_room_at(tables, state.address, state.seats.has_an_account)
        if tables.in_use + self._opening >= tables.settings.limits.tables:
            self._make_room(state.address)
        self._opening += 1
        try:
            runner = tables.new_runner(await self._next_id(), state, spec.game)
            await self._save_first(runner)
        finally:
            self._opening -= 1
        if tables.shutting_down:
            await runner.halt()
        tables.add(runner)
        runner.refresh()
        return runner.table

    async def _next_id(self) -> int:
        if self._store.owners:
            return await self._store.owners.new_table()
        self._tables.last_id += 1
        return self._tables.last_id

    async def _save_first(self, runner: GameRunner) -> None:
        try:
            await self._store.save_table(runner.writer.as_saved(runner.table.state))
        except StoreError:
            with suppress(StoreError):  # it may have landed, and a restart would then open it
                await self._store.close_table(runner.table.id)
            self._tables.dropped.emit(runner.table.id)
            raise

    def _make_room(self, address: str) -> None:
        """Abandons the least played of the deserted guests' games from the address with most."""
        tables = self._tables
        listed = list(tables.listed())
        counts = Counter(table.state.address for table in listed)

        def rank(table: ListedTable) -> tuple[int, float, int]:
            own = tables.get(table.id)  # another node's goes last, as less is known of it
            played = own.match.decisions if own and own.match else math.inf
            return -counts[table.state.address], played, table.id

        spare = [
            table
            for table in listed
            if table.started
            and counts[table.state.address] >= counts[address]
            and not table.seats.has_an_account
            and table.is_deserted
            and not (isinstance(table, Table) and tables.runner(table).timers.evicted)
        ]
        if not spare:
            most = tables.settings.limits.tables
            raise Illegal(f"All {most} tables are in use. See `tables`, and `join` one.")
        if isinstance(first := min(spare, key=rank), RemoteTable):
            tables.remote.evicted.emit(first)
        elif isinstance(first, Table):
            tables.runner(first).evict()
