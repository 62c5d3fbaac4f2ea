"""Finding the open tables that belong to an account, a resume code or an address."""

from typing import TypeAlias

from hogwarts_mud.tables.table import Table

Owner: TypeAlias = int | str  # an account's id, the hash of a resume code, or the opener's address


class TableIndex:
    def __init__(self) -> None:
        self._tables: dict[Owner, dict[int, Table]] = {}
        self._noted: dict[int, tuple[Owner, ...]] = {}

    def note(self, table: Table) -> None:
        """Indexes the table afresh. Call it whenever its state changes."""
        self.forget(table)
        people = table.seats.people()
        owners = {
            owner for each in people for owner in (each.account_id, each.resume_hash) if owner
        }
        self._noted[table.id] = (*owners, table.state.address)
        for owner in self._noted[table.id]:
            self._tables.setdefault(owner, {})[table.id] = table

    def forget(self, table: Table) -> None:
        for owner in self._noted.pop(table.id, ()):
            del self._tables[owner][table.id]
            if not self._tables[owner]:
                del self._tables[owner]

    def tables(self, owner: Owner) -> list[Table]:
        """The owner's open tables, the latest first."""
        found = (table for table in self._tables.get(owner, {}).values() if not table.ended)
        return sorted(found, key=lambda table: -table.id)
