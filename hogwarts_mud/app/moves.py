"""Finding the node that a visit must move to, as a table is played only where it is owned."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from hogwarts_mud.cluster.lookups import Lookups
from hogwarts_mud.cluster.ownership import Traveller
from hogwarts_mud.tables.listed import ListedTable
from hogwarts_mud.tables.table import Table
from hogwarts_mud.text.refusals import Stale
from hogwarts_mud.visits.visit import Visit

if TYPE_CHECKING:
    from hogwarts_mud.app.app import App


@dataclass
class Elsewhere(Exception):
    """A line needs another node's table, and has changed nothing. It is to be run again there."""

    table: int
    node: str | None  # None while the table is between owners
    line: str | None = None  # to run in its place, if it would mean something else there
    settles_in: bool = False  # the line is done, and only `settle_in` is to be run


class Moves:
    def __init__(self, app: "App") -> None:
        self._app, self.lookups = app, Lookups(app.tables)
        self._travellers: dict[int, Traveller] = {}  # by visit id

    def add(self, visit_id: int, traveller: Traveller) -> None:
        self._travellers[visit_id] = traveller

    def remove(self, visit_id: int) -> None:
        self._travellers.pop(visit_id, None)

    def traveller(self, visit_id: int) -> Traveller | None:
        return self._travellers.get(visit_id)

    async def table_numbered(self, visit: Visit, table_id: int | None) -> ListedTable | None:
        """Raises `Elsewhere` for one too new to be listed, if the visit has no table to lose."""
        table = self._app.tables.find(table_id)
        may_be_new = table is None and visit.table is None and self._app.bus.has_peers
        if table_id and may_be_new and (way := await self.way_to(table_id)) and way.node:
            raise way
        return table

    async def reach(self, table: ListedTable, line: str | None = None) -> Table:
        """The table, if it is this node's. If not, it raises `Elsewhere`."""
        if isinstance(table, Table):
            if self._app.tables.is_being_given_up(table):
                raise Elsewhere(table.id, None, line)
            return table
        if way := await self.way_to(table.id):
            raise replace(way, line=line)
        raise Stale(f"Table {table.id} has ended.", "no_table")

    async def way_to(self, table_id: int) -> Elsewhere | None:
        """For a table that this node does not run. None if no node has it, or is to."""
        if (owner := await self.lookups.owner_of(table_id)) is None:
            return None
        is_ready = owner.is_running and owner.node != self._app.node_id
        return Elsewhere(table_id, owner.node if is_ready else None)
