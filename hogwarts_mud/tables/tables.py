"""The tables on this node, from when each is added until it is dropped, and finding any table."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from operator import attrgetter
from random import Random
from typing import NamedTuple

from hogwarts_mud.engine.events import Seat
from hogwarts_mud.engine.game import AnyGame
from hogwarts_mud.runtime.clock import Clock, Timer
from hogwarts_mud.runtime.signal import Signal
from hogwarts_mud.settings.config import Settings
from hogwarts_mud.store.standings import Award
from hogwarts_mud.store.store import Store
from hogwarts_mud.tables.index import Owner, TableIndex
from hogwarts_mud.tables.listed import ListedTable
from hogwarts_mud.tables.remote import RemoteTable, RemoteTables
from hogwarts_mud.tables.runner import GameRunner
from hogwarts_mud.tables.seats import Occupant
from hogwarts_mud.tables.state import TableState
from hogwarts_mud.tables.storage import TableWriter
from hogwarts_mud.tables.table import Table
from hogwarts_mud.tables.unstored import Unstored
from hogwarts_mud.tables.uptime import TableUptime, Uptime
from hogwarts_mud.text.refusals import Stale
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
        self.last_id = 0  # where there are no other nodes
        self.shutting_down = self.is_held = False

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

    @property
    def in_use(self) -> int:
        """How many count towards the limit, on every node."""
        stored = sum(not each.table.is_exhibition for each in self._runners.values())
        stored += sum(not each.ended for each in self._only_elsewhere(self.remote))
        return stored - len(self._kept)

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
        return self.runner(table).timers.is_halted and not self.shutting_down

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

    def new_runner(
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
        if self.is_held or uptime.is_stopped:
            runner.timers.hold()
        return runner

    def add(self, runner: GameRunner, quietly: bool = False) -> None:
        """`quietly` is for a game whose end has been announced already."""
        self._runners[runner.table.id] = runner
        if not quietly:
            self._changed(runner)

    def hold(self) -> None:
        """Stops every clock while one process hands over to another."""
        self.is_held = True
        self.uptime.hold()
        for runner in self._runners.values():
            runner.timers.hold()

    def release(self) -> None:
        """Starts the clocks. It tells nobody anything."""
        self.is_held = False
        self.uptime.release()
        for runner in list(self._runners.values()):
            self._release(runner)

    def hold_one(self, table: Table) -> None:
        """Stops its clocks, as it is to change nodes."""
        runner = self.runner(table)
        runner.uptime.stop()
        runner.timers.hold()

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

    def unstored(self) -> dict[int, Unstored]:
        tables = (each for each in self.with_the_ended() if not each.is_exhibition)
        return {each.id: Unstored.of(self.runner(each)) for each in tables if not each.stopped}

    async def halt(self) -> None:
        self.shutting_down = True
        for runner in list(self._runners.values()):
            await runner.halt()
        await self.uptime.close()

    def _release(self, runner: GameRunner) -> None:
        if not (self.is_held or runner.uptime.is_stopped):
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
