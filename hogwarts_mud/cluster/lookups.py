"""Asking the database who owns tables. After a node's death its sessions all ask as one."""

import asyncio
from collections.abc import Callable
from itertools import chain

from hogwarts_mud.store.nodes import Ownership
from hogwarts_mud.store.owners import Owners
from hogwarts_mud.tables.table import Table
from hogwarts_mud.tables.tables import Tables

RETRY_SECONDS = 0.25


class Lookups:
    def __init__(self, tables: Tables) -> None:
        self._owners, self._clock = tables.store.owners, tables.clock
        self._wanted: set[int] = set()
        self._next: asyncio.Task[dict[int, Ownership]] | None = None
        self._waiting: dict[int, list[Callable[[], None]]] = {}  # by table
        tables.changed.subscribe(self._wake)

    async def owner_of(self, table_id: int) -> Ownership | None:
        """None if no node has it, or is to."""
        if self._owners is None:
            return None
        self._wanted.add(table_id)
        self._next = self._next or asyncio.create_task(self._ask(self._owners))
        return (await asyncio.shield(self._next)).get(table_id)

    def when_worth_asking(self, table_id: int, again: Callable[[], None]) -> None:
        """Makes the call in a moment, or as soon as this node has the table."""
        if not self._waiting:
            self._clock.call_later(RETRY_SECONDS, self._wake_all)
        self._waiting.setdefault(table_id, []).append(again)

    async def _ask(self, owners: Owners) -> dict[int, Ownership]:
        wanted, self._wanted, self._next = self._wanted, set(), None
        return await owners.of(wanted)

    def _wake(self, table: Table) -> None:
        if waiting := self._waiting.get(table.id):
            self._waiting[table.id] = []
            for again in waiting:
                asyncio.get_running_loop().call_soon(again)

    def _wake_all(self) -> None:
        waiting, self._waiting = self._waiting, {}
        for again in chain(*waiting.values()):
            again()
