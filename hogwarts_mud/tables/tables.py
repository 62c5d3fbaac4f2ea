"""Every open table: opening one, making room for it, and taking them up after a restart."""

import asyncio
import logging
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from operator import attrgetter
from random import Random
from typing import NamedTuple

from hogwarts_mud.engine.events import Seat
from hogwarts_mud.engine.game import AnyGame
from hogwarts_mud.engine.record import DAILY
from hogwarts_mud.runtime.clock import Clock, Timer
from hogwarts_mud.runtime.signal import Signal
from hogwarts_mud.settings.config import Settings
from hogwarts_mud.store.errors import StoreError
from hogwarts_mud.store.standings import Award
from hogwarts_mud.store.store import Store
from hogwarts_mud.tables.index import Owner, TableIndex
from hogwarts_mud.tables.listed import ListedTable
from hogwarts_mud.tables.match import Match
from hogwarts_mud.tables.remote import RemoteTable, RemoteTables
from hogwarts_mud.tables.runner import GameRunner
from hogwarts_mud.tables.seats import Occupant
from hogwarts_mud.tables.spec import TableSpec
from hogwarts_mud.tables.state import TableState
from hogwarts_mud.tables.storage import MemoryWriter, TableWriter
from hogwarts_mud.tables.table import Table
from hogwarts_mud.tables.unstored import Unstored, final_state_of
from hogwarts_mud.tables.uptime import TableUptime, Uptime
from hogwarts_mud.text.refusals import Illegal, Stale
from hogwarts_mud.visits.directory import Visits
from hogwarts_mud.visits.visit import Visit

log = logging.getLogger(__name__)
_KEPT_SECONDS, _MOST_KEPT = 1800, 100


class GameFinished(NamedTuple):
    table: int
    game: str
    reason: str  # that of its last event, or "fault"
    winner: Seat | None
    awards: Sequence[Award]  # stored already, with its last record
    players: Sequence[int]  # the visits that were in its seats


class Tables:
    def __init__(
        self, settings: Settings, visits: Visits, store: Store, clock: Clock, random: Random
    ) -> None:
        self.settings, self.visits, self.store = settings, visits, store
        self.clock, self.random, self.uptime = clock, random, Uptime(store, clock)
        self.index: TableIndex[Table] = TableIndex()
        self.remote = RemoteTables()
        self.changed: Signal[Table] = Signal()  # its state, or who is at it; or it has been dropped
        self.finished: Signal[GameFinished] = Signal()
        self.arrived: Signal[Visit] = Signal()  # at a table, to play or to watch
        self.dropped: Signal[int] = Signal()  # a table's id, once nobody can come back to it
        self._runners: dict[int, GameRunner] = {}  # an ended one stays until its last visit goes
        self._kept: dict[int, Timer] = {}  # ended tables that wait for a page, the oldest first
        self._last_id = self._last_exhibition = self._opening = 0
        self.shutting_down = self._is_held = False
        self._recalling = asyncio.Lock()

    def __iter__(self) -> Iterator[Table]:
        """This node's open tables. An exhibition is in no list, and is found only by its id."""
        tables = (each.table for each in self._runners.values())
        return (table for table in tables if not (table.ended or table.is_exhibition))

    def with_the_ended(self) -> list[Table]:
        """The open tables, and those that have ended but can still be seen."""
        return [each.table for each in self._runners.values()]

    def get(self, table_id: int | None) -> Table | None:
        runner = self._runners.get(table_id) if table_id else None
        return runner.table if runner else None

    def find(self, table_id: int | None) -> ListedTable | None:
        """The table with that id, on any node."""
        return self.get(table_id) or self.remote.get(table_id)

    def listed(self) -> Iterable[ListedTable]:
        """Every node's open tables."""
        others = [each for each in self._only_elsewhere(self.remote) if not each.ended]
        return sorted([*self, *others], key=attrgetter("id")) if self.store.owners else iter(self)

    def belonging_to(self, owner: Owner) -> Sequence[ListedTable]:
        """The owner's open tables on any node, the latest first."""
        if not self.remote:
            return self.index.tables(owner)
        others = self._only_elsewhere(self.remote.index.tables(owner))
        return sorted([*self.index.tables(owner), *others], key=attrgetter("id"), reverse=True)

    def _only_elsewhere(self, listed: Iterable[RemoteTable]) -> Iterator[RemoteTable]:
        return (each for each in listed if each.id not in self._runners)

    def of(self, visit: Visit) -> Table | None:
        return self.get(visit.table)

    def playing_at(self, visit: Visit) -> Table | None:
        """The running game in which the visit has a seat."""
        table = self.of(visit)
        return table if table and table.running and table.occupant(visit) else None

    def runner(self, table: Table) -> GameRunner:
        if (runner := self._runners.get(table.id)) is None:
            raise Stale(f"Table {table.id} has ended.")
        return runner

    def is_being_given_up(self, table: Table) -> bool:
        return self.runner(table).is_halted and not self.shutting_down

    def is_staying(self, table: Table) -> bool:
        return self.get(table.id) is table and not self.is_being_given_up(table)

    def seats_of(self, account_id: int | None) -> list[tuple[ListedTable, Occupant]]:
        """The account's seats at open tables, the latest first."""
        if account_id is None:
            return []
        seats = ((t, t.seats.of_account(account_id)) for t in self.belonging_to(account_id))
        return [(table, occupant) for table, occupant in seats if occupant]

    def refresh(self, table: Table) -> None:
        """Brings the table's timers and players up to date, and drops it if it is done with."""
        if runner := self._runners.get(table.id):
            runner.refresh()
            if table.ended and not table.attendees:
                self._keep_or_drop(table)
            self.changed.emit(table)

    def seats_after_the_end(self) -> Iterator[tuple[ListedTable, Occupant]]:
        """The seats at finished games whose pages have dropped, and may yet come back."""
        own = (each for each in self.with_the_ended() if not each.stopped)
        for table in (*own, *self._only_elsewhere(self.remote)):
            people = table.seats.people() if table.dropped_pages and table.ended else ()
            yield from ((table, each) for each in people if each.id in table.dropped_pages)

    def tell_again(self, table: Table, visit: Visit) -> None:
        self.runner(table).updates.tell_again(visit)

    async def open(self, spec: TableSpec) -> Table:
        """Stores a new table, which waits for the people whose seats it has."""
        if self.shutting_down:
            raise Illegal("The castle is closing.")
        state = spec.first_state(self.random)
        self._require_room_at(state.address, state.seats.has_an_account)
        stored = sum(not each.table.is_exhibition for each in self._runners.values())
        stored += sum(not each.ended for each in self._only_elsewhere(self.remote))
        if stored - len(self._kept) + self._opening >= self.settings.limits.tables:
            self._make_room(state.address)
        self._opening += 1
        try:
            runner = self._new_runner(await self._next_id(), state, spec.game)
            await self._save_first(runner)
        finally:
            self._opening -= 1
        if self.shutting_down:
            await runner.halt()
        self._add(runner)
        runner.refresh()
        return runner.table

    async def start_exhibition(self, spec: TableSpec) -> Table:
        """Starts a game that is not stored. It ends at the first `refresh` with no spectator."""
        if self.shutting_down:
            raise Illegal("The castle is closing.")
        self._last_exhibition -= 1
        state = spec.first_state(self.random)
        runner = self._new_runner(self._last_exhibition, state, spec.game, MemoryWriter)
        await runner.writer.start(self.settings.limits.rounds, self.random)
        self._add(runner)
        return runner.table

    async def restore(self, games: Mapping[str, AnyGame]) -> None:
        """Takes up every table that was open. Each waits for its people."""
        states, self._last_id, uptime = await self.store.saved_server()
        self.uptime.carry_on_from(uptime)
        skews = await self.store.table_skews()
        for table_id, state in () if self.store.owners else states.items():
            own = TableUptime(self.uptime, skew=skews.get(table_id, 0))
            try:
                await self._restore(table_id, TableState.from_json(state), games, own)
            except Exception:
                log.exception("table %d could not be taken up, and is left as it is", table_id)
        for runner in [] if self._is_held else list(self._runners.values()):
            runner.refresh()

    def hold(self) -> None:
        """Stops every clock while one process hands over to another."""
        self._is_held = True
        self.uptime.hold()
        for runner in self._runners.values():
            runner.hold()

    def release(self) -> None:
        """Starts the clocks. It tells nobody anything."""
        self._is_held = False
        self.uptime.release()
        for runner in list(self._runners.values()):
            self._release(runner)

    def hold_one(self, table: Table) -> None:
        """Stops its clocks, as it is to change nodes."""
        runner = self.runner(table)
        runner.uptime.stop()
        runner.hold()

    def release_one(self, table: Table) -> float:
        """Starts the clocks of one that has been adopted, and returns its uptime's skew."""
        runner = self.runner(table)
        skew = runner.uptime.start()
        self._release(runner)
        return skew

    async def halt_one(self, table_id: int) -> None:
        if runner := self._runners.get(table_id):
            await runner.halt()

    def unload(self, table_id: int) -> None:
        """Forgets a halted table that another node is to run. Nobody is told."""
        if timer := self._kept.pop(table_id, None):
            timer.cancel()
        if runner := self._runners.pop(table_id, None):
            self.index.forget(runner.table)
            runner.table.forget_attendees()
            self.changed.emit(runner.table)

    async def adopt(
        self,
        table_id: int,
        state: str | None,
        stopped_at: float,
        unstored: Unstored | None,
        games: Mapping[str, AnyGame],
    ) -> None:
        """Takes up another node's table, which is held. One with no `state` has ended."""
        if state:
            uptime = TableUptime(self.uptime, stopped_at)
            await self._restore(table_id, TableState.from_json(state), games, uptime)
        else:
            await self.recall_ended(table_id, unstored.final_state if unstored else None)
        if runner := self._runners.get(table_id):
            self.hold_one(runner.table)
            if unstored:
                unstored.give_to(runner)

    def unstored(self) -> dict[int, Unstored]:
        tables = (each for each in self.with_the_ended() if not each.is_exhibition)
        return {each.id: Unstored.of(self.runner(each)) for each in tables if not each.stopped}

    async def take_over(self, unstored: Mapping[int, Unstored]) -> None:
        """Takes what the last process had in memory."""
        for table_id, each in unstored.items():
            if each.final_state:
                await self.recall_ended(table_id, each.final_state)
            if runner := self._runners.get(table_id):
                each.give_to(runner)

    async def recall_ended(
        self, table_id: int, state: TableState | None = None, day: int | None = None
    ) -> Table | None:
        """Takes up a table whose game has ended, for those who were still at it."""
        async with self._recalling:
            stored = None if table_id in self._runners else await self.store.game(table_id)
            lacks_its_day = stored and DAILY in stored.opening.terms and not (state or day)
            if stored and stored.records[-1].ending and not lacks_its_day:
                state = state or final_state_of(stored, day)
                await self._remove_deleted_accounts(table_id, state)
                if self.store.owners and not await self.store.owners.claim(table_id):
                    return None
                runner = self._new_runner(table_id, state, stored.game)
                runner.table.begin(stored.game, match := Match(stored.game, stored.opening))
                match.restore(stored.records, lazily=True)
                self._runners[table_id] = runner
        return self.get(table_id)

    async def halt(self) -> None:
        self.shutting_down = True
        for runner in list(self._runners.values()):
            await runner.halt()
        await self.uptime.close()

    def require_room_for_an_account(self, table: ListedTable) -> None:
        """Refuses a table's first account if its address has too many accounts' games waiting."""
        if not (table.seats.has_an_account or table.state.daily):
            self._require_room_at(table.state.address, of_accounts=True)

    async def _next_id(self) -> int:
        if self.store.owners:
            return await self.store.owners.new_table()
        self._last_id += 1
        return self._last_id

    async def _save_first(self, runner: GameRunner) -> None:
        try:
            await self.store.save_table(runner.writer.as_saved(runner.table.state))
        except StoreError:
            with suppress(StoreError):  # it may have landed, and a restart would then open it
                await self.store.close_table(runner.table.id)
            self.dropped.emit(runner.table.id)
            raise

    def _release(self, runner: GameRunner) -> None:
        if not (self._is_held or runner.uptime.is_stopped):
            runner.release()
            if runner.table.ended and not runner.table.attendees:
                self._keep_or_drop(runner.table)

    def _keep_or_drop(self, table: Table) -> None:
        """Drops an ended table that nobody is at: after a while, if a page may come back."""
        if timer := self._kept.pop(table.id, None):
            timer.cancel()
        if not table.dropped_pages:
            self._drop(table.id)
            return
        self._kept[table.id] = self.clock.call_later(_KEPT_SECONDS, partial(self._let_go, table.id))
        if len(self._kept) > _MOST_KEPT:
            self._let_go(next(iter(self._kept)))

    def _let_go(self, table_id: int) -> None:
        self._kept.pop(table_id).cancel()
        if not self._runners[table_id].table.attendees:
            self._drop(table_id)

    def _drop(self, table_id: int) -> None:
        del self._runners[table_id]
        self.dropped.emit(table_id)

    async def _restore(
        self,
        table_id: int,
        state: TableState,
        games: Mapping[str, AnyGame],
        uptime: TableUptime,
    ) -> None:
        is_held = self._is_held or uptime.is_stopped
        if state.game not in games:
            log.warning("table %d is left as it is: %s is not installed", table_id, state.game)
            return
        if state.daily and not state.started:  # cut off as it opened, so its try is unused
            await self.store.close_table(table_id)
            return
        if not is_held:  # or else the visits come back, and their ids are not used again
            state.access.forget_visits()
        await self._remove_deleted_accounts(table_id, state)
        runner = self._new_runner(table_id, state, games[state.game], uptime=uptime)
        if state.started:
            stored = await self.store.game(table_id)
            assert stored is not None
            match = Match(stored.game, stored.opening)
            runner.table.begin(stored.game, match)
            if fresh_turn := match.restore(stored.records, lazily=is_held):
                await runner.writer.append(fresh_turn)
        self._add(runner)

    async def _remove_deleted_accounts(self, table_id: int, state: TableState) -> None:
        """Removes any that were deleted while the table could not be loaded."""
        for each in state.seats.occupants():
            if each.account_id and not await self.store.account(each.account_id):
                state.seats.anonymise(each.id, table_id)

    def _require_room_at(self, address: str, of_accounts: bool) -> None:
        """Refuses an address with too many games waiting. Guests' and accounts' count apart."""
        most, own = self.settings.limits.waiting_per_address, self.belonging_to(address)
        if len(own) >= most:
            waiting = [t for t in own if t.is_deserted and t.seats.has_an_account == of_accounts]
            if sum(not (of_accounts and t.state.daily) for t in waiting) >= most:
                raise Illegal(
                    f"The host's address has left {most} games waiting, the most allowed. "
                    "To end one, `resume` it and `resign`."
                )

    def _make_room(self, address: str) -> None:
        """Abandons the least played of the deserted guests' games from the address with most."""
        listed = list(self.listed())
        counts = Counter(table.state.address for table in listed)

        def rank(table: ListedTable) -> tuple[int, float, int]:
            own = self.get(table.id)  # another node's goes last, as less is known of it
            played = own.match.decisions if own and own.match else math.inf
            return -counts[table.state.address], played, table.id

        spare = [
            table
            for table in listed
            if table.started
            and counts[table.state.address] >= counts[address]
            and not table.seats.has_an_account
            and table.is_deserted
            and not (isinstance(table, Table) and self.runner(table).evicted)
        ]
        if not spare:
            most = self.settings.limits.tables
            raise Illegal(f"All {most} tables are in use. See `tables`, and `join` one.")
        if isinstance(first := min(spare, key=rank), RemoteTable):
            self.remote.evicted.emit(first)
        else:
            self._runners[first.id].evict()

    def _new_runner(
        self,
        table_id: int,
        state: TableState,
        game: AnyGame,
        kind: type[TableWriter] = TableWriter,
        uptime: TableUptime | None = None,
    ) -> GameRunner:
        table = Table(table_id, state, game, self.settings.paces, self.visits)
        uptime = uptime or TableUptime(self.uptime)
        writer = kind(table, self.store, self.clock, uptime)
        runner = GameRunner(
            table, self.settings, writer, self.clock, uptime, self.random, self._changed
        )
        if self._is_held or uptime.is_stopped:
            runner.hold()
        return runner

    def _add(self, runner: GameRunner) -> None:
        self._runners[runner.table.id] = runner
        self._changed(runner)

    def _changed(self, runner: GameRunner) -> None:
        table = runner.table
        table.update_roles()
        self.changed.emit(table)
        if not table.ended:
            self.index.note(table)
            return
        self.index.forget(table)
        self.remote.note_end(table.id)
        if table.match:
            ending, players = table.match.ending, [each.id for each in table.players()]
            reason, winner = (ending.reason, ending.seat) if ending else ("fault", None)
            log.info("game ended", extra={"table": table.id, "reason": reason})
            awards = runner.writer.awards if ending else ()
            finished = GameFinished(table.id, table.game.key, reason, winner, awards, players)
            self.finished.emit(finished)
        self.refresh(table)
