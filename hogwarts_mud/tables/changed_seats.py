"""What renaming or erasing an account does to a table's state."""

from hogwarts_mud.store.account_changes import AccountChange, Erasure, Renaming
from hogwarts_mud.tables.seats import Occupant, TableSeat
from hogwarts_mud.tables.state import TableState


def occupants_reached(change: AccountChange, state: TableState) -> list[Occupant]:
    """The account's own, and for an operator any guest with its name, as before registering."""
    return [
        each
        for each in state.seats.people()
        if each.account_id == change.account.id
        or (each.account_id is None and _has_its_name(change, each.name))
    ]


def changed_state(change: AccountChange, table_id: int, state: TableState) -> TableState | None:
    """A changed copy, or None if the change does not reach this table."""
    origins = change.origins if isinstance(change, Erasure) else ()
    known = {state.address, *(x for each in state.seats.people() for x in (each.address, each.key))}
    if not (occupants_reached(change, state) or _teams(change, state) or known & set(origins)):
        return None
    draft = state.copy()
    for occupant in occupants_reached(change, draft):
        if isinstance(change, Renaming):
            draft.seats.rename(occupant, change.new_name)
        else:
            draft.seats.anonymise(occupant.id, table_id)
    for seat in _teams(change, draft):
        seat.team = change.new_name or f"Departed{table_id}"
    for each in draft.seats.people():
        if each.address in origins or each.key in origins:
            each.note_origin(None)
    if draft.address in origins:
        draft.address = ""
    return draft


def _teams(change: AccountChange, state: TableState) -> list[TableSeat]:
    return [seat for seat in state.seats if seat.team and _has_its_name(change, seat.team)]


def _has_its_name(change: AccountChange, name: str) -> bool:
    by_operator = isinstance(change, Renaming) or change.by_operator
    return by_operator and name.lower() == change.account.name.lower()
