"""What renaming, erasing or marking an account does to a table's state."""

from hogwarts_mud.store.account_changes import AccountChange, Erasure, Marking, Renaming, SeatChange
from hogwarts_mud.tables.scoring import PEOPLE_AND_PROGRAMS
from hogwarts_mud.tables.seats import Occupant
from hogwarts_mud.tables.state import TableState
from hogwarts_mud.text.clean import fold


def occupants_reached(change: AccountChange, table_id: int, state: TableState) -> list[Occupant]:
    people = state.seats.people()
    return [each for each in people if change.own.has_seat(table_id, each.name, each.account_id)]


def changed_state(
    change: SeatChange, table_id: int, state: TableState, has_ended: bool = False
) -> TableState | None:
    """A changed copy, or None if the change does not reach this table."""
    if isinstance(change, Marking):
        return None if has_ended else _marked(change, state)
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


def _marked(change: Marking, state: TableState) -> TableState | None:
    """A game under way no longer counts for the account, and keeps any label that it had."""
    if not state.seats.of_account(change.account_id):
        return None
    draft = state.copy()
    for own in (each for each in draft.seats.people() if each.account_id == change.account_id):
        own.program, own.counts = change.on or (own.program and draft.started), False
    if draft.seats.mixes_people_and_programs and not draft.started:
        draft.why_unrated = PEOPLE_AND_PROGRAMS
    return draft
