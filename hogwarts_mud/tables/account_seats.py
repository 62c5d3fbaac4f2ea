"""Keeping seats in step with their people's names and accounts."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from operator import attrgetter
from weakref import WeakValueDictionary

from hogwarts_mud.protocol.messages import Text
from hogwarts_mud.store.account_changes import Erasure, Marking, Renaming, SeatChange, TableEdit
from hogwarts_mud.store.errors import StoreError
from hogwarts_mud.store.tables import Player
from hogwarts_mud.tables.changed_seats import changed_state, occupants_reached
from hogwarts_mud.tables.limits import (
    require_room_for_a_game,
    require_room_for_an_account,
    require_room_for_bots,
)
from hogwarts_mud.tables.listed import ListedTable
from hogwarts_mud.tables.remote import SeatClaimed
from hogwarts_mud.tables.state import TableState
from hogwarts_mud.tables.table import Table
from hogwarts_mud.tables.tables import Tables
from hogwarts_mud.text.refusals import Illegal, Stale
from hogwarts_mud.text.style import FAINT, line, marked
from hogwarts_mud.visits.visit import Visit


class AccountSeats:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._deleted: set[int] = set()

    @asynccontextmanager
    async def blocking_deletion(self, account_id: int | None) -> AsyncIterator[None]:
        """Keeps the account from being deleted meanwhile, which would leave a seat unstorable."""
        lock = asyncio.Lock()
        async with self._locks.setdefault(account_id, lock) if account_id else lock:
            if account_id in self._deleted:
                raise Stale("That account has just been deleted.")
            yield

    def check_rename(self, visit: Visit, name: str) -> None:
        table = self._tables.of(visit)
        if table and not table.ended and (occupant := table.occupant(visit)):
            table.seats.check_rename(occupant, name, bots_give_way=not table.started)

    async def update_occupant(self, visit: Visit, name: str, account_id: int | None = None) -> None:
        """Gives their seat a new name, and perhaps an account. An account's seat in play stays."""
        table = self._tables.of(visit)
        old = table.occupant(visit) if table and not table.ended else None
        if table is None or old is None:
            return
        with suppress(Stale):  # there is no longer a seat to rename
            async with (
                self.blocking_deletion(account_id),
                self._tables.runner(table).changing() as state,
            ):
                own = state.seats.occupant(table.require_seated(visit).id)
                if state.started and account_id is None:
                    raise Illegal("Your name stays as it is until your game ends.")
                if state.started and own.account_id:
                    return
                state.seats.check_rename(own, name, bots_give_way=not state.started)
                state.seats.rename(own, name)
                own.program |= visit.program
                if account_id and own.account_id != account_id and self._has_room(visit, table):
                    own.account_id = account_id
                    own.note_origin(None)
            if old.name != name:
                news = Text([marked(f"{old.name} is now called {name}.", FAINT)])
                for other in table.hearers_of_minor_news():
                    if other is not visit and not (other.safe_talk or other.ignores(visit)):
                        table.visits.send(other, news)

    async def claim_seat(self, table: ListedTable, account_id: int, name: str) -> None:
        """Gives an account a guest's seat at a table for one, whether or not they are at it."""
        if not isinstance(table, Table):
            self._tables.remote.claimed.emit(SeatClaimed(table.id, account_id, name))
            return
        with suppress(Stale):  # it has ended meanwhile
            async with (
                self.blocking_deletion(account_id),
                self._tables.runner(table).changing() as state,
            ):
                for own in state.seats.guests():
                    own.account_id, own.name = account_id, name
                    own.note_origin(None)

    def recall_secrets(self, visit: Visit) -> None:
        """Notes which running games' secrets the visit's account has seen."""
        for table, occupant in self._tables.seats_of(visit.account_id):
            if table.knows_secret(occupant):
                visit.learn_secret_of(table.id)

    async def apply_change(
        self, change: SeatChange, write: Callable[[TableEdit], Awaitable[None]]
    ) -> None:
        """Holds the tables that a change reaches while `write` stores it, and then changes them."""
        tables, held = self._tables, []
        async with self.blocking_deletion(change.account_id), AsyncExitStack() as locks:
            for table in sorted(tables, key=attrgetter("id")):
                with suppress(Stale):  # it has ended meanwhile
                    runner = tables.runner(table)
                    # On the disk, one whose last write failed may have a seat that it lacks here.
                    if runner.writer.unsaved or changed_state(change, table.id, table.state):
                        await locks.enter_async_context(runner.locked())
                        await runner.writer.require_open()
                        _check_name_is_free(change, table)
                        held.append(runner)
            if tables.shutting_down:  # so some may have been passed over
                raise Illegal("The castle is closing.")
            await write(partial(_edit_saved, change))
            self.take_change(change)
            for runner in held if isinstance(change, Erasure) else ():
                await runner.writer.read_records_again()
            for runner in held if isinstance(change, Marking) else ():
                with suppress(StoreError):  # the mark stands, and the start settles the rating
                    await runner.writer.review_rating()

    def take_change(self, change: SeatChange) -> None:
        """For one that has been stored, perhaps by another node."""
        if isinstance(change, Erasure):
            self._deleted.add(change.account_id)
        for table in self._tables.with_the_ended():
            _take_change(change, table)

    async def tables_reached_by(self, change: SeatChange) -> list[int]:
        """On any node."""
        states = (await self._tables.store.saved_server()).states
        return [each for each, state in states.items() if _edit_saved(change, each, state)]

    def _has_room(self, visit: Visit, table: Table) -> bool:
        """Whether the account could have sat down there. If not, the visit is told why."""
        try:
            require_room_for_a_game(self._tables, visit)
            require_room_for_bots(self._tables, visit, table.seats.bots)
            require_room_for_an_account(self._tables, table)
        except Illegal as refusal:
            table.visits.notify(visit, f"This seat stays a guest's, so keep its code. {refusal}")
            return False
        return True


def _check_name_is_free(change: SeatChange, table: Table) -> None:
    if isinstance(change, Renaming) and (own := occupants_reached(change, table.id, table.state)):
        try:
            table.seats.check_rename(own[0], change.new_name, bots_give_way=not table.started)
        except Illegal:
            raise Illegal(f"At table {table.id} another is called {change.new_name}.") from None


def _edit_saved(
    change: SeatChange, table_id: int, saved: str
) -> tuple[str, Sequence[Player]] | None:
    """Also reaches a table that is not loaded: its game is not installed, or no server runs."""
    try:
        draft = changed_state(change, table_id, TableState.from_json(saved))
    except ValueError:  # it is damaged
        return None
    return (draft.as_json(), draft.players()) if draft else None


def _take_change(change: SeatChange, table: Table) -> None:
    if (draft := changed_state(change, table.id, table.state, table.ended)) is None:
        return
    if isinstance(change, Marking):
        table.adopt(draft)
        if own := draft.seats.of_account(change.account_id):
            table.announce(
                line(f"{own.name} is now marked as a {'program' if change.on else 'person'}.")
            )
        return
    reached = occupants_reached(change, table.id, table.state)
    table.adopt(draft)
    for occupant in () if table.ended else (draft.seats.occupant(each.id) for each in reached):
        if isinstance(change, Renaming):
            table.remark(
                f"An operator has renamed a player {occupant.name}.", table.holder(occupant)
            )
        else:
            table.send_away(occupant)
