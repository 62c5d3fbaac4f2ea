"""Finding the open tables that belong to an account, a resume code or an address."""

from typing import TypeAlias

from hogwarts_mud.castle.table import Table

Claim: TypeAlias = int | str  # an account's id, the hash of a resume code, or the opener's address


class Claims:
    def __init__(self) -> None:
        self._tables: dict[Claim, dict[int, Table]] = {}
        self._noted: dict[int, tuple[Claim, ...]] = {}

    def note(self, table: Table) -> None:
        """Call whenever its state changes."""
        self.forget(table)
        members = table.chairs.people()
        held = {claim for each in members for claim in (each.account_id, each.resume_hash) if claim}
        self._noted[table.id] = (*held, table.state.address)
        for claim in self._noted[table.id]:
            self._tables.setdefault(claim, {})[table.id] = table

    def forget(self, table: Table) -> None:
        for claim in self._noted.pop(table.id, ()):
            del self._tables[claim][table.id]
            if not self._tables[claim]:
                del self._tables[claim]

    def tables(self, claim: Claim) -> list[Table]:
        """Those that are open, the latest first."""
        found = (table for table in self._tables.get(claim, {}).values() if not table.ended)
        return sorted(found, key=lambda table: -table.id)
