"""How many unfinished games, and bots in them, one person or address may have."""

from hogwarts_mud.tables.listed import ListedTable
from hogwarts_mud.tables.tables import Tables
from hogwarts_mud.text.refusals import Illegal
from hogwarts_mud.visits.visit import Visit

_HOW_TO_END = "To end one, `resume` it and `resign`."


def other_games(tables: Tables, visit: Visit) -> set[ListedTable]:
    """The running games that they have sat in, and could go back to."""
    own = [tables.find(table_id) for table_id in visit.sat_at - {visit.table}]
    own += [table for table, _ in tables.seats_of(visit.account_id)]
    return {table for table in own if table and table.running}


def require_room_for_a_game(tables: Tables, visit: Visit) -> None:
    games = [table for table in other_games(tables, visit) if not table.is_for_one]
    if len(games) >= (most := tables.settings.limits.tables_per_person):
        raise Illegal(f"You have {most} unfinished games, the most allowed. {_HOW_TO_END}")


def require_room_for_bots(tables: Tables, visit: Visit, wanted: int) -> None:
    bots = sum(table.seats.bots for table in other_games(tables, visit))
    if bots + wanted > (most := tables.settings.limits.bots_per_person):
        raise Illegal(f"Your unfinished games may have {most} bots in all. {_HOW_TO_END}")


def require_room_for_an_account(tables: Tables, table: ListedTable) -> None:
    """Refuses a table's first account if its address has too many accounts' games waiting."""
    if not (table.seats.has_an_account or table.state.daily):
        require_room_at(tables, table.state.address, of_accounts=True)


def require_room_at(tables: Tables, address: str, of_accounts: bool) -> None:
    """Refuses an address with too many games waiting. Guests' and accounts' count apart."""
    most, own = tables.settings.limits.waiting_per_address, tables.belonging_to(address)
    if len(own) >= most:
        waiting = [t for t in own if t.is_deserted and t.seats.has_an_account == of_accounts]
        if sum(not (of_accounts and t.state.daily) for t in waiting) >= most:
            raise Illegal(
                f"The host's address has left {most} games waiting, the most allowed. {_HOW_TO_END}"
            )
