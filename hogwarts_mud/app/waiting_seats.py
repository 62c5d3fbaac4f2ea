"""Telling a guest who may have been cut off that a seat is waiting.

Only its code, or the SSH key that it was last used with, takes a guest's seat. A name or an address
proves nothing, so either is told only what anyone could see, or else nothing about which game.
"""

from hogwarts_mud.tables.index import guest_at, guest_called, guest_with_key
from hogwarts_mud.tables.listed import ListedTable
from hogwarts_mud.tables.seats import Occupant
from hogwarts_mud.tables.tables import Tables
from hogwarts_mud.text.clean import skeleton
from hogwarts_mud.visits.visit import Visit

_HOW_TO_RESUME = "type `resume CODE`, with the code that you were shown at the table."


def seats_by_key(tables: Tables, visit: Visit) -> list[tuple[ListedTable, Occupant]]:
    """The guests' seats that were last used with the visit's SSH key, the latest first.

    A key that several guests at one table share is no proof of which is which.
    """
    if (key := visit.origin.key) is None:
        return []
    matches = (
        (table, [each for each in table.seats.guests() if each.key == key.fingerprint])
        for table in tables.belonging_to(guest_with_key(key.fingerprint))
    )
    return [(table, guests[0]) for table, guests in matches if len(guests) == 1]


def tell_on_arrival(tables: Tables, visit: Visit) -> None:
    keeps_its_codes = visit.preferences.in_a_browser
    if visit.account or visit.only_watches or keeps_its_codes:
        return
    seats = seats_by_key(tables, visit)
    if seats := [(table, own) for table, own in seats if not (own.left or table.is_held(own))]:
        table, own = seats[0]
        news = f"Your seat as {own.name} is waiting at table {table.id}. Type `resume {table.id}`."
        tables.visits.notify(visit, news)
    elif tables.belonging_to(guest_at(visit.origin.address)):
        news = f"Cut off from a game? Then your seat is waiting: {_HOW_TO_RESUME}"
        tables.visits.notify(visit, news)


def tell_on_naming(tables: Tables, visit: Visit) -> None:
    """Tells a guest who has taken a name of any seat that waits for a guest of that name."""
    for table in tables.belonging_to(guest_called(visit.name)):
        own = next(e for e in table.seats.guests() if skeleton(e.name) == skeleton(visit.name))
        is_shown = table.shows_to(visit)
        if is_shown or own.address == visit.origin.address:
            where = f" at table {table.id}" if is_shown else ""
            news = f"A seat is waiting for {own.name}{where}. If it is yours, {_HOW_TO_RESUME}"
            tables.visits.notify(visit, news)
            return


def advice_on_a_taken_name(tables: Tables, visit: Visit, name: str) -> str:
    """For one whose name may be held by their own connection, which has died unnoticed."""
    holder = tables.visits.with_name(name)
    if holder is None or holder is visit or holder.account:
        return ""
    table = tables.find(holder.table) if holder.role == "playing" else None
    if table and (table.shows_to(visit) or holder.origin.address == visit.origin.address):
        return f" If that is you, and you were cut off, {_HOW_TO_RESUME}"
    return ""
