"""Which node someone arrived on. No client is told, so it is read from the log and the database."""

import asyncio
import json
from contextlib import closing, suppress

from endurance.harness import Server
from hogwarts_mud.store.choosing import database_at
from hogwarts_mud.store.errors import StoreError
from hogwarts_mud.store.log_file import LOG_NAME
from hogwarts_mud.store.nodes import MOST_NODES

_LOOKS, _BETWEEN_LOOKS_SECONDS = 5, 0.05
_QUERY = (
    "SELECT first.id != owners.node FROM nodes first, owners "
    f"WHERE mod(first.number, {MOST_NODES}) = ? AND table_id = ?"
)


async def is_elsewhere(server: Server, address: str, table: int) -> bool | None:
    """Whether the visit from `address` began on a node, still there, that does not have the table.

    None if a fault leaves that unknown.
    """
    for _ in range(_LOOKS):
        await asyncio.sleep(_BETWEEN_LOOKS_SECONDS)
        with (server.data / LOG_NAME).open() as log:
            arrival = next((x for x in log if f'"{address}"' in x and '"arrived"' in x), None)
        if arrival:  # a visit's id ends in its first node's number
            number = json.loads(arrival)["visit"] % MOST_NODES
            return await asyncio.to_thread(_compare, server, number, table)
    return None


def _compare(server: Server, number: int, table: int) -> bool | None:
    database = database_at(server.data, server.database)
    with suppress(StoreError), closing(database.connect(read_only=True)) as db:
        if row := db.execute(_QUERY, [number, table]).fetchone():
            return row[0]
    return None
