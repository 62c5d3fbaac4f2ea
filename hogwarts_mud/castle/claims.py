"""Which tables may keep a seat for someone, so that coming back does not read every table."""

from typing import TypeAlias

from hogwarts_mud.castle.table import Table

Claim: TypeAlias = int | str  # an account's id, or the hash of a resume code


class Claims:
    """It may name a table that the person has since left, so the chairs have the last word."""

    def __init__(self) -> None:
        self._tables: dict[Claim, tuple[Table, ...]] = {}
        self._noted: dict[Table, tuple[Claim, ...]] = {}

    def note(self, table: Table) -> None:
        """Call whenever a member gains an account or a code."""
        self.forget(table)
        members = table.chairs.members()
        held = {claim for each in members for claim in (each.account_id, each.resume_hash) if claim}
        self._noted[table] = tuple(held)
        for claim in held:
            self._tables[claim] = (*self._tables.get(claim, ()), table)

    def forget(self, table: Table) -> None:
        for claim in self._noted.pop(table, ()):
            if others := tuple(each for each in self._tables.pop(claim) if each is not table):
                self._tables[claim] = others

    def tables(self, claim: Claim) -> list[Table]:
        """Those that are open, the latest first."""
        found = (table for table in self._tables.get(claim, ()) if not table.ended)
        return sorted(found, key=lambda table: -table.id)
