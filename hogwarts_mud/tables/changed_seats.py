"""What renaming or erasing an account does to a table's state."""

from hogwarts_mud.store.account_changes import AccountChange, Erasure, Renaming
from hogwarts_mud.tables.seats import Occupant
from hogwarts_mud.tables.state import TableState
from hogwarts_mud.text.clean import fold


def occupants_reached(change: AccountChange, table_id: int, state: TableState) -> list[Occupant]:
    people = state.seats.people()
    return [each for each in people if change.own.has_seat(table_id, each.name, each.account_id)]


def changed_state(
    change: AccountChange, table_id: int, state: TableState, has_ended: bool = False
) -> TableState | None:
    """A changed copy, or None if the change does not reach this table."""
    origins = change.origins if isinstance(change, Erasure) else ()
    known = {state.address, *(x for each in state.seats.people() for x in (each.address, each.key))}
    if not (occupants_reached(change, table_id, state) or known & set(origins)):
        return None
    draft = state.copy()
    for occupant in occupants_reached(change, table_id, draft):
        teams = [each for each in draft.seats if fold(each.team or "") == fold(occupant.name)]
        if isinstance(change, Renaming):
            draft.seats.rename(occupant, change.new_name)
        else:
            draft.seats.anonymise(occupant.id, table_id, has_ended)
        for seat in teams:
            seat.team = occupant.name
    for each in draft.seats.people():
        if each.address in origins or each.key in origins:
            each.note_origin(None)
    if draft.address in origins:
        draft.address = ""
    return draft
