"""Finding the open tables that belong to an account, a resume code, an address or a guest."""

from typing import Generic, TypeAlias, TypeVar

from hogwarts_mud.tables.listed import ListedTable
from hogwarts_mud.text.clean import skeleton

# An account's id, the hash of a resume code, the opener's address, or one of the three below.
Owner: TypeAlias = int | str
T = TypeVar("T", bound=ListedTable)


def guest_with_key(fingerprint: str) -> Owner:
    return f"key {fingerprint}"


def guest_at(address: str) -> Owner:
    """Finds only seats that are waiting for their guest."""
    return f"at {address}"


def guest_called(name: str) -> Owner:
    """Finds only seats that are waiting for their guest."""
    return f"called {skeleton(name)}"


class TableIndex(Generic[T]):
    def __init__(self) -> None:
        self._tables: dict[Owner, dict[int, T]] = {}
        self._noted: dict[int, tuple[Owner, ...]] = {}

    def note(self, table: T) -> None:
        """Indexes the table afresh. Call it whenever its state changes."""
        self.forget(table)
        people = table.seats.people()
        owners = {
            owner for each in people for owner in (each.account_id, each.resume_hash) if owner
        }
        for guest in table.seats.guests():
            owners |= {guest_with_key(guest.key)} if guest.key else set()
            if guest.absence and not guest.left:
                owners.add(guest_called(guest.name))
                owners |= set() if guest.address is None else {guest_at(guest.address)}
        self._noted[table.id] = (*owners, table.state.address)
        for owner in self._noted[table.id]:
            self._tables.setdefault(owner, {})[table.id] = table

    def forget(self, table: T) -> None:
        for owner in self._noted.pop(table.id, ()):
            del self._tables[owner][table.id]
            if not self._tables[owner]:
                del self._tables[owner]

    def tables(self, owner: Owner) -> list[T]:
        """The owner's open tables, the latest first."""
        found = (table for table in self._tables.get(owner, {}).values() if not table.ended)
        return sorted(found, key=lambda table: -table.id)
