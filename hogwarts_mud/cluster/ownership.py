"""Which node runs each table, and passing tables from one to another."""

from collections.abc import Collection

from hogwarts_mud.cluster.bus import Bus
from hogwarts_mud.tables.tables import Tables


class Ownership:
    def __init__(self, tables: Tables, bus: Bus) -> None:
        self._tables, self._bus, self._owners = tables, bus, tables.store.owners

    async def owner_of(self, table_id: int) -> str | None:
        """The node that runs the table, or None if none has it."""
        if self._tables.get(table_id):
            return self._bus.node_id
        found = await self._owners.of([table_id]) if self._owners else {}
        return found[table_id].node if found else None

    async def take(self, table_ids: Collection[int]) -> None:
        """Has their owners give the tables up, with their sessions, to this node."""
